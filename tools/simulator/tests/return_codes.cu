// What the runtime answers to misuse. A GPU and the simulator must give the same answers.
#include "cases.h"

static const cudaError_t INVALID = cudaErrorInvalidValue;
static const cudaError_t BAD_SHAPE =
    CUDART_VERSION < 13000 ? cudaErrorInvalidConfiguration : INVALID;
static const size_t TOO_MUCH = (size_t)1 << 50;

static __global__ void idle() {}
static __global__ void __launch_bounds__(64) small_blocks() {}
static __global__ void mark(int *out) {
    out[threadIdx.x] = 7;
}
static __global__ void mark_wide(float4 *out) {
    *out = make_float4(1, 2, 3, 4);
}
static __global__ void stop() {
    __trap();
}
static __global__ void stop_in_ptx() {
    asm volatile("trap;");
}
static __constant__ int table[4];

// A refused launch is told by cudaGetLastError alone, and once.
static void launch_gave(cudaError_t error) {
    GIVES(cudaPeekAtLastError(), error);
    OK(cudaDeviceSynchronize());
    GIVES(cudaGetLastError(), error);
    OK(cudaGetLastError());
}

static void kernel_faulted(cudaError_t error) {
    void *more;
    OK(cudaPeekAtLastError());
    GIVES(cudaDeviceSynchronize(), error);
    GIVES(cudaGetLastError(), error);
    OK(cudaGetLastError());
    GIVES(cudaMalloc(&more, 4), error);
}

CASE(launch_shapes) {
    const dim3 bad_blocks[] = {dim3(1025), dim3(33, 32), dim3(1, 1, 65), dim3(0)};
    for (dim3 threads : bad_blocks) {
        idle<<<1, threads>>>();
        launch_gave(BAD_SHAPE);
    }
    for (dim3 blocks : {dim3(0), dim3(1, 65536), dim3(1, 1, 65536)}) {
        idle<<<blocks, 1>>>();
        launch_gave(BAD_SHAPE);
    }
    idle<<<1, 1024>>>();
    launch_gave(cudaSuccess);
    idle<<<1, 32, 49152>>>();
    launch_gave(cudaSuccess);
    idle<<<1, 32, 49153>>>();
    launch_gave(INVALID);
    small_blocks<<<1, 65>>>();
    launch_gave(INVALID);

    int *d_out = zeroed_array<int>(1025);
    mark<<<1, 1025>>>(d_out);
    launch_gave(BAD_SHAPE);
    EQUAL(element(d_out, 0), 0);

    OK(cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
    idle<<<1, 32, 65536>>>();
    launch_gave(cudaSuccess);
}

CASE(allocation) {
    void *p = &p;
    OK(cudaMalloc(&p, 0));
    EQUAL(p == NULL, true);
    GIVES(cudaMalloc((void **)NULL, 4), INVALID);
    GIVES(cudaMalloc(&p, TOO_MUCH), cudaErrorMemoryAllocation);
    idle<<<1, 1>>>();
    launch_gave(cudaErrorMemoryAllocation); // the launch inherits the pending error

    int on_host;
    OK(cudaMalloc(&p, 32));
    OK(cudaFree(NULL));
    GIVES(cudaFree(&on_host), INVALID);
    GIVES(cudaFree((char *)p + 4), INVALID);
    GIVES(cudaFreeHost(p), INVALID);
    OK(cudaFree(p));
    GIVES(cudaFree(p), INVALID);
    GIVES(cudaGetLastError(), INVALID);
}

CASE(copies) {
    int h[200] = {5}, *d = zeroed_array<int>(100);
    OK(cudaMemcpy(NULL, NULL, 0, cudaMemcpyHostToDevice));
    GIVES(cudaMemcpy(NULL, h, 4, cudaMemcpyHostToDevice), INVALID);
    GIVES(cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice), INVALID);
    GIVES(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost), INVALID);
    GIVES(cudaMemcpy(d, h, 4, cudaMemcpyDeviceToHost), INVALID);
    GIVES(cudaMemcpy(h, d, 4, cudaMemcpyHostToDevice), INVALID);
    GIVES(cudaMemcpy(d, h, 4, cudaMemcpyDeviceToDevice), INVALID);
    GIVES(cudaMemcpy(d, h, 4, (cudaMemcpyKind)7), cudaErrorInvalidMemcpyDirection);
    GIVES(cudaMemset(d, 0, sizeof h), INVALID);
    GIVES(cudaMemset(h, 0, 4), INVALID);
    GIVES(cudaMemcpyToSymbol(table, h, sizeof table + 4), INVALID);
    GIVES(cudaMemcpy(table, h, 4, cudaMemcpyHostToDevice), INVALID);
    GIVES(cudaMemset(table, 0, 4), INVALID);
    GIVES(cudaMemcpyToSymbol(h, h, 4), cudaErrorInvalidSymbol);
    GIVES(cudaGetLastError(), cudaErrorInvalidSymbol);
    EQUAL(h[0], 5);
    EQUAL(element(d, 0), 0);
    OK(cudaMemcpy(d, h, 4, cudaMemcpyDefault));
    EQUAL(element(d, 0), 5);
}

