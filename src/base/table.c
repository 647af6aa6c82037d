#include "base/table.h"

static TableEntry *entry_for(const Table *table, uint64_t hash) {
    size_t at = hash & (table->room - 1);
    while (table->entries[at].item && table->entries[at].hash != hash)
        at = (at + 1) & (table->room - 1);
    return &table->entries[at];
}

void *table_find(const Table *table, uint64_t hash) {
    return table->room ? entry_for(table, hash)->item : NULL;
}

static void widen(Arena *arena, Table *table) {
    Table wider = {.count = table->count, .room = table->room ? table->room * 2 : 32};
    wider.entries = ARENA_NEW(arena, TableEntry, wider.room);
    for (size_t at = 0; at < table->room; at++)
        if (table->entries[at].item)
            *entry_for(&wider, table->entries[at].hash) = table->entries[at];
    *table = wider;
}

void table_add(Arena *arena, Table *table, uint64_t hash, void *item) {
    if (4 * table->count >= 3 * table->room) widen(arena, table);
    *entry_for(table, hash) = (TableEntry){hash, item};
    table->count++;
}
