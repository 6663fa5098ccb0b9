/* What every CUDA kernel begins with: types, the tracer's primitives, and ways through memory.
 * It needs none of CUDA's headers. */

#define DEVICE static __device__ __forceinline__
#define METHOD __device__ __forceinline__
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")

typedef signed char i8;
typedef short i16;
typedef int i32;
typedef long long i64;
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef float f32;
typedef double f64;

#include <ptx.h>

template <int BYTES> struct Sized;
template <> struct Sized<1> { typedef u8 Bits; typedef u32 Wrapping; };
template <> struct Sized<2> { typedef u16 Bits; typedef u32 Wrapping; };
template <> struct Sized<4> { typedef u32 Bits; typedef u32 Wrapping; };
template <> struct Sized<8> { typedef u64 Bits; typedef u64 Wrapping; };
template <class T> using Bits = typename Sized<sizeof(T)>::Bits;
template <class T> using Wrapping = typename Sized<sizeof(T)>::Wrapping;

template <class To, class From> DEVICE To view(From x) {
    static_assert(sizeof(To) == sizeof(From), "a view keeps every bit");
    To z;
    memcpy(&z, &x, sizeof z);
    return z;
}

#define NOT_A_NUMBER view<f64>(0x7FF8000000000000ull)
#define INFINITE view<f64>(0x7FF0000000000000ull)

/* Primitives. Integers wrap. `larger` and `smaller` give y where either is NaN. */

template <class T> DEVICE T add(T x, T y) { return T(Wrapping<T>(x) + Wrapping<T>(y)); }
template <class T> DEVICE T subtract(T x, T y) { return T(Wrapping<T>(x) - Wrapping<T>(y)); }
template <class T> DEVICE T multiply(T x, T y) { return T(Wrapping<T>(x) * Wrapping<T>(y)); }
template <class T> DEVICE T divide(T x, T y) { return x / y; }
template <class T> DEVICE T negative(T x) { return T(0 - Wrapping<T>(x)); }
template <class T> DEVICE T shift_left(T x, int count) { return T(Wrapping<T>(x) << count); }
template <class T> DEVICE T larger(T x, T y) { return x > y ? x : y; }
template <class T> DEVICE T smaller(T x, T y) { return x < y ? x : y; }

template <class T> DEVICE T power(T x, T y) {
    T result = 1;
    for (Bits<T> rest = y; rest; rest >>= 1, x = multiply(x, x))
        if (rest & 1) result = multiply(result, x);
    return result;
}

DEVICE u64 low_product(u64 x, u64 y) { return u64(u32(x)) * u32(y); }
DEVICE u32 high_product(u32 x, u32 y) { return __umulhi(x, y); }
DEVICE f32 negative(f32 x) { return -x; }
DEVICE f64 negative(f64 x) { return -x; }
DEVICE f64 add(f64 x, f64 y) { return x + y; }
DEVICE f64 subtract(f64 x, f64 y) { return x - y; }
DEVICE f64 multiply(f64 x, f64 y) { return x * y; }
DEVICE f64 fused(f64 x, f64 y, f64 z) { return __fma_rn(x, y, z); }
DEVICE f64 root(f64 x) { return __dsqrt_rn(x); }

/* Storage: three dtypes are kept in one form and computed in another. */

struct flag;
struct f16;
struct bf16;

template <class T> struct Storage {
    typedef T Value;
    typedef Bits<T> Raw;
    DEVICE Value unpack(Raw bits) { return view<T>(bits); }
    DEVICE Raw pack(Value x) { return view<Raw>(x); }
};

template <> struct Storage<flag> {
    typedef bool Value;
    typedef u8 Raw;
    DEVICE bool unpack(u8 bits) { return bits != 0; }
    DEVICE u8 pack(bool x) { return x; }
};

template <> struct Storage<f16> {
    typedef f32 Value;
    typedef u16 Raw;
    DEVICE f32 unpack(u16 bits) { return half_to_float(bits); }
    DEVICE u16 pack(f32 x) { return float_to_half(x); }
};

template <> struct Storage<bf16> {
    typedef f32 Value;
    typedef u16 Raw;
    DEVICE f32 unpack(u16 bits) { return view<f32>(u32(bits) << 16); }
    DEVICE u16 pack(f32 x) {
        const u32 bits = view<u32>(x);
        return x != x ? 0x7FFF : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
    }
};

template <class T> using Value = typename Storage<T>::Value;
template <class T> using Raw = typename Storage<T>::Raw;
template <class T> constexpr int SIZE = sizeof(Raw<T>);

template <class T> DEVICE Value<T> load(const char *from, i64 index = 0) { return Storage<T>::unpack(((const Raw<T> *)from)[index]); }
template <class T> DEVICE void store(char *to, i64 index, Value<T> x) { ((Raw<T> *)to)[index] = Storage<T>::pack(x); }
template <class T> DEVICE Value<T> rounded(Value<T> x) { return Storage<T>::unpack(Storage<T>::pack(x)); }

/* A Python number, which comes in place of an address. */
template <class T> DEVICE Value<T> number(const char *word) { return Storage<T>::unpack(Raw<T>(u64(word))); }

/* One number, which is either in memory or a Python number. */
struct Scalar {
    const char *address, *word;
    template <class T> METHOD Value<T> read() const { return address ? load<T>(address) : number<T>(word); }
};

