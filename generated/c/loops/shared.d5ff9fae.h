/* A tile is ROWS x COLUMNS sums, held in registers. A panel is the COLUMNS columns that it
 * multiplies by, packed one row after another. Sums are taken in runs of RUN terms. */
enum { ROWS = 6, COLUMNS = 2 * LANES, RUN = 32, RADIX = 16, DEPTH = 256 };
typedef struct { vector half[2]; } strip;

#define UNROLLED _Pragma("GCC unroll 8")
/* Only AVX-512 stores the first `count` lanes as quickly as all of them. */
#define STORE_FIRST(to, count, x) _mm512_mask_storeu_epi32(to, (1 << MIN(count, LANES) * WIDEST / 4) - 1, (__m512i)(x))

