"""Running totals and stable sorting, which do on a GPU what one thread's order does on a CPU."""

from ndforge.codegen.cuda.geometry import THREADS, flat, parts
from ndforge.codegen.cuda.kernels import from_template
from ndforge.codegen.cuda.planner import DevicePlanner
from ndforge.codegen.families.folds import summing
from ndforge.codegen.families.scan import scan
from ndforge.codegen.plan.views import View
from ndforge.reference.core.dtypes import INT64

_CHUNK = 1024
_DIGIT_BITS = 8


def running_totals(plan: DevicePlanner, counts: View) -> View:
    """Of a vector, as int64: each includes its own count."""
    totals = plan.scratch(counts.shape, INT64)
    scan(plan, summing(INT64), counts.seen_as(INT64), totals, [0])
    return totals


def sort(plan: DevicePlanner, keys: View, largest: int) -> tuple[View, View]:
    """Dense int64 keys from 0 to `largest`, in order; and where each was. This spoils `keys`."""
    count, chunks = keys.size, parts(keys.size, _CHUNK)
    kernel = from_template("sort", chunk=_CHUNK)
    table = flat(plan.scratch((1 << _DIGIT_BITS, chunks), INT64))
    places, spare_keys, spare_places = (plan.scratch((count,), INT64) for _ in range(3))
    now, later = (keys, places), (spare_keys, spare_places)
    for shift in range(0, max(largest.bit_length(), 1), _DIGIT_BITS):
        words = [now[0], now[1] if shift else 0, *later, table, count, chunks, shift]
        plan.launch(kernel, "count_digits", words, parts(32 * chunks, THREADS))
        scan(plan, summing(INT64), table, table, [0])
        plan.launch(kernel, "deal_keys", words, parts(32 * chunks, THREADS))
        now, later = later, now
    return now
