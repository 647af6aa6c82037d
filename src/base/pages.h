// Large buffers, on huge pages where the system has them: faulting in small pages costs more than
// filtering them.
#pragma once

#include <stddef.h>

// Aligned for vectors and not cleared; NULL without memory. Release it with `free`.
void *pages_take(size_t bytes);
