"""What drawn cases cannot show of the simple maps: exactness, signs of zero, ties and bad input."""

import math
from fractions import Fraction

import numpy as np
import pytest
from support import assert_same

import ndforge as nf
from ndforge.testing import screen
from ndforge.testing.case import Case

SPECIALS = np.float32([0.0, -0.0, 1, -1, 2.5, -7, 1e-45, 3e38, -3e38, np.inf, -np.inf, np.nan])


@pytest.fixture(autouse=True)
def _quietly_on_each_backend(backend):
    with np.errstate(all="ignore"):
        yield


def assert_same_signs(actual, expected):
    assert_same(actual, expected)
    assert_same(np.signbit(actual) | np.isnan(actual), np.signbit(expected) | np.isnan(expected))


def run(op, *inputs, **arguments):
    (result,) = nf.execute(op, list(inputs), **arguments)
    return result


@pytest.mark.parametrize(("dtype", "reach"), [("float32", 120), ("float64", 1000)])
def test_remainders_are_exact_for_any_ratio(dtype, reach):
    random = np.random.default_rng(0)
    exponents = np.hstack([random.integers(-r, r, (2, 400)) for r in (4, 16, 40, reach)])
    x, y = np.ldexp(random.normal(size=exponents.shape), exponents).astype(dtype)
    assert_same_signs(nf.fmod(x, y), np.fmod(x, y))
    assert_same_signs(nf.floormod(x, y), np.mod(x, y))


def test_quotients_come_from_the_true_ratio():
    random = np.random.default_rng(0)
    y = random.normal(size=1000).astype("float32")
    x = np.float32(np.rint(2.0 ** random.uniform(0, 40, 1000))) * y * np.float32([1, -1] * 500)
    ratios = [Fraction(float(a)) / Fraction(float(b)) for a, b in zip(x, y, strict=True)]
    assert_same(nf.floordiv(x, y), np.float32(list(map(math.floor, ratios))))
    assert_same(nf.truncatediv(x, y), np.float32(list(map(math.trunc, ratios))))


def test_special_floats_divide_as_in_numpy():
    x, y = SPECIALS[:, None], SPECIALS[np.abs(SPECIALS) != 2.5]
    assert_same_signs(nf.fmod(x, y), np.fmod(x, y))
    assert_same_signs(nf.floormod(x, y), np.mod(x, y))
    x = x[~np.isin(x[:, 0], SPECIALS[7:9])]  # NumPy rounds a long quotient twice
    assert_same_signs(nf.floordiv(x, y), np.floor_divide(x, y))


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_special_floats_divide_and_then_truncate(dtype):
    y = SPECIALS[np.abs(SPECIALS) != SPECIALS[7]].astype(dtype)
    assert_same_signs(nf.truncatediv(y[:, None], y), np.trunc(y[:, None] / y))


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_signs_of_every_16_bit_float(dtype):
    x = nf.bitcast(np.arange(2**16, dtype="uint16"), dtype)
    wide = x.astype("float32")
    for op, expected in (nf.neg, -wide), (nf.abs, np.abs(wide)):
        assert_same_signs(op(x).astype("float32"), expected)
        assert_same_signs(op(x[::-3], out=np.empty_like(wide[::3])), expected[::-3])
        assert_same_signs(op(z := x.copy(), out=z).astype("float32"), expected)


def test_lowest_integer_over_minus_one_and_zero_divisors():
    x, y = np.int32([-(2**31), -7, 7, 5]), np.int32([-1, 2, -2, 0])
    assert nf.floordiv(x[:3], y[:3]).tolist() == [-(2**31), -4, -4]
    assert nf.floormod(x[:3], y[:3]).tolist() == [0, 1, -1]
    out = np.full(4, 9, "int32")
    for function in (nf.floordiv, nf.floormod):
        with pytest.raises(ZeroDivisionError, match=r"y\[3\] is 0"):
            function(x, y, out=out)
    assert out.tolist() == [9] * 4


