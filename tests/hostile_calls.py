"""Draws calls of which half are invalid, and says which of them an op did not survive."""

import math
import re
import resource
import signal
import warnings
from collections import Counter
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from support import arrays_in

import ndforge as nf
from ndforge.codegen.native import kernels
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.rules import FROM_DATA
from ndforge.registry import find

SPARE_MEMORY, LARGE = 1 << 30, 1 << 22
LONGEST_CALL = 10
"""Seconds of this process's CPU time, so that neither a compiler nor a busy machine counts."""
LONGEST_REFUSAL = 1

HUGE = (2**31 - 1, 2**31, -(2**31), 2**40, 2**62, 2**63 - 1, -(2**63))
EXTREMES = (-1, 0, -2, 65, 1000, -1000, *HUGE)
NONSENSE = (None, "text", b"bytes", 1.5, math.nan, math.inf, 1j, 2**70, [], [[1], []], {}, object())
UNSUPPORTED = ("complex64", "U2", "O", "M8[s]", "longdouble", "f4,f4")
FILLER = 0x5A
LISTS = ("inputs", "t_args", "i_args", "b_args", "d_args")


class Trial(NamedTuple):
    function: Any
    arguments: dict
    out: list
    """The arrays that an error must spare."""
    is_spoiled: bool = False
    is_retyped: bool = False
    """Whether an array was given another dtype, which may need kernels of its own."""


def resized(x, shape):
    return np.resize(x, shape) if x.size else np.zeros(shape, x.dtype)


def hollowing(x, random, lengths=(2**31 - 1, 2**31, 2**40)):
    """Leaves `x` no elements, but an axis that no loop may walk and no table may follow.

    Other arguments are changed to match, where their sizes seem to be those of `x`.
    """
    shape, huge = [*x.shape, 1, 1][: max(x.ndim, 2)], random.choice(lengths)
    empty, long = random.sample(range(len(shape)), 2)
    changes = {shape[long]: huge, shape[empty]: 0}
    shape[empty], shape[long] = 0, huge

    def hollowed(y):
        if isinstance(y, list):
            return list(map(hollowed, y))
        if not isinstance(y, np.ndarray):
            return y
        sizes = shape if y.shape == x.shape else [changes.get(size, size) for size in y.shape]
        return np.zeros(sizes, y.dtype) if 0 in sizes and sizes.count(huge) < 2 else y

    return hollowed


def spoiled_array(x, random):
    shape, axis = list(x.shape), random.randrange(x.ndim or 1)
    match random.randrange(9):
        case 0:
            return resized(x, shape[:axis] + shape[axis + 1 :])
        case 1:
            return resized(x, [*shape[:axis], random.randint(1, 2), *shape[axis:]])
        case 2 | 3:
            size = random.choice([0, 1, 2, 7, sum(shape[axis : axis + 1]) + 1])
            return resized(x, [*shape[:axis], size, *shape[axis + 1 :]])
        case 4:
            return hollowing(x, random)(x)
        case 5:
            return np.zeros(shape, random.choice(UNSUPPORTED))
        case 6:
            return x.astype("float32" if x.dtype.kind in "biu" else random.choice(["i4", "?"]))
        case 7 if x.size:
            x = x.astype("int64" if x.dtype.kind in "iu" and random.random() < 0.5 else x.dtype)
            extremes = (*EXTREMES, math.nan, math.inf) if x.dtype.kind == "f" else EXTREMES
            extreme = np.array(random.choice(extremes)).astype(x.dtype)
            x.flat[random.choice([slice(None), random.randrange(x.size)])] = extreme
            return x
    return random.choice(NONSENSE)


def spoiled(value, random):
    if isinstance(value, np.ndarray):
        return spoiled_array(value, random)
    if isinstance(value, list | tuple) and value:
        members, at = list(value), random.randrange(len(value))
        change = [[], [members[at]] * 2, *[[spoiled(members[at], random)]] * 4]
        members[at : at + 1] = random.choice(change)
        return members
    if random.random() < 0.15:
        return random.choice(NONSENSE)
    if isinstance(value, float):
        return random.choice([*EXTREMES, math.nan, math.inf, -math.inf, 1e-300, 1e300])
    return random.choice([*EXTREMES, value + 1 if type(value) is int else 3])


def types_in(value):
    if isinstance(value, list | tuple) and value:
        return set().union(*map(types_in, value))
    return {value.dtype if isinstance(value, np.ndarray) else type(value)}


def filled_like(spec):
    shape = [3 if size == FROM_DATA else size for size in spec[0]]
    return np.full((*shape, spec[1].size), FILLER, np.uint8).view(spec[1].numpy)[..., 0]


def positionally(op, arguments):
    """Roughly the same call for `execute`, which need not be valid."""
    lists = {}
    for label in LISTS:
        lists[label] = []
        for name in getattr(op.libnd4j, label).split():
            value = arguments.get(name.rstrip("?*"))
            if value is None and name[-1] in "?*":
                break
            value = 1 if value is None or isinstance(value, str) else value
            lists[label] += value if name[-1] == "*" and type(value) in (list, tuple) else [value]
    return lists


@lru_cache(4)
def valid_call(op, seed, number):
    """Drawing costs more than most calls, so up to four spoiled ones start from the same."""
    random = Random(f"valid {op.name} {seed} {number}")
    arguments = op.draw(Draw(random, op.dtypes[0], most=random.choice([8, 40, 100])))
    return arguments, [spec for spec in op.resolve(arguments).outcome.outputs if spec]


