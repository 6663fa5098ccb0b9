"""The format of a stored case.

It is strict, because a misspelt key that was ignored would be a check that is never made.
"""

import math
from typing import Annotated, Any, Literal, Self, TypeAlias

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Discriminator,
    Field,
    JsonValue,
    NonNegativeInt,
    PlainValidator,
    Tag,
    model_validator,
)

from ndforge.libnd4j import legacy_empty
from ndforge.reference.core.dtypes import BY_NAME
from ndforge.reference.core.errors import INPUT_ERRORS
from ndforge.reference.core.layout import Layout
from ndforge.reference.core.operand import Array
from ndforge.registry import python_name
from ndforge.testing import case as checked
from ndforge.testing.judge import Places, Sums, declared
from ndforge.testing.saving import VERSION


def _number(value: object) -> float:
    if isinstance(value, int | float):
        return value  # an integer stays one, since it may not fit a float64
    if value in ("nan", "inf", "-inf"):
        return float(str(value))
    raise ValueError(f'got {value!r}; expected a number, "nan", "inf" or "-inf"')


def _dtype_name(name: str) -> str:
    if name not in BY_NAME:
        raise ValueError(f"got {name!r}; expected one of {', '.join(BY_NAME)}")
    return name


Number: TypeAlias = Annotated[float, PlainValidator(_number)]
DTypeName: TypeAlias = Annotated[str, AfterValidator(_dtype_name)]
Shape: TypeAlias = list[NonNegativeInt]


class _Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class StoredArray(_Record):
    dtype: DTypeName
    shape: Shape
    order: Literal["c", "f"] = "c"
    data: list[Number] | None = None
    fill: Number | None = None
    linspace: Annotated[list[Number], Field(min_length=2, max_length=2)] | None = None
    legacy_empty: bool = False

    @model_validator(mode="after")
    def _elements_fit(self) -> Self:
        if sum(given is not None for given in (self.data, self.fill, self.linspace)) != 1:
            raise ValueError("expected exactly one of data, fill and linspace")
        if self.data is not None and len(self.data) != math.prod(self.shape):
            raise ValueError(f"data has {len(self.data)} elements, but shape is {self.shape}")
        if self.legacy_empty and self.shape != [0]:
            raise ValueError(f"shape is {self.shape}; expected [0] with legacy_empty")
        if not (dtype := BY_NAME[self.dtype]).is_float:
            for element in self.data or [self.fill or 0]:
                if element % 1 or not dtype.lowest <= element <= dtype.highest:
                    raise ValueError(f"{dtype} cannot hold {element}")
        return self

    def build(self) -> Array:
        """A new array, which the caller may change."""
        if self.legacy_empty:
            return legacy_empty(self.dtype)
        dtype = BY_NAME[self.dtype]
        if self.linspace:
            start, step = self.linspace
            elements: Array = start + step * np.arange(math.prod(self.shape), dtype=float)
        else:
            given = self.fill if self.data is None else self.data
            elements = np.array(given, float if dtype.is_float else dtype.numpy)
        array = np.empty(self.shape, dtype.numpy, order="F" if self.order == "f" else "C")
        with np.errstate(over="ignore"):
            array[...] = elements.reshape(self.shape) if elements.ndim else elements
        return array


class InPlace(_Record):
    """An output that is one of the inputs."""

    input: NonNegativeInt


Preallocated: TypeAlias = Annotated[
    Annotated[InPlace, Tag("in place")] | Annotated[StoredArray, Tag("array")],
    Discriminator(
        lambda given: "in place" if type(given) is dict and "input" in given else "array"
    ),
]


class Expectation(_Record):
    output: NonNegativeInt
    value: StoredArray
    eps: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    check: Annotated[list[Literal["shape", "dtype", "values"]], Field(min_length=1)]


class _Case(_Record):
    id: str
    note: str = ""
    disabled: bool = False

    @property
    def ops(self) -> tuple[str, ...]:
        """The ops that it needs."""
        return ()


class _CaseOfOp(_Case):
    op: str

    @property
    def ops(self) -> tuple[str, ...]:
        return (self.op,)


class _CallOfOp(_CaseOfOp):
    inputs: list[StoredArray]
    t_args: list[Number] = []
    i_args: list[int] = []
    b_args: list[bool] = []
    d_args: list[DTypeName] = []

    @property
    def arguments(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("t_args", "i_args", "b_args", "d_args")}


