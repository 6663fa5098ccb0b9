"""`nf.testing.check` passes sound functions, and finds and shrinks each sort of fault."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import ndforge as nf
from ndforge.conformance import read_cases, run_case
from ndforge.reference.core.dtypes import INT32
from ndforge.registry import find
from ndforge.testing import NothingComparedError, screen, trial
from ndforge.testing.case import Case
from ndforge.testing.domain import Domain
from ndforge.testing.implementation import Implementation
from ndforge.testing.search import search


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(op, function, dtype="float32", **options):
    (report,) = nf.testing.check(op, function, dtypes=[dtype], **{"cases": 22} | options)
    return report


def failure(op, function, dtype="float32", **options):
    (report,) = nf.testing.reports(op, function, dtypes=[dtype], **options)
    assert report.status == "failed"
    return report


def softmax(x, axis=-1):
    e = np.exp(x - x.max(axis, keepdims=True, initial=-np.inf))
    return e / e.sum(axis, keepdims=True)


def missing_shift(x, axis=-1):
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def dropped_tail(x):
    flat = x.ravel()
    return np.max(flat[: flat.size // 16 * 16] if flat.size > 64 else flat)


def wrong_stride(x):
    return np.exp(x.ravel("K").reshape(x.shape))


def off_by_one(x):
    return np.sum(x.ravel()[1:] if x.size > 100 else x)


def narrow_accumulator(x):
    return np.sum(x, dtype=np.float32).astype(x.dtype)


def lost_nan(x):
    return np.fmax.reduce(x, axis=None)


def wrong_dtype(x):
    return np.exp(x.astype(float))


def wrong_shape(x):
    return np.atleast_1d(np.exp(x))


def changes_input(x):
    return np.exp(x, out=x) if x.flags.writeable else np.exp(x)


def leaves_last(x, out):
    out.flat[:-1] = np.exp(x).flat[:-1]


def wrong_only_in_out(x, out=None):
    return np.exp(x) if out is None else np.add(np.exp(x), 1, out=out)


def writes_past_end(x, out):
    np.exp(x, out=out)
    if out.flags.c_contiguous and out.size:
        as_strided(out, [out.size + 1], [out.itemsize])[-1] = 1


def raises(x):
    return np.exp(x) if x.size < 5 else 1 / 0


def wrong_only_when_large(x, y):
    z = np.asarray(x + y)
    z.flat[17_000:] = 0
    return z


@pytest.mark.parametrize(
    ("op", "function", "dtype"),
    [
        ("softmax", softmax, "float32"),
        ("reduce_sum", np.sum, "float32"),
        ("reduce_sum", np.sum, "int8"),
        ("maximum", np.maximum, "float16"),
        ("transpose", np.transpose, "bool"),
        ("moments", lambda x: nf.moments(x), "float64"),
    ],
)
def test_a_sound_function_passes(op, function, dtype):
    report = check(op, function, dtype)
    assert report.cases > 22
    assert report.elements


@pytest.mark.parametrize(
    ("op", "function", "dtype", "fault", "shrunk"),
    [
        ("softmax", missing_shift, "float32", "value", "x: float32 (1,):"),
        ("reduce_max", dropped_tail, "float32", "value", "of 1 elements are wrong"),
        ("exp", wrong_stride, "float32", "value", "strides"),
        ("reduce_sum", off_by_one, "int32", "value", "fed by: x[0"),
        ("reduce_sum", narrow_accumulator, "float64", "value", "expected"),
        ("reduce_max", lost_nan, "float32", "value", "; expected nan"),
        ("exp", wrong_dtype, "float32", "dtype", "has dtype float64; expected float32"),
        ("exp", wrong_shape, "float32", "shape", "x: float32 (): 0.0"),
        ("exp", changes_input, "float32", "input", "was changed, from 0.0 to 1.0"),
        ("exp", leaves_last, "float32", "unwritten", "was not written; expected 1.0"),
        ("exp", wrong_only_in_out, "float32", "value", "with out=, z[0] is 2.0"),
        ("exp", writes_past_end, "float32", "stray write", "past the end of out"),
        ("exp", raises, "float32", "crash", "raised ZeroDivisionError"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_fault_is_found_shrunk_and_replayed(op, function, dtype, fault, shrunk):
    report = failure(op, function, dtype)
    assert report.fault == fault
    assert shrunk in report.message
    (case,) = read_cases(report.saved)
    assert run_case(case, function=function) == ("failed", report.message.splitlines()[0])
    assert run_case(case, "reference").status == "passed"


def test_a_fault_beyond_the_reach_of_the_loops():
    assert failure("add", wrong_only_when_large, "int32", cases=40).fault == "value"
    assert check("add", wrong_only_when_large, "int32", large=False).status == "passed"


def test_a_large_case_too_costly_for_the_loops_is_judged_by_the_kernels(monkeypatch):
    monkeypatch.setattr("ndforge.testing.trial._MOST_STEPS", 100)
    report = failure("add", wrong_only_when_large, cases=40, shrink=False)
    assert report.message.startswith("by ndforge's float64 kernels, z[")


def test_a_function_that_never_returns(monkeypatch, tmp_path):
    monkeypatch.setattr("ndforge.testing.worker._PATIENCE", 1)
    (tmp_path / "stuck.py").write_text("import time\ndef sqrt(x): time.sleep(600)")
    assert "did not return within 1 s" in failure("sqrt", "stuck:sqrt", shrink=False).message


def test_the_reference_overrules_the_float64_kernels(monkeypatch):
    def all_wrong(case, is_lenient):
        suspected.append(case)
        return [z._replace(low=z.high + 1) for z in estimate(case)]

    estimate, suspected = screen.estimate, []
    monkeypatch.setattr(screen, "estimate", all_wrong)
    assert check("reduce_max", np.max, "int32", cases=8).status == "passed"
    assert suspected


def test_values_shrink_to_those_that_matter():
    (case,) = read_cases(failure("reduce_max", lost_nan).saved)
    assert sorted(map(str, case.arguments["x"].data)) == ["0.0", "nan"]


def test_hypothesis_shrinks_arguments_too():
    failing = []

    def fails(case):
        if is_padded := np.any(case.arguments["paddings"]):
            failing.append(case)
        return is_padded

    domain = Domain(find("pad"), INT32, frozenset({"x", "paddings"}), contiguous=True)
    search(domain, fails, most=20, cases=50, seed=0)
    assert np.sum(failing[-1].arguments["paddings"]) == 1
    assert failing[-1].size <= 2


def seen_by(op, **options):
    seen = []

    def recording(x, axis):
        seen.append((x, axis))
        return getattr(nf, op)(x, axis)

    check(op, recording, **{"large": False} | options)
    return seen


def test_the_default_draws_are_hostile():
    arrays = [x for x, _ in seen_by("reverse", cases=91, large=True)]
    sorts = {
        "0-d": lambda x: x.ndim == 0,
        "empty": lambda x: x.size == 0,
        "large": lambda x: x.size > 30_000,
        "reversed": lambda x: min(x.strides, default=0) < 0,
        "broadcast": lambda x: x.size and 0 in x.strides,
        "swapped": lambda x: not x.dtype.isnative,
        "unaligned": lambda x: not x.flags.aligned,
        "NaN": lambda x: np.isnan(x).any(),
        "subnormal": lambda x: ((x > 0) & (x < 1e-38)).any(),
    }
    assert [name for name, holds in sorts.items() if not any(map(holds, arrays))] == []


def test_the_domain_narrows():
    narrowing = {"contiguous": True, "last_axis": True, "finite": True, "empty": False, "rank": 2}
    seen = seen_by("reduce_sum", where=lambda given: len(given["x"]) != 3, **narrowing)
    assert len(seen) > 22
    for x, axis in seen:
        assert (axis, x.ndim, x.flags.carray, x.dtype.isnative) == (-1, 2, True, True)
        assert len(x) != 3
        assert x.size
        assert np.isfinite(x).all()


def test_a_seed_means_the_same_cases():
    first, again, other = (
        [(x.tobytes(), x.strides, axis) for x, axis in seen_by("reverse", seed=seed)]
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_fixed_argument_need_not_be_taken():
    check("reduce_sum", lambda rows: rows.sum(-1), axis=-1)
    assert failure("reduce_sum", lambda rows: rows.sum(-1), rank=2).fault == "shape"


def test_declared_sums_move_the_bound():
    x = np.full(4096, 0.1, np.float32)
    in_order, in_halves = np.cumsum(x)[-1], np.float32(x.sum(dtype=np.float16))
    nf.testing.assert_matches(in_order, "reduce_sum", x, sums="sequential")
    nf.testing.assert_matches(in_halves, "reduce_sum", x, accumulator="float16")
    nf.testing.assert_matches(np.float32(409.6), "reduce_sum", x, accumulator="float64")
    nf.testing.assert_matches(np.float32(409.6005), "reduce_sum", x)
    for result, habits in [
        (in_order, {"sums": "pairwise"}),
        (in_halves, {}),
        (np.float32(409.6005), {"accumulator": "float64"}),
    ]:
        with pytest.raises(AssertionError, match=r"fed by: x\[0\] = 0.1, .* x\[4095\] = 0.1$"):
            nf.testing.assert_matches(result, "reduce_sum", x, **habits)


def test_flushing_subnormals_must_be_declared():
    def exp(x):
        return np.where(np.exp(x) < np.finfo(x.dtype).tiny, 0, np.exp(x))

    check("exp", exp, subnormals=False, cases=44)
    assert failure("exp", exp).fault == "value"


def test_unsupported_is_counted_apart():
    def only_vectors(x):
        if x.ndim != 1 or x.dtype.name != "float32":
            raise NotImplementedError("float32 vectors only")
        return np.sqrt(x)

    some, none = nf.testing.check("sqrt", only_vectors, dtypes=["float32", "float64"], cases=22)
    assert (some.status, none.status, none.cases) == ("passed", "unsupported", 0)
    assert some.cases
    assert some.unsupported
    with pytest.raises(NothingComparedError, match="float32 vectors only"):
        check("sqrt", only_vectors, "float64")


def test_comparing_nothing_is_a_failure():
    with pytest.raises(NothingComparedError, match="no valid case"):
        check("sqrt", np.sqrt, where=lambda given: False, cases=1)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"contigous": True}, TypeError, "did you mean 'contiguous'"),
        ({"axis": "last"}, TypeError, "softmax: axis: expected one number"),
        ({"dtypes": ["int8"]}, ValueError, "expected some of"),
        ({"framework": "tf"}, ValueError, "expected one of numpy, torch, jax"),
        ({"sums": "kahan"}, ValueError, "sums is 'kahan'"),
        ({"values": ["odd"]}, ValueError, "expected some of normal"),
        ({"function": lambda x, axis, block: x}, TypeError, "needs an argument 'block'"),
        ({"function": lambda: 0}, TypeError, "does not take 'x'"),
        ({"function": "no_such_module:f"}, ValueError, "No module named"),
    ],
)
def test_bad_options(options, error, message):
    with pytest.raises(error, match=message):
        nf.testing.check("softmax", **{"function": softmax} | options)


@pytest.mark.independent
def test_torch():
    torch = pytest.importorskip("torch")
    assert check("softmax", torch.softmax, framework="torch").elements
    assert check("add", torch.add, "bfloat16", framework="torch").elements
    assert failure("exp", lambda x: x.exp_(), framework="torch").fault == "input"


@pytest.mark.independent
def test_jax():
    jnp = pytest.importorskip("jax.numpy")
    assert check("multiply", jnp.multiply, "float64", framework="jax", cases=11).elements
    assert failure("maximum", jnp.minimum, framework="jax", shrink=False).fault == "value"


def test_an_ill_conditioned_large_case_of_whole_numbers_raises_no_alarm():
    """Such weights amplify every rounding, and the case is too large for the reference."""
    random = np.random.default_rng(0)
    shapes = {"x": (9, 30, 8), "input_weights": (8, 400), "recurrent_weights": (100, 400)}
    arguments = {n: np.round(3 * random.standard_normal(s, np.float32)) for n, s in shapes.items()}
    case = Case("lstm_layer", arguments, is_large=True)
    ours = Implementation.of_backend(find("lstm_layer"), "c")
    assert trial._judged(ours, case).fault
    assert not trial.attempt(ours, case).fault


def test_a_long_recurrence_in_log_space_raises_no_alarm():
    logits = np.random.default_rng(0).standard_normal((2, 2000, 2), np.float32)
    case = Case("ctc_loss_grad", {"logits": logits, "labels": np.int32([[1], [1]])}, is_large=True)
    ours = Implementation.of_backend(find("ctc_loss_grad"), "c")
    assert trial._judged(ours, case).fault
    assert not trial.attempt(ours, case).fault
