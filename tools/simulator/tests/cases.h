// A test program is a set of named cases. Each runs in its own process, since a fault is sticky.
#ifndef CASES_H
#define CASES_H

#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <vector>

// A case that has a wrong twin makes its mistake when `wrong` is set, and otherwise must be clean.
#define CASE(name)                                                                                 \
    static void name##_case(bool wrong);                                                           \
    static const bool name##_added = add_case(#name, name##_case);                                 \
    static void name##_case([[maybe_unused]] bool wrong)

bool add_case(const char *name, void (*run)(bool wrong)) noexcept;
void expect_equal(double got, double expected, const char *what, int line);
void expect_error(cudaError_t got, cudaError_t expected, const char *what, int line);

#define EQUAL(got, expected) expect_equal((double)(got), (double)(expected), #got, __LINE__)
#define GIVES(call, error) expect_error((call), (error), #call, __LINE__)
#define OK(call) expect_error((call), cudaSuccess, #call, __LINE__)

// Has main free the memory, which may be pinned, so that no case ends with a leak.
void free_at_end(void *memory);

template <class T> static T *unset_array(size_t n) {
    T *d_values;
    OK(cudaMalloc(&d_values, n * sizeof(T)));
    free_at_end(d_values);
    return d_values;
}

template <class T> static T *zeroed_array(size_t n) {
    T *d_values = unset_array<T>(n);
    OK(cudaMemset(d_values, 0, n * sizeof(T)));
    OK(cudaDeviceSynchronize());
    return d_values;
}

// Holds 0, 1, 2...
template <class T> static T *counting_array(size_t n) {
    std::vector<T> values(n);
    for (size_t i = 0; i < n; i++) {
        values[i] = (T)i;
    }
    T *d_values = unset_array<T>(n);
    OK(cudaMemcpy(d_values, values.data(), n * sizeof(T), cudaMemcpyHostToDevice));
    OK(cudaDeviceSynchronize());
    return d_values;
}

template <class T> static T element(const T *d_values, size_t i) {
    T value;
    OK(cudaGetLastError());
    OK(cudaMemcpy(&value, d_values + i, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

#endif
