#include "base/parallel.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

// Kernels keep whole tiles on the stack, which is more than some systems give a thread.
enum { STACK_BYTES = 2 << 20 };

typedef struct {
    Task *task;
    void *context;
    int count;
    atomic_int next_index, next_worker;
    pthread_mutex_t lock;
    int failed_index;
    Error *error;
} Team;

static void work(Team *team, int worker) {
    Error error;
    for (int index; (index = atomic_fetch_add(&team->next_index, 1)) < team->count;) {
        if (team->task(team->context, worker, index, &error)) continue;
        atomic_store(&team->next_index, team->count);
        pthread_mutex_lock(&team->lock);
        if (index < team->failed_index) {
            team->failed_index = index;
            *team->error = error;
        }
        pthread_mutex_unlock(&team->lock);
    }
}

static void *join_team(void *argument) {
    Team *team = argument;
    work(team, atomic_fetch_add(&team->next_worker, 1));
    return NULL;
}

bool parallel_for(int threads, int count, Task *task, void *context, Error *error) {
    Team team = {task, context, count, 0, 1, PTHREAD_MUTEX_INITIALIZER, INT_MAX, error};
    pthread_t helpers[MAX_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    // A thread that cannot start only leaves more tasks to the others.
    int started = 0;
    while (started + 1 < threads && started + 1 < count &&
           pthread_create(&helpers[started], &attributes, join_team, &team) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(&team, 0);
    while (started > 0) pthread_join(helpers[--started], NULL);
    return team.failed_index == INT_MAX;
}

int core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    return cores < 1 ? 1 : cores > MAX_THREADS ? MAX_THREADS : (int)cores;
}
