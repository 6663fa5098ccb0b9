/* cuBLAS' strided, batched product, with its documented limits. Terms are added in order. */
#include <stddef.h>
#include <stdint.h>

namespace {

enum { SUCCESS, INVALID_VALUE = 7, NOT_SUPPORTED = 15 };
enum { FLOAT32, FLOAT64, FLOAT16, BFLOAT16 = 14 };
enum { COMPUTE_32F = 68, COMPUTE_32F_PEDANTIC, COMPUTE_64F };

struct Matrices {
    const void *data;
    int type;
    int64_t pitch, stride;
    bool is_transposed;

    bool fit(int64_t rows, int64_t columns) const { return pitch >= (is_transposed ? columns : rows) && pitch > 0; }

    double at(int64_t matrix, int64_t row, int64_t column) const {
        const int64_t k = matrix * stride + (is_transposed ? row * pitch + column : column * pitch + row);
        if (type == BFLOAT16) return __builtin_bit_cast(float, uint32_t(((const uint16_t *)data)[k]) << 16);
        return type == FLOAT64 ? ((const double *)data)[k] : type == FLOAT32 ? ((const float *)data)[k] : double(((const _Float16 *)data)[k]);
    }
};

template <class T> int multiply(Matrices a, Matrices b, Matrices c, int64_t m, int64_t n, int64_t k, int64_t count, T alpha, T beta) {
    for (int64_t matrix = 0; matrix < count; matrix++)
        for (int64_t j = 0; j < n; j++)
            for (int64_t i = 0; i < m; i++) {
                T sum = 0, &z = ((T *)c.data)[matrix * c.stride + j * c.pitch + i];
                for (int64_t d = 0; d < k; d++) sum += T(a.at(matrix, i, d)) * T(b.at(matrix, d, j));
                z = beta ? alpha * sum + beta * z : alpha * sum;
            }
    return SUCCESS;
}

} // namespace

extern "C" {

int cublasCreate_v2(void **handle) { return *handle = handle, SUCCESS; }
int cublasSetMathMode(void *, int mode) { return mode & 15 ? NOT_SUPPORTED : SUCCESS; }
int cublasSetStream_v2(void *, void *) { return SUCCESS; }
int cublasSetWorkspace_v2(void *, void *workspace, size_t) { return uintptr_t(workspace) % 256 ? INVALID_VALUE : SUCCESS; }

int cublasGemmStridedBatchedEx_64(void *, int turn_a, int turn_b, int64_t m, int64_t n, int64_t k, const void *alpha,
                                  const void *A, int a_type, int64_t lda, long long a_stride,
                                  const void *B, int b_type, int64_t ldb, long long b_stride, const void *beta,
                                  void *C, int c_type, int64_t ldc, long long c_stride, int64_t count, int compute, int) {
    const Matrices a{A, a_type, lda, a_stride, turn_a == 1}, b{B, b_type, ldb, b_stride, turn_b == 1}, c{C, c_type, ldc, c_stride, false};
    if (m < 0 || n < 0 || k < 0 || count < 0 || !a.fit(m, k) || !b.fit(k, n) || !c.fit(m, n)) return INVALID_VALUE;
    if (a_type != b_type || c_type != (a_type == FLOAT64 ? FLOAT64 : FLOAT32)) return NOT_SUPPORTED;
    if (a_type == FLOAT64) return compute == COMPUTE_64F ? multiply(a, b, c, m, n, k, count, *(double *)alpha, *(double *)beta) : NOT_SUPPORTED;
    if (compute != COMPUTE_32F && compute != COMPUTE_32F_PEDANTIC) return NOT_SUPPORTED;
    return multiply(a, b, c, m, n, k, count, *(float *)alpha, *(float *)beta);
}
}
