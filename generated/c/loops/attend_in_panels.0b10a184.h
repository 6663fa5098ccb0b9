enum { Z = OWN, WEIGHTS };

static void attend_in_panels(head *h, i64 start, i64 end) {
    for (i64 first = start; first < end; first += COLUMNS) {
        const i64 count = MIN(COLUMNS, end - first);
        weigh(h, first, count);
        if (h->shape->has_weights) {
            __builtin_memset(h->weights + h->reach, 0, (h->seen - h->reach) * sizeof(strip));
            store_by_key(h, transposed(from(h->of[WEIGHTS], first, 0)), as_matrix(h->weights), count);
        }
        blend(h, from(h->of[Z], first, 0), h->of[VALUES], h->weights, count, h->shape->value_width);
    }
}

/* A few queries would leave most of a panel idle, so each is a vector that multiplies a matrix. */

