// Softmax and RMS norm of rows that are too wide for the registers.
//
// Each row is read twice. A block takes more than half of an SM's registers, so each SM has one row
// at a time, and the second read finds much of it in the L2 cache.
#include "reduce.cuh"
#include "rows.h"

#include <float.h>

enum { THREADS = 1024, BATCH = 16, STEP = THREADS * BATCH };

// How many of a batch's places lie inside the row, when it starts at column i.
static __device__ int places_from(size_t i, size_t width) {
    return width - i < STEP ? (int)(width - i + THREADS - 1) / THREADS : BATCH;
}

// Starts all of a batch's loads before any is used. Places past the row's end get the padding.
// A row's last read is marked as streaming, so that the cache drops it and keeps the other rows.
static __device__ void load_batch(const float *x, int places, float padding, bool is_last_read,
                                  float *batch) {
#pragma unroll
    for (int k = 0; k < BATCH; k++, x += THREADS) {
        batch[k] = k >= places ? padding : is_last_read ? __ldcs(x) : *x;
    }
}

static __device__ void store_batch(float *y, int places, const float *batch) {
#pragma unroll
    for (int k = 0; k < BATCH; k++, y += THREADS) {
        if (k < places) {
            __stcs(y, batch[k]);
        }
    }
}

static __global__ void __launch_bounds__(THREADS, 1)
    wide_softmax(const float *in, float *out, size_t rows, size_t width) {
    for (size_t row = blockIdx.x; row < rows; row += gridDim.x) {
        const float *x = in + row * width;
        float *y = out + row * width;

        // The lesson's online softmax, which now rescales the sum once for each batch.
        float batch[BATCH], largest = -FLT_MAX, sum = 0;
        for (size_t i = threadIdx.x; i < width; i += STEP) {
            load_batch(x + i, places_from(i, width), -INFINITY, false, batch);
            float larger = largest;
#pragma unroll
            for (int k = 0; k < BATCH; k++) {
                larger = fmaxf(larger, batch[k]);
            }
            sum *= expf(largest - larger);
            largest = larger;
#pragma unroll
            for (int k = 0; k < BATCH; k++) {
                sum += expf(batch[k] - largest);
            }
        }
        float row_max = block_max(largest);
        sum = block_sum(sum * expf(largest - row_max));
        float scale = sum == 0 ? 0 : 1 / sum;

        for (size_t i = threadIdx.x; i < width; i += STEP) {
            load_batch(x + i, places_from(i, width), 0, true, batch);
#pragma unroll
            for (int k = 0; k < BATCH; k++) {
                batch[k] = expf(batch[k] - row_max) * scale;
            }
            store_batch(y + i, places_from(i, width), batch);
        }
    }
}

// With __restrict__ on weight, nvcc would delay each of its loads until just before the store.
static __global__ void __launch_bounds__(THREADS, 1)
    wide_norm(const float *in, const float *weight, float *out, size_t rows, size_t width,
              float epsilon) {
    for (size_t row = blockIdx.x; row < rows; row += gridDim.x) {
        const float *x = in + row * width;
        float *y = out + row * width;

        float batch[BATCH], weights[BATCH];
        double squares = 0;
        for (size_t i = threadIdx.x; i < width; i += STEP) {
            load_batch(x + i, places_from(i, width), 0, false, batch);
#pragma unroll
            for (int k = 0; k < BATCH; k++) {
                squares += (double)batch[k] * batch[k];
            }
        }
        float scale = (float)rsqrt(block_sum(squares) / (double)width + epsilon);

        for (size_t i = threadIdx.x; i < width; i += STEP) {
            load_batch(x + i, places_from(i, width), 0, true, batch);
            load_batch(weight + i, places_from(i, width), 0, false, weights);
#pragma unroll
            for (int k = 0; k < BATCH; k++) {
                batch[k] = batch[k] * scale * weights[k];
            }
            store_batch(y + i, places_from(i, width), batch);
        }
    }
}

cudaError_t softmax_wide(const float *d_in, float *d_out, size_t rows, size_t width,
                         cudaStream_t stream) {
    wide_softmax<<<blocks_for(rows), THREADS, 0, stream>>>(d_in, d_out, rows, width);
    return cudaGetLastError();
}

cudaError_t rms_norm_wide(const float *d_in, const float *d_weight, float *d_out, size_t rows,
                          size_t width, float epsilon, cudaStream_t stream) {
    wide_norm<<<blocks_for(rows), THREADS, 0, stream>>>(d_in, d_weight, d_out, rows, width,
                                                        epsilon);
    return cudaGetLastError();
}
