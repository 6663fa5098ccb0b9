"""Drawn matrices. Those that must be invertible are well conditioned, so identities are tight."""

import math

import numpy as np

from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import FLOAT64
from ndforge.reference.core.operand import Array, Shape

_LONGEST_SIDE = 260
"""Several blocks of a direct method. A larger case is a batch, which costs less to judge."""


def shape_of_matrices(draw: Draw, longest: int = _LONGEST_SIDE, square: bool = True) -> Shape:
    shape = draw.shape(2, draw.choice(2, 4))
    batch = tuple(min(size, 2) for size in shape[:-2])
    area = math.prod(size or 1 for size in shape) // math.prod(size or 1 for size in batch)
    side = math.isqrt(area)
    if side > longest:
        side = draw.integer(longest // 2, longest)
        batch, area = (area // side**2,), side**2
    rows = side if square else draw.choice(side, draw.integer(-(-side // 3), side))
    sides = [rows * bool(shape[-2]), (side if square else area // rows) * bool(shape[-1])]
    return (*batch, *([min(sides)] * 2 if square else draw.random.sample(sides, 2)))


def noise(draw: Draw, shape: Shape) -> Array:
    return np.array(draw.uniform(shape, -1, 1, FLOAT64), float)


def near_identity(draw: Draw, shape: Shape) -> Array:
    return np.asarray(np.eye(shape[-1]) + noise(draw, shape) / math.sqrt(6 * shape[-1] or 1))


def full_rank(draw: Draw, shape: Shape) -> Array:
    """Mixes orthonormal cosines, with the rows shuffled so that elimination has to pivot."""
    if shape[-2] < shape[-1]:
        return full_rank(draw, (*shape[:-2], shape[-1], shape[-2])).mT
    rows, cols = shape[-2:]
    places = np.argsort(noise(draw, shape[:-1]))[..., None] + 0.5
    waves = np.cos(np.pi * places * (np.arange(cols) + 0.5) / rows) * math.sqrt(2 / max(rows, 1))
    return np.asarray(waves @ near_identity(draw, (cols, cols)))


def in_range(draw: Draw, values: Array) -> Array:
    """Of the kind that is being drawn, as far as products of a few of them stay in range."""
    if draw.values == "whole":
        return draw.lay_out(np.round(values * 16 * math.sqrt(values.shape[-1])))
    reach = draw.dtype.max_exponent // 6
    exponents = {"huge": reach, "tiny": -reach, "spread": draw.integer(-reach, reach)}
    return draw.lay_out(values * 2.0 ** exponents.get(draw.values, 0))


def invertible(draw: Draw) -> Arguments:
    return {"x": in_range(draw, full_rank(draw, shape_of_matrices(draw)))}


def positive_definite(draw: Draw) -> Arguments:
    root = near_identity(draw, shape_of_matrices(draw))
    product = root @ root.mT
    return {"x": in_range(draw, (product + product.mT) / 2)}


def any_matrices(draw: Draw, shape: Shape) -> Array:
    """Some are symmetric, triangular, sparse or short of rank."""
    x = noise(draw, shape)
    match draw.integer(0, 7):
        case 0 if shape[-1] == shape[-2]:
            x = x + x.mT
        case 1:
            x = np.triu(x)
        case 2:
            x = np.where(noise(draw, shape) > 0.3, x, 0)
        case 3:
            x[..., -1:] = x[..., :1]
    return in_range(draw, x)


def system_of(draw: Draw, a: Array) -> Arguments:
    """With right-hand sides: a vector, or a batch that broadcasts one way or the other."""
    batch, (rows, cols) = a.shape[:-2], a.shape[-2:]
    shape: Shape = (*draw.broadcastable(batch), rows, draw.size(min(rows, cols), empty=True))
    if draw.chance(0.2):
        shape = (rows,)
    elif not batch and draw.chance(0.2):
        shape = (2, rows, shape[-1] // 2 + 1)
    return {"a": in_range(draw, a), "b": in_range(draw, noise(draw, shape))}
