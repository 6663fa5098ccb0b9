typedef struct { int64_t cells, windows, taps, stride, dilation, padding, common_factor; } axis;
typedef struct { int64_t first, end; } span;

/* Along one axis, a target's first source, its tap, and how many it has. Counting in periods,
 * `run` targets from here on have the same taps. */
typedef struct { int64_t source, tap, count, run; } reach;
typedef struct { reach *reaches; int64_t targets, sources, taps, source_step, tap_step, period, advance; } sweep;

static void find_runs(const sweep *along) {
    for (int64_t k = along->targets; k--;) {
        reach *here = &along->reaches[k];
        const reach *next = k + along->period < along->targets ? here + along->period : 0;
        here->run = next && next->tap == here->tap && next->count == here->count ? next->run + 1 : 1;
    }
}

/* Returns the rest of the table. */
static reach *find_reaches(axis a, reach *table, sweep *windows, sweep *cells) {
    *windows = (sweep){table, a.windows, a.cells, a.taps, a.dilation, 1, 1, a.stride};
    *cells = (sweep){table + a.windows, a.cells, a.windows, a.taps, -a.dilation / a.common_factor, a.stride / a.common_factor, a.stride, 1};
    if (IS_GRADIENT) __builtin_memset(cells->reaches, 0, a.cells * sizeof(reach));
    for (int64_t w = 0; w < a.windows; w++) {
        const int64_t start = w * a.stride - a.padding;
        const int64_t first = start < 0 ? (a.dilation - 1 - start) / a.dilation : 0;
        const int64_t end = start + (a.taps - 1) * a.dilation < a.cells ? a.taps : (a.cells - start + a.dilation - 1) / a.dilation;
        table[w] = first < end ? (reach){start + first * a.dilation, first, end - first} : (reach){0};
        for (int64_t tap = first; IS_GRADIENT && tap < end; tap++) {
            reach *cell = &cells->reaches[start + tap * a.dilation];
            *cell = (reach){w, tap, cell->count + 1};
        }
    }
    find_runs(windows);
    if (IS_GRADIENT) find_runs(cells);
    return table + a.windows + a.cells;
}

static span clipped(int64_t first, int64_t end, int64_t size) {
    first = MIN(MAX(first, 0), size);
    return (span){first, MAX(MIN(end, size), first)};
}

INLINE span cells_of(axis a, span windows) {
    return clipped(windows.first * a.stride - a.padding, (windows.end - 1) * a.stride - a.padding + (a.taps - 1) * a.dilation + 1, a.cells);
}

INLINE span windows_over(axis a, span cells) {
    const int64_t halo = (a.taps - 1) * a.dilation;
    return clipped((cells.first + a.padding - halo + a.stride - 1) / a.stride, (cells.end - 1 + a.padding) / a.stride + 1, a.windows);
}

