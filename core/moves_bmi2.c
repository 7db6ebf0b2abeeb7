// The move generator for x86 processors with BMI2 and AVX2. It writes moves eight at a time,
// because the end of a loop over them is hard to predict.
#include "core/generator.h"

#include <immintrin.h>

// A route lists the squares that a piece attacks on an empty board, a byte to each, lowest first.
typedef unsigned __int128 route;

// Puts a square before the rest of a route, unless it is off the board.
#define VISIT(s, files, ranks, rest)                                                               \
    ((route)(rest) << 8 * ON_BOARD(s, files, ranks) |                                              \
     ON_BOARD(s, files, ranks) * ((s) + (files) + 8 * (ranks)))
#define PAIR(s, files, ranks, rest) VISIT(s, -(files), ranks, VISIT(s, files, ranks, rest))
#define THREE(s, ranks, rest) VISIT(s, -1, ranks, VISIT(s, 0, ranks, VISIT(s, 1, ranks, rest)))

#define ON_FILE(s, n, rest) VISIT(s, 0, n, rest)
#define ON_RANK(s, n, rest) VISIT(s, n, 0, rest)
#define DIAGONALLY_DOWN(s, n, rest) PAIR(s, -(n), n, rest)
#define DIAGONALLY_UP(s, n, rest) PAIR(s, n, n, rest)
#define BELOW(f, s, rest) f(s, -7, f(s, -6, f(s, -5, f(s, -4, f(s, -3, f(s, -2, f(s, -1, rest)))))))
#define ABOVE(f, s, rest) f(s, 1, f(s, 2, f(s, 3, f(s, 4, f(s, 5, f(s, 6, f(s, 7, rest)))))))

#define KNIGHT(s) PAIR(s, 1, -2, PAIR(s, 2, -1, PAIR(s, 2, 1, PAIR(s, 1, 2, 0))))
#define BISHOP(s) BELOW(DIAGONALLY_DOWN, s, ABOVE(DIAGONALLY_UP, s, 0))
#define ROOK(s) BELOW(ON_FILE, s, BELOW(ON_RANK, s, ABOVE(ON_RANK, s, ABOVE(ON_FILE, s, 0))))
#define KING(s) THREE(s, -1, PAIR(s, 1, 0, THREE(s, 1, 0)))

static const route routes[][64] = {[PLY_KNIGHT] = {SIXTY_FOUR_OF(KNIGHT, 0)},
                                   [PLY_BISHOP] = {SIXTY_FOUR_OF(BISHOP, 0)},
                                   [PLY_ROOK] = {SIXTY_FOUR_OF(ROOK, 0)},
                                   [PLY_KING] = {SIXTY_FOUR_OF(KING, 0)}};

// For each set of eight, the shuffle that picks out those bytes and widens them to moves.
#define PICK(set, n, rest)                                                                         \
    ((route)(rest) << 16 * ((set) >> (n)&1) | ((set) >> (n)&1) * (0x8000 + (n)))
#define SHUFFLE(set) PICK(set, 0, ABOVE(PICK, set, 0))
static const route shuffles[256] = {SIXTY_FOUR_OF(SHUFFLE, 00), SIXTY_FOUR_OF(SHUFFLE, 01),
                                    SIXTY_FOUR_OF(SHUFFLE, 02), SIXTY_FOUR_OF(SHUFFLE, 03)};

// The squares of a route, as a set.
INLINE ply_bitboard on_route(ply_kind kind, ply_square from) {
    const ply_geometry *lines = &ply_square_geometry[from];
    if (kind == PLY_KNIGHT || kind == PLY_KING)
        return kind == PLY_KNIGHT ? lines->knight : lines->king;
    return kind == PLY_BISHOP ? lines->diagonal | lines->antidiagonal : lines->file | lines->rank;
}

typedef ply_move eight_moves __attribute__((vector_size(16), aligned(2), may_alias));

// Those of the first eight bytes that have their bit in `chosen`, side by side.
INLINE eight_moves pick(__m128i bytes, uint64_t chosen) {
    return (eight_moves)_mm_shuffle_epi8(bytes, _mm_load_si128((const void *)&shuffles[chosen]));
}

INLINE ply_move *add_eight(ply_move *next, eight_moves moves, uint64_t chosen) {
    *(eight_moves *)next = moves;
    return next + ply_bitboard_count(chosen);
}

INLINE ply_move *add_moves(ply_move *next, ply_kind kind, ply_square from, ply_bitboard targets) {
    if (!targets)
        return next;
    ply_move origin = ply_move_make(from, 0, PLY_MOVE_PLAIN);
    __m128i squares = _mm_load_si128((const void *)&routes[kind][from]);
    uint64_t chosen = _pext_u64(targets, on_route(kind, from));
    next = add_eight(next, origin | pick(squares, chosen & 0xff), chosen & 0xff);
    if (kind == PLY_KNIGHT || kind == PLY_KING)
        return next;
    return add_eight(next, origin | pick(_mm_srli_si128(squares, 8), chosen >> 8), chosen >> 8);
}

INLINE ply_move *add_steps(ply_move *next, int step, ply_bitboard targets) {
    const __m128i distances = {0x0706050403020100, 0};
    const ply_move one_square_on = ply_move_make(1, 1, PLY_MOVE_PLAIN);
    while (targets) {
        ply_square to = ply_bitboard_first(targets);
        ply_move first = ply_move_make(to - step, to, PLY_MOVE_PLAIN);
        uint64_t chosen = targets >> to & 0xff;
        next = add_eight(next, first + one_square_on * pick(distances, chosen), chosen);
        targets ^= chosen << to;
    }
    return next;
}

void ply_position_moves_bmi2(const ply_position *position, ply_move_list *list) {
    generate(position, UINT64_MAX, UINT64_MAX, list);
}
