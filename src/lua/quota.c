#include "lua/quota.h"

#include "image/leftovers.h"
#include "lua/bindings.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

// Counting ticks, unlike one alarm, leaves out the time that a job spends suspended.
enum { TICKS_PER_SECOND = 10, GRACE_TICKS = 2 };

// Stands before every block. Lua itself needs no more than 8-byte alignment.
typedef struct {
    uint64_t rank : 63, counted : 1;
} Header;

static struct {
    lua_State *L;
    bool counting;
    size_t used, most;
    size_t refused; // the size just refused, which Lua may ask for again after collecting garbage
    uint64_t objects;
    char out_of_time[160], out_of_memory[160];
} quota;

static volatile sig_atomic_t ticks_left;

// Safe in a signal handler.
static void quit(const char *place, const char *reason) {
    leftovers_remove_all();
    const char *parts[] = {"mottle: ", place, reason};
    for (int i = 0; i < 3; i++)
        if (write(STDERR_FILENO, parts[i], strlen(parts[i])) < 0) break;
    _exit(1);
}

static void quit_at_line(lua_State *L, lua_Debug *event) {
    (void)event;
    char place[512] = "";
    Site site = user_site(L);
    if (site.file) snprintf(place, sizeof place, "%.480s:%d: ", site.file, site.line);
    quit(place, quota.out_of_time);
}

// The hook can name the line, but only runs between instructions of the main coroutine.
static void tick(int signal) {
    (void)signal;
    ticks_left = ticks_left - 1;
    if (ticks_left == 0) lua_sethook(quota.L, quit_at_line, LUA_MASKCOUNT, 1);
    if (ticks_left == -GRACE_TICKS) quit("", quota.out_of_time);
}

static bool may_grow(size_t counted_size, size_t size) {
    bool fits = size <= quota.most && quota.used - counted_size <= quota.most - size;
    if (quota.refused && !(fits && size == quota.refused)) quit("", quota.out_of_memory);
    quota.refused = fits ? 0 : size;
    return fits;
}

static void *allocate(void *unused, void *block, size_t old_size, size_t size) {
    (void)unused;
    Header *header = block ? (Header *)block - 1 : NULL;
    size_t counted_size = header && header->counted ? old_size : 0;
    if (size == 0) {
        quota.used -= counted_size;
        free(header);
        return NULL;
    }
    if (quota.counting && size > counted_size && !may_grow(counted_size, size)) return NULL;
    // For a new block `old_size` is its type. Only the end of a userdata's block can be found.
    bool userdata = !block && old_size == LUA_TUSERDATA;
    header = realloc(header, size + (userdata ? 2 : 1) * sizeof *header);
    if (!header) return NULL;
    *header = (Header){.rank = ++quota.objects, .counted = quota.counting};
    if (userdata) memcpy((char *)(header + 1) + size, header, sizeof *header);
    quota.used += (quota.counting ? size : 0) - counted_size;
    return header + 1;
}

lua_State *new_limited_state(void) { return quota.L = lua_newstate(allocate, NULL); }

static void set_ticking(bool on) {
    struct timeval step = {.tv_usec = on ? 1000000 / TICKS_PER_SECOND : 0};
    setitimer(ITIMER_REAL, &(struct itimerval){step, step}, NULL);
}

void quota_start(double seconds, double mebibytes) {
    snprintf(quota.out_of_time, sizeof quota.out_of_time,
             "the recipe ran for more than %g s, the time limit; --time-limit SECONDS raises it\n",
             seconds);
    snprintf(quota.out_of_memory, sizeof quota.out_of_memory,
             "the recipe needs more than %.0f MiB, the Lua memory limit; --memory-limit MIB "
             "raises it\n",
             mebibytes);
    quota.most = (size_t)(mebibytes * (1 << 20));
    quota.counting = true;
    ticks_left = (int)(seconds * TICKS_PER_SECOND + 0.999);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
    // A parent may have left the signal blocked.
    sigset_t alarm_signal;
    sigemptyset(&alarm_signal);
    sigaddset(&alarm_signal, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &alarm_signal, NULL);
    set_ticking(true);
}

void quota_stop(void) {
    set_ticking(false);
    quota.counting = false;
    if (quota.refused) quit("", quota.out_of_memory);
}

static bool is_light_function(lua_State *L, int index) {
    if (!lua_iscfunction(L, index)) return false;
    if (!lua_getupvalue(L, index, 1)) return true;
    lua_pop(L, 1);
    return false;
}

static const void *header_of(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TTABLE:
    case LUA_TFUNCTION: return (const Header *)lua_topointer(L, index) - 1;
    case LUA_TTHREAD: return (const Header *)lua_getextraspace(lua_tothread(L, index)) - 1;
    case LUA_TUSERDATA: return (const char *)lua_touserdata(L, index) + lua_rawlen(L, index);
    default: return NULL;
    }
}

uint64_t creation_rank(lua_State *L, int index) {
    if (lua_getallocf(L, NULL) != allocate || is_light_function(L, index)) return 0;
    Header header = {0};
    const void *stored = header_of(L, index);
    if (stored) memcpy(&header, stored, sizeof header);
    return header.rank;
}
