// Failures travel upwards as text; only the Lua bindings raise.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[1024];
} Error;

// A line of a user's script. `file` is NULL when there is none.
typedef struct {
    const char *file;
    int line;
} Site;

// Each writes the message and returns false, for `return fail(...)`.
bool fail(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool fail_at(Error *error, Site site, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool fail_memory(Error *error);
