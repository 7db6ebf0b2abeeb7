// The mover's pieces, taken one at a time in each lane.
#ifndef PERFT_KERNEL_PIECES_H
#define PERFT_KERNEL_PIECES_H

#include "perft/kernel/safety.h"

KERNEL bool slides_in(int kind, int family) {
    return kind == PLY_QUEEN || kind == (family == STRAIGHT ? PLY_ROOK : PLY_BISHOP);
}

KERNEL lanes pieces_of(const board *b, int kind) {
    lanes straight = slides_in(kind, STRAIGHT) ? b->sliders[STRAIGHT] : ~b->sliders[STRAIGHT];
    lanes diagonal = slides_in(kind, DIAGONAL) ? b->sliders[DIAGONAL] : ~b->sliders[DIAGONAL];
    if (kind == PLY_KNIGHT || kind == PLY_KING)
        return b->men[MOVER] & (kind == PLY_KNIGHT ? b->knights : b->kings);
    return b->men[MOVER] & straight & diagonal;
}

typedef struct {
    lanes attacks;
    lanes along[AXES]; // the attacks by axis; a knight has none
    lanes targets;     // of its legal moves, castling aside
} piece_reach;

KERNEL piece_reach reach_of(const board *b, const king_safety *safety, int kind, lanes from) {
    piece_reach reach;
    reach.attacks = reach.targets = lanes_of(0);
    UNROLLED
    for (int axis = 0; axis < AXES; axis++) {
        reach.along[axis] = lanes_of(0);
        if (kind == PLY_KING)
            reach.along[axis] = step(from, 2 * axis) | step(from, 2 * axis + 1);
        else if (slides_in(kind, axis / 2))
            reach.along[axis] =
                ray(from, empty_squares(b), 2 * axis) | ray(from, empty_squares(b), 2 * axis + 1);
        reach.attacks |= reach.along[axis];
        reach.targets |= reach.along[axis] & if_some(from & safety->movable[axis]);
    }
    if (kind == PLY_KNIGHT) {
        reach.attacks = knight_attacks(from);
        reach.targets = reach.attacks & if_some(from & safety->unpinned);
    }
    if (kind == PLY_KING)
        reach.targets = reach.attacks & ~b->men[MOVER] & ~safety->attacked;
    else
        reach.targets &= safety->allowed;
    return reach;
}

// Where each kind of man would have to stand to attack something.
typedef struct {
    lanes pawn, knight, sliders[FAMILIES], king;
} posts;

KERNEL lanes posts_for(const posts *all, int kind) {
    if (kind == PLY_PAWN)
        return all->pawn;
    if (kind == PLY_KNIGHT || kind == PLY_KING)
        return kind == PLY_KNIGHT ? all->knight : all->king;
    return (slides_in(kind, STRAIGHT) ? all->sliders[STRAIGHT] : lanes_of(0)) |
           (slides_in(kind, DIAGONAL) ? all->sliders[DIAGONAL] : lanes_of(0));
}

// The same for a pawn that moves by `offset`, and is then a man of kind `becomes`. A new slider may
// look back through the square that it has left.
KERNEL lanes posts_for_pawn(const posts *all, int offset, int becomes) {
    lanes arrivals = posts_for(all, becomes);
    return becomes > PLY_KNIGHT ? arrivals | shifted(arrivals, offset) : arrivals;
}

#endif
