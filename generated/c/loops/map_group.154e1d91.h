INLINE void map_group(char *to, const char *from, const vector *amount, bool streams) {
    vector mixed[3][4], x[3][4], z[3][4];
    EACH_OF_3 {
        LET(4, source, given, load_f32(from + (3 * u + k) * LANES * 4));
        widen(given, mixed[k]);
    }
    EACH_OF_3 EACH(4, x[k][u] = rotate(COLLECT(MEMBERS(0) == k, MEMBERS(1) == k, mixed), k));
    body(x[0], x[1], x[2], amount, z[0], z[1], z[2]);
    EACH_OF_3 EACH(4, z[k][u] = rotate(z[k][u], LANES - k));
    stored results[3][4];
    EACH_OF_3 {
        EACH(4, mixed[k][u] = COLLECT(MEMBERS(k) == 0, MEMBERS(k) == 1, z));
        narrow(mixed[k], results[k]);
    }
    if (streams) EACH(4, EACH_OF_3 stream_f32(to + (3 * u + k) * VECTOR_BYTES, results[k][u]));
    else EACH(4, EACH_OF_3 store_f32(to + (3 * u + k) * VECTOR_BYTES, results[k][u]));
}

