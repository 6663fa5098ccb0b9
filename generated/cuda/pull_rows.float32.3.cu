/* Gather, 4 bytes at a time */
#include <device.h>

typedef Pack<u8, 4> Unit;

struct Arguments {
    const char *x;
    const i64 *places;
    Unit *z;
    i64 units, places_step;
    Divisor row_units, count;
    Nest<4, 1> outer, indexed, inner;
};

KERNEL(gather, Arguments, 256) {
    FOR_EACH(i, given.units) {
        i64 rest = i, outer[1], indexed[1], inner[1];
        given.inner.locate(given.row_units.peel(rest), inner);
        const i64 k = given.count.peel(rest);
        given.outer.locate(rest, outer);
        given.indexed.locate(given.places[rest * given.places_step + k], indexed);
        given.z[i] = *(const Unit *)(given.x + outer[0] + indexed[0] + inner[0]);
    }
}
