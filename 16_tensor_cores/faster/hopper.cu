// Version 6, for compute capability 9.0 alone: one thread loads, and eight warps multiply.
#include "hopper.cuh"
#include "products.h"

// A group is four warps. Groups 0 and 1 each work out 64 rows of the block's tile; group 2 loads.
// A cluster is two blocks, whose tiles lie one above the other and so need the same slices of B.
enum { HEIGHT = 128, WIDTH = 256, DEPTH = 64, STAGES = 4, THREADS = 3 * 128, CLUSTER = 2 };
enum { BAND = 8 }; // clusters go down bands this many high, and so share A and B in L2

// A warp's results leave in boxes of 32 columns. The first HELD wait in spare registers, and leave
// during the next tile, one in every GAP steps.
enum { BOXES = WIDTH / 32, HELD = 4, GAP = 4 };

struct buffers {
    half a[STAGES][HEIGHT * DEPTH], b[STAGES][WIDTH / 64][DEPTH * 64];
    float c[8][2][16 * 32]; // two small boxes for each multiplying warp's results
    uint64_t full[STAGES], empty[STAGES];
};

struct corner {
    int top, left;
};

// Where this block's part of a cluster's tile lies in C, which has down x across such tiles.
static __device__ corner corner_of(int tile, int down, int across) {
    int first = tile / (BAND * across) * BAND, place = tile % (BAND * across);
    int high = min(BAND, down - first), block = blockIdx.x % CLUSTER;
    return {((first + place % high) * CLUSTER + block) * HEIGHT, place / high * WIDTH};
}

// A warp sends a box of its 16 rows to C. It fills one of its two boxes while the other leaves.
static __device__ void send_box(const float sums[16], int box, float boxes[2][16 * 32],
                                const CUtensorMap *c_map, corner at) {
    int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    if (lane == 0) {
        wait_for_stores<1>();
    }
    __syncwarp();
#pragma unroll
    for (int i = 0; i < 8; i++) { // the lanes hold their elements as with mma.sync
        int row = i % 2 * 8 + lane / 4, col = i / 2 * 8 + lane % 4 * 2;
        *(float2 *)&boxes[box % 2][row * 32 + (col ^ (row % 8 * 4))] =
            make_float2(sums[2 * i], sums[2 * i + 1]);
    }
    fence_for_copy_engine();
    __syncwarp();
    if (lane == 0) {
        store_box(c_map, at.top + warp * 16, at.left + box * 32, boxes[box % 2]);
    }
}

// Sends the next of the boxes that wait in held. An array stays in registers only if its indices
// are constants, so the loop tries each of them.
static __device__ void send_held(const float held[HELD][16], int next, float boxes[2][16 * 32],
                                 const CUtensorMap *c_map, corner at) {
#pragma unroll
    for (int box = 0; box < HELD; box++) {
        if (box == next) {
            send_box(held[box], box, boxes, c_map, at);
        }
    }
}

