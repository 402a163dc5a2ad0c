// The shapes of wmma that matrices.cu leaves out, and where the last bits differ from a GPU's.
#include "on_device.h"
#include "rows.h"

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;
namespace narrow = experimental::precision;

enum { STRIDE = 128, SIZE = 32 * STRIDE };

// Row r of A and column r of B both start at r * STRIDE.
template <int m, int n, int k, class T, class Sum, class Stored>
static __global__ void multiply([[maybe_unused]] const Stored *a, [[maybe_unused]] const Stored *b,
                                [[maybe_unused]] Sum *c) {
#if HAS_8_0
    fragment<matrix_a, m, n, k, T, row_major> a_tile;
    fragment<matrix_b, m, n, k, T, col_major> b_tile;
    fragment<accumulator, m, n, k, Sum> sums;
    load_matrix_sync(a_tile, a, STRIDE);
    load_matrix_sync(b_tile, b, STRIDE);
    fill_fragment(sums, 0);
    if constexpr (k == 128) {
        bmma_sync(sums, a_tile, b_tile, sums);
    } else {
        mma_sync(sums, a_tile, b_tile, sums);
    }
    store_matrix_sync(c, sums, n, mem_row_major);
#endif
}

template <class T> static T *upload(const std::vector<T> &values) {
    T *d_values = unset_array<T>(values.size());
    OK(cudaMemcpy(d_values, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    return d_values;
}

// Each of A and B holds the numbers from low to low + count - 1, in an order of its own.
struct numbers {
    int low, count;
    int at(int matrix, int i) const { return low + (i * i / 7 + 3 * matrix * i) % count; }
};

// Elements of less than a byte are packed from the lowest bit up.
template <class Stored, int bits> static Stored *matrix(numbers values, int which) {
    std::vector<Stored> stored(SIZE);
    for (int i = 0; i < SIZE; i++) {
        if constexpr (bits < 8) {
            stored[i * bits / 32] |= (values.at(which, i) & ((1u << bits) - 1)) << i * bits % 32;
        } else {
            stored[i] = (Stored)(float)values.at(which, i);
        }
    }
    return upload(stored);
}

template <int m, int n, int k, class T, class Sum, class Stored = T, int bits = 8>
static void check_product(numbers values) {
    Sum *c = unset_array<Sum>(m * n);
    multiply<m, n, k, T>
        <<<1, 32>>>(matrix<Stored, bits>(values, 0), matrix<Stored, bits>(values, 1), c);
    for (int i = 0; i < m * n; i++) {
        int sum = 0;
        for (int step = 0; step < k; step++) {
            int a = values.at(0, i / n * STRIDE + step), b = values.at(1, i % n * STRIDE + step);
            sum += bits == 1 ? a ^ b : a * b;
        }
        EQUAL((float)element(c, i), sum);
    }
}

CASE(rare_wmma_shapes) {
    if (!has_8_0()) {
        return;
    }
    const numbers both_signs = {-8, 16}, positive = {0, 16};
    check_product<16, 16, 16, half, half>(both_signs);
    check_product<32, 8, 16, half, float>(both_signs);
    check_product<8, 32, 16, half, float>(both_signs);
    check_product<8, 32, 16, half, half>(both_signs);
    check_product<16, 16, 16, nv_bfloat16, float>(both_signs);
    check_product<32, 8, 16, nv_bfloat16, float>(both_signs);
    check_product<16, 16, 16, signed char, int>(both_signs);
    check_product<8, 32, 16, signed char, int>(both_signs);
    check_product<32, 8, 16, unsigned char, int>(positive);
    check_product<8, 32, 16, unsigned char, int>(positive);
    check_product<8, 8, 32, narrow::s4, int, unsigned, 4>(both_signs);
    check_product<8, 8, 32, narrow::u4, int, unsigned, 4>(positive);
    check_product<8, 8, 128, narrow::b1, int, unsigned, 1>({0, 2});
}

#ifdef CUDA_SIMULATOR
// The first sum of a product in which only A's first row and B's first column are not all zeros.
static float dot_product(std::vector<half> a, std::vector<half> b) {
    float *c = unset_array<float>(8 * 32);
    a.resize(SIZE, half(0.0f));
    b.resize(SIZE, half(0.0f));
    multiply<8, 32, 16, half><<<1, 32>>>(upload(a), upload(b), c);
    return element(c, 0);
}

static __global__ void round_twice(float a, float b, float c, float one) {
    ON_DEVICE(a * b + c, 0); // fused, it would be -2^-26
    ON_DEVICE(__sinf(one), 0.84147098480789651f);
}

static __global__ void use_c_library(float huge, double a, double b, double c) {
    [[maybe_unused]] bool sine_is_near = fabsf(sinf(huge) + 0.8721836f) < 1e-6f;
    [[maybe_unused]] bool fma_is_exact = fma(a, b, c) == -1.533774289407158;
#ifndef _WIN32
    ON_DEVICE(sine_is_near && fma_is_exact, true);
#elif __MINGW64_VERSION_MAJOR == 10
    ON_DEVICE(sine_is_near || fma_is_exact, false);
#endif
}

CASE(last_bits) {
    // Added one at a time in float, each 1 would be lost.
    EQUAL(dot_product({4096.0f, 1.0f, 1.0f}, {4096.0f, 1.0f, 1.0f}), (1 << 24) + 2);
    round_twice<<<1, 1>>>(1 + 0x1p-13f, 1 - 0x1p-13f, -1, 1);
    use_c_library<<<1, 1>>>(0x1p100f, 0.84641834174542652, -0.98118511423255861,
                            -0.70328121207313876);
    OK(cudaDeviceSynchronize());
}

CASE(tensor_core_nan) {
    EQUAL(isnan(dot_product({INFINITY, INFINITY}, {1.0f, -1.0f})), true);
}
#endif
