// What the manual says of the simulator's limits and settings, and of where it differs from a GPU.
// programs.cmake says how each case must end.
#include "kernels.h"

#include <cudasim.h>
#include <stdint.h>
#include <string.h>

CASE(most_streams) {
    cudaStream_t stream;
    for (int i = 0; i < 224; i++) {
        OK(cudaStreamCreate(&stream));
    }
    printf("made 224\n");
    fflush(stdout);
    EQUAL(cudaStreamCreate(&stream) == cudaSuccess, false);
}

CASE(most_pinned_memory) {
    void *h_bytes;
    FAILS(cudaMallocHost(&h_bytes, ((size_t)2 << 30) + 1), cudaErrorMemoryAllocation);
}

CASE(most_managed_memory) {
    void *bytes;
    FAILS(cudaMallocManaged(&bytes, ((size_t)1 << 30) + 1), cudaErrorMemoryAllocation);
}

CASE(registers_are_not_counted) {
    cudaFuncAttributes attributes;
    OK(cudaFuncGetAttributes(&attributes, set<int>));
    EQUAL(attributes.numRegs, 32);
}

CASE(pool_takes_new_addresses) {
    int *d_first, *d_second;
    OK(cudaMallocAsync(&d_first, sizeof(int), nullptr));
    OK(cudaFreeAsync(d_first, nullptr));
    OK(cudaMallocAsync(&d_second, sizeof(int), nullptr));
    EQUAL(d_first == d_second, false);
    OK(cudaFreeAsync(d_second, nullptr));
    OK(cudaDeviceSynchronize());
}

CASE(pool_reserves_what_is_used) {
    cudaMemPool_t pool;
    uint64_t keep_all = UINT64_MAX, reserved;
    int *d_values;
    OK(cudaDeviceGetDefaultMemPool(&pool, 0));
    OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all));
    OK(cudaMallocAsync(&d_values, 4096, nullptr));
    OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved));
    EQUAL(reserved, 4096);
    OK(cudaFreeAsync(d_values, nullptr));
    OK(cudaDeviceSynchronize());
    OK(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved));
    EQUAL(reserved, 0);
}

CASE(size_of_the_device) {
    cudaDeviceProp device;
    OK(cudaGetDeviceProperties(&device, 0));
    EQUAL(device.multiProcessorCount, 2);
    EQUAL(device.maxThreadsPerMultiProcessor, 2048);
    EQUAL(device.maxBlocksPerMultiProcessor, 32);
    EQUAL(device.sharedMemPerMultiprocessor, 164 << 10);
    EQUAL(device.sharedMemPerBlock, 48 << 10);
    EQUAL(device.sharedMemPerBlockOptin, 163 << 10);
}

static __global__ void meet() {
    __syncthreads();
}

CASE(address_space) {
    meet<<<1, 2>>>(); // threads that wait need their stacks
    OK(cudaDeviceSynchronize());
#ifdef __linux__
    FILE *status = fopen("/proc/self/status", "r");
    char line[256];
    long long kib = 0;
    while (status && fgets(line, sizeof line, status)) {
        kib += strncmp(line, "VmSize:", 7) == 0 ? strtoll(line + 7, nullptr, 10) : 0;
    }
    EQUAL(status && fclose(status) == 0, true);
    EQUAL(llabs((kib >> 20) - 68) <= 1, true);
#endif
}

CASE(print_settings) {
    int devices;
    size_t free_bytes, total_bytes;
    OK(cudaGetDeviceCount(&devices));
    OK(cudaMemGetInfo(&free_bytes, &total_bytes));
    printf("%d devices of %d MiB\n", devices, (int)(total_bytes >> 20));
}

static __device__ void fill_own_tile() {
    __shared__ int tile[64];
    tile[threadIdx.x] = 1;
}

static __global__ void two_tiles() {
    __shared__ int tile[32];
    tile[threadIdx.x] = 1;
    fill_own_tile();
}

CASE(shared_size_is_the_kernels_own) {
    cudaFuncAttributes attributes;
    OK(cudaFuncGetAttributes(&attributes, two_tiles));
    EQUAL(attributes.sharedSizeBytes, 32 * sizeof(int));
}

CASE(captured_arguments_are_null) {
    int *d_value = unset_array<int>(1);
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaKernelNodeParams launch;
    size_t count = 1;
    OK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    set<<<1, 1, 0, cudaStreamPerThread>>>(d_value, 1);
    OK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    OK(cudaGraphGetNodes(graph, &node, &count));
    OK(cudaGraphKernelNodeGetParams(node, &launch));
    EQUAL(launch.kernelParams[0] || launch.kernelParams[1], false);
    OK(cudaGraphDestroy(graph));
}

static __constant__ int step[1] = {1};

static __global__ void count_up(int *total) {
    atomicAdd(total, step[0]);
}

CASE(atomics_and_constants_are_not_counted) {
    int *d_total = zeroed_array<int>(1);
    cudasim_count(1);
    count_up<<<1, 32>>>(d_total);
    EQUAL(element(d_total, 0), 32);
    cudasim_count(0);
    EQUAL(cudasim_get_stats().global.load_requests + cudasim_get_stats().global.store_requests, 0);
}

struct buffers {
    char *each[9];
};

static __global__ void touch(buffers all, int count) {
    for (int i = 0; i < count && blockIdx.x + threadIdx.x == 0; i++) {
        all.each[i][0] = 1;
    }
}

// A small launch comes first, and the drawing must not be of that one.
static void launch_to_draw(int threads, int elements, int count) {
    buffers all;
    for (char *&d_bytes : all.each) {
        d_bytes = unset_array<char>(elements);
    }
    set<<<1, 1>>>(all.each[0], 'a');
    touch<<<threads, 1>>>(all, count);
    OK(cudaDeviceSynchronize());
}

CASE(draw_most_threads_and_buffers) {
    launch_to_draw(131072, 1, 8);
}

CASE(draw_most_elements) {
    launch_to_draw(1, 131072, 1);
}

CASE(draw_too_many_threads) {
    launch_to_draw(131073, 1, 1);
}

CASE(draw_too_many_elements) {
    launch_to_draw(1, 131073, 1);
}

CASE(draw_too_many_buffers) {
    launch_to_draw(1, 1, 9);
}
