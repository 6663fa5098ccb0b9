/* Turns each score into e^((score - peak) scale), and adds them up. */
OUTLINE strip exponentiate(strip *scores, i64 count, const strip *peak, number scale) {
    strip total = {0};
    if (count > RUN) {
        const i64 half = PIECES(count, 2 * RUN) * RUN;
        const strip first = exponentiate(scores, half, peak, scale), rest = exponentiate(scores + half, count - half, peak, scale);
        EACH(2, total.half[u] = first.half[u] + rest.half[u]);
        return total;
    }
    for (const strip *end = scores + count; scores < end; scores += 2) {
        LET(4, vector, x, (scores[u / 2].half[u % 2] - peak->half[u % 2]) * scale);
        vector e[4];
        decay(x, e);
        EACH(4, scores[u / 2].half[u % 2] = e[u]);
        EACH(2, total.half[u] += e[u] + e[u + 2]);
    }
    return total;
}

