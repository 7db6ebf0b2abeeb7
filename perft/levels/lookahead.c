#include "perft/levels/lookahead.h"

enum { NO_VICTIM = 64 };

static ply_bitboard needs_after(const ply_lookahead *self, ply_bitboard victim) {
    ply_army army = ply_army_turned(ply_army_without(self->waiter, victim));
    if (ply_army_key_is_split(&army, self->window->kind))
        return PLY_ALL_SQUARES;
    ply_move moves[PLY_MAX_CANDIDATES];
    for (int i = ply_army_free_moves(&army, moves); i-- > 0;)
        if (ply_row_filter_passes_move(self->window, &army, moves[i]))
            return PLY_ALL_SQUARES;
    ply_bitboard needs = 0;
    for (int i = ply_army_conditional_moves(&army, ~ply_army_men(&army), moves); i-- > 0;)
        if (ply_row_filter_passes_move(self->window, &army, moves[i]))
            needs |= ply_square_bit(ply_move_to(moves[i]) ^ 56);
    return needs;
}

static ply_bitboard needs_of(ply_lookahead *self, ply_bitboard victim) {
    ply_bitboard *needs = &self->needs[victim ? ply_bitboard_first(victim) : NO_VICTIM];
    if (victim & ~self->known_victims)
        *needs = needs_after(self, victim);
    self->known_victims |= victim;
    return *needs;
}

ply_aim ply_lookahead_begin_row(ply_lookahead *lookahead, const ply_row_filter *window,
                                const ply_army *waiter) {
    lookahead->window = window;
    lookahead->waiter = *waiter;
    lookahead->known_victims = 0;
    ply_bitboard needs = lookahead->needs[NO_VICTIM] = needs_after(lookahead, 0);
    // Castling brings men to squares of the first rank that are not the move's target.
    if (needs & PLY_RANK(0))
        return PLY_AIM_ANYWHERE;

    // A pawn that crosses a square on a double step can be captured there.
    ply_aim aim = {.targets = needs | (needs & PLY_RANK(2)) << 8, .triggers = needs};
    PLY_FOR_EACH_SQUARE(square, ply_army_men(waiter) & ~ply_army_coded(waiter, PLY_CODE_KING)) {
        ply_bitboard victim = ply_square_bit(square);
        needs = needs_of(lookahead, victim);
        if (needs & victim)
            aim.targets |= victim;
        else
            aim.triggers |= needs;
    }
    return aim;
}

bool ply_lookahead_keeps(ply_lookahead *lookahead, ply_bitboard victim, ply_bitboard enemies) {
    return needs_of(lookahead, victim) & enemies;
}