@np.errstate(all="ignore")
def drawn_call(op, seed, number):
    """An odd number gives a spoiled call, which may still happen to be valid."""
    random, is_spoiled = Random(f"{op.name} {seed} {number}"), number % 2 == 1
    arguments, specs = valid_call(op, seed, number | 7 if is_spoiled else number)
    function, arguments, out = getattr(nf, op.name), arguments.copy(), []
    if random.random() < 0.5 and (is_spoiled or all(FROM_DATA not in shape for shape, _ in specs)):
        out = list(map(filled_like, specs))
    if not is_spoiled:
        return Trial(function, arguments | {"out": out or None}, out)

    names, is_retyped = [*arguments, *op.parameters], False
    if random.random() < 0.3:
        function, arguments = nf.execute, {"op": op.name} | positionally(op, arguments)
        names = [name for name in arguments if name != "op" and arguments[name]] or ["inputs"]
        is_retyped = any(type(x) is not np.ndarray for x in arguments["inputs"])
    if random.random() < 0.15 and (arrays := arrays_in(arguments)):
        hollowed = hollowing(random.choice(arrays), random)
        arguments = {name: hollowed(value) for name, value in arguments.items()}
        return Trial(function, arguments, [], is_spoiled, is_retyped)
    arguments["out"] = out or None
    names = names * 3 + ["out"] * bool(out)
    for name in dict.fromkeys(random.choices(names, k=random.choice([1, 1, 1, 2, 3]))):
        before = arguments.pop(name, None)
        if name == "inputs" or random.random() >= 0.05:
            arguments[name] = spoiled(before, random)
            if name in (*op.tensors, "inputs", "out"):
                is_retyped |= not types_in(arguments[name]) <= types_in(before)
    return Trial(function, arguments, out, is_spoiled, is_retyped)


class Unbuilt(BaseException):
    """Drops a call once it is checked and has to wait for a compiler."""


def drop(*_):
    raise Unbuilt


def resolved(op, trial):
    given = {name: value for name, value in trial.arguments.items() if name not in ("op", "out")}
    if trial.function is nf.execute:
        given["inputs"] = list(map(np.asarray, given["inputs"]))
        given = op.libnd4j.bind(**dict.fromkeys(LISTS, ()) | given)
        given.pop("placeholder", None)
    return op.resolve(given)


def has_small_results(op, trial):
    call = resolved(op, trial)
    shapes = [spec[0] for spec in call.outcome.outputs if spec]
    shapes.append((call.arguments.get("beam_width", 1),))  # a search must hold its beam
    if op.family == "attention":  # which holds a weight for each key, even of no features
        shapes += [(size,) for size in call.arguments["keys"].shape]
    return all(FROM_DATA not in shape and math.prod(shape) < LARGE for shape in shapes)


def is_long_by_nature(op, trial):
    """An example of no classes still has a loss, and a step with no inputs still has a state."""
    is_loss = {"axis", "reduction"} <= op.parameters.keys()
    if not (trial.is_spoiled and (is_loss or op.family == "rnn")):
        return False
    try:
        call = resolved(op, trial)
    except Exception:  # for the call itself to show
        return False
    shape, axis = call.arguments[op.tensors[0]].shape, call.arguments.get("axis")
    if is_loss:
        return math.prod(np.delete(shape, axis).tolist()) > LARGE if axis is not None else False
    return max(shape, default=0) > LARGE and not call.is_zero


def ending_of(op, trial):
    """One of `GOOD_ENDINGS`, or else what went wrong."""
    signal.setitimer(signal.ITIMER_PROF, LONGEST_CALL)  # its signal ends the process
    try:
        trial.function(**trial.arguments)
    except Unbuilt:
        return "dropped"
    except Exception as error:
        said = f"{type(error).__name__}: {error}"
        if not trial.is_spoiled or not isinstance(error, (*INPUT_ERRORS, MemoryError)):
            return f"raised {said}"
        if isinstance(error, MemoryError):
            if LONGEST_CALL - signal.getitimer(signal.ITIMER_PROF)[0] > LONGEST_REFUSAL:
                return f"was slow to raise {said}"
            if has_small_results(op, trial):
                return f"had a small result but raised {said}"
        elif not str(error).startswith(op.name):
            return f"did not name the op in {said}"
        if any(set(z.tobytes()) - {FILLER} for z in trial.out):
            return f"wrote to out before {said}"
        return "refused"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "returned"


GOOD_ENDINGS = ("returned", "refused", "dropped")


def describe(name, seed, number):
    function, arguments, *_ = drawn_call(find(name), seed, number)
    with np.printoptions(threshold=12, linewidth=999):
        return f"call {number}, {function.__name__}(**{' '.join(repr(arguments).split())})"


def start(shared_number):
    """In the process that makes the calls. A sanitizer has a cap of its own, on each block."""
    global latest
    latest = shared_number
    warnings.simplefilter("error")
    if (maps := Path("/proc/self/maps")).exists() and "libasan" not in maps.read_text():
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + SPARE_MEMORY, -1))


def faults(name, seed, count, takes_any_dtype, build=kernels.build):
    """Calls until half of `count` have returned and half have been refused."""
    op, found, endings = find(name), {}, Counter()
    for turn in range(5 * count):
        if min(endings["returned"], endings["refused"]) >= count / 2:
            break
        latest.value = 2 * turn + (turn % 8 > 0 and endings["refused"] <= endings["returned"])
        trial = drawn_call(op, seed, latest.value)
        kernels.build = drop if trial.is_retyped and not takes_any_dtype else build
        ending = "dropped" if is_long_by_nature(op, trial) else ending_of(op, trial)
        endings[ending] += 1
        if ending not in GOOD_ENDINGS and (kind := re.split(r"\d", ending)[0]) not in found:
            found[kind] = f"{ending}\n  in {describe(name, seed, latest.value)}"
    return list(found.values()), endings
