/* Stands in for templates/cuda/ptx.h and for CUDA's built-ins, so that g++ can compile a kernel. */
#include "threads.h"

#define __device__
#define __forceinline__ inline
#define __shared__ static /* One block runs at a time. */
#define memcpy __builtin_memcpy
#define KERNEL(name, Arguments, threads, ...) \
    extern "C" const int name##_threads = threads; \
    extern "C" void name(const Arguments &given)

DEVICE char *shared_memory() { return block_memory; }
DEVICE f32 half_to_float(u16 bits) { return __builtin_bit_cast(_Float16, bits); }
DEVICE u16 float_to_half(f32 x) { return x != x ? 0x7FFF : __builtin_bit_cast(u16, _Float16(x)); }

DEVICE f32 canonical(f32 x) { return x != x ? __builtin_bit_cast(f32, 0x7FFFFFFF) : x; }
DEVICE f32 add(f32 x, f32 y) { return canonical(x + y); }
DEVICE f32 subtract(f32 x, f32 y) { return canonical(x - y); }
DEVICE f32 multiply(f32 x, f32 y) { return canonical(x * y); }
DEVICE f32 divide(f32 x, f32 y) { return canonical(x / y); }
DEVICE f32 fused(f32 x, f32 y, f32 z) { return canonical(__builtin_fmaf(x, y, z)); }
DEVICE f32 root(f32 x) { return canonical(__builtin_sqrtf(x)); }

#define ROUNDING(name) \
    DEVICE f32 name(f32 x) { return canonical(__builtin_##name##f(x)); } \
    DEVICE f64 name(f64 x) { return __builtin_##name(x); }
ROUNDING(floor) ROUNDING(ceil) ROUNDING(trunc) ROUNDING(rint)
DEVICE f32 fmod(f32 x, f32 y) { return canonical(__builtin_fmodf(x, y)); }
DEVICE f64 fmod(f64 x, f64 y) { return __builtin_fmod(x, y); }

#define __fma_rn __builtin_fma
#define __dsqrt_rn __builtin_sqrt
#define __popc __builtin_popcount
DEVICE u32 __umulhi(u32 x, u32 y) { return u64(x) * y >> 32; }
DEVICE u64 __umul64hi(u64 x, u64 y) { return (unsigned __int128)x * y >> 64; }

/* Threads take turns only where they meet, so every operation between is atomic. */
template <class T> DEVICE T atomicAdd(T *at, T x) { return (*at += x) - x; }
template <class T> DEVICE T atomicCAS(T *at, T expected, T x) { return *at == expected ? (*at = x, expected) : *at; }
template <class T> DEVICE T atomicMin(T *at, T x) { return atomicCAS(at, *at, x < *at ? x : *at); }

DEVICE void __syncthreads() { meet_block(false); }
DEVICE bool __syncthreads_or(bool condition) { return meet_block(condition); }
DEVICE void __syncwarp() { meet_warp(0); }
DEVICE u32 __shfl_sync(u32, u32 x, int source) { return meet_warp(x)[source & 31]; }

DEVICE u32 lanes_with(const u32 *values, u32 wanted) {
    u32 lanes = 0;
    for (int lane = 0; lane < 32; lane++) lanes |= u32(values[lane] == wanted) << lane;
    return lanes;
}

DEVICE u32 __match_any_sync(u32, u32 x) { return lanes_with(meet_warp(x), x); }
DEVICE u32 __ballot_sync(u32, bool condition) { return lanes_with(meet_warp(condition), 1); }
DEVICE bool __any_sync(u32 mask, bool condition) { return __ballot_sync(mask, condition); }
