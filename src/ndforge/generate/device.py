"""Which CUDA kernels an op uses, and which ops have them, found without a GPU."""

from random import Random
from typing import Any

from ndforge.codegen.cuda.planner import DevicePlanner, plan_for_device
from ndforge.codegen.cuda.steps import launches_in
from ndforge.codegen.native.kernels import Kernel
from ndforge.generate.index import defined_ops, defined_recipes
from ndforge.reference.core.convention import Arguments
from ndforge.reference.core.draw import Draw
from ndforge.reference.core.dtypes import DType
from ndforge.reference.core.op import Op

_DRAWS = 4


def _calls(op: Op, dtype: DType, most: int) -> list[Arguments]:
    draws = (
        Draw(Random(f"{op.name} {k}"), dtype, most=most, values="normal") for k in range(_DRAWS)
    )
    return list(map(op.draw, draws))


class _RoutinesOnly(DevicePlanner):
    """Every map and reduction has a kernel, so this saves tracing them."""

    def map(self, *arguments: Any, **named: Any) -> None:
        pass

    reduce = map


def runs_on_cuda(op: Op) -> bool:
    recipe = defined_recipes()[op.name]
    try:
        for arguments in _calls(op, op.dtypes[0], most=40):
            recipe.lay_out(_RoutinesOnly(op.resolve(arguments), None, recipe.follows_inputs))
    except NotImplementedError:
        return False
    return True


def device_kernels(op: Op, dtype: DType) -> list[Kernel]:
    """Those of one ordinary call: of a few that are drawn, the first that needs the most."""
    recipe, choices = defined_recipes()[op.name], []
    for arguments in _calls(op, dtype, most=2000):
        steps = plan_for_device(recipe, op.resolve(arguments), None).steps
        choices.append(list(dict.fromkeys(launch.kernel for launch in launches_in(steps))))
    return max(choices, key=len)


def support_table() -> str:
    ops = sorted(defined_ops().values(), key=lambda op: (op.family, op.name))
    on_cuda = list(map(runs_on_cuda, ops))
    rows = [
        f"| `{op.name}` | {op.family} | yes | yes | {'yes' if runs else 'no'} |\n"
        for op, runs in zip(ops, on_cuda, strict=True)
    ]
    return (
        "# Ops by backend\n\n"
        f"Of {len(ops)} ops, {sum(on_cuda)} have CUDA kernels. The others raise "
        "`NotImplementedError` there.\n\n"
        "| Op | Family | `reference` | `c` | `cuda` |\n|---|---|---|---|---|\n" + "".join(rows)
    )
