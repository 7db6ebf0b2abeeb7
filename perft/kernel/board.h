// Positions in lanes, and their way to and from memory.
#ifndef PERFT_KERNEL_BOARD_H
#define PERFT_KERNEL_BOARD_H

#include "perft/kernel/lanes_memory.h"
#include "perft/kernel/rays.h"
#include "perft/packed.h"

// The mover plays north and the waiter south. Playing a move leaves the board as it lies, so in a
// child it is the waiter's turn.
enum { MOVER, WAITER };

typedef struct {
    lanes men[2];
    lanes pawns, knights, sliders[FAMILIES], kings;
    lanes castling;   // the rooks that may still castle
    lanes en_passant; // the square that a pawn has just crossed, if an enemy pawn attacks it
} board;

// Runs the statement that follows with `from` holding one of `men` in each lane, or nothing in the
// lanes that have run out.
// NOLINTBEGIN(bugprone-macro-parentheses): `from` is declared here.
#define FOR_EACH_MAN(from, men)                                                                    \
    for (lanes rest = (men), from = lowest_square(rest); lanes_any(rest);                          \
         rest ^= (from), (from) = lowest_square(rest))
// NOLINTEND(bugprone-macro-parentheses)

KERNEL lanes empty_squares(const board *b) {
    return ~(b->men[MOVER] | b->men[WAITER]);
}

// The rank that is `rank` steps from a side's own edge.
KERNEL uint64_t rank_of(int side, int rank) {
    return PLY_RANK(side == MOVER ? rank : 7 - rank);
}

// The pawns that are one step from promotion.
KERNEL lanes promoting_pawns(const board *b, int side) {
    return b->pawns & b->men[side] & rank_of(side, 6);
}

// The direction in which a side's pawns move along an axis.
KERNEL int pawn_direction(int side, int axis) {
    return 2 * axis + side;
}

KERNEL lanes pawn_attacks(lanes pawns, int side) {
    return step(pawns, pawn_direction(side, ALONG_DIAGONAL)) |
           step(pawns, pawn_direction(side, ALONG_ANTIDIAGONAL));
}

// Lane n gets the position stored[places[n]].
KERNEL board board_load(const ply_packed *stored, lanes places) {
    lanes words[4];
    lanes_load_rows((const lane_row *)stored, places, words);
    lanes waiting = words[0];
    lanes stepper = words[1];
    lanes diagonal = words[2];
    lanes straight = words[3];
    lanes occupied = stepper | diagonal | straight;
    board b;
    b.men[MOVER] = occupied & ~waiting;
    b.men[WAITER] = occupied & waiting;
    b.castling = stepper & diagonal & straight;
    b.en_passant = waiting & ~occupied;
    b.pawns = stepper & ~diagonal & ~straight;
    b.knights = stepper & diagonal & ~straight;
    b.kings = stepper & straight & ~diagonal;
    b.sliders[DIAGONAL] = diagonal & ~stepper;
    b.sliders[STRAIGHT] = (straight & ~stepper) | b.castling;
    return b;
}

// Stores the first `count` lanes side by side, turned over so that the waiter becomes the mover. It
// may overwrite LANE_COUNT places.
KERNEL void board_store_turned(const board *b, ply_packed *stored, int count) {
    lanes words[4] = {lanes_flip(b->men[MOVER] | b->en_passant),
                      lanes_flip(b->pawns | b->knights | b->kings | b->castling),
                      lanes_flip(b->sliders[DIAGONAL] | b->knights | b->castling),
                      lanes_flip(b->sliders[STRAIGHT] | b->kings)};
    lanes_store_rows((lane_row *)stored, words, count);
}

#endif
