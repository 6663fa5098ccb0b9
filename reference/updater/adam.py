"""Adam and its relatives, which keep running means of the gradient (m) and of its square (v)."""

import math

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.scalar import maximum, power, sqrt, where
from ndforge.reference.core.tensor import Number, Tensor
from ndforge.reference.updater._moments import (
    ADA_MAX,
    ADAM,
    AMS_GRAD,
    NADAM,
    a_step,
    counts_from_zero,
    with_moments,
    with_moments_and_peak,
    with_peak_and_mean,
)
from ndforge.reference.updater._shared import running_mean, running_mean_square


def filled(beta: Number, iteration: Number) -> Number:
    """The weight that a running mean has gathered. The rest is still on its starting 0."""
    return 1 - power(beta, iteration + 1)


def adam_rate(lr: Number, beta1: Number, beta2: Number, iteration: Number) -> Number:
    return lr * sqrt(filled(beta2, iteration)) / filled(beta1, iteration)


def usable(rate: Number, fallback: Number | None) -> Number:
    if fallback is None:
        return rate
    return where((abs(rate) > 0) & (abs(rate) < math.inf), rate, fallback)


@op(with_moments, a_step("v"), FLOATS, ADAM, check=counts_from_zero)
def adam_updater(
    update: Tensor,
    new_v: Tensor,
    new_m: Tensor,
    /,
    grad: Tensor,
    v: Tensor,
    m: Tensor,
    lr: Scalar = 0.001,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    iteration: Scalar = 0,
    *,
    fallback: Scalar | None = None,
) -> None:
    """Adam: update = rate * new_m / (sqrt(new_v) + epsilon), to be subtracted from the parameters

    m and v are running means of grad and grad^2, with decays beta1 and beta2. They start at 0, and
    rate = lr * sqrt(1 - beta2^t) / (1 - beta1^t) makes up for that, where t = iteration + 1.
    Note that v comes before m. `out=(grad, v, m)` works in place.

    A `fallback` replaces a rate that is 0 or not finite. `execute` passes epsilon for it.

    NumPy: `(lr * (1 - beta2 ** (iteration + 1)) ** 0.5 / (1 - beta1 ** (iteration + 1))
        * (m := beta1 * m + (1 - beta1) * grad)
        / (np.sqrt(v := beta2 * v + (1 - beta2) * grad * grad) + epsilon), v, m)`
    PyTorch: none. `torch.optim.Adam` takes the same steps if epsilon is its eps times
        sqrt(1 - beta2^t).

    >>> nf.adam_updater([5.0], [0.0], [0.0], lr=0.1)
    (array([0.09999999]), array([0.025]), array([0.5]))
    """
    rate = usable(adam_rate(lr, beta1, beta2, iteration), fallback)
    for i in indices(grad.shape):
        new_m[i] = running_mean(m[i], beta1, grad[i])
        new_v[i] = running_mean_square(v[i], beta2, grad[i])
        update[i] = rate * new_m[i] / (sqrt(new_v[i]) + epsilon)


@op(with_moments_and_peak, a_step("v h"), FLOATS, AMS_GRAD, check=counts_from_zero)
def ams_grad_updater(
    update: Tensor,
    new_v: Tensor,
    new_m: Tensor,
    new_h: Tensor,
    /,
    grad: Tensor,
    v: Tensor,
    m: Tensor,
    h: Tensor,
    lr: Scalar = 0.001,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    iteration: Scalar = 0,
    *,
    fallback: Scalar | None = None,
) -> None:
    """AMSGrad: new_h = max(h, new_v); update = rate * new_m / (sqrt(new_h) + epsilon)

    h starts at 0, and the rest is as in `adam_updater`.

    NumPy: `(lr * (1 - beta2 ** (iteration + 1)) ** 0.5 / (1 - beta1 ** (iteration + 1))
        * (m := beta1 * m + (1 - beta1) * grad)
        / (np.sqrt(h := np.maximum(h, v := beta2 * v + (1 - beta2) * grad * grad)) + epsilon),
        v, m, h)`
    PyTorch: none. `torch.optim.Adam` has `amsgrad=True`.

    >>> nf.ams_grad_updater([5.0], [0.0], [0.0], [0.1], lr=0.1, epsilon=0)
    (array([0.05]), array([0.025]), array([0.5]), array([0.1]))
    """
    rate = usable(adam_rate(lr, beta1, beta2, iteration), fallback)
    for i in indices(grad.shape):
        new_m[i] = running_mean(m[i], beta1, grad[i])
        new_v[i] = running_mean_square(v[i], beta2, grad[i])
        new_h[i] = maximum(h[i], new_v[i])
        update[i] = rate * new_m[i] / (sqrt(new_h[i]) + epsilon)


