"""lstm_layer against a model written in PyTorch, whose autograd checks the gradient."""

import numpy as np
import pytest
from support import assert_same, every_backend, run_python, threads

import ndforge as nf

DEFAULT = ("sigmoid", "tanh", "tanh")
ROLES = ("gate_activation", "cell_activation", "out_activation")


def layer(steps, batch, inputs, units, both=False, dtype="float64", peepholes=True):
    random, front = np.random.default_rng(units), (2,) * both
    shapes = {
        "input_weights": (inputs, 4 * units),
        "recurrent_weights": (units, 4 * units),
        "bias": (4 * units,),
        "h0": (batch, units),
        "c0": (batch, units),
    } | ({"peepholes": (3 * units,)} if peepholes else {})
    arrays = {n: random.standard_normal(front + s) / (units + 1) ** 0.5 for n, s in shapes.items()}
    arrays = {"x": random.standard_normal((steps, batch, inputs))} | arrays
    return {name: array.astype(dtype) for name, array in arrays.items()}


def activation(torch, chosen):
    name, alpha, beta = (chosen, 0, 0) if isinstance(chosen, str) else (*chosen, 0)[:3]
    functional = torch.nn.functional
    return {
        "affine": lambda x: alpha * x + beta,
        "leaky_relu": lambda x: functional.leaky_relu(x, alpha),
        "thresholded_relu": lambda x: functional.threshold(x, alpha, 0),
        "scaled_tanh": lambda x: alpha * torch.tanh(beta * x),
        "hard_sigmoid": lambda x: (0.2 * x + 0.5).clamp(0, 1),
        "elu": lambda x: functional.elu(x, alpha),
    }.get(name) or getattr(functional, name)


def model(torch, given, lengths, direction, clip, activations):
    gate, candidate, out = (activation(torch, chosen) for chosen in activations)
    x, lengths = given["x"], torch.tensor(lengths)[:, None]
    passes, both = [], direction not in ("forward", "backward")
    for d in range(1 + both):
        own = {name: value[d] if both else value for name, value in given.items() if name != "x"}
        h, c, hs = own["h0"], own["c0"], {}
        pi, pf, po = own["peepholes"].chunk(3) if "peepholes" in own else (0, 0, 0)
        for t in range(len(x))[:: -1 if d or direction == "backward" else 1]:
            sums = x[t] @ own["input_weights"] + h @ own["recurrent_weights"] + own["bias"]
            i, f, g, o = sums.chunk(4, 1)
            next_c = (gate(f + pf * c) * c + gate(i + pi * c) * candidate(g)).clamp(-clip, clip)
            next_h = gate(o + po * next_c) * out(next_c)
            visited = (len(x) - 1 - t if direction == "backward" else t) < lengths
            h, c, hs[t] = next_h.where(visited, h), next_c.where(visited, c), next_h * visited
        sequence = torch.stack([hs[t] for t in range(len(x))])
        passes.append((sequence, h * (lengths > 0), c * (lengths > 0)))
    if not both:
        return passes[0]
    h, h_last, c_last = zip(*passes, strict=True)
    joined = {"sum": h[0] + h[1], "concat": torch.cat(h, 2), "stack": torch.stack(h, 1)}
    return joined[direction], torch.stack(h_last), torch.stack(c_last)


def compare_with_model(sizes, direction, data_format="TBI", activations=DEFAULT, backend="c"):
    torch = pytest.importorskip("torch")
    given = layer(*sizes, direction not in ("forward", "backward"))
    lengths = (sizes[0] - np.arange(sizes[1])) % (sizes[0] + 1)
    tensors = {name: torch.tensor(array, requires_grad=True) for name, array in given.items()}
    expected = model(torch, tensors, lengths, direction, 0.9, activations)
    grads = [np.random.default_rng(0).standard_normal(z.shape) for z in expected]
    wanted = torch.autograd.grad(expected, list(tensors.values()), list(map(torch.tensor, grads)))

    def in_format(array):
        return array if array.ndim == 4 else np.einsum(f"TBI->{data_format}", array).copy()

    given |= dict(zip(ROLES, activations, strict=True))
    given |= {"x": in_format(given["x"]), "seq_len": lengths, "cell_clip": 0.9}
    given |= {"direction": direction, "data_format": data_format, "backend": backend}
    incoming = {"grad_h": in_format(grads[0]), "grad_h_last": grads[1], "grad_c_last": grads[2]}
    results = nf.lstm_layer(**given), nf.lstm_layer_bp(**given, **incoming)
    for ours, theirs in zip(results, (expected, wanted), strict=True):
        first, *others = (tensor.detach().numpy() for tensor in theirs)
        for actual, desired in zip(ours, [in_format(first), *others], strict=True):
            np.testing.assert_allclose(actual, desired, rtol=1e-9, atol=1e-11, strict=True)


