/* Resamples images of float16 to float16. */
#define WIDEST 4
#include "simd.h"

enum { WHOLE_LANES = LANES, FEW_LANES = MIN(4, LANES), ONE_LANES = 1 };
typedef f32 number;
typedef vf32 whole;
typedef number few __attribute__((vector_size(FEW_LANES * sizeof(number))));
typedef number one;

/* A partial vector's first elements, with zeros after them. */
#define PART(type, from, bytes) ({ type part = {0}; __builtin_memcpy(&part, from, MIN(bytes, sizeof part)); part; })

INLINE whole add_whole(whole sum, number weight, whole x) { return fma_f32(splat_f32(weight), x, sum); }
INLINE few add_few(few sum, number weight, few x) { return sum + weight * x; }
INLINE one add_one(one sum, number weight, one x) { return sum + weight * x; }

INLINE whole read_whole_f16(const char *from) {
    return unpack_f16(PART(vu16, from, WHOLE_LANES * 2));
}
INLINE void write_whole_f16(char *to, whole x) {
    const vu16 packed = pack_f16(x);
    __builtin_memcpy(to, &packed, WHOLE_LANES * 2);
}
INLINE few read_few_f16(const char *from) {
    /* A vector that was put together in memory would wait for its stores. */
    typedef u64 words __attribute__((vector_size(sizeof(vu16))));
    const whole x = unpack_f16((vu16)(words){PART(u64, from, FEW_LANES * 2)});
    return PART(few, &x, sizeof x);
}
INLINE void write_few_f16(char *to, few x) {
    const vu16 packed = pack_f16((whole){x[0], x[1], x[2], x[3]});
    __builtin_memcpy(to, &packed, FEW_LANES * 2);
}
INLINE one read_one_f16(const char *from) {
    /* A vector that was put together in memory would wait for its stores. */
    typedef u64 words __attribute__((vector_size(sizeof(vu16))));
    const whole x = unpack_f16((vu16)(words){PART(u64, from, ONE_LANES * 2)});
    return PART(one, &x, sizeof x);
}
INLINE void write_one_f16(char *to, one x) {
    const vu16 packed = pack_f16((whole){x});
    __builtin_memcpy(to, &packed, ONE_LANES * 2);
}

#include "../loops/write_one_f32.edd8a149.h"
#include "../loops/shared.119cea98.h"
/* Four sums with the same weights, of terms that lie `step` bytes apart. */
INLINE void run_whole_f16(whole sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    EACH(4, sums[u] = weights[0] * read_whole_f16(from[u] + at));
    for (int64_t k = 1; k < count; k++) {
        at += step;
        EACH(4, sums[u] = add_whole(sums[u], weights[k], read_whole_f16(from[u] + at)));
    }
}

OUTLINE void pairwise_whole_f16(whole sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    whole early[4], late[4] = {0};
    if (count <= RUN) {
        run_whole_f16(early, from, at, step, weights, count);
    } else {
        pairwise_whole_f16(early, from, at, step, weights, count / 2);
        pairwise_whole_f16(late, from, at + count / 2 * step, step, weights + count / 2, count - count / 2);
    }
    EACH(4, sums[u] = early[u] + late[u]);
}

/* Four sums with the same weights, of terms that lie `step` bytes apart. */
INLINE void run_few_f16(few sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    EACH(4, sums[u] = weights[0] * read_few_f16(from[u] + at));
    for (int64_t k = 1; k < count; k++) {
        at += step;
        EACH(4, sums[u] = add_few(sums[u], weights[k], read_few_f16(from[u] + at)));
    }
}

OUTLINE void pairwise_few_f16(few sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    few early[4], late[4] = {0};
    if (count <= RUN) {
        run_few_f16(early, from, at, step, weights, count);
    } else {
        pairwise_few_f16(early, from, at, step, weights, count / 2);
        pairwise_few_f16(late, from, at + count / 2 * step, step, weights + count / 2, count - count / 2);
    }
    EACH(4, sums[u] = early[u] + late[u]);
}

/* Four sums with the same weights, of terms that lie `step` bytes apart. */
INLINE void run_one_f16(one sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    EACH(4, sums[u] = weights[0] * read_one_f16(from[u] + at));
    for (int64_t k = 1; k < count; k++) {
        at += step;
        EACH(4, sums[u] = add_one(sums[u], weights[k], read_one_f16(from[u] + at)));
    }
}

OUTLINE void pairwise_one_f16(one sums[4], const char *const from[4], int64_t at, int64_t step, const number *weights, int64_t count) {
    one early[4], late[4] = {0};
    if (count <= RUN) {
        run_one_f16(early, from, at, step, weights, count);
    } else {
        pairwise_one_f16(early, from, at, step, weights, count / 2);
        pairwise_one_f16(late, from, at + count / 2 * step, step, weights + count / 2, count - count / 2);
    }
    EACH(4, sums[u] = early[u] + late[u]);
}