// There is one block for each SM, and it takes tile after tile. Its steps are counted across them
// all: step s uses stage s % STAGES, in round s / STAGES.
static __global__ void __launch_bounds__(THREADS, 1) __cluster_dims__(CLUSTER, 1, 1)
    hopper(const __grid_constant__ CUtensorMap a_map, const __grid_constant__ CUtensorMap b_map,
           const __grid_constant__ CUtensorMap c_map, product p) {
    extern __shared__ __align__(1024) buffers shared[];
    buffers *s = shared;
    int warp = threadIdx.x / 32, group = warp / 4, thread = threadIdx.x % 128;
    int down = tiles_over(p.m, CLUSTER * HEIGHT), across = tiles_over(p.n, WIDTH);
    int first_tile = blockIdx.x / CLUSTER, clusters = gridDim.x / CLUSTER;
    unsigned step = 0;
    if (threadIdx.x == 32) {
        prefetch_map(&a_map);
        prefetch_map(&b_map);
        prefetch_map(&c_map);
    }
    if (threadIdx.x < STAGES) {
        barrier_init(&s->full[threadIdx.x], 1);
        barrier_init(&s->empty[threadIdx.x], 2 * CLUSTER); // both groups of both blocks
    }
    sync_cluster();

    if (group == 2) {
        asm volatile("setmaxnreg.dec.sync.aligned.u32 40;"); // gives registers to the other groups
        for (int tile = first_tile; thread == 0 && tile < down * across; tile += clusters) {
            corner at = corner_of(tile, down, across);
            for (int start = 0; start < p.k; start += DEPTH, step++) {
                int stage = step % STAGES;
                barrier_wait(&s->empty[stage], step / STAGES - 1); // round -1 counts as over
                arrive_and_expect(&s->full[stage], sizeof s->a[0] + sizeof s->b[0]);
                load_box(s->a[stage], &a_map, at.top, start, &s->full[stage]);
                for (int box = blockIdx.x % CLUSTER; box < WIDTH / 64; box += CLUSTER) {
                    load_box_for_both(s->b[stage][box], &b_map, start, at.left + box * 64,
                                      &s->full[stage]);
                }
            }
        }
    } else {
        asm volatile("setmaxnreg.inc.sync.aligned.u32 232;");
        float sums[128], held[HELD][16];
        corner at = {}; // of the tile that held belongs to
        int sent = HELD;
        for (int tile = first_tile; tile < down * across; tile += clusters) {
            for (int start = 0; start < p.k; start += DEPTH, step++) {
                int stage = step % STAGES;
                barrier_wait(&s->full[stage], step / STAGES);
                begin_wgmmas();
#pragma unroll
                for (int d = 0; d < DEPTH; d += 16) {
                    uint64_t a = describe(&s->a[stage][group * 64 * DEPTH + d], 16);
                    uint64_t b = describe(&s->b[stage][0][d * 64], sizeof s->b[0][0]);
                    wgmma(sums, a, b, start + d > 0);
                }
                commit_wgmmas();
                if (start > 0 && thread < CLUSTER) { // the step before has finished with its stage
                    arrive_in_block(&s->empty[(step - 1) % STAGES], thread);
                }
                if (sent < HELD && step % GAP == GAP - 1) {
                    send_held(held, sent++, s->c[warp], &c_map, at);
                }
            }
            while (sent < HELD) { // k was too small to send them all
                send_held(held, sent++, s->c[warp], &c_map, at);
            }
            at = corner_of(tile, down, across);
            finish_wgmmas(sums);
            if (thread < CLUSTER) {
                arrive_in_block(&s->empty[(step - 1) % STAGES], thread);
            }
#pragma unroll
            for (int box = HELD; box < BOXES; box++) {
                send_box(&sums[box * 16], box, s->c[warp], &c_map, at);
            }
            memcpy(held, sums, sizeof held);
            sent = 0;
        }
        while (sent < HELD) {
            send_held(held, sent++, s->c[warp], &c_map, at);
        }
        wait_for_stores<0>();
    }
    sync_cluster(); // a block's barriers must last until its partner's last arrival
}

void product_hopper(product p) {
    if (p.n % 8 != 0 || p.k % 8 != 0) { // the copy engine too needs rows of whole 16 bytes
        product_wmma_shared(p);
        return;
    }
    int device, sms, bytes = sizeof(buffers);
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device));
    CUDA_CHECK(cudaFuncSetAttribute(hopper, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));

    // The fewest clusters that need no more turns than all would: idle SMs leave power to the rest.
    int tiles = tiles_over(p.m, CLUSTER * HEIGHT) * tiles_over(p.n, WIDTH);
    int clusters = tiles_over(tiles, tiles_over(tiles, sms / CLUSTER));
    hopper<<<clusters * CLUSTER, THREADS, bytes>>>(
        tensor_map(p.d_a, sizeof(half), p.m, p.k, HEIGHT),
        tensor_map(p.d_b, sizeof(half), p.k, p.n, DEPTH),
        tensor_map(p.d_c, sizeof(float), p.m, p.n, 16), p);
    CUDA_CHECK_LAUNCH();
}
