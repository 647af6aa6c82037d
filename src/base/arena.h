// Memory for one job, freed all at once, and the way out of that job when anything fails.
#pragma once

#include "base/error.h"

#include <setjmp.h>
#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

// Starts zeroed. Set `error` and `setjmp(escape)` before use.
typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t left, bytes;
    Error *error;
    jmp_buf escape;
} Arena;

// Zeroed and aligned for any plain type. Gives up when there is no memory.
void *arena_take(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_take(arena, sizeof(Type) * (size_t)(count)))

// Jumps to `escape`. The argument is a failing call that writes the message, as in
// `give_up(arena, fail(arena->error, ...))`.
_Noreturn void give_up(Arena *arena, bool failure);

// A growing array in an arena. Starts zeroed.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, room;                                                                        \
    }
#define LIST_ADD(arena, list, item)                                                                \
    ((list).items = arena_widen(arena, (list).items, (list).count, &(list).room,                   \
                                sizeof(__typeof__(item)[1])),                                      \
     (list).items[(list).count++] = (item))

void *arena_widen(Arena *arena, void *items, size_t count, size_t *room, size_t item_size);
