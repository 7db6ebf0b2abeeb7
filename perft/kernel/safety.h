// Checks and pins: what the safety of a king demands of its side's moves (article 3.9).
#ifndef PERFT_KERNEL_SAFETY_H
#define PERFT_KERNEL_SAFETY_H

#include "perft/kernel/board.h"

typedef struct {
    lanes king;
    lanes checkers;
    lanes attacked;      // by the enemy
    lanes allowed;       // where the other men may go without leaving a check unanswered
    lanes unpinned;      // the side's men that are free to leave their line
    lanes movable[AXES]; // and those, with the ones pinned along each axis
    lanes shields;       // men of either side that stand alone between the king and a slider
    lanes enemy_rays[DIRECTIONS];
    lanes king_rays[DIRECTIONS];
} king_safety;

// The squares from which a slider of a family would give check.
KERNEL lanes king_lines(const king_safety *safety, int family) {
    const lanes *rays = &safety->king_rays[4 * family];
    return rays[0] | rays[1] | rays[2] | rays[3];
}

// Where the king's ray meets an enemy ray coming the other way, there lies either the one man
// between them or, if there is none, the squares that block the check.
KERNEL lanes meet_rays(king_safety *safety, lanes sliders, lanes empty, int axis) {
    UNROLLED
    for (int d = 2 * axis; d < 2 * axis + 2; d++) {
        safety->enemy_rays[d] = ray(sliders, empty, d);
        safety->king_rays[d] = ray(safety->king, empty, d);
        safety->attacked |= safety->enemy_rays[d];
    }
    return (safety->king_rays[2 * axis] & safety->enemy_rays[2 * axis + 1]) |
           (safety->king_rays[2 * axis + 1] & safety->enemy_rays[2 * axis]);
}

// `suspects` are the checkers if any enemy pawn or knight gives check. A family's rays are left
// empty when the enemy has no such slider in any lane, unless `wanted` is not empty.
KERNEL king_safety find_safety(const board *b, int side, lanes suspects, lanes wanted) {
    lanes own = b->men[side];
    lanes enemy = b->men[!side];
    king_safety safety;
    safety.king = b->kings & own;
    lanes empty = empty_squares(b) | safety.king; // a king cannot shelter behind itself
    safety.attacked = pawn_attacks(b->pawns & enemy, !side) | knight_attacks(b->knights & enemy) |
                      king_attacks(b->kings & enemy);
    safety.checkers = suspects & if_some(safety.attacked & safety.king);

    lanes between[AXES];
    UNROLLED
    for (int d = 0; d < DIRECTIONS; d++)
        between[d / 2] = safety.enemy_rays[d] = safety.king_rays[d] = lanes_of(0);
    UNROLLED
    for (int family = 0; family < FAMILIES; family++) {
        lanes sliders = b->sliders[family] & enemy;
        if (lanes_any(sliders | wanted)) {
            between[2 * family] = meet_rays(&safety, sliders, empty, 2 * family);
            between[2 * family + 1] = meet_rays(&safety, sliders, empty, 2 * family + 1);
            safety.checkers |= king_lines(&safety, family) & sliders;
        }
    }

    lanes lines = between[0] | between[1] | between[2] | between[3];
    lanes at_most_one = if_none(safety.checkers & (safety.checkers - 1));
    safety.allowed =
        (if_none(safety.checkers) & ~own) | (at_most_one & (safety.checkers | (lines & empty)));
    safety.shields = lines & ~empty;
    safety.unpinned = own & ~lines;
    UNROLLED
    for (int axis = 0; axis < AXES; axis++)
        safety.movable[axis] = safety.unpinned | (own & between[axis]);
    return safety;
}

KERNEL king_safety mover_safety(const board *b) {
    lanes king = b->kings & b->men[MOVER];
    lanes near = (pawn_attacks(king, MOVER) & b->pawns) | (knight_attacks(king) & b->knights);
    return find_safety(b, MOVER, near & b->men[WAITER], lanes_of(0));
}

// Before the mover's move, the waiter is not in check. A pawn that promotes needs rays too.
KERNEL king_safety waiter_safety(const board *b) {
    king_safety safety = find_safety(b, WAITER, lanes_of(0), promoting_pawns(b, MOVER));
    safety.allowed = ~b->men[WAITER];
    return safety;
}

// After it, only a slider can give check without having moved.
KERNEL king_safety reply_safety(const board *child, lanes arrived) {
    return find_safety(child, WAITER, arrived, lanes_of(0));
}

// Where the king may go, castling aside.
KERNEL lanes king_steps(const board *b, int side, const king_safety *safety) {
    return king_attacks(safety->king) & ~b->men[side] & ~safety->attacked;
}

#endif