@every_backend
@pytest.mark.parametrize(
    ("direction", "data_format"),
    [
        *((d, f) for d in ("forward", "backward", "sum", "concat") for f in ("TBI", "BTI", "BIT")),
        ("stack", "TBI"),
    ],
)
def test_every_direction_and_format(direction, data_format, backend):
    compare_with_model((4, 6, 2, 3), direction, data_format, backend=backend)


@pytest.mark.parametrize(
    "sizes", [(9, 1, 30, 150), (3, 3, 17, 530), (6, 101, 40, 35), (3, 27, 300, 128)], ids=str
)
def test_several_tiles_and_threads(sizes):
    compare_with_model(sizes, "concat")
    given, results = layer(*sizes), set()
    for count in (1, 2, 7):
        with threads(count):
            outputs = nf.lstm_layer(**given)
            outputs += nf.lstm_layer_bp(**given, grad_h=outputs[0])
        results.add(b"".join(z.tobytes() for z in outputs))
    assert len(results) == 1


@every_backend
@pytest.mark.parametrize(
    "activations",
    [
        ("hard_sigmoid", ("scaled_tanh", 1.7, 0.6), "softsign"),
        (("elu", 0.3), "relu", ("leaky_relu", 0.1)),
        ("softplus", ("thresholded_relu", 0.2), ("affine", 0.7, -0.1)),
    ],
    ids=str,
)
def test_every_activation(activations, backend):
    compare_with_model((4, 6, 9, 5), "forward", activations=activations, backend=backend)


@pytest.mark.independent
def test_agrees_with_torch_lstm():
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)
    module, x = torch.nn.LSTM(20, 70), torch.randn(50, 5, 20)
    wx, wr, *biases = (p.detach().numpy() for p in module.parameters())
    h, (h_last, c_last) = module(x)
    ours = nf.lstm_layer(x, wx.T, wr.T, sum(biases))
    for actual, expected in zip(ours, (h, h_last[0], c_last[0]), strict=True):
        np.testing.assert_allclose(actual, expected.detach().numpy(), atol=1e-6, strict=True)


def test_long_input_of_another_dtype():
    given = layer(301, 30, 40, 5)
    x = given.pop("x").astype(np.float32)
    assert_same(nf.lstm_layer(x, **given)[0], nf.lstm_layer(x.astype(float), **given)[0])


@every_backend
def test_padding_is_ignored_even_if_nan(backend):
    given = layer(4, 3, 2, 3, both=True) | {"seq_len": [4, 2, 0], "direction": "sum"}
    grad = np.ones((4, 3, 3))

    def results():
        forward = nf.lstm_layer(**given, backend=backend)
        return forward + nf.lstm_layer_bp(**given, grad_h=grad, backend=backend)

    clean = results()
    for array in (given["x"], grad):
        array[2:, 1] = array[:, 2] = np.nan
    for actual, expected in zip(results(), clean, strict=True):
        assert np.isfinite(actual).all()
        assert_same(actual, expected)


@every_backend
def test_libnd4j_arguments(backend):
    given = layer(3, 2, 2, 3, both=True)
    x, wx, wr, _, _, c0, peepholes = given.values()
    named = {"seq_len": np.float32([3, 1]), "c0": c0, "peepholes": peepholes, "cell_clip": 0.5}
    inputs = [x, wx, wr, named["seq_len"], c0, peepholes]
    named |= {"cell_activation": ("leaky_relu", 0.1), "direction": "stack", "backend": backend}
    named |= {"out_activation": ("scaled_tanh", 2, 3)}
    call = {"t_args": [0.5, 0.1, 2, 3], "i_args": [3, 4, 2, 4, 6], "backend": "reference"}
    call["b_args"] = [False, True, False, True, True, True, False, True]

    h, c_last = nf.execute("lstmLayer", inputs, **call)
    expected = nf.lstm_layer(x, wx, wr, **named, return_last_h=False)
    grads = nf.execute("lstmLayer_bp", [*inputs, h, c_last], **call)
    assert_same(grads.pop(3), np.zeros(2))
    expected += nf.lstm_layer_bp(x, wx, wr, **named, grad_h=h, grad_c_last=c_last)
    for actual, desired in zip([h, c_last, *grads], expected, strict=True):
        np.testing.assert_allclose(actual, desired, atol=1e-12, strict=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"i_args": [3, 0, 2, 0, 0]}, "direction is 0; expected 4 for data_format 3"),
        ({"i_args": [0, 5, 2, 0, 0]}, "direction is 5; expected 0 to 4"),
        ({"i_args": [0, 0, 2, 11, 0]}, "cell_activation is 11; expected 0 to 10"),
        ({"i_args": [0, 0, 2, 0, 3]}, "t_args lacks the alpha and beta of out_activation"),
        ({"b_args": [1, 0, 0, 0, 0, 1, 1, 1]}, r"got 3 inputs; b_args says to expect \(x .* bias"),
    ],
)
def test_bad_libnd4j_arguments(change, message):
    call = {"t_args": [0], "i_args": [0, 0, 2, 0, 0], "b_args": [0] * 5 + [1] * 3} | change
    with pytest.raises(ValueError, match=f"lstm_layer: {message}"):
        nf.execute("lstmLayer", list(layer(2, 2, 2, 2).values())[:3], **call)


