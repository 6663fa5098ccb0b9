/* Moves elements of 4 bytes, 4 bytes at a time */
#include <device.h>

typedef u32 Element;
typedef Pack<Element, 1> Unit;
/* Sums of offsets wrap, and their totals fit a Signed. */
typedef int Signed;
typedef Bits<Signed> Offset;
enum { AXES = 4, TAKEN = 8 };

/* Offsets are those that position 0 of the axis would have. */
struct Run { i64 end, target, target_step, source, source_step, fills; };
struct Axis { Divisor extent; i64 first_run, last_run; };

struct Arguments {
    const char *source;
    char *target;
    Scalar fill;
    const Run *runs;
    i64 rows, row_units, rank;
    struct { i64 first, end, target, source; } dense; /* The units of a row's longest dense run. */
    Divisor threads_in_row, cell_units;
    Axis axes[AXES]; /* The innermost first. */
};

struct Place {
    Offset target, source;
    bool fills;

    METHOD void move_along(const Arguments &given, const Axis &axis, Signed position) {
        int low = axis.first_run;
        for (int high = axis.last_run; low < high;) {
            const int middle = (low + high) / 2;
            if (Signed(given.runs[middle].end) <= position) low = middle + 1;
            else high = middle;
        }
        const Run &run = given.runs[low];
        target += Offset(run.target) + position * Offset(run.target_step);
        source += Offset(run.source) + position * Offset(run.source_step);
        fills |= Signed(run.fills);
    }
};

KERNEL(move, Arguments, 256) {
    Signed row = thread_number();
    const Signed first = given.threads_in_row.peel(row), gap = given.threads_in_row.size, row_units = given.row_units;
    if (row >= Signed(given.rows)) return;
    Place start = {};
    ROLLED for (int a = 1; a < given.rank; a++) start.move_along(given, given.axes[a], given.axes[a].extent.peel(row));

    Unit units[TAKEN], filled;
    const Element fill = given.fill.read<Element>();
    UNROLLED for (int j = 0; j < int(sizeof(Unit) / sizeof(Element)); j++) filled.set(j, fill);
    Signed targets[TAKEN];
    UNROLLED for (int u = 0; u < TAKEN; u++) {
        Signed position = first + u * gap;
        if (position >= row_units) continue;
        Place place = start;
        if (position >= Signed(given.dense.first) && position < Signed(given.dense.end)) {
            place.target += given.dense.target, place.source += given.dense.source;
        } else {
            const Signed in_cell = given.cell_units.peel(position);
            place.move_along(given, given.axes[0], position);
            position = in_cell;
        }
        targets[u] = place.target + position * Offset(sizeof(Unit)), units[u] = filled;
        if (!place.fills) units[u].load_aligned(given.source + Signed(place.source + position * Offset(sizeof(Unit))));
    }
    UNROLLED for (int u = 0; u < TAKEN; u++)
        if (first + u * gap < row_units) units[u].store_aligned(given.target + targets[u]);
}