@op(with_moments, a_step("v"), FLOATS, ADAM, check=counts_from_zero)
def adabelief_updater(
    update: Tensor,
    new_v: Tensor,
    new_m: Tensor,
    /,
    grad: Tensor,
    v: Tensor,
    m: Tensor,
    lr: Scalar = 0.001,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    iteration: Scalar = 0,
    *,
    fallback: Scalar | None = None,
) -> None:
    """AdaBelief: new_v = beta2 * v + (1 - beta2) * (grad - new_m)^2 + epsilon

    The rest is as in `adam_updater`, so steps are long where the gradient is as predicted.

    NumPy: `(lr * (1 - beta2 ** (iteration + 1)) ** 0.5 / (1 - beta1 ** (iteration + 1))
        * (m := beta1 * m + (1 - beta1) * grad)
        / (np.sqrt(v := beta2 * v + (1 - beta2) * (grad - m) ** 2 + epsilon) + epsilon), v, m)`
    PyTorch: none

    >>> nf.adabelief_updater([5.0], [0.0], [0.0], lr=0.09, epsilon=0)
    (array([0.1]), array([0.02025]), array([0.5]))
    """
    rate = usable(adam_rate(lr, beta1, beta2, iteration), fallback)
    for i in indices(grad.shape):
        new_m[i] = running_mean(m[i], beta1, grad[i])
        new_v[i] = running_mean_square(v[i], beta2, grad[i] - new_m[i]) + epsilon
        update[i] = rate * new_m[i] / (sqrt(new_v[i]) + epsilon)


@op(with_peak_and_mean, a_step("u"), FLOATS, ADA_MAX, check=counts_from_zero)
def ada_max_updater(
    update: Tensor,
    new_u: Tensor,
    new_m: Tensor,
    /,
    grad: Tensor,
    u: Tensor,
    m: Tensor,
    lr: Scalar = 0.001,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-32,
    iteration: Scalar = 0,
    *,
    fallback: Scalar | None = None,
) -> None:
    """AdaMax: new_u = max(beta2 * u, |grad|) + epsilon; update = lr / (1 - beta1^t) * new_m / new_u

    u starts at 0, and the rest is as in `adam_updater`. In `execute`, epsilon is only the
    fallback, and new_u always gets 1e-32.

    NumPy: `(lr / (1 - beta1 ** (iteration + 1)) * (m := beta1 * m + (1 - beta1) * grad)
        / (u := np.maximum(beta2 * u, abs(grad)) + epsilon), u, m)`
    PyTorch: none. `torch.optim.Adamax` adds its eps to |grad|, before the maximum.

    >>> nf.ada_max_updater([5.0], [0.0], [0.0], lr=0.1)
    (array([0.1]), array([5.]), array([0.5]))
    """
    rate = usable(lr / filled(beta1, iteration), fallback)
    for i in indices(grad.shape):
        new_m[i] = running_mean(m[i], beta1, grad[i])
        new_u[i] = maximum(beta2 * u[i], abs(grad[i])) + epsilon
        update[i] = rate * new_m[i] / new_u[i]


@op(with_moments, a_step("v", may_fall_back=False), FLOATS, NADAM, check=counts_from_zero)
def nadam_updater(
    update: Tensor,
    new_v: Tensor,
    new_m: Tensor,
    /,
    grad: Tensor,
    v: Tensor,
    m: Tensor,
    lr: Scalar = 0.001,
    beta1: Scalar = 0.9,
    beta2: Scalar = 0.999,
    epsilon: Scalar = 1e-8,
    iteration: Scalar = 0,
) -> None:
    """Nadam: update = lr / (1 - beta1^t) * ahead / (sqrt(new_v) + epsilon)

    ahead = beta1 * new_m + (1 - beta1) * grad is m a step further on, as in Nesterov's momentum.
    m, v and t are as in `adam_updater`, but nothing makes up for the start of v, so the first steps
    are up to 1 / sqrt(1 - beta2) times as long.

    NumPy: `(lr / (1 - beta1 ** (iteration + 1))
        * (beta1 * (m := beta1 * m + (1 - beta1) * grad) + (1 - beta1) * grad)
        / (np.sqrt(v := beta2 * v + (1 - beta2) * grad * grad) + epsilon), v, m)`
    PyTorch: none. `torch.optim.NAdam` corrects v, and varies beta1 on a schedule.

    >>> nf.nadam_updater([5.0], [0.0], [0.0], lr=0.1, beta2=0.99, epsilon=0)
    (array([1.9]), array([0.25]), array([0.5]))
    """
    rate = lr / filled(beta1, iteration)
    for i in indices(grad.shape):
        new_m[i] = running_mean(m[i], beta1, grad[i])
        new_v[i] = running_mean_square(v[i], beta2, grad[i])
        update[i] = rate * running_mean(new_m[i], beta1, grad[i]) / (sqrt(new_v[i]) + epsilon)
