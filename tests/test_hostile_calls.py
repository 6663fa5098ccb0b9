"""With memory capped, no call crashes, hangs, fails obscurely or writes before its error."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import hostile_calls
import pytest
from support import SEED, chosen_ops

pytestmark = pytest.mark.long

CALLS = int(os.environ.get("NDFORGE_TEST_CALLS", 60))


class Caller:
    """A process that makes the calls, and is replaced if one of them ends it."""

    def __init__(self):
        context = multiprocessing.get_context("spawn")
        self.latest = context.RawValue("q")
        self.pool = ProcessPoolExecutor(1, context, hostile_calls.start, (self.latest,))

    def faults(self, name):
        try:
            return self.pool.submit(hostile_calls.faults, name, SEED, CALLS).result()
        except BrokenProcessPool:
            call = hostile_calls.describe(name, SEED, self.latest.value)
            self.__init__()
            return [f"crashed or hung\n  in {call}"]


@pytest.fixture(scope="module")
def caller():
    caller = Caller()
    yield caller
    caller.pool.shutdown()


@pytest.mark.parametrize("op", chosen_ops(60), ids=lambda op: op.name)
def test_calls(op, caller):
    faults = caller.faults(op.name)
    assert not faults, "\n".join(faults)
