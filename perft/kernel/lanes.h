// Lanes: the same bitboard of several positions, worked on at once.
//
// On a processor `lanes` is a vector. On a GPU it is one thread's word, and the lanes are the
// threads of a warp. Either way C's operators act on every lane, and control flow is the same for
// all. Whatever else the kernel needs of the hardware is here or in lanes_memory.h.
#ifndef PERFT_KERNEL_LANES_H
#define PERFT_KERNEL_LANES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define KERNEL static __device__ __forceinline__
#define UNROLLED _Pragma("unroll")
enum { LANE_COUNT = 32, VECTORS_AT_ONCE = 1 };
typedef uint64_t lanes;
#define THIS_LANE ((int)threadIdx.x % LANE_COUNT)
#define WHOLE_WARP 0xffffffffU
#define FOR_EACH_LANE(lane) for ([[maybe_unused]] int lane = THIS_LANE, once = 1; once; once = 0)
#define LANE(values, lane) (values)
#else
#if defined(KERNEL_SANITIZED) // inlined and unrolled, it would take minutes to compile
#define KERNEL static inline
#define UNROLLED
#elif defined(__clang__)
#define KERNEL static inline __attribute__((always_inline))
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define KERNEL static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#endif
#if defined(KERNEL_AVX512)
#include <immintrin.h>
enum { LANE_COUNT = 8 };
#elif defined(KERNEL_AVX2)
#include <immintrin.h>
enum { LANE_COUNT = 4 };
#else
enum { LANE_COUNT = 2 };
#endif
// The kernel is too long for a processor's cache of decoded instructions, so each part of it runs
// over this many vectors before the next part does.
enum { VECTORS_AT_ONCE = 8 };
typedef uint64_t lanes __attribute__((vector_size(8 * LANE_COUNT)));
#define FOR_EACH_LANE(lane)                                                                        \
    UNROLLED                                                                                       \
    for (int lane = 0; (lane) < LANE_COUNT; (lane)++) /* NOLINT(bugprone-macro-parentheses) */
#define LANE(values, lane) (values)[lane]
#endif

KERNEL lanes lanes_of(uint64_t value) {
    lanes zero = {0};
    return zero + value;
}

// 0, 1, 2...
KERNEL lanes lanes_index(void) {
    lanes index = {0};
    FOR_EACH_LANE(lane)
        LANE(index, lane) = (uint64_t)lane;
    return index;
}

// Each target defines the following.
//
//   lanes_any(x)              whether any lane is not zero
//   if_none(x)                all ones in the lanes that are zero, and zero in the others
//   lanes_flip(x)             the ranks in reverse order
//   lanes_tally(x)            the number of squares, in a form in which 31 such can be added up
//   lanes_total(tally)        the number that a tally, or a sum of tallies, stands for
//   lanes_multiply(a, b)      the product of numbers below 2^32
//   lanes_select(x)           the lanes that are not zero, and their `count`
//   lanes_store(to, which, x) stores those lanes side by side; may overwrite LANE_COUNT words

#if defined(__CUDACC__)

typedef struct {
    int count, place;
    bool chosen;
} lane_selection;

KERNEL bool lanes_any(lanes x) {
    return __any_sync(WHOLE_WARP, x != 0);
}
KERNEL lanes if_none(lanes x) {
    return x ? 0 : UINT64_MAX;
}
KERNEL lanes lanes_flip(lanes x) {
    return (lanes)__byte_perm((uint32_t)x, 0, 0x0123) << 32 | __byte_perm(x >> 32, 0, 0x0123);
}
KERNEL lanes lanes_tally(lanes x) {
    return (uint32_t)__popcll(x);
}
KERNEL lanes lanes_total(lanes tally) {
    return (uint32_t)tally;
}
KERNEL lanes lanes_multiply(lanes a, lanes b) {
    return (uint32_t)a * (uint32_t)b;
}
KERNEL lane_selection lanes_select(lanes x) {
    uint32_t chosen = __ballot_sync(WHOLE_WARP, x != 0);
    return {__popc(chosen), __popc(chosen & ((1U << THIS_LANE) - 1)), x != 0};
}
KERNEL void lanes_store(uint64_t *to, lane_selection which, lanes x) {
    if (which.chosen)
        to[which.place] = x;
}

#elif defined(KERNEL_AVX512)

typedef struct {
    int count;
    __mmask8 chosen;
} lane_selection;

KERNEL bool lanes_any(lanes x) {
    return _mm512_test_epi64_mask((__m512i)x, (__m512i)x) != 0;
}
KERNEL lanes if_none(lanes x) {
    return (lanes)(x == 0);
}
KERNEL lanes lanes_flip(lanes x) {
    lanes order = 0x0001020304050607 + (lanes_index() & 1) * 0x0808080808080808;
    return (lanes)_mm512_shuffle_epi8((__m512i)x, (__m512i)order);
}
KERNEL lanes lanes_tally(lanes x) {
    return (lanes)_mm512_popcnt_epi64((__m512i)x);
}
KERNEL lanes lanes_total(lanes tally) {
    return tally;
}
KERNEL lanes lanes_multiply(lanes a, lanes b) {
    return (lanes)_mm512_mul_epu32((__m512i)a, (__m512i)b);
}
KERNEL lane_selection lanes_select(lanes x) {
    __mmask8 chosen = _mm512_test_epi64_mask((__m512i)x, (__m512i)x);
    return (lane_selection){__builtin_popcount(chosen), chosen};
}
KERNEL void lanes_store(uint64_t *to, lane_selection which, lanes x) {
    // Compressing straight to memory is microcoded, and slow, on Zen 4.
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi64(which.chosen, (__m512i)x));
}

