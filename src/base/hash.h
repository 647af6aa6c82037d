// 64-bit hashing of seeds and of program content. Changing it changes every picture.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A bijection in which every input bit reaches every output bit (the SplitMix64 finaliser).
static inline uint64_t hash_scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

// The order matters, and no sum of the two collides with another.
static inline uint64_t hash_join(uint64_t hash, uint64_t value) {
    return hash_scramble(hash ^ hash_scramble(value + 0x9e3779b97f4a7c15U));
}

static inline uint64_t hash_double(uint64_t hash, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_join(hash, bits);
}

// `size` is a multiple of 8, and the bytes hold no padding.
static inline uint64_t hash_words(uint64_t hash, const void *words, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = hash_join(hash, word);
    }
    return hash;
}
