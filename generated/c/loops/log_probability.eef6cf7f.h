typedef struct {
    const char *logits, *lengths;
    const element *peaks, *log_sums;
    int64_t batch, time, classes, entry_step, frame_step, class_step, length_step, blank;
    bool normalises;
} frames;

enum { FRAME_VIEWS = 4, FRAME_PARAMETERS = 9 };

static frames frames_at(char *const *data, const int64_t *p) {
    return (frames){data[0], data[1], (const element *)data[2], (const element *)data[3],
                    p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8]};
}

INLINE int64_t length_at(const char *lengths, int64_t step, int64_t entry) { return *(const int64_t *)(lengths + entry * step); }

static bool has_stray_length(const char *lengths, int64_t step, int64_t batch, int64_t most) {
    for (int64_t entry = 0; entry < batch; entry++)
        if ((uint64_t)length_at(lengths, step, entry) > (uint64_t)most) return true;
    return false;
}

typedef struct {
    const char *logits;
    int64_t step;
    number peak, log_sum;
} frame;

INLINE frame frame_at(const frames *all, int64_t entry, int64_t t) {
    const int64_t k = entry * all->time + t;
    return (frame){all->logits + entry * all->entry_step + t * all->frame_step, all->class_step,
                   all->normalises ? all->peaks[k] : 0, all->normalises ? all->log_sums[k] : 0};
}

INLINE element logit(frame now, int64_t class) { return *(const element *)(now.logits + class * now.step); }
INLINE number log_probability(frame now, int64_t class) { return logit(now, class) - now.peak - now.log_sum; }

/* Cuts `count` items from the front of a workspace. */
#define TAKE(space, type, count) ((space) += (count) * sizeof(type), (type *)(space) - (count))