/* N elements that move in one access, of at most 16 bytes. They stay packed until they are used,
 * so that a thread can start many loads before it waits for the first. */
template <class T, int N> struct alignas(SIZE<T> * N) Pack {
    enum { BYTES = SIZE<T> * N, WORD = SIZE<T> == 8 ? 8 : BYTES < 4 ? BYTES : 4, IN_WORD = WORD / SIZE<T> };
    typedef typename Sized<WORD>::Bits Word;
    Word words[BYTES / WORD];

    METHOD Raw<T> raw(int j) const { return Raw<T>(words[j / IN_WORD] >> j % IN_WORD * 8 * SIZE<T>); }
    METHOD Value<T> operator[](int j) const { return Storage<T>::unpack(raw(j)); }
    METHOD void set(int j, Value<T> x) { set_raw(j, Storage<T>::pack(x)); }

    /* Elements must be set in order. */
    METHOD void set_raw(int j, Raw<T> bits) {
        words[j / IN_WORD] = (j % IN_WORD ? words[j / IN_WORD] : 0) | Word(bits) << j % IN_WORD * 8 * SIZE<T>;
    }

    METHOD void load_aligned(const char *from) { *this = *(const Pack *)from; }
    METHOD void store_aligned(char *to) const { *(Pack *)to = *this; }

    METHOD void load_repeated(const char *from) {
        const Raw<T> bits = *(const Raw<T> *)from;
        UNROLLED for (int j = 0; j < N; j++) set_raw(j, bits);
    }

    /* These two take elements `step` bytes apart, at any address. */
    METHOD void load_run(const char *from, i64 step) {
        if (step == SIZE<T> && u64(from) % BYTES == 0) load_aligned(from);
        else if (SIZE<T> < 4 && step == 0) load_repeated(from);
        else UNROLLED for (int j = 0; j < N; j++) set_raw(j, *(const Raw<T> *)(from + j * step));
    }

    METHOD void store_run(char *to, i64 step) const {
        if (step == SIZE<T> && u64(to) % BYTES == 0) store_aligned(to);
        else UNROLLED for (int j = 0; j < N; j++) *(Raw<T> *)(to + j * step) = raw(j);
    }
};

/* Indices */

/* Divides numbers that are not negative, by multiplying: the GPU has no instruction for it. */
struct Divisor {
    i64 size;
    u64 magic;
    i64 shift;
    METHOD i64 quotient(i64 n) const { return (__umul64hi(n, magic) + n) >> shift; }
    METHOD int quotient(int n) const { return (__umulhi(n, u32(magic >> 32) + 1) + n) >> shift; }

    /* Gives n's last digit in this base, and leaves the others in n. */
    template <class Index> METHOD Index peel(Index &n) const {
        const Index whole = n;
        n = quotient(n);
        return whole - n * Index(size);
    }
};

/* Axes that count as one, the innermost first, with a stride in bytes for each of some arrays. */
template <int AXES, int ARRAYS> struct Nest {
    i64 rank;
    struct { Divisor extent; i64 stride[ARRAYS]; } axes[AXES];

    /* Gives the place along the innermost axis. */
    METHOD i64 locate(i64 index, i64 (&offsets)[ARRAYS]) const {
        const i64 place = AXES == 1 || rank == 1 ? index : axes[0].extent.peel(index);
        UNROLLED for (int k = 0; k < ARRAYS; k++) offsets[k] = place * axes[0].stride[k];
        ROLLED for (int a = 1, last = AXES == 1 ? 0 : rank - 1; a <= last; a++) {
            const i64 at = a == last ? index : axes[a].extent.peel(index);
            UNROLLED for (int k = 0; k < ARRAYS; k++) offsets[k] += at * axes[a].stride[k];
        }
        return place;
    }
};

/* How many of `count` numbers in ascending order are less than x. */
template <class T> DEVICE i64 count_below(const T *numbers, i64 count, i64 x) {
    i64 low = 0;
    while (low < count) {
        const i64 middle = (low + count) / 2;
        if (numbers[middle] < x) low = middle + 1;
        else count = middle;
    }
    return low;
}

/* For a launch along x alone, with a thread for each of `count` things, or fewer that take turns. */
DEVICE i64 thread_number() { return i64(blockIdx.x) * blockDim.x + threadIdx.x; }
#define FOR_EACH(i, count) ROLLED for (i64 i = thread_number(); i < (count); i += i64(gridDim.x) * blockDim.x)

/* Folds any number of states in order, in runs, so that no term is rounded many times.
 * A state has a static `empty()`, and there is a `join` of two. */
template <class State> struct Runs {
    State run = State::empty(), runs = State::empty(), rest = State::empty();
    u32 count = 0;

    METHOD void take(State x) {
        run = join(run, x);
        if (++count % 16) return;
        runs = join(runs, run), run = State::empty();
        if (count % 512 == 0) rest = join(rest, runs), runs = State::empty();
    }

    METHOD State total() const { return count < 16 ? run : join(rest, join(runs, run)); }
};

template <class T> struct Sum {
    T value;
    DEVICE Sum empty() { return {T(0)}; }
};

template <class T> DEVICE Sum<T> join(Sum<T> a, Sum<T> b) { return {add(a.value, b.value)}; }