class OpCase(_CallOfOp):
    kind: Literal["op"]
    expect: list[Expectation]
    out: list[Preallocated] | None = None
    n_outputs: NonNegativeInt | None = None
    raises: bool = False
    via: Literal["operator", "method"] | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        for given in self.out or ():
            if isinstance(given, InPlace) and given.input >= len(self.inputs):
                raise ValueError(f"out is input {given.input}, but there is no such input")
        if self.raises and self.expect:
            raise ValueError("a case that raises has no outputs; expected an empty expect")
        return self


class GradientCase(_CallOfOp):
    kind: Literal["gradcheck"]
    bp_op: str
    bp_inputs: list[StoredArray]
    loss: Literal["sum", "mean"]
    wrt: list[bool] | None = None

    @property
    def ops(self) -> tuple[str, ...]:
        return (self.op, self.bp_op)

    @property
    def varied(self) -> list[int]:
        """The inputs whose gradients are checked."""
        return [k for k in range(len(self.inputs)) if self.wrt is None or self.wrt[k]]

    @model_validator(mode="after")
    def _can_be_differentiated(self) -> Self:
        if self.wrt is not None and len(self.wrt) != len(self.inputs):
            raise ValueError(f"wrt has {len(self.wrt)} entries; expected one for each input")
        if {self.inputs[k].dtype for k in self.varied} != {"float64"}:
            raise ValueError("expected at least one input to differentiate by, and all in float64")
        return self


class OutputShapeCase(_CaseOfOp):
    kind: Literal["output_shape"]
    input_shapes: list[Shape]
    expect_shapes: list[Shape]


class ShapeInfoCase(_Case):
    kind: Literal["shape"]
    fn: str
    args: dict[str, Any]
    expect: dict[str, Any]


def _known_version(version: int) -> int:
    if version != VERSION:
        raise ValueError(f"got {version}; this ndforge reads only version {VERSION}")
    return version


def _sort_of_argument(given: object) -> str:
    if type(given) is list and given and type(given[0]) is dict:
        return "arrays"
    return "array" if type(given) is dict else "value"


Argument: TypeAlias = Annotated[
    Annotated[StoredArray, Tag("array")]
    | Annotated[list[StoredArray], Tag("arrays")]
    | Annotated[JsonValue, Tag("value")],
    Discriminator(_sort_of_argument),
]


def _built(argument: Any) -> Any:
    if isinstance(argument, StoredArray):
        if argument.order != "c":
            raise ValueError("an array has an order; expected its layout under layouts")
        return argument.build()
    if isinstance(argument, list):
        return list(map(_built, argument))
    return float(argument) if argument in ("nan", "inf", "-inf") else argument


class StoredLayout(_Record):
    order: list[NonNegativeInt] = []
    steps: list[Annotated[int, Field(ge=-16, le=16)]] = []
    swapped: bool = False
    unaligned: bool = False
    read_only: bool = False

    def build(self) -> Layout:
        flags = (self.swapped, self.unaligned, self.read_only)
        return Layout(tuple(self.order), tuple(self.steps), *flags)


class CheckCase(_CaseOfOp):
    """A call to the named function. It stores no result: the reference's bounds judge it."""

    kind: Literal["check"]
    version: Annotated[int, AfterValidator(_known_version)]
    arguments: dict[str, Argument]
    layouts: dict[str, StoredLayout] = {}
    sums: Sums = "blocked"
    accumulator: DTypeName | None = None
    subnormals: bool = True
    places: Places = "exact"

    @model_validator(mode="after")
    def _is_a_valid_call(self) -> Self:
        try:
            if python_name(self.op):
                self.build().validate()
        except (*INPUT_ERRORS, MemoryError, OverflowError) as error:
            raise ValueError(str(error)) from None
        return self

    def build(self) -> checked.Case:
        arguments = {name: _built(given) for name, given in self.arguments.items()}
        return checked.Case(
            self.op,
            checked.canonical(self.op, arguments),
            {label: stored.build() for label, stored in self.layouts.items()},
            declared(self.sums, self.accumulator, self.subnormals, self.places),
        )


Case: TypeAlias = Annotated[
    OpCase | GradientCase | OutputShapeCase | ShapeInfoCase | CheckCase, Field(discriminator="kind")
]
