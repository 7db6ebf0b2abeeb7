// Going through all of the mover's moves: counting them by type, and putting those that are wanted
// on the agenda.
#ifndef PERFT_KERNEL_LISTING_H
#define PERFT_KERNEL_LISTING_H

#include "perft/kernel/agenda.h"
#include "perft/kernel/pieces.h"

// A move is wanted if it starts in `origins`, or ends on a post of its kind of man. Castling and
// en passant always are.
typedef struct {
    lanes origins;
    posts targets;
} move_filter;

typedef struct {
    lanes moves, captures, en_passants, castles, promotions;
} move_counts;

KERNEL move_filter every_move(void) {
    lanes all = lanes_of(UINT64_MAX);
    move_filter filter = {all, {all, all, {all, all}, all}};
    return filter;
}

// The moves that might give check: directly, or by uncovering a slider.
KERNEL move_filter checking_moves(const board *b) {
    king_safety waiter = waiter_safety(b);
    move_filter filter = {waiter.shields,
                          {pawn_attacks(waiter.king, WAITER),
                           knight_attacks(waiter.king),
                           {king_lines(&waiter, STRAIGHT), king_lines(&waiter, DIAGONAL)},
                           lanes_of(0)}};
    return filter;
}

KERNEL void count_targets(move_counts *counts, const board *b, lanes targets) {
    counts->moves += lanes_count(targets);
    counts->captures += lanes_count(targets & b->men[WAITER]);
}

KERNEL void list_pawn_moves(agenda *list, move_counts *counts, const board *b,
                            const king_safety *safety, const move_filter *filter, int move) {
    lanes targets = pawn_targets(b, MOVER, safety, move);
    lanes promotions = targets & rank_of(MOVER, 7);
    int offset = pawn_move_offset(MOVER, move);
    lanes wanted = filter->targets.pawn | shifted(filter->origins, offset);
    count_targets(counts, b, targets ^ promotions);
    add_pawn_moves(list, move, (targets ^ promotions) & wanted, 0);
    if (move == DOUBLE_PUSH || !lanes_any(promotions))
        return;
    for (int kind = PLY_KNIGHT; kind <= PLY_QUEEN; kind++) {
        count_targets(counts, b, promotions);
        counts->promotions += lanes_count(promotions);
        wanted = posts_for_pawn(&filter->targets, offset, kind) | shifted(filter->origins, offset);
        add_pawn_moves(list, move, promotions & wanted, promotion_to(kind));
    }
}

KERNEL move_counts list_moves(agenda *list, const board *b, move_filter filter) {
    king_safety safety = mover_safety(b);
    special_counts special = add_special_moves(list, b, &safety);
    move_counts counts = {special.castles + special.en_passants, special.en_passants,
                          special.en_passants, special.castles, lanes_of(0)};
    UNROLLED
    for (int move = 0; move < PAWN_MOVES; move++)
        list_pawn_moves(list, &counts, b, &safety, &filter, move);
    UNROLLED
    for (int kind = PLY_KNIGHT; kind <= PLY_KING; kind++)
        FOR_EACH_MAN(from, pieces_of(b, kind)) {
            lanes targets = reach_of(b, &safety, kind, from).targets;
            lanes wanted = posts_for(&filter.targets, kind) | if_some(from & filter.origins);
            count_targets(&counts, b, targets);
            add_piece_moves(list, from, targets & wanted, 0);
        }
    return counts;
}

#endif
