// Access to a step's inputs and results, for *.simd.c files.
#pragma once

#include "ops/ops.h"
#include "simd/vector.h"

#define KERNEL(name) void PER_ISA(kernel_##name)(const Step *step, const Tile *tile)

enum { ROW_VECTORS = TILE_COLUMNS / LANES };

// Indexed by a vector's number in the tile. The mask repeats what is stored only once.
typedef struct {
    const Vec *vectors;
    size_t mask;
} Operand;

INLINE Operand operand_of(float *scratch, Slot slot) {
    size_t mask = slot.shape == FULL ? SIZE_MAX : slot.shape == BY_COLUMN ? ROW_VECTORS - 1 : 0;
    return (Operand){(const Vec *)slot_floats(scratch, slot), mask};
}

INLINE Vec operand_at(Operand operand, size_t vector) {
    return operand.vectors[vector & operand.mask];
}

INLINE Operand input(const Step *step, const Tile *tile, int index) {
    return operand_of(tile->scratch, step->in[index]);
}

// NULL for a result that nothing reads.
INLINE Vec *result(const Step *step, const Tile *tile, int index) {
    return step->out[index].place ? (Vec *)slot_floats(tile->scratch, step->out[index]) : NULL;
}

INLINE Vec *only_result(const Step *step, const Tile *tile) {
    return (Vec *)slot_floats(tile->scratch, step->out[0]);
}

INLINE size_t row_vectors(const Tile *tile) { return ((size_t)tile->columns + LANES - 1) / LANES; }
INLINE size_t tile_vectors(const Tile *tile) { return row_vectors(tile) * (size_t)tile->rows; }

// Where an octave's noise goes.
typedef struct {
    Vec *out;
    Operand addend;
    Vec weight;
} Octave;

INLINE Octave octave_of(const Step *step, const Tile *tile) {
    return (Octave){only_result(step, tile), input(step, tile, ADDEND),
                    operand_at(input(step, tile, WEIGHT), 0)};
}

INLINE void add_octave(const Octave *octave, size_t vector, Vec noise) {
    octave->out[vector] = vfma(noise, octave->weight, operand_at(octave->addend, vector));
}
