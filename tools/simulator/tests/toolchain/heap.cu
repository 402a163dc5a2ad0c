// malloc, free, new and delete in device code.
#include "../cases.h"

#include <cuda/std/type_traits>

namespace {

struct named {
    long long name = 1;
    __device__ virtual ~named() {}
};

struct shape {
    __device__ virtual int corners() const = 0;
    __device__ virtual ~shape() {}
};

struct square final : named, shape {
    int *ended = nullptr;
    __device__ int corners() const override { return 4; }
    __device__ ~square() override { atomicAdd(ended, 1); }
};
static_assert(cuda::std::is_base_of<shape, square>::value, "");

__host__ __device__ int sum_below(int n) {
    int *a = (int *)malloc(n * sizeof *a), *b = new int[n], sum = 0;
    for (int i = 0; i < n; i++) {
        b[i] = a[i] = i;
        sum += b[i];
    }
    free(a);
    delete[] b;
    return sum;
}

__global__ void use_heap(int *results) {
    square *one = new square;
    one->ended = &results[0];
    shape *as_shape = one;
    atomicAdd(&results[1], as_shape->corners());
    delete as_shape;
#ifndef __clang_analyzer__ // which faults Clang's own delete[] for device code
    square *three = new square[3];
    three[0].ended = three[1].ended = three[2].ended = &results[0];
    delete[] three;
#endif
    atomicAdd(&results[2], sum_below(5));
    void *too_much = malloc((size_t)1 << 30);
    atomicAdd(&results[3], too_much == nullptr);
    free(too_much);
}

__global__ void allocate(int **kept) {
    *kept = (int *)malloc(4 * sizeof(int));
    (*kept)[3] = 9;
}

__global__ void finish(int **kept, int index, int *value, bool all_free) {
    if (threadIdx.x == 0) {
        *value = (*kept)[index]; // [heap_overrun]
    }
    if (threadIdx.x == 0 || all_free) {
        free(*kept); // [heap_freed_twice]
    }
}

void keep_between_kernels(int index, bool all_free) {
    int **d_kept = unset_array<int *>(1), *d_value = unset_array<int>(1);
    allocate<<<1, 1>>>(d_kept);
    finish<<<1, 2>>>(d_kept, index, d_value, all_free);
    EQUAL(element(d_value, 0), 9);
}

} // namespace

CASE(device_heap) {
    int *d_results = zeroed_array<int>(4);
    use_heap<<<4, 8>>>(d_results);
    EQUAL(element(d_results, 0), 32 * 4);
    EQUAL(element(d_results, 1), 32 * 4);
    EQUAL(element(d_results, 2), 32 * 10);
    EQUAL(element(d_results, 3), 32);
    EQUAL(sum_below(5), 10);
}

CASE(heap_overrun) {
    keep_between_kernels(wrong ? 4 : 3, false);
}

CASE(heap_freed_twice) {
    keep_between_kernels(3, wrong);
}

static __global__ void allocate_bytes(size_t bytes, void **kept) {
    *kept = malloc(bytes);
}

static __global__ void release(void **kept) {
    free(*kept);
}

static bool heap_holds(size_t bytes) {
    void **d_kept = unset_array<void *>(1);
    allocate_bytes<<<1, 1>>>(bytes, d_kept);
    void *d_bytes = element(d_kept, 0);
    if (d_bytes) {
        char first;
        GIVES(cudaMemcpy(&first, d_bytes, 1, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
        GIVES(cudaFree(d_bytes), cudaErrorInvalidValue);
        cudaGetLastError();
    }
    release<<<1, 1>>>(d_kept);
    return d_bytes;
}

CASE(usual_heap) {
    EQUAL(heap_holds(6 << 20), true);
    EQUAL(heap_holds(9 << 20), false);
#ifdef CUDA_SIMULATOR
    EQUAL(heap_holds((8 << 20) - 1024), true);
    EQUAL(heap_holds((8 << 20) + 1), false);
#endif
}

CASE(larger_heap) {
    OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    EQUAL(heap_holds(9 << 20), true);
    EQUAL(heap_holds(17 << 20), false);
}

static __global__ void print_no_text() {
    printf("%s", "");
}

// Nothing waits for the two kernels: it is enough that they have been launched.
CASE(limits_set_too_late) {
    void **d_kept = unset_array<void *>(1);
    allocate_bytes<<<1, 1>>>(4, d_kept);
    release<<<1, 1>>>(d_kept);
    GIVES(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20), cudaErrorInvalidValue);
    OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 2 << 20));
    print_no_text<<<1, 1>>>();
    GIVES(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4 << 20), cudaErrorInvalidValue);
    GIVES(cudaGetLastError(), cudaErrorInvalidValue);
}
