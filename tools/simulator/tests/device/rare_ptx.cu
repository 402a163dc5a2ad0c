// The PTX instructions and special registers that ptx.cu leaves out.
#include "../waiting.cuh"
#include "on_device.h"
#include "rows.h"

#include <math.h>

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define RESULT(T, constraint, text, ...)                                                           \
    ({                                                                                             \
        T result;                                                                                  \
        asm volatile(text : constraint(result) : __VA_ARGS__);                                     \
        result;                                                                                    \
    })
// NOLINTEND(bugprone-macro-parentheses)
#define INT(text, ...) RESULT(int, "=r", text, __VA_ARGS__)
#define LONG(text, ...) RESULT(long long, "=l", text, __VA_ARGS__)
#define FLOAT(text, ...) RESULT(float, "=f", text, __VA_ARGS__)
#define X1(name, x) INT(name " %0, %1;", "r"(x))
#define X2(name, x, y) INT(name " %0, %1, %2;", "r"(x), "r"(y))
#define F1(name, a) FLOAT(name " %0, %1;", "f"(a))
#define F2(name, a, b) FLOAT(name " %0, %1, %2;", "f"(a), "f"(b))
#define IS_IN(space, pointer)                                                                      \
    INT("{ .reg .pred p; isspacep." space " p, %1; selp.s32 %0, 1, 0, p; }", "l"(pointer))
#define SPECIAL(name) INT("mov.u32 %0, %%" name ";", "r"(0))
#define WIDE_SPECIAL(name) LONG("mov.u64 %0, %%" name ";", "r"(0))

// A GPU need only be near the result of an approximate instruction. The simulator gives the
// nearest float.
#ifdef CUDA_SIMULATOR
#define NEAR(got, expected) ON_DEVICE(got, expected)
#else
#define NEAR(got, expected) ON_DEVICE(fabsf((got) / (expected) - 1) <= 0x1p-11f, true)
#endif

static __global__ void calculate() {
    ON_DEVICE(X2("div.s32", -17, 5), -3);
    ON_DEVICE(X2("div.u32", -2, 2), 0x7fffffff);
    ON_DEVICE(X1("neg.s32", 7), -7);
    ON_DEVICE(X1("abs.s32", -7), 7);
    ON_DEVICE(X2("or.b32", 0xc, 0xa), 0xe);
    ON_DEVICE(X1("cnot.b32", 0), 1);
    ON_DEVICE(X1("cnot.b32", 6), 0);
    ON_DEVICE(F1("neg.f32", 1.5f), -1.5);
    ON_DEVICE(F1("abs.f32", -1.5f), 1.5);
    ON_DEVICE(F2("copysign.f32", -1.0f, 2.5f), -2.5); // the sign is the first operand's
    ON_DEVICE(F1("rcp.rn.f32", 3.0f), 0x1.555556p-2);
    ON_DEVICE(F1("rcp.rz.f32", 3.0f), 0x1.555554p-2);
    ON_DEVICE(F1("sqrt.rn.f32", 2.0f), 0x1.6a09e6p0);
    ON_DEVICE(F1("sqrt.rp.f32", 2.0f), 0x1.6a09e8p0);

    NEAR(F1("rsqrt.approx.f32", 2.0f), 0.70710678118654752f);
    NEAR(F1("ex2.approx.f32", 0.5f), 1.41421356237309505f);
    NEAR(F1("lg2.approx.f32", 10.0f), 3.32192809488736235f);
    NEAR(F1("sin.approx.f32", 1.0f), 0.84147098480789651f);
    NEAR(F1("cos.approx.f32", 1.0f), 0.54030230586813972f);
    NEAR(F1("tanh.approx.f32", 1.0f), 0.76159415595576489f);
    ON_DEVICE(F1("rsqrt.approx.f32", 0.0f), INFINITY);
    ON_DEVICE(F1("lg2.approx.f32", 0.0f), -INFINITY);
    ON_DEVICE(F1("tanh.approx.f32", -INFINITY), -1);

    // The second statement may use the names of the first again.
    ON_DEVICE(
        INT("{ .reg .s32 t; mov.s32 t, %1; bra END; mov.s32 t, 0; END: mov.s32 %0, t; }", "r"(1)),
        1);
    ON_DEVICE(
        INT("{ .reg .s32 t; mov.s32 t, %1; bra END; mov.s32 t, 0; END: mov.s32 %0, t; }", "r"(2)),
        2);
}

