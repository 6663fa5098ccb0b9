/* What the processor offers. Chosen by feature flags, since compilers misname newer processors. */

static const char *nf_instruction_set(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        return "avx512";
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return "avx2";
#elif defined(__aarch64__)
    return "neon";
#endif
    return "plain";
}

/* The last-level cache that one call can count on. Large ones are shared, or split by core. */
static int64_t cache_bytes(void) {
    static int64_t bytes;
    if (!bytes) {
#ifdef _SC_LEVEL3_CACHE_SIZE
        bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
#endif
        if (bytes <= 0 || bytes > 32 << 20) bytes = 32 << 20;
    }
    return bytes;
}

INLINE void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* Streaming stores are weakly ordered. */
INLINE void finish_streaming(void) {
#if defined(__x86_64__)
    __builtin_ia32_sfence();
#endif
}
