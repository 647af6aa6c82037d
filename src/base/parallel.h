// Spreading numbered tasks over threads.
#pragma once

#include "base/error.h"

enum { MAX_THREADS = 256 };

// `worker` is below the thread count and names scratch memory that no other thread is using.
typedef bool Task(void *context, int worker, int index, Error *error);

// Runs tasks 0..count-1, started in rising order; the calling thread is worker 0. After a failure
// no more are started, and `error` is that of the lowest failed index.
bool parallel_for(int threads, int count, Task *task, void *context, Error *error);

// The cores that this process may use.
int core_count(void);
