// What a GPU is not asked: managed memory, a second device, names that CUDA 13 has dropped, and
// whether work is still unfinished.
#include "kernels.h"

#ifdef CUDA_SIMULATOR // the linter reads this file with NVIDIA's headers
#include <cuda.h>
#include <nvToolsExt.h>
#include <nvtx3/nvtx3.hpp>

static int hint_for(cudaMemRangeAttribute attribute, const int *values, size_t bytes) {
    int value;
    OK(cudaMemRangeGetAttribute(&value, sizeof value, attribute, values, bytes));
    return value;
}

CASE(managed_hints) {
    int *values;
    OK(cudaMallocManaged(&values, 8192));
    OK(cudaMemAdvise(values, 4096, cudaMemAdviseSetReadMostly, 0));
    OK(cudaMemAdvise(values, 8192, cudaMemAdviseSetAccessedBy, cudaCpuDeviceId));
    OK(cudaMemPrefetchAsync(values, 8192, cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0));
    OK(cudaStreamAttachMemAsync(nullptr, values, 0, cudaMemAttachGlobal));
    set<<<1, 32>>>(values, 3);
    OK(cudaMemPrefetchAsync(values, 4096, cudaCpuDeviceId));
    OK(cudaDeviceSynchronize());
    EQUAL(values[31], 3);
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, values));
    EQUAL(attributes.isManaged, true);
    EQUAL(hint_for(cudaMemRangeAttributeReadMostly, values, 4096), 1);
    EQUAL(hint_for(cudaMemRangeAttributeReadMostly, values, 8192), 0);
    EQUAL(hint_for(cudaMemRangeAttributeAccessedBy, values, 8192), cudaCpuDeviceId);
    EQUAL(hint_for(cudaMemRangeAttributeLastPrefetchLocation, values + 1024, 4), 0);
    EQUAL(hint_for(cudaMemRangeAttributeLastPrefetchLocation, values, 8192), cudaInvalidDeviceId);
    FAILS(cudaMemPrefetchAsync(values, 8193, 0), INVALID);
    FAILS(cudaMemPrefetchAsync(unset_array<int>(1), 4, 0), INVALID);
    OK(cudaFree(values));
}

CASE(peers) {
    int *d_first = counting_array<int>(4);
    OK(cudaSetDevice(1));
    int *d_second = unset_array<int>(4);
    OK(cudaDeviceEnablePeerAccess(0, 0));
    FAILS(cudaDeviceEnablePeerAccess(0, 0), cudaErrorPeerAccessAlreadyEnabled);
    add<<<1, 4>>>(d_first, 10);
    OK(cudaDeviceDisablePeerAccess(0));
    OK(cudaSetDevice(0));
    OK(cudaMemcpyPeer(d_second, 1, d_first, 0, 4 * sizeof(int)));
    OK(cudaSetDevice(1));
    EQUAL(element(d_second, 3), 13);
    OK(cudaSetDevice(0));
}

CASE(older_names) {
    NVTX3_FUNC_RANGE();
    nvtx3::scoped_range range{"older names", nvtx3::rgb{1, 2, 3}};
    nvtxRangePush("query");
    cudaDeviceProp device;
    cudaSharedMemConfig banks;
    OK(cudaGetDeviceProperties(&device, 0));
    EQUAL(device.major * 10 + device.minor, 80);
    EQUAL(device.deviceOverlap && device.clockRate > 0 && device.maxTexture3D[2] > 0, true);
    EQUAL(device.memoryClockRate > 0, true);
    EQUAL(device.computeMode, cudaComputeModeDefault);
    OK(cudaDeviceSetSharedMemConfig(cudaSharedMemBankSizeEightByte));
    OK(cudaDeviceGetSharedMemConfig(&banks));
    EQUAL(banks, cudaSharedMemBankSizeFourByte);
    OK(cudaThreadSynchronize());
    EQUAL(CUDA_VERSION, CUDART_VERSION);
    nvtxRangePop();
}

CASE(older_graph_calls) {
    cudaGraph_t graph;
    cudaGraphNode_t first, second, found;
    size_t count = 1;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddEmptyNode(&first, graph, nullptr, 0));
    OK(cudaGraphAddEmptyNode(&second, graph, nullptr, 0));
    OK(cudaGraphAddDependencies(graph, &first, &second, 1));
    OK(cudaGraphNodeGetDependencies(second, &found, &count));
    EQUAL(found == first, true);
    OK(cudaGraphNodeGetDependentNodes(first, &found, &count));
    EQUAL(found == second, true);
    OK(cudaGraphRemoveDependencies(graph, &first, &second, 1));
    OK(cudaGraphGetEdges(graph, nullptr, nullptr, &count));
    EQUAL(count, 0);
    OK(cudaGraphDestroy(graph));
}

CASE(older_reset) {
    void *d_bytes;
    OK(cudaMalloc(&d_bytes, 4));
    OK(cudaThreadExit());
    FAILS(cudaFree(d_bytes), INVALID);
}

// The first query of unfinished work says so, and the next one completes it.
static bool left_unfinished() {
    cudaError_t first = cudaStreamQuery(nullptr);
    OK(cudaStreamQuery(nullptr));
    return first == cudaErrorNotReady;
}

CASE(unfinished_copies) {
    int pageable = 0, *pinned, *d_values = zeroed_array<int>(2);
    OK(cudaMallocHost(&pinned, 2 * sizeof(int)));
    const struct {
        int *to, *from;
        bool plain_returns_early, async_returns_early;
    } copies[] = {
        {d_values, d_values + 1, true, true},
        {pinned, d_values, false, true},
        {d_values, pinned, false, true},
        {&pageable, d_values, false, false},
        {pinned + 1, pinned, false, false},
        {d_values, &pageable, false, true}, // cudaMemcpy's early return shows only as a race
    };
    for (const auto &copy : copies) {
        OK(cudaMemcpy(copy.to, copy.from, sizeof(int), cudaMemcpyDefault));
        EQUAL(left_unfinished(), copy.plain_returns_early);
        OK(cudaMemcpyAsync(copy.to, copy.from, sizeof(int), cudaMemcpyDefault));
        EQUAL(left_unfinished(), copy.async_returns_early);
    }
    OK(cudaMemset(d_values, 0, sizeof(int)));
    EQUAL(left_unfinished(), true);
    OK(cudaMemset(pinned, 0, sizeof(int)));
    EQUAL(left_unfinished(), false);
    OK(cudaFreeHost(pinned));
}
#endif
