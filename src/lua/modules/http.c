// mottle.native.http: a loopback server whose requests are answered by one Lua thread.
// Each connection's own thread hands its request over, waits, and then does the slow writing.
#include <civetweb.h>
#include <errno.h>
#include <fcntl.h>
#include <lauxlib.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Lives on the connection's stack, and is the Lua thread's from `accept` until `answer`.
typedef struct {
    struct mg_connection *connection;
    bool answered;
    char *body;
    size_t size;
    int source; // a descriptor to copy after the body, or -1
} Exchange;

static int queue[2] = {-1, -1}; // a pipe of Exchange pointers, so that it can be polled
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t answers = PTHREAD_COND_INITIALIZER;

static void relay(int source, struct mg_connection *connection) {
    char block[1 << 14]; // the server gives its threads only about 100 KiB of stack
    for (ssize_t size; (size = read(source, block, sizeof block)) != 0;)
        if (size < 0 ? errno != EINTR : mg_write(connection, block, (size_t)size) != size) break;
    close(source);
}

static int serve(struct mg_connection *connection) {
    Exchange exchange = {.connection = connection};
    void *ticket = &exchange;
    if (write(queue[1], &ticket, sizeof ticket) < 0) return 500;
    pthread_mutex_lock(&lock);
    while (!exchange.answered) pthread_cond_wait(&answers, &lock);
    pthread_mutex_unlock(&lock);
    mg_response_header_send(connection);
    mg_write(connection, exchange.body, exchange.size);
    free(exchange.body);
    if (exchange.source >= 0) relay(exchange.source, connection);
    return 200;
}

static int listen_on(lua_State *L) {
    const char *address = lua_pushfstring(L, "127.0.0.1:%I", luaL_checkinteger(L, 1));
    if (queue[0] < 0 && pipe(queue) != 0) return luaL_fileresult(L, 0, NULL);
    for (int i = 0; i < 2; i++) fcntl(queue[i], F_SETFD, FD_CLOEXEC);
    (void)signal(SIGPIPE, SIG_IGN);
    const char *options[] = {"listening_ports", address, "num_threads", "32",
                             "tcp_nodelay",     "1",     NULL};
    mg_init_library(0);
    struct mg_context *server =
        mg_start(&(struct mg_callbacks){.begin_request = serve}, NULL, options);
    struct mg_server_port bound;
    if (!server || mg_get_server_ports(server, 1, &bound) != 1) return 0;
    lua_pushinteger(L, bound.port);
    lua_pushinteger(L, queue[0]);
    return 2;
}

static void push_decoded(lua_State *L, const char *text, size_t length) {
    luaL_Buffer buffer;
    char *decoded = luaL_buffinitsize(L, &buffer, length + 1);
    luaL_pushresultsize(&buffer,
                        (size_t)mg_url_decode(text, (int)length, decoded, (int)length + 1, 1));
}

static void push_query(lua_State *L, const char *query) {
    lua_newtable(L);
    while (query && *query) {
        size_t length = strcspn(query, "&"), name = strcspn(query, "=&");
        if (name < length) {
            push_decoded(L, query, name);
            push_decoded(L, query + name + 1, length - name - 1);
            lua_rawset(L, -3);
        }
        query += length + (query[length] == '&');
    }
}

static void set_text(lua_State *L, const char *name, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, name);
}

static int accept_request(lua_State *L) {
    void *ticket;
    if (read(queue[0], &ticket, sizeof ticket) < 0) return 0;
    const struct mg_connection *connection = ((Exchange *)ticket)->connection;
    const struct mg_request_info *request = mg_get_request_info(connection);
    lua_newtable(L);
    set_text(L, "method", request->request_method);
    set_text(L, "path", request->local_uri ? request->local_uri : "");
    set_text(L, "host", mg_get_header(connection, "Host"));
    set_text(L, "origin", mg_get_header(connection, "Origin"));
    set_text(L, "site", mg_get_header(connection, "Sec-Fetch-Site"));
    push_query(L, request->query_string);
    lua_setfield(L, -2, "query");
    lua_pushlightuserdata(L, ticket);
    lua_setfield(L, -2, "ticket");
    return 1;
}

static int answer(lua_State *L) {
    luaL_checktype(L, 1, LUA_TLIGHTUSERDATA);
    Exchange *exchange = lua_touserdata(L, 1);
    int status = (int)luaL_checkinteger(L, 2);
    const char *headers = luaL_checkstring(L, 3), *body = luaL_checklstring(L, 4, &exchange->size);
    exchange->source = (int)luaL_optinteger(L, 5, -1);
    exchange->body = malloc(exchange->size + 1);
    if (!exchange->body) return luaL_error(L, "not enough memory");
    memcpy(exchange->body, body, exchange->size);
    mg_response_header_start(exchange->connection, status);
    mg_response_header_add_lines(exchange->connection, headers);
    pthread_mutex_lock(&lock);
    exchange->answered = true;
    pthread_cond_broadcast(&answers);
    pthread_mutex_unlock(&lock);
    return 0;
}

int mottle_open_http(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"listen", listen_on}, {"accept", accept_request}, {"answer", answer}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
