// More of what programs from books, courses and blogs do.

// Makefiles and programs define such names before any header of CUDA's is read.
#define BLOCK 256
#define C 2
#define D 64
#define F 3
#define GRID 4
#define LANES 32
#define WARPS 8
#include <cooperative_groups.h>
#include <mma.h>

#include "../cases.h"

#include <cuda/cmath>
#include <cuda/std/atomic>
#include <cuda/std/limits>
#ifdef CUDA_SIMULATOR // the linter reads this file with NVIDIA's headers
#include <nvToolsExtCuda.h>
#include <sm_60_atomic_functions.h>
#endif

__constant__ int step_size;
__device__ int position = 100, history[5000];
__device__ const int fixed_table[2] = {1, 2};

namespace {

int destructors_run, copies_alive;

struct owner { // its implicit copy would free the same thing twice
    int *d_value;
    ~owner() { destructors_run++; }
};

struct counted {
    int value = 6;
    counted() { copies_alive++; }
    counted(const counted &other) : value(other.value) { copies_alive++; }
    ~counted() { copies_alive--; }
};

// NOLINTBEGIN(performance-unnecessary-value-param): the copies are the subject
__global__ void store_through(owner to) {
    cuda::std::atomic_ref<int>(*to.d_value).store(5);
}

__global__ void store_from(counted from, int *to) {
    *to = from.value;
}
// NOLINTEND(performance-unnecessary-value-param)

__global__ void take_step(int *out) {
    static int steps = 10;
    position += step_size;
    history[4999]++;
    *out = 1000 * ++steps + position + history[4999];
}

int step_on(int device) {
    OK(cudaSetDevice(device));
    int *d_out;
    OK(cudaMalloc(&d_out, sizeof *d_out));
    take_step<<<1, 1>>>(d_out);
    int out = element(d_out, 0);
    OK(cudaFree(d_out));
    return out;
}

__device__ void add_by_cast(int *sums, unsigned t, unsigned distance) {
    ((volatile int *)sums)[t] += ((volatile int *)sums)[t + distance];
}

__device__ void add_by_pointer(int *sums, unsigned t, unsigned distance) {
    volatile int *other = sums + t + distance, *own = sums + t;
    *own += *other;
}

__global__ void sum_through_pointers(int *sums) {
    for (unsigned distance = 32; distance > 0; distance /= 4) {
        add_by_cast(sums, threadIdx.x, distance);
        add_by_pointer(sums, threadIdx.x, distance / 2);
    }
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wreturn-type"
#ifdef __NVCC__
#pragma nv_diag_suppress implicit_return_from_non_void_function
#endif
__device__ int sign_of(int x) { // NOLINT
    if (x != 0) {
        return x > 0 ? 1 : -1;
    }
}
#pragma GCC diagnostic pop

__global__ void store_sign(int x, int *out) {
    *out = sign_of(x);
}

} // namespace

CASE(parameters_are_bytes) {
    int *d_value = unset_array<int>(1);
    store_through<<<1, 1>>>(owner{d_value});
    EQUAL(destructors_run, 1);
    EQUAL(element(d_value, 0), 5);
    store_from<<<1, 1>>>(counted(), d_value);
    EQUAL(copies_alive, 0);
    EQUAL(element(d_value, 0), 6);
}

CASE(variables_of_each_device) {
    for (int device = 0; device < 2; device++) {
        int size = 20 * (device + 1);
        OK(cudaSetDevice(device));
        OK(cudaMemcpyToSymbol(step_size, &size, sizeof size));
    }
    EQUAL(step_on(0), 11121);
    EQUAL(step_on(0), 12142);
    EQUAL(step_on(1), 11141);
    OK(cudaDeviceReset());
    EQUAL(step_on(1), 11101);
    EQUAL(step_on(0), 13163);
    OK(cudaSetDevice(1));
    OK(cudaDeviceReset());
    EQUAL(step_on(1), 11101);
    OK(cudaSetDevice(0));
}

CASE(copy_to_const) {
    int values[2] = {3, 4};
    OK(cudaMemcpyToSymbol(fixed_table, values, sizeof values));
}

CASE(rounded_divisions) {
    EQUAL(cuda::ceil_div(1000, BLOCK), 4);
    EQUAL(cuda::ceil_div(0, BLOCK), 0);
    EQUAL(cuda::ceil_div(cuda::std::numeric_limits<int>::max(), 2), 1 << 30);
    EQUAL(cuda::round_up(1024, BLOCK), 1024);
    EQUAL(cuda::round_up(size_t{1025}, BLOCK), 1280);
    EQUAL(cuda::round_down(1023, BLOCK), 768);
}

// This races, so it is run with no checks.
CASE(pointers_in_step) {
    int *d_sums = counting_array<int>(64);
    sum_through_pointers<<<1, 32>>>(d_sums);
    EQUAL(element(d_sums, 0), 63 * 32);
}

CASE(missing_return) {
    int *d_sign = unset_array<int>(1);
    store_sign<<<1, 1>>>(wrong ? 0 : -3, d_sign);
    EQUAL(element(d_sign, 0), -1);
}

static __global__ void print_nothing(int *out) {
    out[0] = printf("%.0s%.0d", "unseen", 0);
}

CASE(printf_counts_arguments) {
    int *d_count = unset_array<int>(1);
    print_nothing<<<1, 1>>>(d_count);
    EQUAL(element(d_count, 0), 2);
}

static __global__ void name_the_trouble(const char **message) {
    *message = "too large";
}

CASE(string_from_kernel) {
    const char **d_message = zeroed_array<const char *>(1);
    name_the_trouble<<<1, 1>>>(d_message);
    const char *d_text = element(d_message, 0);
    EQUAL(element(d_text, 0), 't');
    EQUAL(element(d_text, 8), 'e');
    EQUAL(element(d_text, 9), 0);
    char letter;
    GIVES(cudaMemcpy(&letter, "the host's own", 1, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
    GIVES(cudaGetLastError(), cudaErrorInvalidValue);
}