#include "../loops/pairwise_one_f32.e2ae5427.h"
#include "../loops/shared.89127032.h"
/* One new row of n elements, from rows that lie `step` bytes apart. */
OUTLINE void down_from_f16(char *row, const char *first, int64_t step, int64_t n, const number *weights, int64_t count, bool streams) {
    if (n >= GROUP) {
        LET(4, const char *, from, first + u * LANES * 2);
        LET(4, char *, to, row + u * LANES * 4);
        int64_t i = 0;
        for (; i < n; i += GROUP) {
            const int64_t at = MIN(i, n - GROUP);
            WEIGH(whole, f16, store_f32, to, at * 4, from, at * 2, step, weights, count);
        }
        return;
    }
    if (n >= LANES) {
        LET(4, const char *, from, first + MIN(u * LANES, n - LANES) * 2);
        LET(4, char *, to, row + MIN(u * LANES, n - LANES) * 4);
        WEIGH(whole, f16, store_f32, to, 0, from, 0, step, weights, count);
        return;
    }
    for (int64_t i = 0; i < n; i += 4) {
        LET(4, const char *, from, first + MIN(i + u, n - 1) * 2);
        LET(4, char *, to, row + MIN(i + u, n - 1) * 4);
        WEIGH(one, f16, write_one_f32, to, 0, from, 0, step, weights, count);
    }
}

