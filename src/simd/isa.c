#include "simd/isa.h"

#include <stddef.h>

const char *const isa_names[ISA_COUNT + 1] = {"baseline", "avx2", "avx512", "neon", NULL};

bool isa_available(Isa isa) {
#if defined(__x86_64__)
    if (isa == ISA_AVX2) return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    if (isa == ISA_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
#elif defined(__aarch64__)
    if (isa == ISA_NEON) return true;
#endif
    return isa == ISA_BASELINE;
}

Isa isa_best(void) {
    int isa = ISA_COUNT - 1;
    while (!isa_available((Isa)isa)) isa--;
    return (Isa)isa;
}
