#include "device_calls.h"

#include "../os/os.h"
#include "worker.h"

#include <stdlib.h>
#include <string.h>

// Past this the text is written early, so that an endless loop cannot fill the machine's memory.
enum { MOST_HELD_BYTES = 8 << 20 };

static char *held;
static size_t held_bytes;

bool device_has_printed[MOST_DEVICES];

void device_output_flush(void) {
    if (held_bytes) {
        fwrite(held, 1, held_bytes, stdout);
        fflush(stdout);
        held_bytes = 0;
    }
}

static void hold(const char *text, size_t bytes) {
    held = held ?: os_allocate(MOST_HELD_BYTES);
    bytes = bytes < MOST_HELD_BYTES ? bytes : MOST_HELD_BYTES;
    if (bytes > MOST_HELD_BYTES - held_bytes) {
        device_output_flush();
    }
    memcpy(held + held_bytes, text, bytes);
    held_bytes += bytes;
}

// CUDA's printf returns the number of its arguments, where C's returns that of the characters.
static int count_arguments(const char *format) {
    int count = 0;
    while ((format = strchr(format, '%'))) {
        count += format[1] != '%';
        format += format[1] == '%' ? 2 : 1;
    }
    return count;
}

int cudasim_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = os_format_list(format, arguments);
    va_end(arguments);
    size_t bytes = strlen(text);
    if (in_kernel()) {
        sim_lock();
        device_has_printed[running_worker->launch->work->device] = true;
        stats.prints++;
        stats.printed_bytes += bytes;
        hold(text, bytes);
        sim_unlock();
        running_worker->last_store = CALLER;
    } else { // a __host__ __device__ function, on the host
        fputs(text, stdout);
    }
    free(text);
    return in_kernel() ? count_arguments(format) : (int)bytes;
}

void cudasim_trap(const char *failed_assertion) {
    if (failed_assertion) {
        report_and_stop(FAULT_ASSERT, CALLER, "%s", failed_assertion);
    } else {
        report_and_stop(FAULT_TRAP, CALLER, "the kernel called __trap()");
    }
    abort(); // reached on the host alone, where assert does the same
}

// It moves only when it is read, so a loop that waits for it ends soon, and alike on every run.
// Each thread has its own, so that many waiting threads do not use up one another's time.
// The step is a prime, so that a wait for a round number overshoots it, as on a GPU.
long long cudasim_clock(void) {
    worker *w = worker_for("the device's clock", CALLER);
    if (!w) {
        return 0;
    }
    long long cycles = w->block->first_clock + (own_notes(w)->clock += 100003);
    w->clock = cycles > w->clock ? cycles : w->clock;
    return cycles;
}
