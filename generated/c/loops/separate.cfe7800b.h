INLINE void exchange_square(element *const lines[SIDE], element *mixed, int64_t p, int64_t width, bool is_reading) {
    strip square[SIDE];
    EACH_SIDE square[k] = *(strip *)(is_reading ? lines[k] + p : mixed + (p + k) * width);
    transpose(square);
    if (is_reading) EACH_SIDE *(strip *)(mixed + (p + k) * width) = square[k];
    else EACH_SIDE *(strip *)(lines[SIDE - 1 - k] + p) = square[SIDE - 1 - k]; /* A plane comes after its filler. */
}

/* AVX-512 interleaves two whole registers in one step, and has enough of them for a square. */
enum { HAS_WIDE_SQUARES = REGISTER == 64 && sizeof(element) == WIDEST && WIDEST >= 4, WIDE_SIDE = HAS_WIDE_SQUARES ? LANES : 1 };
#define EACH_WIDE_SIDE _Pragma("GCC unroll 16") for (int k = 0; k < WIDE_SIDE; k++)

INLINE void exchange_wide_square(element *const lines[WIDE_SIDE], element *mixed, int64_t p, int64_t width, bool is_reading) {
    vbool square[WIDE_SIDE], zipped[WIDE_SIDE];
    EACH_WIDE_SIDE __builtin_memcpy(square + k, is_reading ? lines[k] + p : mixed + (p + k) * width, REGISTER);
#pragma GCC unroll 4
    for (int round = 0; round < __builtin_ctz(WIDE_SIDE); round++) {
        EACH_WIDE_SIDE {
            vbool a = square[k / 2], b = square[(k + WIDE_SIDE) / 2];
            zipped[k] = k % 2 ? INTERLEAVE(a, b, 1, vbool) : INTERLEAVE(a, b, 0, vbool);
        }
        EACH_WIDE_SIDE square[k] = zipped[k];
    }
    if (is_reading) EACH_WIDE_SIDE __builtin_memcpy(mixed + (p + k) * width, square + k, REGISTER);
    else EACH_WIDE_SIDE __builtin_memcpy(lines[WIDE_SIDE - 1 - k] + p, square + WIDE_SIDE - 1 - k, REGISTER);
}

INLINE void exchange_line(element *line, int64_t step, element *mixed, int64_t mixed_step, int64_t count, bool is_reading) {
#pragma GCC unroll 4
    for (int64_t k = 0; k < count; k++) {
        if (is_reading) mixed[k * mixed_step] = line[k * step];
        else line[k * step] = mixed[k * mixed_step];
    }
}

/* A stretch of pixels at a time, so that `mixed` stays in cache while the planes take turns. */
INLINE void exchange(planes group, element *array, int64_t area, span pixels, element *mixed, bool is_reading) {
    const int64_t count = pixels.end - pixels.first, width = group.width, real = MIN(group.count - group.first, width);
    const int64_t image = group.first / group.inner, channel = group.first % group.inner, repeat = image % (1 + group.repeats);
    array += (image / (1 + group.repeats) * area + repeat * group.step + pixels.first) * group.inner + channel;
    for (int64_t start = 0; start < count; start += STRETCH) {
        const int64_t end = MIN(start + STRETCH, count);
        cursor at = {array, channel, repeat};
        if (group.inner > 1 || count < SIDE) {
            if (is_reading && real < width) __builtin_memset(mixed + start * width, 0, (end - start) * width * sizeof(element));
            if (group.inner == 1 && !group.repeats) for (int64_t p = 0; p < count; p++) exchange_line(array + p, area, mixed + p * width, 1, real, is_reading);
            else for (int64_t k = 0; k < real; k++, next_plane(&at, group, area))
                exchange_line(at.line + start * group.inner, group.inner, mixed + start * width + k, width, end - start, is_reading);
            continue;
        }
        int64_t first = 0;
        for (; HAS_WIDE_SQUARES && count >= WIDE_SIDE && first + WIDE_SIDE <= width && first + SIDE < real; first += WIDE_SIDE) {
            element *lines[WIDE_SIDE];
            EACH_WIDE_SIDE {
                lines[k] = at.line;
                if (first + k + 1 < real) next_plane(&at, group, area);
            }
            for (int64_t p = start; p < end; p += WIDE_SIDE) {
                if (p + STRETCH < count) EACH_WIDE_SIDE __builtin_prefetch(lines[k] + p + STRETCH);
                exchange_wide_square(lines, mixed + first, MIN(p, end - WIDE_SIDE), width, is_reading);
            }
        }
        for (; first < (is_reading ? width : real); first += SIDE) {
            element *lines[SIDE];
            EACH_SIDE {
                lines[k] = at.line;
                if (first + k + 1 < real) next_plane(&at, group, area);
            }
            for (int64_t p = end; p < MIN(end + STRETCH, count); p += 4 * SIDE) EACH_SIDE __builtin_prefetch(lines[k] + p);
            for (int64_t p = start; p < end - SIDE; p += SIDE) exchange_square(lines, mixed + first, p, width, is_reading);
            exchange_square(lines, mixed + first, end - SIDE, width, is_reading);
        }
    }
}

OUTLINE void interleave(planes group, char *array, int64_t area, span pixels, char *mixed) {
    exchange(group, (element *)array, area, pixels, (element *)mixed, true);
}

OUTLINE void separate(planes group, char *array, int64_t area, span pixels, char *mixed) {
    exchange(group, (element *)array, area, pixels, (element *)mixed, false);
}

