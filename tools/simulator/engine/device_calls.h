// printf, assert and the clock in device code.
#ifndef DEVICE_CALLS_H
#define DEVICE_CALLS_H

#include "../core/simulator.h"

// Writes what kernels have printed. As on a GPU, this happens when the host waits, and not at exit.
void device_output_flush(void);

// From a device's first printf until its reset, the size of the buffer for the text is fixed.
INTERNAL bool device_has_printed[MOST_DEVICES];

#endif
