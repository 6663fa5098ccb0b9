"""Where a convolution's weights meet its image, in any layout and any number of spatial axes.

A layout names each axis with a letter: N for the batch, C for channels, O and I for the weights'
output and input channels, and D, H and W for space.
"""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.operand import Shape
from ndforge.reference.core.tensor import Index, Number, Tensor
from ndforge.reference.pool._windows import place_windows, spatial_axes

Weights1d: TypeAlias = Literal["WIO", "OIW", "OWI"]
Weights2d: TypeAlias = Literal["HWIO", "OIHW", "OHWI"]
Weights3d: TypeAlias = Literal["DHWIO", "OIDHW", "ODHWI"]


def axes_of(layout: str, first: str) -> list[int]:
    """The axes with the two letters of `first`, and then the spatial ones.

    >>> axes_of("NHWC", "NC"), axes_of("HWIO", "OI")
    ([0, 3, 1, 2], [3, 2, 0, 1])
    """
    spatial = [axis for axis, letter in enumerate(layout) if letter not in first]
    return [*map(layout.index, first), *spatial]


def sizes_of(name: str, shape: Shape, layout: str, first: str) -> Shape:
    """The sizes of those axes."""
    if len(shape) != len(layout):
        raise ValueError(f"{name} has shape {shape}; expected {len(layout)} axes, {layout}")
    return tuple([shape[axis] for axis in axes_of(layout, first)])


def laid_out(sizes: Shape, layout: str, first: str) -> Shape:
    """The inverse of `sizes_of`."""
    return tuple([size for _, size in sorted(zip(axes_of(layout, first), sizes, strict=True))])


class Arranged:
    """A tensor of any layout, indexed as image[n, c, place] or weights[o, i, tap]."""

    def __init__(self, tensor: Tensor, layout: str, first: str = "NC") -> None:
        self._tensor = tensor
        self._order = laid_out(tuple(range(len(layout))), layout, first)
        sizes = sizes_of("tensor", tensor.shape, layout, first)
        self.count, self.channels, self.space = sizes[0], sizes[1], sizes[2:]

    def _index(self, at: tuple[int, int, Index]) -> Index:
        whole = (at[0], at[1], *at[2])
        return tuple([whole[k] for k in self._order])

    def __getitem__(self, at: tuple[int, int, Index]) -> Number:
        return self._tensor[self._index(at)]

    def __setitem__(self, at: tuple[int, int, Index], element: Number) -> None:
        self._tensor[self._index(at)] = element


class Meeting(NamedTuple):
    """The window at `place` lays the weights of `tap` on `cell` of the image."""

    place: Index
    tap: Index
    cell: Index


def meetings(
    places: Shape, taps: Shape, cells: Shape, stride: Shape, padding: Shape, dilation: Shape
) -> Iterator[Meeting]:
    """Every tap of every window, less those that fall on padding.

    >>> [tuple(each) for each in meetings((2,), (2,), (3,), (2,), (1,), (1,))]
    [((0,), (1,), (0,)), ((1,), (0,), (1,)), ((1,), (1,), (2,))]
    """
    for place in indices(places):
        for tap in indices(taps):
            along = zip(place, tap, stride, padding, dilation, strict=True)
            cell = tuple([p * step - before + t * gap for p, t, step, before, gap in along])
            if all(0 <= at < size for at, size in zip(cell, cells, strict=True)):
                yield Meeting(place, tap, cell)


def place_kernel(
    image: Shape, taps: Shape, stride: Shape, padding: Any, dilation: Shape, data_format: str
) -> tuple[Shape, Arguments]:
    """The number of windows along each spatial axis, and stride, padding and dilation settled."""
    if 0 in taps:
        raise ValueError(f"the kernel has size {taps}; expected at least 1 along each axis")
    shape, settled = place_windows(image, taps, stride, padding, dilation, data_format)
    del settled["kernel_size"]
    return tuple([shape[axis] for axis in spatial_axes(data_format)]), settled


def require_channels(name: str, shape: Shape, layout: str, letter: str, channels: int) -> None:
    """Of weights, whose axis `letter` meets an image's `channels`."""
    if (size := shape[layout.index(letter)]) != channels:
        raise ValueError(
            f"{name} has shape {shape}, so {size} channels on axis {letter} of weights_format "
            f"{layout!r}; expected the image's {channels}"
        )
