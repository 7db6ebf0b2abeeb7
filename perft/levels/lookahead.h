// Which of a row's children matter to a narrow window two plies below the row.
//
// The row's waiter makes the move that leads into that window, and its new army alone decides
// whether it does. In a narrow window most waiters have no such move, so their children need not be
// built, unless a capture leaves the waiter with an army that has one.
#ifndef PERFT_LEVELS_LOOKAHEAD_H
#define PERFT_LEVELS_LOOKAHEAD_H

#include "perft/levels/expander.h"

typedef struct {
    const ply_row_filter *window;
    ply_army waiter; // turned
    // By the square on which the waiter loses a man, or last if it loses none: the squares on one
    // of which it needs an enemy, for a pawn to capture. All squares, if another move will do.
    ply_bitboard needs[65];
    ply_bitboard known_victims;
} ply_lookahead;

// Begins a row, and returns the moves from it that may lead to a child that matters.
ply_aim ply_lookahead_begin_row(ply_lookahead *lookahead, const ply_row_filter *window,
                                const ply_army *waiter);

// Whether a child matters. `victim` is the man that was captured, if any, and `enemies` are the
// mover's men after the move, with the square that a double step has crossed.
bool ply_lookahead_keeps(ply_lookahead *lookahead, ply_bitboard victim, ply_bitboard enemies);

#endif
