"""What a plan for the device is made of. The steps of one call run in order, on one stream."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ndforge.codegen.native.kernels import Kernel
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.operand import Shape


class Turn:
    """As a kernel's argument: how many times the `Repeat` around it has already run."""


Word: TypeAlias = int | View | type[Turn]
"""One field of a kernel's struct. A view is its address; that of a Python number is the bits."""


class Launch(NamedTuple):
    kernel: Kernel
    entry: str
    words: Sequence[Word]
    grid: tuple[int, int]
    block: tuple[int, int, int]
    shared: int
    """Bytes of shared memory for each block."""


class Clear(NamedTuple):
    """Sets dense memory to 0."""

    view: View


class Matrix(NamedTuple):
    """The first of a batch of matrices. Distances are in elements."""

    view: View
    is_transposed: bool
    """Whether its columns are dense, rather than its rows."""
    pitch: int
    stride: int


class Multiply(NamedTuple):
    """z = a @ b, or z += a @ b, for each of `count` matrices, by cuBLAS."""

    a: Matrix
    b: Matrix
    z: Matrix
    rows: int
    depth: int
    columns: int
    count: int  # type: ignore[assignment]
    adds: bool


class RefuseIf(NamedTuple):
    """Waits for a bool, and stops the call if it is set."""

    flag: View


class Allocate(NamedTuple):
    """Waits for the int64 sizes of the outputs that depend on the data."""

    sizes: View


class Repeat(NamedTuple):
    times: int
    steps: Sequence["Step"]


class CheckNumbers(NamedTuple):
    """Steps that only check Python numbers, and need not run again for the values that passed."""

    slots: Sequence[int]
    steps: Sequence["Step"]


Step: TypeAlias = Launch | Clear | Multiply | RefuseIf | Allocate | Repeat | CheckNumbers


def launches_in(steps: Sequence[Step]) -> Iterator[Launch]:
    for step in steps:
        if isinstance(step, Repeat | CheckNumbers):
            yield from launches_in(step.steps)
        elif isinstance(step, Launch):
            yield step


class Output(NamedTuple):
    slot: int
    dtype: DType
    shape: Shape
    strides: Shape | None
    """None is C order."""


class Plan(NamedTuple):
    """Slots are the inputs, then the outputs, then the buffers."""

    numbers: dict[int, DType]
    """The inputs that are Python numbers."""
    outputs: list[Output]
    buffers: dict[int, int | bytes]
    """The size of scratch space, or a constant."""
    steps: list[Step]
    works_in_place: bool
