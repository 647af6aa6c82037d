// The parts of `mottle.native.core`, whose contract is in scripts/meta/core.lua. Each `open_*`
// adds its functions to the table on top of the stack.
#pragma once

#include "graph/node.h"
#include "lua/bindings.h"

void open_fields(lua_State *L);
void open_nodes(lua_State *L);
void open_rendering(lua_State *L);
void open_buffers(lua_State *L);

// A userdata that is one node, or that packs those of other fields. Its user values keep alive
// whatever its nodes point to, so the collector frees a graph of any depth.
typedef struct {
    int channels;
    bool packed;
    uint64_t serial; // never repeats within a process
    const Node *nodes[MAX_CHANNELS];
} Field;

// NULL for anything else.
const Field *test_field(lua_State *L, int index);
const Field *check_field(lua_State *L, int index);

// Of a field or a number.
int channels_at(lua_State *L, int index);
// Pushes a channel, from 0, as a field of its own; a single channel stands for any. A nil stays
// nil.
void push_channel(lua_State *L, int index, int channel);

// Replaces `node.count` one-channel fields or nils, and then `kept` other values, with a field
// that has them as inputs. It has room for `extra` bytes, which are returned in `*room`.
Node *push_node(lua_State *L, Node node, int kept, size_t extra, void **room);
void push_constant(lua_State *L, double number);
// Replaces `count` one-channel fields with the field that packs them.
void pack_channels(lua_State *L, int count);

// Pushes the table of a field's members, or nil.
int push_members(lua_State *L, int index);
// Replaces a field or number, and a table above it, with a copy that has those members.
void attach_members(lua_State *L);

// Applies an operation to the first values on the stack, channel by channel.
int push_maths(lua_State *L, OpCode code, const char *name);
