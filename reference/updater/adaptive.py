"""Updaters that divide each element's gradient by the size of its past ones."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.scalar import sqrt
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.updater._shared import (
    arrays_and_settings,
    convention,
    running_mean_square,
    update_and_state,
)


def with_sum(grad: Operand, h: Operand) -> Outcome:
    return update_and_state(grad, h=h)


def with_mean(grad: Operand, s: Operand) -> Outcome:
    return update_and_state(grad, s=s)


def with_two_means(grad: Operand, msg: Operand, msdx: Operand) -> Outcome:
    return update_and_state(grad, msg=msg, msdx=msdx)


RMS_PROP = convention("grad s", "lr decay epsilon")
ADA_DELTA = convention("grad msg msdx", "rho epsilon")


@op(
    with_sum,
    arrays_and_settings("grad", "h", "lr epsilon"),
    FLOATS,
    convention("grad h", "lr epsilon"),
)
def ada_grad_updater(
    update: Tensor,
    new_h: Tensor,
    /,
    grad: Tensor,
    h: Tensor,
    lr: Scalar = 0.01,
    epsilon: Scalar = 1e-10,
) -> None:
    """AdaGrad: new_h = h + grad^2; update = lr * grad / (sqrt(new_h) + epsilon)

    h starts at 0. The update is to be subtracted from the parameters.

    NumPy: `(lr * grad / (np.sqrt(h := h + grad * grad) + epsilon), h)`
    PyTorch: none. `torch.optim.Adagrad` takes the same steps.

    >>> nf.ada_grad_updater([3.0], [16.0], lr=1.0)
    (array([0.6]), array([25.]))
    """
    for i in indices(grad.shape):
        new_h[i] = h[i] + grad[i] * grad[i]
        update[i] = lr * grad[i] / (sqrt(new_h[i]) + epsilon)


@op(with_mean, arrays_and_settings("grad", "s", "lr decay epsilon"), FLOATS, RMS_PROP)
def rms_prop_updater(
    update: Tensor,
    new_s: Tensor,
    /,
    grad: Tensor,
    s: Tensor,
    lr: Scalar = 0.01,
    decay: Scalar = 0.99,
    epsilon: Scalar = 1e-8,
) -> None:
    """RMSProp: new_s = decay * s + (1 - decay) * grad^2;
    update = lr * grad / (sqrt(new_s) + epsilon)

    s starts at 0. The update is to be subtracted from the parameters.

    NumPy: `(lr * grad / (np.sqrt(s := decay * s + (1 - decay) * grad * grad) + epsilon), s)`
    PyTorch: none. `torch.optim.RMSprop` takes the same steps, and calls the decay alpha.

    >>> nf.rms_prop_updater([4.0], [0.0], lr=0.5, decay=0.75, epsilon=0)
    (array([1.]), array([4.]))
    """
    for i in indices(grad.shape):
        new_s[i] = running_mean_square(s[i], decay, grad[i])
        update[i] = lr * grad[i] / (sqrt(new_s[i]) + epsilon)


@op(with_two_means, arrays_and_settings("grad", "msg msdx", "rho epsilon"), FLOATS, ADA_DELTA)
def ada_delta_updater(
    update: Tensor,
    new_msg: Tensor,
    new_msdx: Tensor,
    /,
    grad: Tensor,
    msg: Tensor,
    msdx: Tensor,
    rho: Scalar = 0.9,
    epsilon: Scalar = 1e-6,
) -> None:
    """AdaDelta: update = grad * sqrt(msdx + epsilon) / sqrt(new_msg + epsilon)

    msg and msdx are running means, with decay rho, of the squares of the gradients and of the
    updates. Both start at 0. The update is to be subtracted from the parameters.

    NumPy: `(dx := grad * np.sqrt((msdx + epsilon)
        / ((msg := rho * msg + (1 - rho) * grad * grad) + epsilon)),
        msg, rho * msdx + (1 - rho) * dx * dx)`
    PyTorch: none. `torch.optim.Adadelta` takes the same steps.

    >>> nf.ada_delta_updater([4.0], [0.0], [1.0], rho=0.75, epsilon=0)
    (array([2.]), array([4.]), array([1.75]))
    """
    for i in indices(grad.shape):
        new_msg[i] = running_mean_square(msg[i], rho, grad[i])
        update[i] = grad[i] * sqrt(msdx[i] + epsilon) / sqrt(new_msg[i] + epsilon)
        new_msdx[i] = running_mean_square(msdx[i], rho, update[i])
