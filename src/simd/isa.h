// Instruction sets, and the run-time choice between the builds of a *.simd.c file.
#pragma once

#include <stdbool.h>

typedef enum { ISA_BASELINE, ISA_AVX2, ISA_AVX512, ISA_NEON, ISA_COUNT } Isa;

extern const char *const isa_names[ISA_COUNT + 1]; // ends with NULL

bool isa_available(Isa isa);
Isa isa_best(void);

// A *.simd.c file defines `PER_ISA(name)`. Plain code declares every build of it with
// `ISA_DECLARE(Type, name);` and indexes the array `ISA_TABLE(name)` by Isa.
#if defined(__x86_64__)
#define ISA_DECLARE(Type, name) extern Type name##_baseline, name##_avx2, name##_avx512
#define ISA_TABLE(name)                                                                            \
    { &name##_baseline, &name##_avx2, &name##_avx512, 0 }
#elif defined(__aarch64__)
#define ISA_DECLARE(Type, name) extern Type name##_baseline, name##_neon
#define ISA_TABLE(name)                                                                            \
    { &name##_baseline, 0, 0, &name##_neon }
#else
#define ISA_DECLARE(Type, name) extern Type name##_baseline
#define ISA_TABLE(name)                                                                            \
    { &name##_baseline, 0, 0, 0 }
#endif

// The widest vector, in floats and in bytes.
enum { MAX_LANES = 16, VECTOR_ALIGN = 64 };
