/* Samples boxes of float32 images on even grids, as float32. */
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
typedef struct {
    int64_t count, image_step, row_step, height, width, channels, new_height, new_width, is_nearest, band;
} layout;

typedef struct {
    layout given;
    const char *x;
    const f64 *boxes;
    const int64_t *images;
    number fill;
    char *z;
} job;

/* The two pixels about a place, as offsets in bytes. On a pixel, both are that one. */
typedef struct {
    i64 first, second;
    f32 first_share, second_share;
    bool is_inside;
} neighbours;

/* For the ith of `count` places from `start` to `end`, where 1 is the last of `size` pixels. */
INLINE neighbours neighbours_of(f64 start, f64 end, i64 i, i64 count, i64 size, i64 step, bool is_nearest) {
    const f64 before = count > 1 ? i : 1, after = count > 1 ? count - 1 - i : 1;
    const f64 place = (start * after + end * before) * (size - 1) / (before + after);
    neighbours found = {0, 0, 0.5, 0.5, place >= 0 && place <= size - 1};
    if (!found.is_inside) return found;
    const i64 pixel = place;
    const f64 share = place - pixel;
    found.first = found.second = (pixel + (is_nearest && share >= 0.5)) * step;
    if (!is_nearest && share > 0) found.second += step, found.first_share = 1 - share, found.second_share = share;
    return found;
}

INLINE void blend_whole(char *to, const char *from, neighbours y, neighbours x, bool is_nearest) {
    whole z = read_whole_f32(from + y.first + x.first);
    if (!is_nearest) {
        const whole upper = add_whole(x.first_share * z, x.second_share, read_whole_f32(from + y.first + x.second));
        const whole lower = add_whole(x.first_share * read_whole_f32(from + y.second + x.first), x.second_share, read_whole_f32(from + y.second + x.second));
        z = add_whole(y.first_share * upper, y.second_share, lower);
    }
    write_whole_f32(to, z);
}

INLINE void blend_few(char *to, const char *from, neighbours y, neighbours x, bool is_nearest) {
    few z = read_few_f32(from + y.first + x.first);
    if (!is_nearest) {
        const few upper = add_few(x.first_share * z, x.second_share, read_few_f32(from + y.first + x.second));
        const few lower = add_few(x.first_share * read_few_f32(from + y.second + x.first), x.second_share, read_few_f32(from + y.second + x.second));
        z = add_few(y.first_share * upper, y.second_share, lower);
    }
    write_few_f32(to, z);
}

INLINE void blend_one(char *to, const char *from, neighbours y, neighbours x, bool is_nearest) {
    one z = read_one_f32(from + y.first + x.first);
    if (!is_nearest) {
        const one upper = add_one(x.first_share * z, x.second_share, read_one_f32(from + y.first + x.second));
        const one lower = add_one(x.first_share * read_one_f32(from + y.second + x.first), x.second_share, read_one_f32(from + y.second + x.second));
        z = add_one(y.first_share * upper, y.second_share, lower);
    }
    write_one_f32(to, z);
}

INLINE void sample_row(const job *job, char *to, const char *image, neighbours y, const neighbours *columns, bool is_nearest) {
    const int64_t channels = job->given.channels, new_width = job->given.new_width;
    /* Lanes beyond a pixel's channels spill into the next pixel, so that must be there. */
    const int64_t spill = (FEW_LANES - 1) / channels, last = (job->given.width - 1 - spill) * channels * 4;
#define EACH_CHANNEL(width, lanes) \
    for (int64_t next = 0; next < channels; next += lanes) { \
        const int64_t c = MIN(next, channels - lanes); \
        blend_##width(to + c * 4, image + c * 4, y, x, is_nearest); \
    }
    for (int64_t j = 0; j < new_width; j++, to += channels * 4) {
        const neighbours x = columns[j];
        if (!x.is_inside || !y.is_inside) {
            for (int64_t c = 0; c < channels; c++) write_one_f32(to + c * 4, job->fill);
        } else if (channels <= FEW_LANES) {
            if (j + spill < new_width && x.second <= last) blend_few(to, image, y, x, is_nearest);
            else EACH_CHANNEL(one, 1)
        } else if (channels < LANES) {
            EACH_CHANNEL(few, FEW_LANES)
        } else {
            EACH_CHANNEL(whole, LANES)
        }
    }
}

static void sample_band(void *context, int64_t task, char *workspace) {
    const job *job = context;
    const layout given = job->given;
    const int64_t bands = PIECES(given.new_height, given.band), k = task / bands, top = task % bands * given.band;
    const f64 *box = job->boxes + 4 * k;
    const char *image = job->x + job->images[k] * given.image_step;
    neighbours *columns = (neighbours *)workspace;
    for (int64_t j = 0; j < given.new_width; j++)
        columns[j] = neighbours_of(box[1], box[3], j, given.new_width, given.width, given.channels * 4, given.is_nearest);
    for (int64_t i = top; i < MIN(top + given.band, given.new_height); i++) {
        const neighbours y = neighbours_of(box[0], box[2], i, given.new_height, given.height, given.row_step, given.is_nearest);
        char *to = job->z + (k * given.new_height + i) * given.new_width * given.channels * 4;
        given.is_nearest ? sample_row(job, to, image, y, columns, true) : sample_row(job, to, image, y, columns, false);
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const layout given = *(const layout *)parameters;
    job job = {given, data[0], (const f64 *)data[1], (const int64_t *)data[2], *(const number *)data[3], data[4]};
    if (given.count && given.channels) host->parallel(host, sample_band, &job, given.count * PIECES(given.new_height, given.band));
    return false;
}
