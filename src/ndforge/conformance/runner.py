"""Runs one case."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np

from ndforge.backends import current, use_backend
from ndforge.conformance.cases import (
    Case,
    CheckCase,
    Expectation,
    GradientCase,
    InPlace,
    OpCase,
    OutputShapeCase,
    ShapeInfoCase,
)
from ndforge.conformance.compare import check_gradient, check_output, require_equal
from ndforge.conformance.differences import differences
from ndforge.conformance.shape_cases import run_shape_case
from ndforge.libnd4j import execute, output_shapes
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.identities import worst_identity
from ndforge.reference.core.operand import Array
from ndforge.registry import find, python_name
from ndforge.study.explanation import output_names
from ndforge.testing.subject import subject_of

_STEP = 1e-5


class Result(NamedTuple):
    status: Literal["passed", "failed", "unsupported", "disabled", "differs"]
    reason: str = ""


def missing_ops(case: Case) -> list[str]:
    return [name for name in case.ops if python_name(name) is None]


def run_case(
    case: Case,
    backend: str | None = None,
    function: Callable[..., Any] | str | None = None,
    framework: str = "numpy",
) -> Result:
    """Whatever goes wrong in the op is a failed result, not an exception.

    `function` and `framework` are as in `nf.testing.check`, for cases of kind `check`.
    """
    result = _attempt(case, backend, function, framework)
    if result.status == "failed" and case.id in differences():
        return Result("differs", differences()[case.id])
    return result


def _attempt(
    case: Case, backend: str | None, function: Callable[..., Any] | str | None, framework: str
) -> Result:
    with use_backend(current.get() if backend is None else backend):
        if case.disabled:
            return Result("disabled", case.note)
        if missing := missing_ops(case):
            return Result("unsupported", f"there is no op {missing[0]!r}")
        if isinstance(case, CheckCase):
            return _run_check(case, function, framework)
        if function is not None:
            return Result("unsupported", "only a case of kind check can call your function")
        try:
            match case:
                case OpCase():
                    _run_op(case)
                case GradientCase():
                    _run_gradient(case)
                case OutputShapeCase():
                    shapes = output_shapes(case.op, case.input_shapes)
                    require_equal("the result", shapes, list(map(tuple, case.expect_shapes)))
                case ShapeInfoCase():
                    run_shape_case(case.model_dump())
        except AssertionError as error:
            return Result("failed", str(error))
        except NotImplementedError as error:
            return Result("unsupported", str(error))
        except Exception as error:
            return Result("failed", f"{type(error).__name__}: {error}")
    return Result("passed")


def _run_check(
    case: CheckCase, function: Callable[..., Any] | str | None, framework: str
) -> Result:
    with subject_of(find(case.op), function, framework, current.get()) as subject:
        verdict = subject.attempt(case.build())
    if verdict.unsupported is not None:
        return Result("unsupported", verdict.unsupported)
    return Result("failed", verdict.fault.message) if verdict.fault else Result("passed")


def _run_op(case: OpCase) -> None:
    inputs = [stored.build() for stored in case.inputs]
    out = [inputs[z.input] if isinstance(z, InPlace) else z.build() for z in case.out or ()]
    try:
        results = execute(case.op, inputs, **case.arguments, out=out or None)
    except INPUT_ERRORS as error:
        # A refusal starts with the op's name. A bug that raises the same class does not.
        if case.raises and str(error).startswith(f"{python_name(case.op)}: "):
            return
        raise
    if case.raises:
        raise AssertionError("the op succeeded; expected an error")
    if case.n_outputs is not None:
        require_equal("the number of outputs", len(results), case.n_outputs)
    for expectation in _left_after_identities(case, results):
        check_output(_output(results, expectation.output), expectation)


def _left_after_identities(case: OpCase, results: list[Array]) -> list[Expectation]:
    """Where several answers are right, ours and the case's must each meet the op's identities."""
    op = find(case.op)
    if not (op.identities and op.identities.ambiguous):
        return case.expect
    lists = case.arguments.values()
    call = op.resolve(op.libnd4j.bind([stored.build() for stored in case.inputs], *lists))
    ours = output_names(call)
    names = [name for name in op.libnd4j.outputs.split() or ours if name in ours]
    free = {k for k, name in enumerate(names) if name in op.identities.ambiguous.split()}
    stated = {each.output: each for each in case.expect if "values" in each.check}

    def require_identities(whose: str, arrays: list[Array], eps: float = 0) -> None:
        worst = worst_identity(call, [arrays[names.index(name)] for name in ours], eps)
        if worst.share > 1:
            raise AssertionError(f"in {whose}, {worst.message}")

    require_identities("the results", results)
    if not free or not free <= stated.keys():
        return case.expect
    theirs = list(results)
    for k in free:
        require_equal(f"the size of output {k}", results[k].size, stated[k].value.build().size)
        theirs[k] = stated[k].value.build().reshape(results[k].shape)
    require_identities("the case", theirs, max(stated[k].eps for k in free))
    return [
        each.model_copy(update={"check": [check for check in each.check if check != "values"]})
        if each.output in free
        else each
        for each in case.expect
    ]


def _run_gradient(case: GradientCase) -> None:
    gradients = execute(case.bp_op, [stored.build() for stored in case.bp_inputs], **case.arguments)
    inputs = [stored.build() for stored in case.inputs]
    reduce = np.mean if case.loss == "mean" else np.sum

    def loss() -> float:
        return sum(float(reduce(z)) for z in execute(case.op, inputs, **case.arguments))

    for k in case.varied:
        x, estimate = inputs[k], np.empty(inputs[k].shape)
        for index in np.ndindex(x.shape):
            centre = x[index]
            x[index] = centre + _STEP
            above = loss()
            x[index] = centre - _STEP
            estimate[index] = (above - loss()) / (2 * _STEP)
            x[index] = centre
        check_gradient(f"the gradient of input {k}", _output(gradients, k), estimate)


def _output(results: list[Array], number: int) -> Array:
    if number >= len(results):
        raise AssertionError(f"there is no output {number}: the op returned {len(results)}")
    return results[number]