CASE(devices) {
    cudaDeviceProp properties;
    int value;
    GIVES(cudaSetDevice(99), cudaErrorInvalidDevice);
    GIVES(cudaSetDevice(-1), cudaErrorInvalidDevice);
    GIVES(cudaGetDeviceProperties(&properties, 99), cudaErrorInvalidDevice);
    GIVES(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99), cudaErrorInvalidDevice);
    GIVES(cudaGetLastError(), cudaErrorInvalidDevice);
    OK(cudaGetDeviceProperties(&properties, 0));
    OK(cudaDeviceGetAttribute(&value, cudaDevAttrMaxThreadsPerBlock, 0));
    EQUAL(value, 1024);
    EQUAL(properties.warpSize, 32);
}

static cudaMemoryType type_of(const void *pointer) {
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, pointer));
    return attributes.type;
}

CASE(pointers) {
    static int plain[4096];
    int *pinned;
    OK(cudaMallocHost(&pinned, 128));
    EQUAL(type_of(plain), cudaMemoryTypeUnregistered);
    EQUAL(type_of(pinned + 3), cudaMemoryTypeHost);
    EQUAL(type_of(unset_array<int>(4) + 3), cudaMemoryTypeDevice);
    mark<<<1, 32>>>(pinned);
    OK(cudaDeviceSynchronize());
    EQUAL(pinned[31], 7);
    OK(cudaFreeHost(pinned));

    OK(cudaHostRegister(plain, sizeof plain, cudaHostRegisterDefault));
    EQUAL(type_of(plain), cudaMemoryTypeHost);
    GIVES(cudaHostRegister(plain, sizeof plain, 0), cudaErrorHostMemoryAlreadyRegistered);
    OK(cudaHostUnregister(plain));
    GIVES(cudaHostUnregister(plain), cudaErrorHostMemoryNotRegistered);
    GIVES(cudaGetLastError(), cudaErrorHostMemoryNotRegistered);
}

CASE(events) {
    cudaEvent_t timed, untimed;
    float ms;
    OK(cudaEventCreate(&timed));
    OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    OK(cudaEventQuery(timed));
    OK(cudaEventSynchronize(timed));
    GIVES(cudaEventElapsedTime(&ms, timed, timed), cudaErrorInvalidResourceHandle);
    OK(cudaEventRecord(timed));
    OK(cudaEventRecord(untimed));
    OK(cudaEventSynchronize(untimed));
    GIVES(cudaEventElapsedTime(&ms, timed, untimed), cudaErrorInvalidResourceHandle);
    GIVES(cudaStreamDestroy(NULL), cudaErrorInvalidResourceHandle);
    GIVES(cudaGetLastError(), cudaErrorInvalidResourceHandle);
    OK(cudaEventDestroy(timed));
    OK(cudaEventDestroy(untimed));
}

CASE(captures) {
    cudaStream_t stream;
    cudaGraph_t graph;
    int *d_out = unset_array<int>(1);
    OK(cudaStreamCreate(&stream));
    GIVES(cudaStreamBeginCapture(NULL, cudaStreamCaptureModeGlobal),
          cudaErrorStreamCaptureUnsupported);
    GIVES(cudaStreamEndCapture(stream, &graph), cudaErrorIllegalState);

    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    GIVES(cudaStreamSynchronize(stream), cudaErrorStreamCaptureUnsupported);
    GIVES(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);

    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    mark<<<1, 1>>>(d_out);
    GIVES(cudaGetLastError(), cudaErrorStreamCaptureImplicit);
    GIVES(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);
    cudaGetLastError();
    OK(cudaStreamDestroy(stream));
}

CASE(sticky_null) {
    mark<<<1, 32>>>(NULL);
    kernel_faulted(cudaErrorIllegalAddress);
}

CASE(sticky_host_pointer) {
    std::vector<int> on_host(32);
    int reachable = 0; // where the GPU shares the host's page tables, this is no mistake
    OK(cudaDeviceGetAttribute(&reachable, cudaDevAttrPageableMemoryAccess, 0));
    mark<<<1, 32>>>(on_host.data());
    kernel_faulted(reachable ? cudaSuccess : cudaErrorIllegalAddress);
}

CASE(sticky_misaligned) {
    mark_wide<<<1, 1>>>((float4 *)(unset_array<float>(64) + 1));
    kernel_faulted(cudaErrorMisalignedAddress);
}

CASE(sticky_trap) {
    stop<<<1, 1>>>();
    kernel_faulted(cudaErrorLaunchFailure);
}

CASE(sticky_ptx_trap) {
    stop_in_ptx<<<1, 1>>>();
    kernel_faulted(cudaErrorLaunchFailure);
}

static __global__ void greet() {
    printf("thread %d\n", threadIdx.x);
}

CASE(print_unwaited) {
    greet<<<1, 2>>>();
    printf("host leaves\n");
    exit(0);
}

CASE(print_waited) {
    greet<<<1, 2>>>();
    printf("host first\n");
    OK(cudaDeviceSynchronize());
    printf("host last\n");
}

static __global__ void print_in_pieces() {
    printf("a%u ", threadIdx.x);
    printf("b%u ", threadIdx.x);
    __syncwarp();
    printf("c%u ", threadIdx.x);
}

CASE(order_of_prints) {
    print_in_pieces<<<1, 2>>>();
    OK(cudaDeviceSynchronize());
}
