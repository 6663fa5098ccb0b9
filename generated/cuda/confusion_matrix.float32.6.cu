/* Scatter by plus: float32 -> float32 */
#include <device.h>

typedef f32 Element;
typedef f64 Number;
typedef f32 Result;

DEVICE void enter_body(const f32 x, f64 &z) {
    const f64 v1 = f64(x);
    z = v1;
}

DEVICE void leave_body(const f64 a, f32 &z) {
    const f32 v1 = f32(a);
    z = v1;
}

DEVICE void combine_body(const f64 a, const f64 b, f64 &z) {
    const f64 v1 = add(a, b);
    z = v1;
}

/* A running result. */
struct Running {
    Number value;
    DEVICE Running empty() { return {f64(0.0)}; }
};

DEVICE Running join(Running a, Running b) {
    Running z;
    combine_body(a.value, b.value, z.value);
    return z;
}

DEVICE Running entered(Value<Element> x) {
    Running z = Running::empty();
    enter_body(x, z.value);
    return z;
}

DEVICE Number value_of(Running so_far) {
    return so_far.value;
}

DEVICE Value<Result> result_of(Number value) {
    Value<Result> z;
    leave_body(value, z);
    return z;
}

DEVICE void term_body(const f64 x, f64 &z) {
    z = x;
}

DEVICE void finish_body(const f64 x, const f64 count, f64 &z) {
    z = x;
}

enum { RADIX_BITS = 5, MOST_LEVELS = 7 };
enum { FROM_IDENTITY, FROM_ONE_VALUE, FROM_ARRAY };

struct Arguments {
    const char *updates, *start;
    char *z;
    const i64 *sizes, *places, *order; /* There is no order if the updates came sorted. */
    i64 rank, count, updates_row, start_kind;
    Divisor width, threads_in_row;
    Running *folded[MOST_LEVELS];
    i64 levels; /* Those that are ready. */
};

DEVICE Running fold_range(const Arguments &given, Running so_far, i64 k, i64 end, i64 column) {
    while (k < end) {
        int level = 0;
        for (i64 span = 1 << RADIX_BITS; level < given.levels && !(k & (span - 1)) && k + span <= end; span <<= RADIX_BITS) level++;
        Running next;
        if (level) {
            next = given.folded[level - 1][(k >> level * RADIX_BITS) * given.width.size + column];
        } else {
            next = entered(load<Element>(given.updates + (given.order ? given.order[k] : k) * given.updates_row, column));
            term_body(next.value, next.value);
        }
        so_far = join(so_far, next), k += 1ll << level * RADIX_BITS;
    }
    return so_far;
}

KERNEL(fold_level, Arguments, 256) {
    const int shift = (given.levels + 1) * RADIX_BITS;
    FOR_EACH(i, (given.count >> shift) * given.width.size) {
        i64 chunk = i;
        const i64 column = given.width.peel(chunk), first = chunk << shift, end = (chunk + 1) << shift;
        if (given.places[first] == given.places[end - 1]) given.folded[given.levels][i] = fold_range(given, Running::empty(), first, end, column);
    }
}

KERNEL(fold_rows, Arguments, 256) {
    i64 threads = given.threads_in_row.size;
    for (int a = 0; a < given.rank; a++) threads *= given.sizes[a];
    FOR_EACH(i, threads) {
        i64 row = i;
        const i64 left = given.threads_in_row.peel(row), first = count_below(given.places, given.count, row);
        const i64 count = first < given.count && given.places[first] == row ? count_below(given.places + first, given.count - first, row + 1) : 0;
        for (i64 column = left; column < given.width.size; column += given.threads_in_row.size) {
            const i64 at = row * given.width.size + column;
            const Running start = given.start_kind == FROM_IDENTITY ? Running::empty() : entered(load<Element>(given.start, given.start_kind == FROM_ARRAY ? at : 0));
            Number finished;
            finish_body(value_of(fold_range(given, start, first, first + count, column)), f64(count), finished);
            store<Result>(given.z, at, result_of(finished));
        }
    }
}
