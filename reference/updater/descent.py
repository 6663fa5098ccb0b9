"""Plain gradient descent, and descent with momentum."""

from ndforge.reference.core.dtypes import FLOATS
from ndforge.reference.core.indexing import indices
from ndforge.reference.core.op import op
from ndforge.reference.core.operand import Operand
from ndforge.reference.core.parameters import Scalar
from ndforge.reference.core.rules import Outcome
from ndforge.reference.core.tensor import Tensor
from ndforge.reference.updater._shared import arrays_and_settings, convention, update_and_state


def stateless(grad: Operand) -> Outcome:
    return update_and_state(grad)


def moved(params: Operand, grad: Operand) -> Outcome:
    outcome = update_and_state(grad, params=params)
    return outcome._replace(outputs=outcome.outputs[:1])


def with_velocity(grad: Operand, v: Operand) -> Outcome:
    return update_and_state(grad, v=v)


APPLY_SGD = convention("params grad", "lr")._replace(synonyms="ApplyGradientDescent")
NESTEROVS = convention("grad v", "lr momentum")


@op(stateless, arrays_and_settings("grad", "", "lr"), FLOATS, convention("grad", "lr"))
def sgd_updater(update: Tensor, /, grad: Tensor, lr: Scalar = 0.001) -> None:
    """update = lr * grad, to be subtracted from the parameters

    NumPy: `lr * grad`
    PyTorch: `lr * grad`

    >>> nf.sgd_updater([2.0, -4.0], lr=0.5)
    array([ 1., -2.])
    """
    for i in indices(grad.shape):
        update[i] = lr * grad[i]


@op(moved, arrays_and_settings("params grad", "", "lr"), FLOATS, APPLY_SGD)
def apply_sgd(z: Tensor, /, params: Tensor, grad: Tensor, lr: Scalar = 0.001) -> None:
    """z = params - lr * grad. With `out=params`, the step is taken in place.

    NumPy: `params - lr * grad`
    PyTorch: `torch.sub(params, grad, alpha=lr)`

    >>> nf.apply_sgd([1.0, 1.0], [2.0, -4.0], lr=0.5)
    array([0., 3.])
    """
    for i in indices(grad.shape):
        z[i] = params[i] - lr * grad[i]


@op(with_velocity, arrays_and_settings("grad v", "", "lr momentum"), FLOATS, NESTEROVS)
def nesterovs_updater(
    update: Tensor,
    new_v: Tensor,
    /,
    grad: Tensor,
    v: Tensor,
    lr: Scalar = 0.1,
    momentum: Scalar = 0.9,
) -> None:
    """Nesterov's momentum: new_v = momentum * v - lr * grad; update = lr * grad - momentum * new_v

    The velocity v starts at 0. Subtracting the update takes a plain step, and then looks ahead
    along the new velocity.

    NumPy: `(lr * grad - momentum * (v := momentum * v - lr * grad), v)`
    PyTorch: none. `torch.optim.SGD` with `nesterov=True` takes the same steps while lr is constant.

    >>> nf.nesterovs_updater([2.0], [0.0], lr=0.5, momentum=0.5)
    (array([1.5]), array([-1.]))
    """
    for i in indices(grad.shape):
        new_v[i] = momentum * v[i] - lr * grad[i]
        update[i] = lr * grad[i] - momentum * new_v[i]