static __global__ void ask_about_threads() {
    int t = (int)threadIdx.x, lane = t % 32;
    int warp = SPECIAL("warpid");
    ON_DEVICE(__shfl_xor_sync(~0u, warp, 31), warp);
#ifdef CUDA_SIMULATOR // on a GPU it is the warp's place in its SM
    ON_DEVICE(warp, t >> 5);
#endif
    ON_DEVICE((unsigned)SPECIAL("lanemask_eq"), 1ull << lane);
    ON_DEVICE((unsigned)SPECIAL("lanemask_le"), (2ull << lane) - 1);
    ON_DEVICE((unsigned)SPECIAL("lanemask_ge"), (1ull << 32) - (1ull << lane));
    ON_DEVICE(SPECIAL("dynamic_smem_size"), 24);
    ON_DEVICE((unsigned)INT("match.any.sync.b32 %0, %1, -1;", "r"(lane % 2)),
              0x55555555u << lane % 2);
    __syncwarp();
    if (lane < 5) {
        ON_DEVICE(INT("activemask.b32 %0;", "r"(0)), 0x1f);
    }

    int ticks = SPECIAL("clock");
    long long cycles = WIDE_SPECIAL("clock64"), time = WIDE_SPECIAL("globaltimer");
    asm volatile("nanosleep.u32 1000;");
    ON_DEVICE(SPECIAL("clock") != ticks, true);
    ON_DEVICE(WIDE_SPECIAL("clock64") > cycles, true);
    WAIT_UNTIL(WIDE_SPECIAL("globaltimer") > time) // a GPU's ticks may be far apart
}

// Were cp.async.wait_all or bar.warp.sync to do nothing, the simulator would report the last read.
static __global__ void load(const int *counting) {
    __shared__ int tile[32];
    ON_DEVICE(IS_IN("shared", tile) && IS_IN("global", counting), true);
    ON_DEVICE(IS_IN("global", tile) || IS_IN("shared", counting), false);
    asm volatile("prefetch.global.L2 [%0];" ::"l"(counting));
    ON_DEVICE(INT("ldu.global.s32 %0, [%1 + 12];", "l"(counting)), 3);
#if HAS_8_0
    int t = (int)threadIdx.x;
    long long policy = LONG("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;", "r"(0));
    ON_DEVICE(INT("ld.global.L2::cache_hint.s32 %0, [%1], %2;", "l"(counting + t), "l"(policy)), t);

    unsigned to = __cvta_generic_to_shared(&tile[t]);
    asm volatile(
        "cp.async.ca.shared.global [%0], [%1], 4; cp.async.wait_all; bar.warp.sync -1;" ::"r"(to),
        "l"(counting + t)
        : "memory");
    ON_DEVICE(tile[31 - t], 31 - t);
#endif
}

// With no fence, this would be reported as a race.
static __global__ void hand_over(int *data, int *flag, bool in_ptx) {
    if (blockIdx.x == 0) {
        *data = 7;
        if (in_ptx) {
            asm volatile("membar.gl;" ::: "memory");
        } else {
            __threadfence_system();
        }
        atomicExch(flag, 1);
    } else {
        WAIT_UNTIL(atomicAdd(flag, 0) != 0)
        ON_DEVICE(*data, 7);
    }
}

CASE(rare_ptx) {
    calculate<<<1, 1>>>();
    ask_about_threads<<<1, 64, 24>>>();
    load<<<1, 32>>>(counting_array<int>(32));
    for (bool in_ptx : {true, false}) {
        hand_over<<<2, 1>>>(unset_array<int>(1), zeroed_array<int>(1), in_ptx);
    }
    OK(cudaDeviceSynchronize());
}
