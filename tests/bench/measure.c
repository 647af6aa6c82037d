// Usage: bench_measure PROGRAM [ARGUMENT...]
// Runs a program, and prints its seconds, its CPU seconds and its peak memory in bytes. This is a
// program of its own because a child's peak memory starts from its parent's.
#include "clock.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

#ifdef __APPLE__
enum { MEMORY_UNIT = 1 };
#else
enum { MEMORY_UNIT = 1024 };
#endif

static double seconds(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

int main(int count, char **words) {
    pid_t child;
    int status;
    struct rusage usage;
    double start = now();
    if (count < 2 || posix_spawnp(&child, words[1], NULL, NULL, words + 1, environ) != 0 ||
        wait4(child, &status, 0, &usage) < 0 || status != 0)
        return 1;
    printf("%.6f %.6f %ld\n", now() - start, seconds(usage.ru_utime) + seconds(usage.ru_stime),
           usage.ru_maxrss * MEMORY_UNIT);
    return 0;
}
