// The legal move generator. Each file that includes it says how plain moves are written down.
#ifndef CORE_GENERATOR_H
#define CORE_GENERATOR_H

#include "core/castling.h"
#include "core/en_passant.h"

#define INLINE static inline __attribute__((always_inline))

// Writes a move to each of `targets`, lowest square first, and returns the end of the list. It may
// overwrite eight more places. `kind` is how the piece moves: a queen is a bishop, and then a rook.
INLINE ply_move *add_moves(ply_move *next, ply_kind kind, ply_square from, ply_bitboard targets);

// The same for pawns that do not promote. `step` is what each move adds to its pawn's square.
INLINE ply_move *add_steps(ply_move *next, int step, ply_bitboard targets);

// What the safety of the mover's king demands of the other men (article 3.9).
typedef struct {
    ply_square king;
    ply_bitboard pinned;
    ply_bitboard allowed; // targets that leave no check unanswered
} king_safety;

INLINE king_safety find_king_safety(const ply_position *position) {
    ply_colour us = position->turn;
    ply_bitboard theirs = position->by_colour[ply_colour_other(us)];
    ply_square king = ply_position_king(position, us);
    const ply_geometry *lines = &ply_square_geometry[king];
    ply_bitboard checkers = theirs & ((lines->pawn[us] & position->by_kind[PLY_PAWN]) |
                                      (lines->knight & position->by_kind[PLY_KNIGHT]));
    ply_bitboard aligned = ((lines->diagonal | lines->antidiagonal) & diagonal_sliders(position)) |
                           ((lines->file | lines->rank) & straight_sliders(position));
    king_safety safety = {.king = king, .allowed = ~position->by_colour[us]};
    PLY_FOR_EACH_SQUARE(slider, aligned & theirs) {
        ply_bitboard blockers = squares_between(king, slider) & ply_position_occupied(position);
        checkers |= blockers ? 0 : ply_square_bit(slider);
        safety.pinned |= ply_bitboard_several(blockers) ? 0 : blockers & ~theirs;
    }
    if (ply_bitboard_several(checkers))
        safety.allowed = 0;
    else if (checkers)
        safety.allowed = checkers | squares_between(king, ply_bitboard_first(checkers));
    return safety;
}

// The squares among `wanted` that the enemy attacks. Its sliders see through the mover's king,
// which cannot shelter behind itself.
INLINE ply_bitboard attacked_among(const ply_position *position, ply_square king,
                                   ply_bitboard wanted) {
    ply_colour them = ply_colour_other(position->turn);
    ply_bitboard theirs = position->by_colour[them];
    ply_bitboard occupied = ply_position_occupied(position) ^ ply_square_bit(king);
    ply_bitboard pawns = theirs & position->by_kind[PLY_PAWN];
    ply_bitboard beside = (pawns & ~PLY_FILE(0)) >> 1 | (pawns & ~PLY_FILE(7)) << 1;
    ply_bitboard attacked = them == PLY_WHITE ? beside << 8 : beside >> 8;
    attacked |= king_attacks(ply_position_king(position, them));
    PLY_FOR_EACH_SQUARE(from, theirs & position->by_kind[PLY_KNIGHT])
        attacked |= knight_attacks(from);
    // Most of a slider's lines pass nowhere near the king, and need not be followed.
    PLY_FOR_EACH_SQUARE(from, theirs & diagonal_sliders(position)) {
        const ply_geometry *lines = &ply_square_geometry[from];
        if (lines->diagonal & wanted)
            attacked |= attacks_across_files(from, lines->diagonal, occupied);
        if (lines->antidiagonal & wanted)
            attacked |= attacks_across_files(from, lines->antidiagonal, occupied);
    }
    PLY_FOR_EACH_SQUARE(from, theirs & straight_sliders(position)) {
        const ply_geometry *lines = &ply_square_geometry[from];
        if (lines->file & wanted)
            attacked |= attacks_along_file(from, occupied);
        if (lines->rank & wanted)
            attacked |= attacks_across_files(from, lines->rank, occupied);
    }
    return attacked & wanted;
}

