/* Copies a tile between any two layouts. Nothing here assumes alignment. */

enum { FORESEEN_STEP = 128 }; /* Bytes. */

typedef uint8_t bytes16 __attribute__((vector_size(16)));
typedef uint16_t shorts8 __attribute__((vector_size(16)));
typedef uint32_t ints4 __attribute__((vector_size(16)));
typedef uint64_t longs2 __attribute__((vector_size(16)));

#if defined(__clang__)
#define SHUFFLED(type, a, b, ...) __builtin_shufflevector((type)(a), (type)(b), __VA_ARGS__)
#else
#define SHUFFLED(type, a, b, ...) __builtin_shuffle((type)(a), (type)(b), (type){__VA_ARGS__})
#endif
#define SHUFFLE(...) (bytes16) SHUFFLED(__VA_ARGS__)

INLINE bytes16 interleave_low(bytes16 a, bytes16 b, int size) {
    return size == 8   ? SHUFFLE(longs2, a, b, 0, 2)
           : size == 4 ? SHUFFLE(ints4, a, b, 0, 4, 1, 5)
           : size == 2 ? SHUFFLE(shorts8, a, b, 0, 8, 1, 9, 2, 10, 3, 11)
                       : SHUFFLE(bytes16, a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

INLINE bytes16 interleave_high(bytes16 a, bytes16 b, int size) {
    return size == 8   ? SHUFFLE(longs2, a, b, 1, 3)
           : size == 4 ? SHUFFLE(ints4, a, b, 2, 6, 3, 7)
           : size == 2 ? SHUFFLE(shorts8, a, b, 4, 12, 5, 13, 6, 14, 7, 15)
                       : SHUFFLE(bytes16, a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/* Transposes a square whose side is 16 bytes, by log2(side) perfect shuffles. It reads `given` rows, and keeps `kept`. */
INLINE void transpose_square(char *to, int64_t to_pitch, const char *from, int64_t from_pitch, int size, int given, int kept) {
    const int side = 16 / size;
    bytes16 lines[16], shuffled[16];
#pragma GCC unroll 16
    for (int k = 0; k < side; k++) memcpy(&lines[k], from + MIN(k, given - 1) * from_pitch, 16);
#pragma GCC unroll 4
    for (int round = 1; round < side; round *= 2) {
#pragma GCC unroll 8
        for (int k = 0; k < side / 2; k++) {
            shuffled[2 * k] = interleave_low(lines[k], lines[k + side / 2], size);
            shuffled[2 * k + 1] = interleave_high(lines[k], lines[k + side / 2], size);
        }
#pragma GCC unroll 16
        for (int k = 0; k < side; k++) lines[k] = shuffled[k];
    }
#pragma GCC unroll 16
    for (int k = 0; k < side; k++)
        if (k < kept) memcpy(to + k * to_pitch, &lines[k], 16);
}

/* `from` is contiguous down the rows and `to` along them. Edge squares overlap their neighbours. */
INLINE void transpose(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size, bool fetches) {
    const int side = 16 / size;
    for (int64_t i = 0; i < n; i += side) {
        const int64_t column = MIN(i, n - side), later = i + MAX(side, 8);
        for (int64_t r = 0; r < rows; r += side) {
            int64_t row = MIN(r, rows - side);
            if (fetches && r * size % 64 == 0 && later + side <= n)
                for (int k = 0; k < side; k++) __builtin_prefetch(from.data + r * size + (later + k) * from.step);
            transpose_square(to.data + row * to.row + column * size, to.row,
                             from.data + row * size + column * from.step, from.step, size, side, side);
        }
    }
}

INLINE void copy_strided(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    for (int64_t r = 0; r < rows; r++) {
        char *target = to.data + r * to.row;
        const char *source = from.data + r * from.row;
#pragma GCC unroll 4
        for (int64_t i = 0; i < n; i++) memcpy(target + i * to.step, source + i * from.step, size);
    }
}

INLINE bytes16 gather(const char *from, int64_t step, int size) {
#define GATHER(vector, element) \
    if (size == sizeof(element)) { \
        vector lanes; \
        _Pragma("GCC unroll 8") for (int k = 0; k < 16 / size; k++) { element x; memcpy(&x, from + k * step, size); lanes[k] = x; } \
        return (bytes16)lanes; \
    }
    GATHER(longs2, uint64_t) GATHER(ints4, uint32_t) GATHER(shorts8, uint16_t)
    bytes16 lanes;
#pragma GCC unroll 16
    for (int k = 0; k < 16; k++) lanes[k] = from[k * step];
    return lanes;
}

/* Not a `gather` with no step, which GCC puts together in memory, a byte at a time. */
INLINE bytes16 repeat(const char *from, int size) {
#define REPEAT(vector, element) \
    if (size == sizeof(element)) { \
        element x; \
        memcpy(&x, from, size); \
        return (bytes16)((vector){0} + x); \
    }
    REPEAT(longs2, uint64_t) REPEAT(ints4, uint32_t) REPEAT(shorts8, uint16_t)
    return (bytes16){0} + (uint8_t)*from;
}

/* Every other element, of 4 bytes or fewer. The second load ends where the last element does. */
INLINE bytes16 gather_alternate(const char *from, int size) {
    bytes16 a, b, zero = {0};
    memcpy(&a, from, 16);
    memcpy(&b, from + 16 - size, 16);
    if (size == 4) return SHUFFLE(ints4, a, b, 0, 2, 5, 7);
    if (size == 2) {
        b = SHUFFLE(shorts8, b, zero, 1, 2, 3, 4, 5, 6, 7, 8);
        return SHUFFLE(shorts8, a, b, 0, 2, 4, 6, 8, 10, 12, 14);
    }
    b = SHUFFLE(bytes16, b, zero, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    return SHUFFLE(bytes16, a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
}

/* Into contiguous rows. Processors load several elements in the time that they store one. */
INLINE void pack(nf_operand to, nf_operand from, int64_t step, bool alternates, int64_t rows, int64_t n, int size) {
    const int side = 16 / size;
    for (int64_t r = 0; r < rows; r++) {
        char *restrict target = to.data + r * to.row;
        const char *restrict source = from.data + r * from.row;
        int64_t i = 0;
#pragma GCC unroll 2
        for (; i + side <= n; i += side) {
            const bytes16 lanes = alternates ? gather_alternate(source + i * step, size) : gather(source + i * step, step, size);
            memcpy(target + i * size, &lanes, 16);
        }
        for (; i < n; i++) memcpy(target + i * size, source + i * step, size);
    }
}

INLINE nf_operand flipped(nf_operand tile) { return (nf_operand){tile.data, tile.step, tile.row}; }

/* Transposes n records with fewer members than a square has, such as points. A square reads into
 * the records that follow it, so the last few go one element at a time. */
INLINE void split_records(nf_operand to, nf_operand from, int members, int64_t n, int size) {
    const int side = 16 / size;
    for (; n >= 2 * side; n -= side, to.data += 16, from.data += side * from.step)
        transpose_square(to.data, to.row, from.data, from.step, size, side, members);
    copy_strided(to, from, members, n, size);
}

/* The reverse, to records with no gaps. Each spills into those that are written after it. */
INLINE void join_records(nf_operand to, nf_operand from, int64_t n, int members, int size) {
    const int side = 16 / size;
    for (; n >= 2 * side; n -= side, to.data += side * to.row, from.data += 16)
        transpose_square(to.data, to.row, from.data, from.step, size, members, side);
    copy_strided(to, from, n, members, size);
}

/* Each row is moves of `width` bytes, of which the last overlaps the one before. */
INLINE void move_rows(nf_operand to, nf_operand from, int64_t rows, int64_t bytes, int width, int repeated) {
    for (int64_t r = 0; r < rows; r++) {
        char *target = to.data + r * to.row;
        const char *source = from.data + r * from.row;
        const bytes16 same = repeated ? repeat(source, repeated) : (bytes16){0};
#define MOVE_AT(at) memcpy(target + (at), repeated ? (const char *)&same : source + (at), width)
        MOVE_AT(0);
        for (int64_t at = 16; width == 16 && at < bytes - 16; at += 16) MOVE_AT(at);
        MOVE_AT(bytes - width);
    }
}

/* Contiguous rows of two bytes or more: copied, or filled with one element of `repeated` bytes. */
INLINE void write_rows(nf_operand to, nf_operand from, int64_t rows, int64_t bytes, int repeated) {
    if (bytes >= 256 && !repeated)
        for (int64_t r = 0; r < rows; r++) memcpy(to.data + r * to.row, from.data + r * from.row, bytes);
    else if (bytes >= 16) move_rows(to, from, rows, bytes, 16, repeated);
    else if (bytes >= 8) move_rows(to, from, rows, bytes, 8, repeated);
    else if (bytes >= 4) move_rows(to, from, rows, bytes, 4, repeated);
    else move_rows(to, from, rows, bytes, 2, repeated);
}

INLINE void copy_sized(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    const int side = 16 / size;
    const bool transposes = to.step == size && from.row == size;
    if (n > 1 && to.step == size && from.step == size) {
        write_rows(to, from, rows, n * size, 0);
    } else if (n > 1 && to.step == size && from.step == 0) {
        write_rows(to, from, rows, n * size, size);
    } else if (transposes && MIN(rows, n) >= side) {
        /* A processor foresees columns that follow each other closely, but not short ones far apart. */
        llabs(from.step) > FORESEEN_STEP ? transpose(to, from, rows, n, size, true) : transpose(to, from, rows, n, size, false);
    } else if (transposes && rows > 1 && rows < side && from.step > size) {
        /* With a constant count, the shuffles for missing members drop out. */
        rows == 2 ? split_records(to, from, 2, n, size) : rows == 3 ? split_records(to, from, 3, n, size) : split_records(to, from, rows, n, size);
    } else if (transposes && n > 2 && n < side && to.row == n * size) {
        join_records(to, from, rows, n, size);
    } else if (n < 8 && rows > n) {
        copy_strided(flipped(to), flipped(from), n, rows, size);
    } else if (to.step == size && from.step == -size) { /* A constant step makes each of these simpler. */
        pack(to, from, -size, false, rows, n, size);
    } else if (to.step == size && from.step == 2 * size && size <= 4) {
        pack(to, from, 2 * size, true, rows, n, size);
    } else if (to.step == size) {
        pack(to, from, from.step, false, rows, n, size);
    } else {
        copy_strided(to, from, rows, n, size);
    }
}

#include "wide_copy.c"

static void copy_tile(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    if (to.row == size && rows > 1 && (to.step != size || n == 1)) { /* Write along whichever axis is contiguous. */
        const int64_t count = rows;
        to = flipped(to), from = flipped(from), rows = n, n = count;
    }
    if (copies_widely(to, from, rows, n, size)) return;
    switch (size) {
    case 1: copy_sized(to, from, rows, n, 1); break;
    case 2: copy_sized(to, from, rows, n, 2); break;
    case 4: copy_sized(to, from, rows, n, 4); break;
    default: copy_sized(to, from, rows, n, 8);
    }
}

/* On aligned scratch space. */
static void swap_bytes(char *data, int64_t count, int size) {
    if (size == 2)
        for (uint16_t *x = (uint16_t *)data; count--; x++) *x = __builtin_bswap16(*x);
    else if (size == 4)
        for (uint32_t *x = (uint32_t *)data; count--; x++) *x = __builtin_bswap32(*x);
    else if (size == 8)
        for (uint64_t *x = (uint64_t *)data; count--; x++) *x = __builtin_bswap64(*x);
}
