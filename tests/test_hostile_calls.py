"""With memory capped, no call crashes, hangs, fails obscurely or writes before its error."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from random import Random

import hostile_calls
import pytest
from support import SEED, arrays_in, chosen_ops

from ndforge.reference.core import evaluate
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.registry import all_ops

pytestmark = pytest.mark.long

CALLS = int(os.environ.get("NDFORGE_TEST_CALLS", 60))
OPS = chosen_ops(60)
IN_ANY_DTYPE = Random(SEED).sample(OPS, 1 + len(OPS) // 50)
"""Only these few wait for the kernels of other dtypes, which would take longer than all calls."""


class Caller:
    """A process that makes the calls, and is replaced if one of them ends it."""

    def __init__(self):
        context = multiprocessing.get_context("spawn")
        self.latest = context.RawValue("q")
        self.pool = ProcessPoolExecutor(1, context, hostile_calls.start, (self.latest,))

    def run(self, op):
        try:
            task = self.pool.submit(hostile_calls.faults, op.name, SEED, CALLS, op in IN_ANY_DTYPE)
            return task.result()
        except BrokenProcessPool:
            call = hostile_calls.describe(op.name, SEED, self.latest.value)
            self.__init__()
            return [f"crashed or hung\n  in {call}"], {}


@pytest.fixture(scope="module")
def caller():
    caller = Caller()
    yield caller
    caller.pool.shutdown()


@pytest.mark.parametrize("op", OPS, ids=lambda op: op.name)
def test_calls(op, caller, record_property):
    faults, endings = caller.run(op)
    record_property("endings", dict(endings))
    assert not faults, "\n".join(faults)
    assert min(endings["returned"], endings["refused"]) >= CALLS / 2


@pytest.mark.parametrize("op", [op for op in all_ops() if op.incoming_gradients], ids=str)
def test_the_loops_agree_that_a_gradient_of_nothing_is_zero(op):
    random = Random(f"{op.name} {SEED}")
    for _ in range(30):
        arguments = op.draw(Draw(random, op.dtypes[0], most=8))
        if not (arrays := arrays_in(arguments)):
            continue
        hollowed = hostile_calls.hollowing(random.choice(arrays), random, lengths=[2])
        with suppress(*INPUT_ERRORS):
            call = op.resolve({name: hollowed(value) for name, value in arguments.items()})
            assert not (call.is_zero and any(z.any() for z in evaluate.values(call)))