def test_long_integers_divide_exactly():
    edges = [2**k + step for k in (1, 25, 47, 48, 49, 53, 62) for step in (-1, 0, 1)]
    x = np.array(edges + [-edge for edge in edges])
    for part in (x, x[np.abs(x) < 2**48]):
        assert_same(nf.floordiv(part[:, None], part), part[:, None] // part)


@pytest.mark.parametrize("dtype", ["uint16", "int32"])
def test_integers_either_side_of_a_multiple(dtype):
    limits = np.iinfo(dtype)
    for y in np.array([1, -1, 3, 7, -49, limits.max - 1, limits.max, limits.min + 1]).astype(dtype):
        multiples = [end // int(y) * int(y) for end in (limits.min, 0, limits.max // 2, limits.max)]
        x = np.add.outer(multiples, [-1, 0, 1]).astype(dtype)
        assert_same(nf.floordiv(x, y), x // y)
        assert_same(nf.floordiv(x, np.full_like(x, y)), x // y)


def test_execute_keeps_the_remainders_of_libnd4j():
    assert run("mod", np.int32([-7, 7]), np.int32([3, -3])).tolist() == [-1, 1]
    assert run("mod", np.float32([-7, 7]), np.float32([3, -3])).tolist() == [2, -2]
    assert run("reversemod", np.float32([3, -3]), np.float32([-7.5, 7])).tolist() == [-1.5, 1]


def test_rounding_at_halves_and_signs_of_zero():
    x = np.float32([0.49999997, 0.5, 1.5, 2.5, 8388607.5, 8388609, 0.25, 0, np.inf])
    away = np.float32([0, 1, 2, 3, 8388608, 8388609, 0, 0, np.inf])
    x, away = np.append(x, -x), np.append(away, -away)
    assert_same_signs(nf.round(x), away)
    for name in ("floor", "ceil", "rint", "abs"):
        assert_same_signs(getattr(nf, name)(x), getattr(np, name)(x))


@pytest.mark.parametrize("source", ["float32", "float64"])
@pytest.mark.parametrize("target", ["int32", "int64", "uint8"])
def test_casts_saturate_at_every_edge(source, target):
    edges = np.array([0.9, 255.5, *(2.0**k for k in (8, 24, 31, 32, 51, 52, 63, 64))], source)
    x = np.hstack([np.nextafter(edges, 0), edges, np.nextafter(edges, np.inf)])
    x, limits = np.hstack([x, -x]), np.iinfo(target)
    expected = [min(max(int(each), limits.min), limits.max) for each in x]
    assert nf.cast(x, target).tolist() == expected
    for each, whole in [*zip(x, expected, strict=True), (np.nan, 0), (np.inf, limits.max)]:
        assert nf.cast(np.array([1, each, 1], source), target).tolist() == [1, whole, 1]


@pytest.mark.parametrize("dtype", ["int32", "uint32", "int64", "uint64"])
def test_long_integers_round_once_to_float16(dtype):
    limits = np.iinfo(dtype)
    x = np.array(
        [*range(max(limits.min, -70_000), 70_000), 2**24 + 1, limits.min, limits.max], dtype
    )
    with np.errstate(over="ignore"):
        assert_same(nf.to_float16(x), x.astype(float).astype(np.float16))


def test_select_broadcasts_by_name_and_chooses_rows_in_execute():
    cond, x = np.array([True, False]), np.float32([[1, 2], [3, 4]])
    assert nf.select(cond, x, -x).tolist() == [[1, -2], [3, -4]]
    assert run("select", cond, x, -x).tolist() == [[1, 2], [-3, -4]]
    assert_same(run("select", np.array(False), x, -x), -x)
    with pytest.raises(ValueError, match=r"select: cond has shape \(3,\)"):
        run("select", np.ones(3, bool), x, x)


def test_clipping_through_execute():
    x = np.int32([-5, 1, 2**31 - 1])
    assert_same(run("ClipByValue", x, t_args=[0.0, np.inf]), np.int32([0, 1, 2**31 - 1]))
    assert_same(run("clipbyvalue", x, 7, 8, t_args=[0, 2]), np.int32([0, 1, 2]))
    with pytest.raises(ValueError, match="expected low < high"):
        run("clipbyvalue", x, t_args=[2, 1])
    with pytest.raises(ValueError, match="expected low and high"):
        run("clipbyvalue", x)


def test_toggling_several_arrays():
    out = [np.empty(1, "int32"), np.empty(2, "int32")]
    results = nf.execute("toggle_bits", [np.int32([1]), np.int32([0, -1])], out=out)
    assert results[1] is out[1]
    assert [z.tolist() for z in out] == [[-2], [-1, 0]]
    assert nf.output_shapes("toggle_bits", [(1,), (2, 3)]) == [(1,), (2, 3)]


def test_check_numerics_names_the_element_and_writes_nothing():
    x, out = np.ones((3, 40), "float32"), np.zeros((3, 40), "float32")
    x[2, 5] = -np.inf
    with pytest.raises(ValueError, match=r"check_numerics: after conv: x\[2, 5\] is -inf"):
        run("check_numerics", x, "after conv", out=[out])
    assert not out.any()


def test_bitcast_keeps_the_bits_of_nan_and_ignores_byte_order(backend):
    bits = np.uint32([0x7F800001, 0xFFC12345, 0x80000000, 1])
    assert_same(nf.bitcast(bits.view("float32"), "uint32"), bits)
    assert_same(nf.bitcast(bits.astype(">u4"), "uint16"), bits.view("uint16").reshape(4, 2))
    assert_same(nf.bitcast(bits.astype(">u4").reshape(2, 2), "uint64"), bits.view("uint64"))
    if backend == "c":
        assert_same(nf.bitcast(bits, "float32").view("uint32"), bits)
    with pytest.raises(TypeError, match="has no dtype"):
        nf.bitcast(1.0, "int64")


def test_a_large_bitcast_is_judged_in_its_own_dtype():
    case = Case("bitcast", {"x": np.float32([1, 2]), "dtype": "float16"})
    (expected,) = screen.estimate(case)
    assert_same(expected.high, np.float16([[0, 1.875], [0, 2]]))


@pytest.mark.parametrize("count", [9, 70])
def test_long_lists(count):
    x = list(np.random.default_rng(0).integers(0, 9, (count, 11)).astype("float32"))
    assert_same(nf.mergeadd(x), np.sum(x, axis=0))
    assert_same(nf.mergeavg(x), np.mean(x, axis=0))
    x[5][3] = x[8][3] = x[0][4] = x[6][4] = np.nan
    assert_same(nf.mergemaxindex(x), np.argmax(x, axis=0))


def test_sixteen_bit_lists_add_up_in_float32():
    assert nf.mergeadd([np.float16([2048])] + [np.float16([1])] * 18).tolist() == [2066]


def test_execute_packs_bools_as_they_are():
    x = np.array([1, 0, 1, 0, 0, 0, 0, 1], bool)
    assert run("compare_and_bitpack", x, np.array(True)).tolist() == [0b10100001]


def test_a_rotation_keeps_the_width_of_x():
    assert_same(nf.cyclic_shift_bits(np.uint8([129]), [1, -1, 257]), np.uint8([3, 192, 3]))
    assert_same(nf.cyclic_rshift_bits(np.uint64([1]), np.int32(1)), np.uint64([2**63]))


def test_fake_quant_rounds_near_ties_as_float32_does():
    """In exact arithmetic 0 lies 127.5 steps above -20; with a float32 step, just under that."""
    z = run("fake_quant_with_min_max_args", np.float32([-99, 0, 99, np.nan]), t_args=[-20, 20])
    assert_same(z, np.float32([-127, 0, 128, np.nan]) * (np.float32(40) / 255))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nf.fake_quant_with_min_max_vars(SPECIALS, 1, 1), "max is 1.0; expected a finite"),
        (lambda: nf.fake_quant_with_min_max_vars(np.float32(1), -3e38, 3e38), "min. is inf"),
        (lambda: nf.fake_quant_with_min_max_vars(np.float32(1), 0, 1e-44), "at least 7.7e-34"),
        (lambda: nf.fake_quant_with_min_max_vars(SPECIALS, 0, 1, 17), "num_bits is 17"),
        (lambda: nf.fake_quant_with_min_max_vars_per_channel([[1.0]], [0, 0], [1]), "min has"),
        (lambda: nf.eq_scalar([1, 2], 1), r"x has shape \(2,\); expected one element"),
        (lambda: nf.bitwise_and([1.0], 1), "x is float64; expected an integer"),
        (lambda: nf.bitwise_or(np.uint64([1]), np.int8([1])), "together is float64"),
        (lambda: nf.bits_hamming_distance(np.int8([1]), np.int16([1])), "y is int16"),
        (lambda: nf.mergemaxindex([[1]] * 200, dtype="int8"), "int8 cannot hold"),
        (lambda: nf.neg([True]), "x is bool"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_power_does_not_depend_on_its_neighbours(dtype):
    """Squares and cubes have shortcuts, which only a whole group of vectors can take."""
    x = np.concatenate([SPECIALS, [0.3, -1.7, 1e-310, 41]]).astype(dtype)
    exponents = np.array([2, 3, 0.5, 2, 1.5, 3, -4, 90, 0], dtype)
    alone = np.stack([nf.pow(x, y) for y in exponents], axis=1)
    mixed = nf.pow(x.repeat(exponents.size), np.tile(exponents, x.size))
    assert_same_signs(mixed, alone.ravel())