/* New columns `first` to `end` of four rows, whose old ones are there from `origin` to `limit`. */
OUTLINE void across_from_f16(char *const new_rows[4], const char *const rows[4], filter along, int64_t channels, int64_t first, int64_t end, int64_t origin, int64_t limit) {
    LET(4, const char *, from, rows[u]);
    LET(4, char *, to, new_rows[u]);
    const int64_t step = channels * 2;
    int64_t j = first;
#define EACH_COLUMN(stop_at, ...) \
    for (; j < stop_at; j++) { \
        const int64_t at = (along.spans[j].start - origin) * step, count = along.spans[j].stop - along.spans[j].start, place = (j - first) * channels; \
        const number *weights = along.weights + j * along.taps; \
        __VA_ARGS__; \
    }
#define EACH_CHANNEL(width, lanes) \
    for (int64_t next = 0; next < channels; next += lanes) { \
        const int64_t c = MIN(next, channels - lanes); \
        WEIGH(width, f16, write_##width##_f32, to, (place + c) * 4, from, at + c * 2, step, weights, count); \
    }
    if (channels >= LANES) {
        EACH_COLUMN(end, EACH_CHANNEL(whole, LANES))
    } else if (channels > FEW_LANES) {
        EACH_COLUMN(end, EACH_CHANNEL(few, FEW_LANES))
    } else if (channels == 1) {
        EACH_COLUMN(end, WEIGH(one, f16, write_one_f32, to, place * 4, from, at, step, weights, count))
    } else {
        /* Lanes beyond a pixel's channels spill into the next pixel, so that must be there. */
        const int64_t spill = (FEW_LANES - 1) / channels;
        int64_t safe = end - spill;
        while (safe > first && along.spans[safe - 1].stop + spill > limit) safe--;
        EACH_COLUMN(safe, WEIGH(few, f16, write_few_f32, to, place * 4, from, at, step, weights, count))
        EACH_COLUMN(end, EACH_CHANNEL(one, 1))
    }
#undef EACH_COLUMN
#undef EACH_CHANNEL
}

/* One new row of n elements, from rows that lie `step` bytes apart. */
OUTLINE void down_from_f32(char *row, const char *first, int64_t step, int64_t n, const number *weights, int64_t count, bool streams) {
    if (n >= GROUP) {
        LET(4, const char *, from, first + u * LANES * 4);
        LET(4, char *, to, row + u * LANES * 2);
        int64_t i = 0;
        if (streams) {
            /* Only whole cache lines are streamed, and nothing else touches those. */
            char edge[GROUP * 2];
            const int64_t head = to_alignment(row, 2, GROUP);
            for (i = head; i + GROUP <= n; i += GROUP) WEIGH(whole, f32, stream_f16, to, i * 2, from, i * 4, step, weights, count);
            if (head) down_from_f32(edge, first, step, GROUP, weights, count, false);
            __builtin_memcpy(row, edge, head * 2);
            if (i < n) down_from_f32(edge, first + (n - GROUP) * 4, step, GROUP, weights, count, false);
            __builtin_memcpy(row + i * 2, edge + (GROUP - (n - i)) * 2, (n - i) * 2);
            return;
        }
        for (; i < n; i += GROUP) {
            const int64_t at = MIN(i, n - GROUP);
            WEIGH(whole, f32, store_f16, to, at * 2, from, at * 4, step, weights, count);
        }
        return;
    }
    if (n >= LANES) {
        LET(4, const char *, from, first + MIN(u * LANES, n - LANES) * 4);
        LET(4, char *, to, row + MIN(u * LANES, n - LANES) * 2);
        WEIGH(whole, f32, store_f16, to, 0, from, 0, step, weights, count);
        return;
    }
    for (int64_t i = 0; i < n; i += 4) {
        LET(4, const char *, from, first + MIN(i + u, n - 1) * 4);
        LET(4, char *, to, row + MIN(i + u, n - 1) * 2);
        WEIGH(one, f32, write_one_f16, to, 0, from, 0, step, weights, count);
    }
}

/* New columns `first` to `end` of four rows, whose old ones are there from `origin` to `limit`. */
OUTLINE void across_from_f32(char *const new_rows[4], const char *const rows[4], filter along, int64_t channels, int64_t first, int64_t end, int64_t origin, int64_t limit) {
    LET(4, const char *, from, rows[u]);
    LET(4, char *, to, new_rows[u]);
    const int64_t step = channels * 4;
    int64_t j = first;
#define EACH_COLUMN(stop_at, ...) \
    for (; j < stop_at; j++) { \
        const int64_t at = (along.spans[j].start - origin) * step, count = along.spans[j].stop - along.spans[j].start, place = (j - first) * channels; \
        const number *weights = along.weights + j * along.taps; \
        __VA_ARGS__; \
    }
#define EACH_CHANNEL(width, lanes) \
    for (int64_t next = 0; next < channels; next += lanes) { \
        const int64_t c = MIN(next, channels - lanes); \
        WEIGH(width, f32, write_##width##_f16, to, (place + c) * 2, from, at + c * 4, step, weights, count); \
    }
    if (channels >= LANES) {
        EACH_COLUMN(end, EACH_CHANNEL(whole, LANES))
    } else if (channels > FEW_LANES) {
        EACH_COLUMN(end, EACH_CHANNEL(few, FEW_LANES))
    } else if (channels == 1) {
        EACH_COLUMN(end, WEIGH(one, f32, write_one_f16, to, place * 2, from, at, step, weights, count))
    } else {
        /* Lanes beyond a pixel's channels spill into the next pixel, so that must be there. */
        const int64_t spill = (FEW_LANES - 1) / channels;
        int64_t safe = end - spill;
        while (safe > first && along.spans[safe - 1].stop + spill > limit) safe--;
        EACH_COLUMN(safe, WEIGH(few, f32, write_few_f16, to, place * 2, from, at, step, weights, count))
        EACH_COLUMN(end, EACH_CHANNEL(one, 1))
    }
#undef EACH_COLUMN
#undef EACH_CHANNEL
}

INLINE whole blend(const char *from, int64_t step, number first, number second, bool has_second) {
    const whole sum = first * read_whole_f16(from);
    return has_second ? add_whole(sum, second, read_whole_f16(from + step)) : sum;
}

/* New columns `first` to `end` of a row, in one pass. Each pixel fills a vector at least. */
OUTLINE void blend_row(char *to, const char *row, int64_t row_step, const number *down, bool has_lower, filter along, int64_t channels, int64_t first, int64_t end) {
    const int64_t step = channels * 2;
    const number upper = down[0], lower = down[has_lower];
    for (int64_t j = first; j < end; j++, to += channels * 2) {
        const char *from = row + along.spans[j].start * step;
        const bool has_right = along.spans[j].stop - along.spans[j].start > 1;
        const number left = along.weights[j * along.taps], right = along.weights[j * along.taps + has_right];
#define BLEND_AT(c, has_right, has_lower) do { \
        whole sum = upper * blend(from + (c) * 2, step, left, right, has_right); \
        if (has_lower) sum = add_whole(sum, lower, blend(from + row_step + (c) * 2, step, left, right, has_right)); \
        write_whole_f16(to + (c) * 2, sum); \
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
    const int64_t channels = given.channels, new_step = given.new_width * channels * 2;
    const char *x = job->x + image * given.image_step;
    char *z = job->z + image * given.new_height * new_step + left * channels * 2;

    if (given.is_down_first) {
        const int64_t origin = across.spans[left].start, limit = across.spans[right - 1].stop;
        for (int64_t i = top; i < bottom; i++)
            down_from_f16(workspace + (i - top) * given.pitch, x + down.spans[i].start * given.row_step + origin * channels * 2, given.row_step,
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
            across_from_f16(to, from, across, channels, left, right, 0, given.width);
        }
        down_from_f32(z + i * new_step, workspace + (slot - base) * given.pitch, given.pitch, (right - left) * channels, down.weights + i * down.taps, taps, job->streams);
    }
    if (job->streams) __atomic_thread_fence(__ATOMIC_SEQ_CST); /* Streaming stores are weakly ordered. */
}

#include "../loops/kernel.8b75c7d8.h"
