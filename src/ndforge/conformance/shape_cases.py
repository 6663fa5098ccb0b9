"""Runs the cases of kind `shape`, which test libnd4j's shapeInfo functions."""

from collections.abc import Callable
from typing import Any

from ndforge.shape_info import create, layout, read

# Each takes a case's arguments by name.
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "concat": layout.concat,
    "create_shape_info": lambda shape, order, dtype: create(shape, dtype, chr(order)),
    "is_vector": layout.is_vector,
    "length_per_slice": layout.length_per_slice,
    "none": lambda: None,  # the test's body is empty
    "num_tads": lambda shape_info, axes: read(shape_info).num_tads(axes),
    "order": lambda **arguments: ord(layout.order(**arguments)),
    "permute": lambda shape_info, perm: read(shape_info).permute(perm),
    "remove_index": layout.remove_index,
    "reverse_copy": layout.reverse_copy,
    "slice": lambda shape_info, index: read(shape_info).slice(index),
    "tad_shape_info": lambda shape_info, axes: read(shape_info).tad(axes, legacy=True),
}

# What each kind of expectation looks at, given the result and the expected value.
_ASPECTS: dict[str, Callable[[Any, Any], Any]] = {
    "shape": lambda info, _: list(info.shape),
    "shape_info": lambda info, _: info.tolist(),
    "shape_info_prefix": lambda info, prefix: info.tolist()[: len(prefix)],
    "strides": lambda info, _: list(info.strides),
    "value": lambda value, _: list(value) if isinstance(value, tuple) else value,
}


def run_shape_case(case: dict[str, Any]) -> None:
    """Raise AssertionError unless the case's function gives what the case expects."""
    name = case["fn"]
    if name not in _FUNCTIONS:
        raise AssertionError(f"there is no shape function {name!r}")
    result = _FUNCTIONS[name](**case["args"])
    for aspect, expected in case["expect"].items():
        actual = _ASPECTS[aspect](result, expected)
        if actual != expected:
            raise AssertionError(f"{name}: {aspect} is {actual}; expected {expected}")
