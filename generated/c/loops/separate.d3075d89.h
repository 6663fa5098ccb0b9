INLINE void exchange_square(element *const lines[SIDE], element *mixed, int64_t p, int64_t width, bool is_reading) {
    strip square[SIDE];
    EACH_SIDE square[k] = *(strip *)(is_reading ? lines[k] + p : mixed + (p + k) * width);
    transpose(square);
    if (is_reading) EACH_SIDE *(strip *)(mixed + (p + k) * width) = square[k];
    else EACH_SIDE *(strip *)(lines[SIDE - 1 - k] + p) = square[SIDE - 1 - k]; /* A plane comes after its repeats. */
}

/* A stretch of pixels at a time, so that `mixed` stays in cache while the planes take turns. */
INLINE void exchange(planes group, element *array, int64_t area, span pixels, element *mixed, bool is_reading) {
    const int64_t count = pixels.end - pixels.first, left = group.count - group.first, width = group.width;
    if (group.inner > 1 || count < SIDE) {
        if (is_reading && left < width) __builtin_memset(mixed, 0, count * width * sizeof(element));
        for (int64_t k = 0; k < MIN(width, left); k++) {
            const int64_t plane = group.first + k;
            element *line = array + (plane / group.inner * (area - 1) + pixels.first) * group.inner + plane;
            for (int64_t p = 0; p < count; p++) {
                if (is_reading) mixed[p * width + k] = line[p * group.inner];
                else line[p * group.inner] = mixed[p * width + k];
            }
        }
        return;
    }
    array += group.first * area + pixels.first;
    for (int64_t start = 0; start < count; start += STRETCH)
        for (int64_t first = 0; first < (is_reading ? width : MIN(width, left)); first += SIDE) {
            const int64_t end = MIN(start + STRETCH, count);
            element *lines[SIDE];
            EACH_SIDE lines[k] = array + MIN(first + k, left - 1) * area;
            for (int64_t p = end; p < MIN(end + STRETCH, count); p += 4 * SIDE) EACH_SIDE __builtin_prefetch(lines[k] + p);
            for (int64_t p = start; p < end - SIDE; p += SIDE) exchange_square(lines, mixed + first, p, width, is_reading);
            exchange_square(lines, mixed + first, end - SIDE, width, is_reading);
        }
}

OUTLINE void interleave(planes group, char *array, int64_t area, span pixels, char *mixed) {
    exchange(group, (element *)array, area, pixels, (element *)mixed, true);
}

OUTLINE void separate(planes group, char *array, int64_t area, span pixels, char *mixed) {
    exchange(group, (element *)array, area, pixels, (element *)mixed, false);
}