INLINE ply_move *add_king_moves(ply_move *next, const ply_position *position, king_safety safety,
                                ply_bitboard targets) {
    ply_bitboard ours = position->by_colour[position->turn];
    ply_bitboard steps = king_attacks(safety.king) & ~ours & targets;
    // Attacks are looked for only where the king could otherwise go.
    ply_bitboard wanted = steps;
    ply_bitboard rooks = 0;
    // A rook that the king cannot see along its rank has a man in its way.
    ply_bitboard candidates = position->castling_rooks & ours & targets;
    if (candidates)
        candidates &= attacks_across_files(safety.king, ply_square_geometry[safety.king].rank,
                                           ply_position_occupied(position));
    PLY_FOR_EACH_SQUARE(rook, candidates)
        if (castling_is_legal(position, safety.king, rook, 0, safety.pinned)) {
            rooks |= ply_square_bit(rook);
            wanted |= rank_span(safety.king, castling_king_target(safety.king, rook));
        }
    ply_bitboard attacked = wanted ? attacked_among(position, safety.king, wanted) : 0;
    PLY_FOR_EACH_SQUARE(rook, rooks)
        if (castling_is_legal(position, safety.king, rook, attacked, safety.pinned))
            *next++ = ply_move_make(safety.king, rook, PLY_MOVE_CASTLE);
    return add_moves(next, PLY_KING, safety.king, steps & ~attacked);
}

INLINE ply_move *add_pawn_targets(ply_move *next, ply_bitboard targets, int step) {
    const ply_bitboard last_ranks = PLY_RANK(0) | PLY_RANK(7);
    if (!targets)
        return next;
    next = add_steps(next, step, targets & ~last_ranks);
    PLY_FOR_EACH_SQUARE(to, targets & last_ranks)
        for (int kind = PLY_QUEEN; kind >= PLY_KNIGHT; kind--)
            *next++ = ply_move_make(to - step, to, kind);
    return next;
}

// No pawn stands on the first or last rank, so a rotation serves as a shift in either direction.
INLINE ply_bitboard advance(ply_bitboard pawns, int step) {
    return pawns << (step & 63) | pawns >> (-step & 63);
}

INLINE ply_move *add_pawn_moves(ply_move *next, const ply_position *position, ply_bitboard pawns,
                                ply_bitboard allowed) {
    ply_colour us = position->turn;
    int forward = ply_colour_forward(us);
    ply_bitboard empty = ~ply_position_occupied(position);
    ply_bitboard prey = position->by_colour[ply_colour_other(us)] & allowed;
    ply_bitboard single = advance(pawns, forward) & empty;
    ply_bitboard twice = advance(single & PLY_RANK(ply_colour_rank(us, 2)), forward) & empty;
    next = add_pawn_targets(next, single & allowed, forward);
    next = add_pawn_targets(next, twice & allowed, 2 * forward);
    next = add_pawn_targets(next, advance(pawns & ~PLY_FILE(0), forward - 1) & prey, forward - 1);
    return add_pawn_targets(next, advance(pawns & ~PLY_FILE(7), forward + 1) & prey, forward + 1);
}

// The moves of `men` other than the king, en passant aside, that end in `allowed`.
INLINE ply_move *add_moves_of(ply_move *next, const ply_position *position, ply_bitboard men,
                              ply_bitboard allowed) {
    ply_bitboard occupied = ply_position_occupied(position);
    PLY_FOR_EACH_SQUARE(from, men & position->by_kind[PLY_KNIGHT])
        next = add_moves(next, PLY_KNIGHT, from, knight_attacks(from) & allowed);
    PLY_FOR_EACH_SQUARE(from, men & diagonal_sliders(position))
        next = add_moves(next, PLY_BISHOP, from, bishop_attacks(from, occupied) & allowed);
    PLY_FOR_EACH_SQUARE(from, men & straight_sliders(position))
        next = add_moves(next, PLY_ROOK, from, rook_attacks(from, occupied) & allowed);
    return add_pawn_moves(next, position, men & position->by_kind[PLY_PAWN], allowed);
}

INLINE void generate(const ply_position *position, ply_bitboard origins, ply_bitboard targets,
                     ply_move_list *list) {
    king_safety safety = find_king_safety(position);
    ply_bitboard men = position->by_colour[position->turn] & origins;
    ply_bitboard allowed = safety.allowed & targets;
    ply_move *next = add_moves_of(list->moves, position, men & ~safety.pinned, allowed);
    PLY_FOR_EACH_SQUARE(from, men & safety.pinned)
        next = add_moves_of(next, position, ply_square_bit(from),
                            allowed & line_through(safety.king, from));
    if (position->en_passant != PLY_NO_SQUARE && targets & ply_square_bit(position->en_passant))
        PLY_FOR_EACH_SQUARE(from, en_passant_capturers(position, position->en_passant) & origins)
            *next++ = ply_move_make(from, position->en_passant, PLY_MOVE_EN_PASSANT);
    if (origins & ply_square_bit(safety.king))
        next = add_king_moves(next, position, safety, targets);
    list->count = (int)(next - list->moves);
}

// The instance in moves_bmi2.c.
void ply_position_moves_bmi2(const ply_position *position, ply_move_list *list);

#endif
