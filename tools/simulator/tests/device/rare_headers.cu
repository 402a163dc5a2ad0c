// The parts of docs/simulator/device-code.md that the other cases leave out.
#include "on_device.h"
#include "rows.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
#include <cuda/std/array>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <cuda_bf16.h>
#include <math_constants.h>

#if defined(CUDA_SIMULATOR) && (defined(CUDART_PI_HI) || defined(CUDART_PI_LO))
#error "The manual says that these are left out"
#endif

namespace cg = cooperative_groups;

static __global__ void use_library(long long *wide) {
    cuda::std::array<cuda::std::int32_t, 3> values = {1, 2, 3};
    cuda::std::swap(values[0], values[2]);
    auto [first, count] = cuda::std::make_pair(values.front(), values.size());
    cuda::std::tuple<int, cuda::std::size_t, cuda::std::byte> all(first, count, cuda::std::byte{9});
    ON_DEVICE(cuda::std::get<0>(all) * cuda::std::get<1>(all), (int)cuda::std::get<2>(all));
    cuda::atomic_ref<long long>(*wide).fetch_add(1ll << 40);
}

static __global__ void use_bfloat16(nv_bfloat16 *sum, nv_bfloat162 *sums) {
    nv_bfloat16 own = (float)(threadIdx.x % 32);
    ON_DEVICE((float)__shfl_xor_sync(~0u, own, 1), (threadIdx.x % 32) ^ 1);
    atomicAdd(sum, nv_bfloat16(1.0f));
    atomicAdd(sums, __floats2bfloat162_rn(0.5f, 0));
}

static __global__ void use_tiles(int *calls) {
#ifdef CUDA_SIMULATOR // CUDA 11's names
    __shared__ cg::experimental::block_tile_memory<4, 1024> scratch;
    cg::thread_block block = cg::experimental::this_thread_block(scratch);
    auto all = cg::experimental::tiled_partition<1024>(block);
#else
    __shared__ cg::block_tile_memory<1024> scratch;
    cg::thread_block block = cg::this_thread_block(scratch);
    auto all = cg::tiled_partition<1024>(block);
#endif
    ON_DEVICE(cg::reduce(all, (int)threadIdx.x, cg::plus<int>()), 1023 * 512);
    ON_DEVICE(cg::reduce(cg::tiled_partition<1>(block), threadIdx.x, cg::plus<unsigned>()),
              threadIdx.x);
    cg::invoke_one(cg::tiled_partition<16>(block), [&] { atomicAdd(calls, 1); });
}

CASE(rare_headers) {
    long long *wide = zeroed_array<long long>(1);
    use_library<<<1, 3>>>(wide);
    EQUAL(element(wide, 0), 3ll << 40);

    nv_bfloat16 *sum = zeroed_array<nv_bfloat16>(1);
    nv_bfloat162 *sums = zeroed_array<nv_bfloat162>(1);
    use_bfloat16<<<1, 320>>>(sum, sums);
    EQUAL(__bfloat162float(element(sum, 0)), 256); // where adding 1 stops making a difference
    EQUAL(__low2float(element(sums, 0)), 128);

    int *calls = zeroed_array<int>(1);
    use_tiles<<<1, 1024>>>(calls);
    EQUAL(element(calls, 0), 64); // one for each tile of 16
}

CASE(large_tile_takes_shared) {
    use_tiles<<<1, 1024, 48 * 1024 - 16>>>(zeroed_array<int>(1));
    OK(cudaDeviceSynchronize());
}
