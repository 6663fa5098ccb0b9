/* Of an array [outer, area, inner], `width` planes from `first` on. Any past its `count` are filler.
 * Each image counts as itself and `repeats` more, which start `step` pixels after one another. */
typedef struct { int64_t first, width, count, inner, repeats, step; } planes;
typedef struct { element *line; int64_t channel, repeat; } cursor;

INLINE void next_plane(cursor *at, planes group, int64_t area) {
    at->line++;
    if (++at->channel < group.inner) return;
    const bool repeats = at->repeat < group.repeats;
    at->line += ((repeats ? group.step : area - at->repeat * group.step) - 1) * group.inner;
    at->channel = 0, at->repeat = repeats ? at->repeat + 1 : 0;
}

#if defined(__clang__)
#define ZIP(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define ZIP(a, b, ...) __builtin_shuffle(a, b, (strip){__VA_ARGS__})
#endif
#define EACH_SIDE _Pragma("GCC unroll 16") for (int k = 0; k < SIDE; k++)

