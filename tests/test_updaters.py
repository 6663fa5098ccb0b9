"""The updaters over several steps, in place, and with libnd4j's quirks."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import as_tuple, assert_same, every_backend

import ndforge as nf
from ndforge.functions import Handler

BETAS = {"beta1": 0.75, "beta2": 0.875}


def gradients(size=37):
    """They shrink, so that AMSGrad's maximum matters."""
    random = np.random.default_rng(0)
    return [random.standard_normal(size).astype("float32") / 4**step for step in range(5)]


def adam(step):
    return BETAS | {
        "lr": 0.1,
        "iteration": step,
        "epsilon": 0.01 * (1 - 0.875 ** (step + 1)) ** 0.5,
    }


TORCH_ADAM = {"lr": 0.1, "betas": tuple(BETAS.values()), "eps": 0.01}
# Each updater's arrays of state and its settings at each step, then PyTorch's optimizer and its.
PAIRS = {
    "sgd": (0, lambda _: {"lr": 0.1}, "SGD", {"lr": 0.1}),
    "nesterovs": (1, lambda _: {}, "SGD", {"lr": 0.1, "momentum": 0.9, "nesterov": True}),
    "ada_grad": (1, lambda _: {"epsilon": 0.01}, "Adagrad", {"eps": 0.01}),
    "rms_prop": (1, lambda _: {"epsilon": 0.01}, "RMSprop", {"eps": 0.01}),
    "ada_delta": (2, lambda _: {"epsilon": 0.01}, "Adadelta", {"eps": 0.01}),
    "adam": (2, adam, "Adam", TORCH_ADAM),
    "ams_grad": (3, adam, "Adam", TORCH_ADAM | {"amsgrad": True}),
    "ada_max": (2, lambda step: adam(step) | {"epsilon": 0}, "Adamax", TORCH_ADAM | {"eps": 0}),
}


@pytest.mark.independent
@every_backend
@pytest.mark.parametrize("name", PAIRS)
def test_steps_agree_with_torch(name, backend):
    torch = pytest.importorskip("torch")
    count, settings, optimizer, their_settings = PAIRS[name]
    ours, *state = np.zeros((1 + count, 37), "float32")
    theirs = torch.zeros(37, requires_grad=True)
    optimizer = getattr(torch.optim, optimizer)([theirs], **their_settings)
    for step, grad in enumerate(gradients()):
        theirs.grad = torch.tensor(grad)
        optimizer.step()
        updater = getattr(nf, f"{name}_updater")
        ours -= as_tuple(
            updater(grad, *state, **settings(step), out=(grad, *state), backend=backend)
        )[0]
        assert_allclose(ours, theirs.detach().numpy(), rtol=1e-5, atol=1e-7)


def test_a_schedule_runs_in_place_on_one_plan(monkeypatch):
    grads, state = gradients(100_003), np.zeros((2, 100_003), "float32")
    settings = [{"lr": 0.1 / (1 + k), "beta1": 0.9 - k / 10, "iteration": k} for k in range(5)]
    v, m = state.copy()
    for grad, given in zip(grads, settings, strict=True):
        update, v, m = nf.adam_updater(grad, v, m, **given)

    monkeypatch.delattr(Handler, "detour")
    for grad, given in zip(grads, settings, strict=True):
        nf.adam_updater(grad, *state, **given, out=(grad, *state))
        monkeypatch.delattr(Handler, "plan", raising=False)
    assert_same(np.stack([grads[-1], *state]), np.stack([update, v, m]))


@every_backend
def test_the_early_corrections_keep_their_digits(backend):
    grad = np.float32([3])
    _, v, m = nf.adam_updater(grad, 0 * grad, 0 * grad, backend=backend)
    update = nf.adam_updater(grad, v, m, lr=1, epsilon=0, iteration=1, backend=backend)[0]
    assert_allclose(update, 1, rtol=5e-7)


@every_backend
@pytest.mark.parametrize("name", ["adam_updater", "ada_max_updater"])
def test_only_execute_steps_with_a_rate_of_zero(name, backend):
    arrays = [np.float32([2]), np.float32([0]), np.float32([0])]
    assert getattr(nf, name)(*arrays, lr=0.0, backend=backend)[0] == 0
    update = nf.execute(name, arrays, t_args=[0, 0, 0, 0.5], backend=backend)[0]
    assert_allclose(update, 0.4 if name == "adam_updater" else 0.5)


@every_backend
def test_bad_arguments_leave_the_state_alone(backend):
    grad, v, m = arrays = np.ones((3, 4), "float32")
    given = {"out": (grad, v, m), "backend": backend}
    with pytest.raises(ValueError, match="adam_updater: iteration is -1; expected 0 or more"):
        nf.adam_updater(grad, v, m, iteration=-1, **given)
    with pytest.raises(ValueError, match=r"adam_updater: iteration is 0\.5"):
        nf.adam_updater(grad, v, m, iteration=0.5, **given)
    with pytest.raises(ValueError, match=r"adam_updater: m has shape \(1,\); expected \(4,\)"):
        nf.adam_updater(grad, v, m[:1], **given)
    with pytest.raises(ValueError, match="adam_updater: beta2 is missing"):
        nf.execute("adam_updater", [grad, v, m], t_args=[0.1, 0.9], **given)
    assert (arrays == 1).all()