@every_backend
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seq_len": [1, 5]}, r"seq_len\[1\] is 5; expected a whole number from 0 to 4"),
        ({"seq_len": [-1, 4]}, r"seq_len\[0\] is -1"),
        ({"seq_len": [1.0, 2.5]}, r"seq_len\[1\] is 2.5"),
        ({"seq_len": [np.nan, 1]}, r"seq_len\[0\] is nan"),
        ({"seq_len": [1]}, r"seq_len has shape \(1,\); expected \(2,\)"),
        ({"cell_clip": -1}, "cell_clip is -1; expected a positive number"),
        ({"cell_clip": np.nan}, "cell_clip is nan"),
        ({"x": np.ones((4, 2))}, r"x has shape \(4, 2\); expected three axes"),
        ({"bias": np.ones(3)}, r"bias has shape \(3,\); expected \(12,\)"),
        ({"direction": "sum"}, r"recurrent_weights has .* expected \(2, units, 4 \* units\)"),
        ({"gate_activation": "sigmod"}, "gate_activation: .* did you mean 'sigmoid'"),
        ({"out_activation": "elu"}, r"out_activation: expected \('elu', alpha\), got 'elu'"),
    ],
)
def test_bad_input_writes_nothing(change, message, backend):
    given = layer(4, 2, 2, 3) | change
    out = [np.full(shape, 7.0) for shape in ((4, 2, 3), (2, 3), (2, 3))]
    with pytest.raises(ValueError, match=f"lstm_layer: {message}"):
        nf.lstm_layer(**given, out=out, backend=backend)
    assert all((z == 7).all() for z in out)
    with pytest.raises(ValueError, match=f"lstm_layer_bp: {message}"):
        nf.lstm_layer_bp(**given, grad_h=out[0], backend=backend)


def test_asking_for_nothing():
    given = layer(2, 2, 2, 2)
    with pytest.raises(ValueError, match="expected at least one output"):
        nf.lstm_layer(**given, return_sequence=False, return_last_h=False, return_last_c=False)
    with pytest.raises(ValueError, match="are all absent; expected at least one"):
        nf.lstm_layer_bp(**given)


@pytest.mark.parametrize(
    ("dtype", "direction", "data_format", "sums"),
    [
        ("float32", "forward", "TBI", 4),
        ("float16", "concat", "BIT", 4),
        ("float32", "sum", "BTI", 5),
        (">f4", "backward", "BTI", 4),
    ],
)
def test_memory_is_the_outputs_and_one_projection(dtype, direction, data_format, sums):
    """`sums` is the float32 values for each unit and step: of 8 in a projection for both ways."""
    steps, batch, units = 4000, 32, 32
    weights = (2,) * (direction in ("sum", "concat")) + (units, 4 * units)
    grown = run_python(f"""
        from ndforge.bench.probes import _resident_bytes
        def x(steps):
            sizes = dict(T=steps, B={batch}, I={units})
            return np.full([sizes[axis] for axis in "{data_format}"], 0.5, "{dtype}")
        w = np.full({weights}, 0.01, "{dtype}")
        modes = dict(direction="{direction}", data_format="{data_format}")
        nf.lstm_layer(x(50), w, w, **modes)
        long = x({steps})
        before = _resident_bytes()[0]
        outputs = nf.lstm_layer(long, w, w, **modes)
        print(_resident_bytes()[1] - before - sum(z.nbytes for z in outputs))
    """)
    assert int(grown) / (steps * batch * units * 4) == pytest.approx(sums, abs=0.45)