#elif defined(KERNEL_AVX2)

typedef struct {
    int count;
    __m256i order;
} lane_selection;

KERNEL bool lanes_any(lanes x) {
    return !_mm256_testz_si256((__m256i)x, (__m256i)x);
}
KERNEL lanes if_none(lanes x) {
    return (lanes)(x == 0);
}
KERNEL lanes lanes_flip(lanes x) {
    lanes order = {0x0001020304050607, 0x08090a0b0c0d0e0f, 0x0001020304050607, 0x08090a0b0c0d0e0f};
    return (lanes)_mm256_shuffle_epi8((__m256i)x, (__m256i)order);
}
KERNEL lanes lanes_tally(lanes x) {
    // A count to each byte, looked up a half-byte at a time.
    const lanes bits = {0x0302020102010100, 0x0403030203020201, 0x0302020102010100,
                        0x0403030203020201};
    const uint64_t low = 0x0f0f0f0f0f0f0f0f;
    return (lanes)_mm256_shuffle_epi8((__m256i)bits, (__m256i)(x & low)) +
           (lanes)_mm256_shuffle_epi8((__m256i)bits, (__m256i)(x >> 4 & low));
}
KERNEL lanes lanes_total(lanes tally) {
    return (lanes)_mm256_sad_epu8((__m256i)tally, _mm256_setzero_si256());
}
KERNEL lanes lanes_multiply(lanes a, lanes b) {
    return (lanes)_mm256_mul_epu32((__m256i)a, (__m256i)b);
}
KERNEL lane_selection lanes_select(lanes x) {
    // For each set of zero lanes, the halves of the others, a byte to each.
    static const uint64_t orders[16] = {
        0x0706050403020100, 0x070605040302, 0x070605040100, 0x07060504, 0x070603020100, 0x07060302,
        0x07060100,         0x0706,         0x050403020100, 0x05040302, 0x05040100,     0x0504,
        0x03020100,         0x0302,         0x0100,         0};
    unsigned zeros = (unsigned)_mm256_movemask_pd((__m256d)if_none(x));
    return (lane_selection){LANE_COUNT - __builtin_popcount(zeros),
                            _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&orders[zeros]))};
}
KERNEL void lanes_store(uint64_t *to, lane_selection which, lanes x) {
    _mm256_storeu_si256((void *)to, _mm256_permutevar8x32_epi32((__m256i)x, which.order));
}

#else

typedef struct {
    int count, second_place;
} lane_selection;

KERNEL bool lanes_any(lanes x) {
    return (x[0] | x[1]) != 0;
}
KERNEL lanes if_none(lanes x) {
    // SSE2 cannot compare 64-bit words, but it can spread a bit by negation.
    return -((~x & (x - 1)) >> 63);
}
KERNEL lanes lanes_flip(lanes x) {
    return (lanes){__builtin_bswap64(x[0]), __builtin_bswap64(x[1])};
}
KERNEL lanes lanes_tally(lanes x) {
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    return (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
}
KERNEL lanes lanes_total(lanes tally) {
    tally = (tally & 0x00ff00ff00ff00ff) + (tally >> 8 & 0x00ff00ff00ff00ff);
    tally += tally >> 16;
    return (tally + (tally >> 32)) & 0xffff;
}
KERNEL lanes lanes_multiply(lanes a, lanes b) {
    return a * b;
}
KERNEL lane_selection lanes_select(lanes x) {
    return (lane_selection){(x[0] != 0) + (x[1] != 0), x[0] != 0};
}
KERNEL void lanes_store(uint64_t *to, lane_selection which, lanes x) {
    to[0] = x[0];
    to[which.second_place] = x[1];
}

#endif

// Adds each rank to its like, as a number of eight bits.
KERNEL lanes lanes_add_ranks(lanes a, lanes b) {
#ifdef __CUDACC__
    const uint64_t top = 0x8080808080808080;
    return ((a & ~top) + (b & ~top)) ^ ((a ^ b) & top);
#else
    typedef uint8_t ranks __attribute__((vector_size(sizeof(lanes))));
    return (lanes)((ranks)a + (ranks)b);
#endif
}

KERNEL lanes if_some(lanes x) {
    return ~if_none(x);
}

// All ones in the first `count` lanes.
KERNEL lanes lanes_first(size_t count) {
    return -((lanes_index() - count) >> 63);
}

KERNEL lanes lanes_count(lanes x) {
    return lanes_total(lanes_tally(x));
}

KERNEL lanes lowest_square(lanes x) {
    return x & -x;
}

#endif
