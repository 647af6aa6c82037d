// mottle.native.process: child processes, and waiting on their pipes.
#include <errno.h>
#include <fcntl.h>
#include <lauxlib.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { PIPES = 3 }; // the child's descriptors 1, 2 and 3

static char **check_words(lua_State *L) {
    int count = (int)luaL_len(L, 1);
    luaL_argcheck(L, count > 0, 1, "no program");
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    char **words = lua_newuserdatauv(L, ((size_t)count + 1) * sizeof *words, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 1, i + 1);
        words[i] = (char *)luaL_checkstring(L, -1);
    }
    words[count] = NULL;
    return words;
}

static int spawn(lua_State *L) {
    char **words = check_words(L);
    int ends[PIPES][2], made = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (; made < PIPES && pipe(ends[made]) == 0; made++) {
        for (int i = 0; i < 2; i++) fcntl(ends[made][i], F_SETFD, FD_CLOEXEC);
        posix_spawn_file_actions_adddup2(&actions, ends[made][1], 1 + made);
    }
    pid_t id = 0;
    int problem = made < PIPES ? errno : posix_spawn(&id, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    lua_pushinteger(L, id);
    for (int i = 0; i < made; i++) {
        close(ends[i][1]);
        if (problem) close(ends[i][0]);
        lua_pushinteger(L, ends[i][0]);
    }
    errno = problem;
    return problem ? luaL_fileresult(L, 0, words[0]) : 1 + PIPES;
}

static pid_t check_child(lua_State *L) {
    lua_Integer id = luaL_checkinteger(L, 1);
    luaL_argcheck(L, id > 0, 1, "not a process");
    return (pid_t)id;
}

static int kill_child(lua_State *L) {
    kill(check_child(L), SIGKILL);
    return 0;
}

static int reap(lua_State *L) {
    int status = 0;
    while (waitpid(check_child(L), &status, 0) < 0 && errno == EINTR) continue;
    lua_pushboolean(L, status == 0);
    lua_pushstring(L, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL);
    return 2;
}

static int read_some(lua_State *L) {
    int descriptor = (int)luaL_checkinteger(L, 1);
    char block[1 << 14];
    ssize_t size = read(descriptor, block, sizeof block);
    if (size <= 0) {
        close(descriptor);
        return 0;
    }
    lua_pushlstring(L, block, (size_t)size);
    return 1;
}

static int wait_for_input(lua_State *L) {
    int count = (int)luaL_len(L, 1), milliseconds = (int)(luaL_checknumber(L, 2) * 1000);
    struct pollfd *polled = lua_newuserdatauv(L, (size_t)count * sizeof *polled, 0);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 1, i + 1);
        polled[i] = (struct pollfd){.fd = (int)lua_tointeger(L, -1), .events = POLLIN};
        lua_pop(L, 1);
    }
    poll(polled, (nfds_t)count, milliseconds);
    lua_newtable(L);
    for (int i = 0; i < count; i++) {
        lua_pushboolean(L, polled[i].revents != 0);
        lua_rawseti(L, -2, polled[i].fd);
    }
    return 1;
}

static atomic_bool stop_asked;

static void note_stop(int number) {
    (void)number;
    stop_asked = true;
}

static int catch_stop(lua_State *L) {
    (void)L;
    static const int stopping[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < 3; i++)
        if (signal(stopping[i], note_stop) == SIG_IGN) (void)signal(stopping[i], SIG_IGN);
    return 0;
}

static int should_stop(lua_State *L) {
    lua_pushboolean(L, stop_asked);
    return 1;
}

static int now(lua_State *L) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    lua_pushnumber(L, (double)time.tv_sec + (double)time.tv_nsec * 1e-9);
    return 1;
}

int mottle_open_process(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"spawn", spawn},    {"kill", kill_child},         {"reap", reap},
        {"read", read_some}, {"wait", wait_for_input},     {"catch_stop", catch_stop},
        {"now", now},        {"should_stop", should_stop}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
