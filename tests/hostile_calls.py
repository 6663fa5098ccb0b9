"""Draws calls of which half are spoiled, and says which of them an op did not survive."""

import math
import resource
import signal
import warnings
from pathlib import Path
from random import Random

import numpy as np

import ndforge as nf
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.rules import FROM_DATA
from ndforge.registry import find

SPARE_MEMORY = 1 << 30
LONGEST_CALL = 10
"""Seconds of this process's CPU time, so that neither a compiler nor a busy machine counts."""

EXTREMES = (
    -1,
    0,
    -2,
    65,
    1000,
    -1000,
    2**31 - 1,
    2**31,
    -(2**31),
    2**40,
    2**62,
    2**63 - 1,
    -(2**63),
)
NONSENSE = (None, "text", b"bytes", 1.5, math.nan, math.inf, 1j, 2**70, [], [[1], []], {}, object())
UNSUPPORTED = ("complex64", "U2", "O", "M8[s]", "longdouble", "f4,f4")
FILLER = 0x5A


def resized(x, shape):
    return np.resize(x, shape) if x.size else np.zeros(shape, x.dtype)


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
        case 4:  # No elements, but an axis that no loop may walk and no table may follow.
            shape = [max(size, 1) for size in shape] + [1] * (2 - x.ndim)
            empty, long = random.sample(range(len(shape)), 2)
            shape[empty], shape[long] = 0, random.choice([2**31, 2**40])
            return np.zeros(shape, x.dtype)
        case 5:
            return np.zeros(shape, random.choice(UNSUPPORTED))
        case 6:
            return x.astype("float32" if x.dtype.kind in "biu" else random.choice(["i4", "?"]))
        case 7 if x.size:
            x = x.astype("int64" if x.dtype.kind in "iu" else x.dtype)
            extremes = (*EXTREMES, math.nan, math.inf) if x.dtype.kind == "f" else EXTREMES
            x.flat[random.choice([slice(None), random.randrange(x.size)])] = random.choice(extremes)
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


def filled_like(spec):
    shape = [3 if size == FROM_DATA else size for size in spec[0]]
    return np.full((*shape, spec[1].size), FILLER, np.uint8).view(spec[1].numpy)[..., 0]


def positionally(op, arguments):
    """Roughly the same call for `execute`, which need not be valid."""
    lists = {}
    for label in ("inputs", "t_args", "i_args", "b_args", "d_args"):
        lists[label] = []
        for name in getattr(op.libnd4j, label).split():
            value = arguments.get(name.rstrip("?*"))
            if value is None and name[-1] in "?*":
                break
            value = 1 if value is None or isinstance(value, str) else value
            lists[label] += value if name[-1] == "*" and type(value) in (list, tuple) else [value]
    return lists


def drawn_call(op, seed, number):
    """The function, its arguments, the arrays that an error must spare, and if it is valid."""
    random = Random(f"{op.name} {seed} {number}")
    arguments = op.draw(Draw(random, op.dtypes[0], most=random.choice([8, 40, 100])))
    out = []
    if random.random() < 0.5:
        out = [filled_like(spec) for spec in op.resolve(arguments).outcome.outputs if spec]
    if number % 2 == 0:
        is_late = any(s and FROM_DATA in s[0] for s in op.resolve(arguments).outcome.outputs)
        out = [] if is_late else out
        return getattr(nf, op.name), arguments | {"out": out or None}, out, True

    function, names = getattr(nf, op.name), [*arguments, *op.parameters]
    if random.random() < 0.3:
        function, arguments = nf.execute, {"op": op.name} | positionally(op, arguments)
        names = [name for name in arguments if name != "op" and arguments[name]] or ["inputs"]
    arguments["out"] = out or None
    names = names * 3 + ["out"] * bool(out)
    for name in dict.fromkeys(random.choices(names, k=random.choice([1, 1, 1, 2, 3]))):
        if name != "inputs" and random.random() < 0.05:
            arguments.pop(name, None)
        else:
            arguments[name] = spoiled(arguments.get(name), random)
    return function, arguments, out, False


def fault_of(op, function, arguments, out, is_valid):
    signal.setitimer(signal.ITIMER_PROF, LONGEST_CALL)  # its signal ends the process
    try:
        with warnings.catch_warnings(action="error"):
            function(**arguments)
    except Exception as error:
        said = f"{type(error).__name__}: {error}"
        if is_valid or not isinstance(error, (*INPUT_ERRORS, MemoryError)):
            return f"raised {said}"
        if not isinstance(error, MemoryError) and not str(error).startswith(op.name):
            return f"did not name the op in {said}"
        if any(set(z.tobytes()) - {FILLER} for z in out):
            return f"wrote to out before {said}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def describe(name, seed, number):
    with np.errstate(all="ignore"), np.printoptions(threshold=12, linewidth=999):
        function, arguments, _, _ = drawn_call(find(name), seed, number)
        return f"call {number}, {function.__name__}(**{' '.join(repr(arguments).split())})"


def start(shared_number):
    """In the process that makes the calls. A sanitizer needs all the address space there is."""
    global latest
    latest = shared_number
    if (maps := Path("/proc/self/maps")).exists() and "libasan" not in maps.read_text():
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + SPARE_MEMORY, -1))


def faults(name, seed, count):
    op, found = find(name), {}
    for latest.value in range(count):
        with np.errstate(all="ignore"):
            call = drawn_call(op, seed, latest.value)
        if fault := fault_of(op, *call):
            found.setdefault(fault[:40], f"{fault}\n  in {describe(name, seed, latest.value)}")
    return list(found.values())
