#if SPELLS_OUT
enum { SHORTEST_ROW = 4 }; /* Of elements, for which vectors are worth using. */

/* The first `bytes` of a vector, if any. No other memory is touched. */
INLINE u64 first_bytes(int64_t bytes) { return bytes < REGISTER ? (1ULL << MAX(bytes, 0)) - 1 : ~0ULL; }

INLINE vector load_part(const char *from, u64 part) {
    vector x;
    __asm__ volatile("vmovdqu8 (%1), %0%{%2%}%{z%}" : "=v"(x) : "r"(from), "Yk"(part) : "memory");
    return x;
}

INLINE void store_part(char *to, vector x, u64 part) { __asm__("vmovdqu8 %1, (%0)%{%2%}" : : "r"(to), "v"(x), "Yk"(part) : "memory"); }
#else
enum { SHORTEST_ROW = LANES };
#endif

