/* Places of coordinates */
#include <device.h>

enum { RANK = 2 };

struct Arguments {
    i64 *places;
    const i64 *sizes;
    bool *has_stray;
    i64 count, drops; /* If it drops, a place past the end of the one axis becomes that end. */
    struct { const char *data; i64 itemsize, stride, from_end; } axes[RANK];
};

KERNEL(locate, Arguments, 256) {
    FOR_EACH(i, given.count) {
        u64 place = 0;
        UNROLLED for (int a = 0; a < RANK; a++) {
            const char *from = given.axes[a].data + i * given.axes[a].stride;
            i64 at = given.axes[a].itemsize == 8 ? load<i64>(from) : load<i32>(from);
            const i64 size = given.sizes[a];
            if (at < 0 && given.axes[a].from_end) at += size;
            if (at < 0 || (at >= size && !given.drops)) *given.has_stray = true;
            place = place * size + smaller(at, size);
        }
        given.places[i] = place;
    }
}
