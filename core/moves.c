// The move generator for any processor.
#include "core/generator.h"

INLINE ply_move *add_moves(ply_move *next, ply_kind kind, ply_square from, ply_bitboard targets) {
    (void)kind;
    PLY_FOR_EACH_SQUARE(to, targets)
        *next++ = ply_move_make(from, to, PLY_MOVE_PLAIN);
    return next;
}

INLINE ply_move *add_steps(ply_move *next, int step, ply_bitboard targets) {
    PLY_FOR_EACH_SQUARE(to, targets)
        *next++ = ply_move_make(to - step, to, PLY_MOVE_PLAIN);
    return next;
}

void ply_position_moves(const ply_position *position, ply_move_list *list) {
#ifdef PLYPROOF_BMI2
    // Before Zen 3, AMD's processors run PEXT as slow microcode.
    if (__builtin_cpu_supports("bmi2") && __builtin_cpu_supports("avx2") &&
        !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h")) {
        ply_position_moves_bmi2(position, list);
        return;
    }
#endif
    generate(position, UINT64_MAX, UINT64_MAX, list);
}

void ply_position_moves_between(const ply_position *position, ply_bitboard origins,
                                ply_bitboard targets, ply_move_list *list) {
    generate(position, origins, targets, list);
}
