"""Case files and shapeInfo buffers, damaged at random: each is read whole or refused clearly."""

import json
import os
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np
import pytest
from support import SEED

import ndforge as nf
from ndforge.conformance import read_cases
from ndforge.reference.core.errors import INPUT_ERRORS

TRIES = 20 * int(os.environ.get("NDFORGE_TEST_CALLS", 60))
HERE = Path(__file__).parent
NUMBERS = (-1, 0, 1, 2, 33, 99, 2**31, 2**40, 2**63 - 1, -(2**63), 2**64, 10**400)
ODDITIES = (
    *NUMBERS,
    None,
    True,
    0.5,
    1e308,
    "",
    "nan",
    "\ud800",
    "a\0b",
    [],
    [[]],
    {},
    [2**20] * 3,
)


def damaged_value(value, random):
    if not isinstance(value, dict | list) or not value or random.random() < 0.1:
        return random.choice(ODDITIES)
    value = value.copy()
    key = random.choice(list(value) if type(value) is dict else range(len(value)))
    if random.random() < 0.1:
        del value[key]
    else:
        value[key] = damaged_value(value[key], random)
    return value


def damaged_line(line, random):
    if random.random() < 0.8:
        return json.dumps(damaged_value(json.loads(line), random)).encode()
    at = random.randrange(len(line))
    return (
        line[:at] + random.randbytes(random.randint(0, 2)) + line[at + random.choice([1, 9999]) :]
    )


def test_case_files(tmp_path):
    folders = [
        [line for file in sorted(HERE.glob(pattern)) for line in file.read_bytes().splitlines()]
        for pattern in ("saved_cases/*.jsonl", "libnd4j_cases/*.jsonl")
    ]
    random, file, messages = Random(SEED), tmp_path / "cases.jsonl", []
    for _ in range(TRIES):
        file.write_bytes(damaged_line(random.choice(random.choice(folders)), random))
        try:
            read_cases(file)
        except ValueError as error:
            messages.append(str(error))
    assert len(messages) > TRIES / 2
    assert [text for text in messages if not text.startswith(f"{file}, line ")] == []


@pytest.mark.parametrize("x", [{"shape": [2**50], "fill": 1}, {"shape": [], "data": [10**400]}])
def test_a_saved_case_that_cannot_be_built(x, tmp_path):
    case = {"id": "a", "kind": "check", "version": 1, "op": "abs"}
    file = tmp_path / "cases.jsonl"
    file.write_text(json.dumps(case | {"arguments": {"x": x | {"dtype": "float32"}}}))
    with pytest.raises(ValueError, match="line 1"):
        read_cases(file)


def test_shape_info_buffers():
    random, data, views = Random(SEED), np.arange(60, dtype=np.float32), 0
    for _ in range(TRIES):
        shape = [random.randint(0, 3) for _ in range(random.randint(0, 3))]
        buffer = nf.shape_info.create(shape, order=random.choice("cf")).tolist()
        for _ in range(random.randint(1, 2)):
            at = random.randrange(len(buffer))
            changes = [
                [],
                [buffer[at]] * 2,
                [random.choice(ODDITIES)],
                *[[random.choice(NUMBERS)]] * 6,
            ]
            buffer[at : at + 1] = random.choice(changes)
        with suppress(*INPUT_ERRORS):
            info = nf.shape_info.read(buffer)
            assert np.asarray(info).tolist() == buffer
            axes = random.sample(range(info.rank), random.randint(0, info.rank))
            assert info.tad(axes).size * info.num_tads(axes) in (info.size, 0) or not info.shape
            view = info.view(data, 20)
            low, high = np.lib.array_utils.byte_bounds(view)
            assert not view.size or data.ctypes.data <= low < high <= data.ctypes.data + data.nbytes
            views += 1
    assert views > TRIES / 50
