// Where an encoder's bytes go. A file is written beside its target and renamed into place by
// `outputs_commit`; devices, pipes and standard output ("-") are written directly.
#pragma once

#include "base/error.h"
#include "image/leftovers.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    char *name;   // as the user gave it
    char *target; // with symbolic links followed
    FILE *stream;
    Leftover *temporary;
    Leftover **folders; // made for this file, outermost first
    int folder_count;
    char *memory; // the bytes of a closed output that has no path
    size_t memory_size;
    size_t size;
    bool watching;
} Output;

// `output` starts zeroed, and needs `output_release` even after a failure. A NULL path is memory.
bool output_open(Output *output, const char *path, Error *error);
bool output_write(Output *output, const void *bytes, size_t size, Error *error);
bool output_close(Output *output, Error *error);

// Puts closed outputs in place. No signal can come between the first and the last.
bool outputs_commit(Output *const *outputs, size_t count, Error *error);

// Removes whatever was not committed.
void output_release(Output *output);

// Reports `errno` as a failure to write this output.
bool output_failed(const Output *output, Error *error);

// A nameless file for data that does not belong in memory; NULL with `errno` on failure.
FILE *open_spool(void);

// The name that writing to `path` would create or replace. Failure sets `errno`.
bool follow_links(const char *path, char target[PATH_MAX]);

// Whether `path` is written directly, since there is no file to replace.
bool is_stream(const char *path);
