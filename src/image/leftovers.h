// Temporary files and new folders that must go if the process is told to stop.
#pragma once

#include <signal.h>
#include <stdbool.h>

typedef struct Leftover {
    struct Leftover *older, *newer;
    char path[];
} Leftover;

// Holds back stopping signals and other threads. The list, and the files on it, change only
// between these two calls, so a signal never sees a change half made.
void leftovers_lock(sigset_t *previous);
void leftovers_unlock(const sigset_t *previous);

// These two need the lock. `leftover_add` gives NULL without memory.
Leftover *leftover_add(const char *path);
void leftover_forget(Leftover *leftover);

// While any output is open, stopping signals remove the leftovers first, and a closed pipe or a
// file-size limit fails the write instead of killing the process. Calls nest; both need the lock.
void leftovers_watch(void);
void leftovers_unwatch(void);

// For a process about to end without unwinding. Safe in a signal handler.
void leftovers_remove_all(void);
