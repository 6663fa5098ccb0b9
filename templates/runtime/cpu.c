/* What the processor offers. Chosen by feature flags, since compilers misname newer processors. */

INLINE bool has_avx512(void) {
#if defined(__x86_64__)
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#else
    return false;
#endif
}

static const char *nf_instruction_set(void) {
    if (has_avx512()) return "avx512";
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return "avx2";
#elif defined(__aarch64__)
    return "neon";
#endif
    return "plain";
}

/* Twice the last-level cache that one call can count on. Large ones are shared with other work. */
static int64_t streams_from(void) {
    static int64_t bytes;
    if (!bytes) {
        /* sysconf gives the whole socket's, of which a core may see an eighth. */
        FILE *size = fopen("/sys/devices/system/cpu/cpu0/cache/index3/size", "r");
        int kilobytes = 0;
        if (!size || fscanf(size, "%dK", &kilobytes) != 1 || kilobytes <= 0) kilobytes = INT_MAX;
        if (size) fclose(size);
        bytes = MIN(kilobytes, 20 << 10) * 2048;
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
