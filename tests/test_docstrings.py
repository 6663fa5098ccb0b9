"""Every op's example runs, and prints what its docstring says, on both backends."""

import doctest

import numpy as np
import pytest

import ndforge as nf
from ndforge.reference.core import indexing
from ndforge.registry import all_ops


def run_examples(text, name, **names):
    examples = doctest.DocTestParser().get_doctest(
        text, {"nf": nf, "np": np, **names}, name, None, 0
    )
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted
    assert not outcome.failed


# Most examples are in float64 or integers, and so would each compile another kernel.
@pytest.mark.parametrize("backend", ["reference", pytest.param("c", marks=pytest.mark.long)])
@pytest.mark.parametrize("op", all_ops(), ids=lambda op: op.name)
def test_op_example(op, backend):
    with nf.use_backend(backend):
        run_examples(op.doc, op.name)


@pytest.mark.parametrize(
    "function",
    [
        nf.execute,
        nf.output_shapes,
        nf.testing.assert_matches,
        nf.testing.check,
        indexing.indices,
        indexing.source,
        indexing.copies,
        indexing.lanes,
    ],
    ids=lambda function: function.__name__,
)
def test_function_example(function):
    run_examples(function.__doc__, function.__name__, **vars(indexing))
