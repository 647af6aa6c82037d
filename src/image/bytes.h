// Scratch memory that grows on demand.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

typedef struct {
    unsigned char *data;
    size_t size, capacity;
} Bytes;

// Keeps the contents.
static inline bool bytes_reserve(Bytes *bytes, size_t capacity) {
    if (bytes->data && capacity <= bytes->capacity) return true;
    unsigned char *grown = realloc(bytes->data, capacity + 1);
    if (!grown) return false;
    bytes->data = grown;
    bytes->capacity = capacity;
    return true;
}
