/* Resamples images of float32 to float32. */
#define WIDEST 4
#include "simd.h"

enum { WHOLE_LANES = LANES, FEW_LANES = MIN(4, LANES), ONE_LANES = 1 };
typedef f32 number;
typedef vf32 whole;
typedef number few __attribute__((vector_size(FEW_LANES * sizeof(number))));
typedef number one;

/* A partial vector's first elements, with zeros after them. */
#define PART(type, from, bytes) ({ type part = {0}; __builtin_memcpy(&part, from, MIN(bytes, sizeof part)); part; })

#include "../loops/write_one_f32.ec87c660.h"
#include "../loops/shared.119cea98.h"
#include "../loops/pairwise_one_f32.e2ae5427.h"
#include "../loops/shared.89127032.h"
#include "../loops/across_from_f32.3724e989.h"
INLINE whole blend(const char *from, int64_t step, number first, number second, bool has_second) {
    const whole sum = first * read_whole_f32(from);
    return has_second ? add_whole(sum, second, read_whole_f32(from + step)) : sum;
}

/* New columns `first` to `end` of a row, in one pass. Each pixel fills a vector at least. */
OUTLINE void blend_row(char *to, const char *row, int64_t row_step, const number *down, bool has_lower, filter along, int64_t channels, int64_t first, int64_t end) {
    const int64_t step = channels * 4;
    const number upper = down[0], lower = down[has_lower];
    for (int64_t j = first; j < end; j++, to += channels * 4) {
        const char *from = row + along.spans[j].start * step;
        const bool has_right = along.spans[j].stop - along.spans[j].start > 1;
        const number left = along.weights[j * along.taps], right = along.weights[j * along.taps + has_right];
#define BLEND_AT(c, has_right, has_lower) do { \
        whole sum = upper * blend(from + (c) * 4, step, left, right, has_right); \
        if (has_lower) sum = add_whole(sum, lower, blend(from + row_step + (c) * 4, step, left, right, has_right)); \
        write_whole_f32(to + (c) * 4, sum); \
    } while (0)
        int64_t c = 0;
        if (has_right && has_lower)
            for (; c + LANES <= channels; c += LANES) BLEND_AT(c, true, true);
        for (; c < channels; c += LANES) BLEND_AT(MIN(c, channels - LANES), has_right, has_lower);
#undef BLEND_AT
    }
}

/* Where fewer than four rows are left, the last is made again. */
static void make_tile(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const layout given = job->given;
    const filter down = job->down, across = job->across;
    const int64_t bands = PIECES(given.new_height, given.band), blocks = PIECES(given.new_width, given.block), image = task / bands / blocks;
    const int64_t top = task % bands * given.band, bottom = MIN(top + given.band, given.new_height);
    const int64_t left = task / bands % blocks * given.block, right = MIN(left + given.block, given.new_width);
    const int64_t channels = given.channels, new_step = given.new_width * channels * 4;
    const char *x = job->x + image * given.image_step;
    char *z = job->z + image * given.new_height * new_step + left * channels * 4;

    if (given.is_down_first) {
        const int64_t origin = across.spans[left].start, limit = across.spans[right - 1].stop;
        for (int64_t i = top; i < bottom; i++)
            down_from_f32(workspace + (i - top) * given.pitch, x + down.spans[i].start * given.row_step + origin * channels * 4, given.row_step,
                (limit - origin) * channels, down.weights + i * down.taps, down.spans[i].stop - down.spans[i].start, false);
        LET(4, const char *, from, workspace + MIN(u, bottom - top - 1) * given.pitch);
        LET(4, char *, to, z + MIN(top + u, bottom - 1) * new_step);
        return across_from_f32(to, from, across, channels, left, right, origin, limit);
    }

    if (given.is_direct && channels >= LANES) {
        for (int64_t i = top; i < bottom; i++)
            blend_row(z + i * new_step, x + down.spans[i].start * given.row_step, given.row_step, down.weights + i * down.taps,
                down.spans[i].stop - down.spans[i].start > 1, across, channels, left, right);
        return;
    }

    /* Only the old rows that the band needs are filtered across, each just before its first use. */
    int64_t *needed = (int64_t *)(workspace + given.rows * given.pitch), count = 0;
    for (int64_t i = top, row = 0; i < bottom; i++)
        for (row = MAX(row, down.spans[i].start); row < down.spans[i].stop; row++) needed[count++] = row;
    for (int64_t i = top, slot = 0, done = 0, base = 0; i < bottom; i++) {
        const int64_t taps = down.spans[i].stop - down.spans[i].start;
        while (needed[slot] < down.spans[i].start) slot++;
        if (slot == done) base = slot; /* No filtered row is needed again, so their room is. */
        for (; done < slot + taps; done += 4) {
            LET(4, const char *, from, x + needed[MIN(done + u, count - 1)] * given.row_step);
            LET(4, char *, to, workspace + (MIN(done + u, count - 1) - base) * given.pitch);
            across_from_f32(to, from, across, channels, left, right, 0, given.width);
        }
        down_from_f32(z + i * new_step, workspace + (slot - base) * given.pitch, given.pitch, (right - left) * channels, down.weights + i * down.taps, taps, job->streams);
    }
    if (job->streams) __atomic_thread_fence(__ATOMIC_SEQ_CST); /* Streaming stores are weakly ordered. */
}

#include "../loops/kernel.c14ffe14.h"
