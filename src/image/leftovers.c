#include "image/leftovers.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STOPPING = 5, WATCHED = 7 };
static const int signals[WATCHED] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGPIPE, SIGXFSZ};
static struct sigaction displaced[WATCHED];
static int watchers;

static Leftover *newest;
// A spin lock, as a signal handler can take no other kind.
static atomic_flag busy = ATOMIC_FLAG_INIT;

void leftovers_lock(sigset_t *previous) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, previous);
    while (atomic_flag_test_and_set(&busy)) continue;
}

void leftovers_unlock(const sigset_t *previous) {
    atomic_flag_clear(&busy);
    pthread_sigmask(SIG_SETMASK, previous, NULL);
}

Leftover *leftover_add(const char *path) {
    size_t size = strlen(path) + 1;
    Leftover *leftover = malloc(sizeof *leftover + size);
    if (!leftover) return NULL;
    *leftover = (Leftover){.older = newest};
    memcpy(leftover->path, path, size);
    if (newest) newest->newer = leftover;
    return newest = leftover;
}

void leftover_forget(Leftover *leftover) {
    if (leftover->older) leftover->older->newer = leftover->newer;
    *(leftover->newer ? &leftover->newer->older : &newest) = leftover->older;
    free(leftover);
}

// Newest first, so that a folder is empty by its turn.
static void remove_listed(void) {
    for (const Leftover *leftover = newest; leftover; leftover = leftover->older)
        if (unlink(leftover->path) != 0) rmdir(leftover->path);
}

__attribute__((destructor)) void leftovers_remove_all(void) {
    sigset_t previous;
    leftovers_lock(&previous);
    remove_listed();
    leftovers_unlock(&previous);
}

// Cleans up, then lets the signal do what it would have done.
static void stop(int number) {
    int saved = errno;
    sigset_t previous;
    leftovers_lock(&previous);
    remove_listed();
    bool fatal = false;
    for (int i = 0; i < STOPPING; i++) {
        if (signals[i] != number) continue;
        sigaction(number, &displaced[i], NULL);
        fatal = displaced[i].sa_handler == SIG_DFL;
    }
    (void)raise(number);
    if (fatal) {
        // Keeps the lock, so that no other thread makes a file in the last moment. A container's
        // first process survives the signal, and has to leave by itself.
        sigdelset(&previous, number);
        pthread_sigmask(SIG_SETMASK, &previous, NULL);
        _exit(128 + number);
    }
    leftovers_unlock(&previous);
    errno = saved;
}

void leftovers_watch(void) {
    if (watchers++ > 0) return;
    for (int i = 0; i < WATCHED; i++) {
        struct sigaction action = {.sa_flags = SA_RESTART};
        action.sa_handler = i < STOPPING ? stop : SIG_IGN;
        sigfillset(&action.sa_mask);
        sigaction(signals[i], NULL, &displaced[i]);
        if (displaced[i].sa_handler != SIG_IGN) sigaction(signals[i], &action, NULL);
    }
}

void leftovers_unwatch(void) {
    if (--watchers > 0) return;
    for (int i = 0; i < WATCHED; i++) sigaction(signals[i], &displaced[i], NULL);
}
