#pragma once

#include <cstdint>  // Defines __GLIBC__ where it applies.

// Marks a function whose loops the compiler vectorises. A build for any x86-64 gets a second copy
// for AVX2, chosen when the program loads. Both compute the same integers.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__AVX2__) && !defined(__clang__)
#define KIBITZ_WIDE [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define KIBITZ_WIDE [[gnu::flatten]]
#endif
