/* Resamples images of float32 to float32 */
#include <device.h>

typedef f32 Number;

/* With no spans, it leaves its axis as it is. */
struct Filter {
    const i64 *spans;
    const Number *weights;
    i64 taps;

    template <class Pixel> METHOD Number at(i64 i, Pixel pixel) const {
        if (!spans) return pixel(i);
        const i64 start = spans[2 * i], count = spans[2 * i + 1] - start;
        Runs<Sum<Number>> sum;
        ROLLED for (i64 k = 0; k < count; k++) sum.take({multiply(weights[i * taps + k], pixel(start + k))});
        return sum.total().value;
    }
};

struct Arguments {
    const char *x;
    char *z;
    Filter down, across;
    i64 count, image_step, row_step;
    Divisor channels, width, height;
};

KERNEL(resample, Arguments, 256) {
    FOR_EACH(index, given.count) {
        i64 image = index;
        const i64 c = given.channels.peel(image), j = given.width.peel(image), i = given.height.peel(image);
        store<f32>(given.z, index, given.down.at(i, [&](i64 y) {
            const char *row = given.x + image * given.image_step + y * given.row_step;
            return given.across.at(j, [&](i64 x) { return Number(load<f32>(row, x * given.channels.size + c)); });
        }));
    }
}
