/* The commonest awkward copies, a cache line at a time, where the processor has AVX-512.
 * The rest of the runtime is built for any processor of its kind. */

#if defined(__x86_64__)

enum { CROWDED_PITCH = 512 }; /* Rows a multiple of this many bytes apart share few cache sets. */

#define WIDE __attribute__((target("avx512f,avx512bw,avx512dq,avx512vl")))

typedef uint8_t bytes64 __attribute__((vector_size(64)));
typedef uint16_t shorts32 __attribute__((vector_size(64)));
typedef uint32_t ints16 __attribute__((vector_size(64)));
typedef uint64_t longs8 __attribute__((vector_size(64)));

/* Element k of the result is element rule(k, count) of a followed by b. */
#define PICKS_2(rule, k, count) rule((k), count), rule((k + 1), count)
#define PICKS_8(rule, k, count) PICKS_2(rule, k, count), PICKS_2(rule, k + 2, count), PICKS_2(rule, k + 4, count), PICKS_2(rule, k + 6, count)
#define PICKS_16(rule, k, count) PICKS_8(rule, k, count), PICKS_8(rule, k + 8, count)
#define PICKS_32(rule, k, count) PICKS_16(rule, k, count), PICKS_16(rule, k + 16, count)
#define PICK_AS(type, count, a, b, rule) (bytes64) SHUFFLED(type, a, b, PICKS_##count(rule, 0, count))
#define PICK(a, b, rule, size) \
    (size == 2 ? PICK_AS(shorts32, 32, a, b, rule) : size == 4 ? PICK_AS(ints16, 16, a, b, rule) : PICK_AS(longs8, 8, a, b, rule))
#define LOWER_HALVES(k, count) k / 2 + k % 2 * count
#define UPPER_HALVES(k, count) LOWER_HALVES(k, count) + count / 2
#define ALTERNATE(k, count) 2 * k + 2 * k / count /* b begins with the last element of a. */

/* As `transpose_square`, for the square of 64 bytes at row r and column i, or as near as fits. */
WIDE INLINE void transpose_lines(nf_operand to, nf_operand from, int64_t r, int64_t rows, int64_t i, int64_t n, int size) {
    const int side = 64 / size;
    r = MIN(r, rows - side), i = MIN(i, n - side);
    bytes64 lines[16], shuffled[16];
#pragma GCC unroll 16
    for (int k = 0; k < side; k++) memcpy(&lines[k], from.data + r * size + (i + k) * from.step, 64);
#pragma GCC unroll 4
    for (int round = 1; round < side; round *= 2) {
#pragma GCC unroll 8
        for (int k = 0; k < side / 2; k++) {
            const bytes64 a = lines[k], b = lines[k + side / 2];
            shuffled[2 * k] = PICK(a, b, LOWER_HALVES, size);
            shuffled[2 * k + 1] = PICK(a, b, UPPER_HALVES, size);
        }
#pragma GCC unroll 16
        for (int k = 0; k < side; k++) lines[k] = shuffled[k];
    }
#pragma GCC unroll 16
    for (int k = 0; k < side; k++) memcpy(to.data + (r + k) * to.row + i * size, &lines[k], 64);
}

WIDE INLINE void transpose_widely(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    const int side = 64 / size;
    if (to.row % CROWDED_PITCH == 0) /* Each row is then finished before the next ones evict it. */
        for (int64_t r = 0; r < rows; r += side)
            for (int64_t i = 0; i < n; i += side) transpose_lines(to, from, r, rows, i, n, size);
    else
        for (int64_t i = 0; i < n; i += side)
            for (int64_t r = 0; r < rows; r += side) transpose_lines(to, from, r, rows, i, n, size);
}

/* Records with no gaps. Compilers make good shuffles of this loop. */
WIDE INLINE void split_widely(char *restrict to, int64_t pitch, const char *restrict from, int members, int64_t n, int size) {
#if !defined(__clang__)
#pragma GCC ivdep
#endif
    for (int64_t i = 0; i < n; i++)
#pragma GCC unroll 4
        for (int k = 0; k < members; k++) memcpy(to + k * pitch + i * size, from + (i * members + k) * size, size);
}

/* Every other element. The second load ends where the last element does, and the last step overlaps. */
WIDE INLINE void pack_alternate(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    const int side = 64 / size;
    for (int64_t r = 0; r < rows; r++, to.data += to.row, from.data += from.row)
        for (int64_t i = 0; i < n; i += side) {
            const int64_t at = MIN(i, n - side) * size;
            bytes64 a, b;
            memcpy(&a, from.data + 2 * at, 64);
            memcpy(&b, from.data + 2 * at + 64 - size, 64);
            a = PICK(a, b, ALTERNATE, size);
            memcpy(to.data + at, &a, 64);
        }
}

/* Each row is one element, repeated. The last store overlaps. */
WIDE INLINE void fill_rows(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    for (int64_t r = 0; r < rows; r++, to.data += to.row, from.data += from.row) {
        uint64_t x = 0;
        memcpy(&x, from.data, size);
        const bytes64 same = size == 1   ? (bytes64){0} + (uint8_t)x
                             : size == 2 ? (bytes64)((shorts32){0} + (uint16_t)x)
                             : size == 4 ? (bytes64)((ints16){0} + (uint32_t)x)
                                         : (bytes64)((longs8){0} + x);
        for (int64_t at = 0; at < n * size - 64; at += 64) memcpy(to.data + at, &same, 64);
        memcpy(to.data + n * size - 64, &same, 64);
    }
}

WIDE INLINE bool copies_sized(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    if (!from.step) fill_rows(to, from, rows, n, size);
    else if (from.row == size && size >= 4 && rows * size >= 64) transpose_widely(to, from, rows, n, size);
    else if (from.row == size && rows == 3 && from.step == 3 * size) split_widely(to.data, to.row, from.data, 3, n, size);
    else if (from.step == 2 * size && size > 1) pack_alternate(to, from, rows, n, size);
    else return false;
    return true;
}

WIDE static bool copies_lines(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    return size == 1 ? copies_sized(to, from, rows, n, 1) : size == 2 ? copies_sized(to, from, rows, n, 2)
         : size == 4 ? copies_sized(to, from, rows, n, 4) : copies_sized(to, from, rows, n, 8);
}

INLINE bool copies_widely(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) {
    return to.step == size && n * size >= 64 && has_avx512() && copies_lines(to, from, rows, n, size);
}

/* A stage is written whole, since a kernel's load would wait for pieces to reach the cache. */
WIDE static void copy_part(char *to, const char *from, int bytes, bool is_to_stage) {
    const uint64_t part = (1ULL << bytes) - 1;
    bytes64 line;
    if (is_to_stage) {
        __asm__ volatile("vmovdqu8 (%1), %0%{%2%}%{z%}" : "=v"(line) : "r"(from), "Yk"(part) : "memory");
        memcpy(to, &line, sizeof line);
    } else {
        memcpy(&line, from, sizeof line);
        __asm__ volatile("vmovdqu8 %1, (%0)%{%2%}" : : "r"(to), "v"(line), "Yk"(part) : "memory");
    }
}

/* A lone dense row of less than a cache line, to or from a stage. */
INLINE bool copies_part(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size, bool is_to_stage) {
    if (rows != 1 || n * size >= 64 || to.step != size || from.step != size || !has_avx512()) return false;
    return copy_part(to.data, from.data, n * size, is_to_stage), true;
}

#else
INLINE bool copies_widely(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size) { return false; }
INLINE bool copies_part(nf_operand to, nf_operand from, int64_t rows, int64_t n, int size, bool is_to_stage) { return false; }
#endif
