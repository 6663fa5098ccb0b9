/* What only the GPU has, apart from CUDA's built-in functions. Part of device.h. */

/* A kernel takes one struct of 64-bit words, which stays in constant memory. Its bounds are the most
 * threads in a block, and perhaps how many such blocks a multiprocessor must have room for. */
#define KERNEL(name, Arguments, ...) \
    extern "C" __global__ void __launch_bounds__(__VA_ARGS__) name(const __grid_constant__ Arguments given)

DEVICE char *shared_memory() {
    extern __shared__ __align__(16) char memory[];
    return memory;
}

DEVICE f32 half_to_float(u16 bits) {
    f32 x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
    return x;
}

DEVICE u16 float_to_half(f32 x) {
    u16 bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
}

/* Correctly rounded and never fused, by the compiler's options. Unlike a CPU's, these give one
 * NaN, 0x7fffffff, whatever NaN went in. */
DEVICE f32 add(f32 x, f32 y) { return x + y; }
DEVICE f32 subtract(f32 x, f32 y) { return x - y; }
DEVICE f32 multiply(f32 x, f32 y) { return x * y; }
DEVICE f32 divide(f32 x, f32 y) { return x / y; }
DEVICE f32 fused(f32 x, f32 y, f32 z) { return __fmaf_rn(x, y, z); }
DEVICE f32 root(f32 x) { return __fsqrt_rn(x); }
