// Counting a side's legal moves without listing them.
#ifndef PERFT_KERNEL_ONE_PLY_H
#define PERFT_KERNEL_ONE_PLY_H

#include "perft/kernel/special.h"

KERNEL lanes tally_pawn_moves(const board *b, int side, const king_safety *safety) {
    lanes pushes = pawn_targets(b, side, safety, PUSH) | pawn_targets(b, side, safety, DOUBLE_PUSH);
    lanes one_way = pawn_targets(b, side, safety, CAPTURE_DIAGONAL);
    lanes other_way = pawn_targets(b, side, safety, CAPTURE_ANTIDIAGONAL);
    lanes tally = lanes_tally(pushes | one_way) + lanes_tally(other_way);
    uint64_t last = rank_of(side, 7);
    if (lanes_any(promoting_pawns(b, side))) {
        lanes promotions = lanes_tally(((pushes | one_way) & last) | lanes_flip(other_way & last));
        tally += promotions + promotions + promotions;
    }
    if (lanes_any(b->en_passant))
        tally += lanes_tally(en_passant_target(b, side, safety, CAPTURE_DIAGONAL) |
                             en_passant_target(b, side, safety, CAPTURE_ANTIDIAGONAL) << 1);
    return tally;
}

// No two men reach one square from the same direction, so the moves in a direction are as many as
// their targets. `rays` receives the rays of the sliders that no pin holds back.
KERNEL lanes count_moves_and_rays(const board *b, int side, const king_safety *safety,
                                  lanes rays[DIRECTIONS]) {
    lanes own = b->men[side];
    lanes tally = tally_pawn_moves(b, side, safety) + lanes_tally(king_steps(b, side, safety));
    if (lanes_any(b->castling & own))
        tally += lanes_tally(castling_rooks(b, side, safety));
    UNROLLED
    for (int d = 0; d < DIRECTIONS; d++)
        rays[d] = lanes_of(0);
    UNROLLED
    for (int family = 0; family < FAMILIES; family++) {
        if (!lanes_any(b->sliders[family] & own))
            continue;
        UNROLLED
        for (int d = 4 * family; d < 4 * family + 4; d++) {
            rays[d] = ray(b->sliders[family] & safety->movable[d / 2], empty_squares(b), d);
            tally += lanes_tally(rays[d] & safety->allowed);
        }
    }
    lanes moves = lanes_total(tally);
    FOR_EACH_MAN(knight, b->knights & safety->unpinned)
        moves += lanes_count(knight_attacks(knight) & safety->allowed);
    return moves;
}

KERNEL lanes count_moves(const board *b, int side, const king_safety *safety) {
    lanes rays[DIRECTIONS];
    return count_moves_and_rays(b, side, safety, rays);
}

#endif
