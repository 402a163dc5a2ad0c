// The parts of docs/simulator/host-code.md that the other cases leave out.
#include "kernels.h"

#include <cuComplex.h>

CASE(flags_and_policies) {
    unsigned flags;
    OK(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    OK(cudaGetDeviceFlags(&flags));
    EQUAL(flags & cudaDeviceScheduleMask, cudaDeviceScheduleBlockingSync);

    int most_bytes;
    OK(cudaDeviceGetAttribute(&most_bytes, cudaDevAttrMaxAccessPolicyWindowSize, 0));
    if (most_bytes == 0) { // before compute capability 8.0
        return;
    }
    cudaStream_t stream;
    cudaStreamAttrValue given = {}, kept = {};
    given.accessPolicyWindow = {unset_array<char>(256), 256, 0.5f, cudaAccessPropertyPersisting,
                                cudaAccessPropertyStreaming};
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &given));
    OK(cudaStreamGetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &kept));
    EQUAL(kept.accessPolicyWindow.hitRatio, 0.5);
    OK(cudaStreamDestroy(stream));
}

static __global__ void hold_stream(const volatile int *gate, long long most_cycles) {
    for (long long start = clock64(); *gate == 0 && clock64() - start < most_cycles;) {
    }
}

// The call is made behind a kernel that holds the stream. If it should return early, the kernel
// waits seconds for the host to let it go. If not, the kernel soon ends by itself.
template <class Call> static void expect_return(bool early, int row, Call call) {
    int *gate;
    OK(cudaMallocHost(&gate, sizeof *gate));
    *gate = 0;
    hold_stream<<<1, 1>>>(gate, early ? 1ll << 33 : 1 << 24);
    OK(call());
    expect_error(cudaStreamQuery(nullptr), early ? cudaErrorNotReady : cudaSuccess, "query", row);
    *(volatile int *)gate = 1;
    OK(cudaDeviceSynchronize());
    OK(cudaFreeHost(gate));
}
#define RETURNS_EARLY(call) expect_return(true, __LINE__, [&] { return call; })
#define COMPLETES(call) expect_return(false, __LINE__, [&] { return call; })

// cudaMemcpy from pageable memory is missing: its early return shows only as a race.
CASE(when_copies_return) {
    const size_t bytes = sizeof(int);
    int pageable = 0, *pinned, *d_values = zeroed_array<int>(2);
    OK(cudaMallocHost(&pinned, 2 * bytes));
    RETURNS_EARLY(cudaMemcpy(d_values, d_values + 1, bytes, cudaMemcpyDefault));
    RETURNS_EARLY(cudaMemset(d_values, 0, bytes));
    COMPLETES(cudaMemcpy(pinned, d_values, bytes, cudaMemcpyDefault));
    COMPLETES(cudaMemcpy(d_values, pinned, bytes, cudaMemcpyDefault));
    COMPLETES(cudaMemcpy(&pageable, d_values, bytes, cudaMemcpyDefault));
    COMPLETES(cudaMemcpy(pinned + 1, pinned, bytes, cudaMemcpyDefault));
    COMPLETES(cudaMemset(pinned, 0, bytes));
    COMPLETES(cudaMemcpyAsync(&pageable, d_values, bytes, cudaMemcpyDefault));
    COMPLETES(cudaMemcpyAsync(pinned + 1, pinned, bytes, cudaMemcpyDefault));
    RETURNS_EARLY(cudaMemcpyAsync(d_values, d_values + 1, bytes, cudaMemcpyDefault));
    RETURNS_EARLY(cudaMemcpyAsync(pinned, d_values, bytes, cudaMemcpyDefault));
    RETURNS_EARLY(cudaMemcpyAsync(d_values, pinned, bytes, cudaMemcpyDefault));
    RETURNS_EARLY(cudaMemcpyAsync(d_values, &pageable, bytes, cudaMemcpyDefault));
    OK(cudaFreeHost(pinned));
}

static __global__ void divide_back(cuFloatComplex *z) {
    *z = cuCdivf(cuCmulf(make_cuFloatComplex(3, 4), cuConjf(make_cuComplex(2, -2))),
                 make_cuComplex(2, 2));
}

CASE(complex_numbers) {
    cuFloatComplex *d_z = unset_array<cuFloatComplex>(1);
    divide_back<<<1, 1>>>(d_z);
    cuDoubleComplex z = cuComplexFloatToDouble(element(d_z, 0));
    EQUAL(cuCreal(z), 3);
    EQUAL(cuCabs(z), 5);
}
