/* Sums a term over each row's entries, which join one point to others. A team takes a row. */
#include <device.h>
#include <teams.h>

typedef i32 Position;
typedef f32 Element;
typedef Value<Element> Number;
enum { THREADS = 256 };

DEVICE void measure(const f32 in_own, const f32 in_other, f32 &out) {
    const f32 v1 = subtract(in_own, in_other);
    const f32 v2 = multiply(v1, v1);
    out = v2;
}

DEVICE void weigh(const f32 in_affinity, const f32 in_squared_distance, f32 &out) {
    const f32 v1 = add(f32(1.0f), in_squared_distance);
    const f32 v2 = divide(in_affinity, v1);
    out = v2;
}

DEVICE void term(const f32 in_own, const f32 in_other, const f32 in_strength, f32 &out) {
    const f32 v1 = subtract(in_own, in_other);
    const f32 v2 = multiply(in_strength, v1);
    out = v2;
}

/* Row i owns the entries from row_ptr[i] up to row_ptr[i + 1]. */
struct Csr {
    Position *row_ptr, *cols;
    char *values;
};

struct Check {
    Csr matrix;
    i64 rows, columns, entries;
    bool *is_invalid;
};

KERNEL(check, Check, THREADS) {
    const Position *row_ptr = given.matrix.row_ptr;
    const i64 first = row_ptr[0], end = row_ptr[given.rows];
    bool is_invalid = first < 0 || end > given.entries;
    FOR_EACH(i, given.rows) is_invalid |= row_ptr[i] > row_ptr[i + 1];
    FOR_EACH(k, given.entries) is_invalid |= k >= first && k < end && u64(i64(given.matrix.cols[k])) >= u64(given.columns);
    if (is_invalid) *given.is_invalid = true;
}

struct Arguments {
    Csr edges;
    const char *points;
    char *sums;
    Number *weights;
    i64 rows, count, width;
};

KERNEL(sum_over_edges, Arguments, THREADS) {
    const i64 i = team_number(), width = given.width;
    const i64 first = i < given.rows ? given.edges.row_ptr[i] : 0, end = i < given.rows ? given.edges.row_ptr[i + 1] : 0;
    for (i64 k = first + member(); k < end; k += members()) {
        Runs<Sum<Number>> distance;
        for (i64 d = 0, j = given.edges.cols[k]; d < width; d++) {
            Sum<Number> part;
            measure(load<Element>(given.points, i * width + d), load<Element>(given.points, j * width + d), part.value);
            distance.take(part);
        }
        weigh(load<Element>(given.edges.values, k), distance.total().value, given.weights[k]);
    }
    for (i64 d = 0; d < width; d++) {
        Runs<Sum<Number>> terms;
        for (i64 k = first + member(); k < end; k += members()) {
            Sum<Number> part;
            term(load<Element>(given.points, i * width + d), load<Element>(given.points, given.edges.cols[k] * width + d), given.weights[k], part.value);
            terms.take(part);
        }
        const Number total = fold_team(terms.total()).value;
        if (i < given.count && member() == 0) store<Element>(given.sums, i * width + d, total);
    }
}
