typedef struct {
    philox_keys keys;
    result *z;
    char *const *inputs;
    const int64_t *periods;
    int64_t count;
    u64 stream;
} draw_job;

enum { IN_BLOCK = 16 / sizeof(word) };
#define ROUND_UP(count, size) (PIECES(count, size) * (size))
#define EACH_INPUT _Pragma("GCC unroll 4") for (int k = 0; k < INPUTS; k++)

/* Input k for `count` elements from `start`: in place, unless it wraps around or is one number. */
INLINE nf_operand input_of(const draw_job *job, int k, int64_t start, int count, char *staged) {
    const int64_t period = job->periods[k], size = sizes[k];
    char *const from = job->inputs[k];
    if (period == 1) {
        for (int i = 0; i < GROUP; i++) __builtin_memcpy(staged + i * size, from, size);
        return (nf_operand){staged};
    }
    int64_t at = start < period ? start : start % period;
    if (at + count <= period) return (nf_operand){from + at * size, .step = size};
    for (int i = 0; i < count; i++, at = at + 1 < period ? at + 1 : 0) __builtin_memcpy(staged + i * size, from + at * size, size);
    return (nf_operand){staged, .step = size};
}

