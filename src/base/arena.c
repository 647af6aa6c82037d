#include "base/arena.h"

#include "base/pages.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGN = 16, SMALLEST_BLOCK = 8 << 10, LARGEST_BLOCK = 4 << 20 };

struct ArenaBlock {
    ArenaBlock *older;
    _Alignas(ALIGN) char bytes[];
};

static char *new_block(Arena *arena, size_t size) {
    ArenaBlock *block = pages_take(sizeof *block + size);
    if (!block) give_up(arena, fail_memory(arena->error));
    memset(block, 0, sizeof *block + size);
    block->older = arena->blocks;
    arena->blocks = block;
    arena->bytes += size;
    return block->bytes;
}

void *arena_take(Arena *arena, size_t size) {
    size = (size / ALIGN + 1) * ALIGN;
    if (size > arena->left) {
        size_t room = arena->bytes < LARGEST_BLOCK ? arena->bytes + SMALLEST_BLOCK : LARGEST_BLOCK;
        if (size > room / 2) return new_block(arena, size);
        arena->next = new_block(arena, room);
        arena->left = room;
    }
    arena->left -= size;
    arena->next += size;
    return arena->next - size;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    return memcpy(arena_take(arena, size), bytes, size);
}

void *arena_widen(Arena *arena, void *items, size_t count, size_t *room, size_t item_size) {
    if (count < *room) return items;
    void *wider = arena_take(arena, (2 * count + 8) * item_size);
    *room = 2 * count + 8;
    return count ? memcpy(wider, items, count * item_size) : wider;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->older;
        free(block);
    }
}

_Noreturn void give_up(Arena *arena, bool failure) {
    (void)failure;
    longjmp(arena->escape, 1);
}
