// Finds things by their 64-bit hash, which stands for their identity.
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    uint64_t hash;
    void *item;
} TableEntry;

// Starts zeroed.
typedef struct {
    TableEntry *entries;
    size_t count, room;
} Table;

void *table_find(const Table *table, uint64_t hash);
// `hash` must not be in the table yet, and `item` is not NULL.
void table_add(Arena *arena, Table *table, uint64_t hash, void *item);
