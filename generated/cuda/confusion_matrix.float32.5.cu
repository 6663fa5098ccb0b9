/* Scan by plus: int64 -> int64 */
#include <device.h>
#include <teams.h>

typedef i64 Element;
typedef i64 Number;
typedef i64 Result;

DEVICE void enter_body(const i64 x, i64 &z) {
    z = x;
}

DEVICE void leave_body(const i64 a, i64 &z) {
    z = a;
}

DEVICE void combine_body(const i64 a, const i64 b, i64 &z) {
    const i64 v1 = add(a, b);
    z = v1;
}

/* A running result. */
struct Running {
    Number value;
    DEVICE Running empty() { return {i64(0)}; }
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

enum { X, Z, TAKEN = 8, VECTOR = 2 };

struct Arguments {
    char *data[2];
    Running *totals;
    i64 lanes, length, piece, step[2], writes;
    Nest<2, 2> starts;
};

KERNEL(scan, Arguments, 256) {
    const bool is_real = team_number() < given.lanes;
    const i64 lane = is_real ? team_number() : 0, start = blockIdx.y * given.piece, end = smaller(start + given.piece, given.length);
    i64 offsets[2];
    given.starts.locate(lane, offsets);

    Running carry = Running::empty();
    for (u32 k = member(); given.writes && k - member() < blockIdx.y; k += members())
        scan_team(k < blockIdx.y ? given.totals[lane * gridDim.y + k] : Running::empty(), carry);

    ROLLED for (i64 tile = start; tile < end; tile += members() * TAKEN) {
        const i64 first = tile + member() * TAKEN;
        const int left = is_real ? smaller<i64>(end - first, TAKEN) : 0;
        const i64 from = offsets[X] + first * given.step[X], to = offsets[Z] + first * given.step[Z];
        Pack<Element, VECTOR> x[TAKEN / VECTOR] = {};
        UNROLLED for (int k = 0; k < TAKEN; k += VECTOR) {
            if (k + VECTOR <= left) x[k / VECTOR].load_run(given.data[X] + from + k * given.step[X], given.step[X]);
            else UNROLLED for (int j = 0; j < VECTOR; j++)
                if (k + j < left) x[k / VECTOR].set_raw(j, *(const Raw<Element> *)(given.data[X] + from + (k + j) * given.step[X]));
        }

        Running so_far = carry;
        if (members() > 1) {
            Running own = Running::empty();
            UNROLLED for (int k = 0; k < TAKEN; k++)
                if (k < left) own = join(own, entered(x[k / VECTOR][k % VECTOR]));
            so_far = scan_team(own, carry);
            if (!given.writes) continue;
        }
        UNROLLED for (int k = 0; k < TAKEN; k += VECTOR) {
            Pack<Result, VECTOR> z;
            UNROLLED for (int j = 0; j < VECTOR; j++) z.set(j, result_of(value_of(so_far = join(so_far, entered(x[k / VECTOR][j])))));
            if (k + VECTOR <= left) z.store_run(given.data[Z] + to + k * given.step[Z], given.step[Z]);
            else UNROLLED for (int j = 0; j < VECTOR; j++)
                if (k + j < left) store<Result>(given.data[Z] + to + (k + j) * given.step[Z], 0, z[j]);
        }
        if (members() == 1) carry = so_far;
    }
    if (!given.writes && is_real && member() == 0) given.totals[lane * gridDim.y + blockIdx.y] = carry;
}
