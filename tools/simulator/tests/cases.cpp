// Usage: PROGRAM [--wrong] CASE...   A failed expectation ends the run with status 3.
#include "cases.h"

#include <map>
#include <string.h>
#include <string>

static std::map<std::string, void (*)(bool)> &cases() {
    static std::map<std::string, void (*)(bool)> all;
    return all;
}

static std::vector<void *> allocations;

bool add_case(const char *name, void (*run)(bool)) noexcept {
    return cases().emplace(name, run).second;
}

void free_at_end(void *memory) {
    allocations.push_back(memory);
}

void expect_equal(double got, double expected, const char *what, int line) {
    if (!(got == expected)) {
        printf("line %d: %s is %.17g, and should be %.17g\n", line, what, got, expected);
        exit(3);
    }
}

void expect_error(cudaError_t got, cudaError_t expected, const char *what, int line) {
    if (got != expected) {
        printf("line %d: %s gave %s, and should give %s\n", line, what, cudaGetErrorName(got),
               cudaGetErrorName(expected));
        exit(3);
    }
}

int main(int argc, char **argv) {
    bool wrong = argc > 1 && strcmp(argv[1], "--wrong") == 0;
    OK(cudaFree(NULL)); // names the error if there is no GPU
    for (int i = 1 + wrong; i < argc; i++) {
        cases().at(argv[i])(wrong);
    }
    for (void *memory : allocations) {
        cudaPointerAttributes attributes = {};
        cudaPointerGetAttributes(&attributes, memory);
        attributes.type == cudaMemoryTypeHost ? cudaFreeHost(memory) : cudaFree(memory);
    }
    return argc > 1 + wrong ? 0 : 2;
}
