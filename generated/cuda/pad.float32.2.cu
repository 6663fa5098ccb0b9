/* Moves elements of 4 bytes, 4 bytes at a time */
#include <device.h>

typedef u32 Element;
typedef Pack<Element, 1> Unit;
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
    i64 target, source;
    bool fills;

    METHOD void move_along(const Arguments &given, const Axis &axis, i64 position) {
        int low = axis.first_run;
        for (int high = axis.last_run; low < high;) {
            const int middle = (low + high) / 2;
            if (given.runs[middle].end <= position) low = middle + 1;
            else high = middle;
        }
        const Run &run = given.runs[low];
        target += run.target + position * run.target_step, source += run.source + position * run.source_step, fills |= run.fills;
    }
};

KERNEL(move, Arguments, 256) {
    i64 row = thread_number();
    const i64 first = given.threads_in_row.peel(row);
    if (row >= given.rows) return;
    Place start = {};
    ROLLED for (int a = 1; a < given.rank; a++) start.move_along(given, given.axes[a], given.axes[a].extent.peel(row));

    Unit units[TAKEN], filled;
    const Element fill = given.fill.read<Element>();
    UNROLLED for (int j = 0; j < int(sizeof(Unit) / sizeof(Element)); j++) filled.set(j, fill);
    i64 targets[TAKEN];
    UNROLLED for (int u = 0; u < TAKEN; u++) {
        i64 position = first + u * given.threads_in_row.size;
        if (position >= given.row_units) continue;
        Place place = start;
        if (position >= given.dense.first && position < given.dense.end) {
            place.target += given.dense.target, place.source += given.dense.source;
        } else {
            const i64 in_cell = given.cell_units.peel(position);
            place.move_along(given, given.axes[0], position);
            position = in_cell;
        }
        targets[u] = place.target + position * i64(sizeof(Unit)), units[u] = filled;
        if (!place.fills) units[u].load_aligned(given.source + place.source + position * i64(sizeof(Unit)));
    }
    UNROLLED for (int u = 0; u < TAKEN; u++)
        if (first + u * given.threads_in_row.size < given.row_units) units[u].store_aligned(given.target + targets[u]);
}
