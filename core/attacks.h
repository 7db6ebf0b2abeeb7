// The squares that each man attacks (articles 3.1 to 3.8.1). The tables are constants.
#ifndef CORE_ATTACKS_H
#define CORE_ATTACKS_H

#include <plyproof/position.h>

typedef struct {
    ply_bitboard file, rank, diagonal, antidiagonal; // the lines through a square, less the square
    ply_bitboard knight, king;
    ply_bitboard pawn[2];
} ply_geometry;

extern const ply_geometry ply_square_geometry[64];

// For building tables: whether there is a square `files` to the right of `s` and `ranks` above it,
// and f(n) for each n that is written in octal as `prefix` and two more digits.
#define ON_BOARD(s, files, ranks) ((unsigned)(((s) % 8 + (files)) | ((s) / 8 + (ranks))) < 8)
#define EIGHT_OF(f, prefix)                                                                        \
    f(prefix##0), f(prefix##1), f(prefix##2), f(prefix##3), f(prefix##4), f(prefix##5),            \
        f(prefix##6), f(prefix##7)
#define SIXTY_FOUR_OF(f, prefix)                                                                   \
    EIGHT_OF(f, prefix##0), EIGHT_OF(f, prefix##1), EIGHT_OF(f, prefix##2),                        \
        EIGHT_OF(f, prefix##3), EIGHT_OF(f, prefix##4), EIGHT_OF(f, prefix##5),                    \
        EIGHT_OF(f, prefix##6), EIGHT_OF(f, prefix##7)

// A slider's reach along a line, by the men on its six inner places and the slider's own place: as
// whole files, and as whole ranks.
extern const ply_bitboard ply_files_reached[64][8];
extern const ply_bitboard ply_ranks_reached[64][8];

// For a rank or a diagonal. The product gathers the men of files b to g in its top six bits.
static inline ply_bitboard attacks_across_files(ply_square from, ply_bitboard line,
                                                ply_bitboard occupied) {
    return ply_files_reached[(occupied & line) * PLY_FILE(1) >> 58][ply_square_file(from)] & line;
}

// Here it gathers those of ranks 2 to 7.
static inline ply_bitboard attacks_along_file(ply_square from, ply_bitboard occupied) {
    ply_bitboard line = ply_square_geometry[from].file;
    ply_bitboard men = (occupied & line) >> ply_square_file(from);
    return ply_ranks_reached[men * 0x0004081020408000 >> 58][ply_square_rank(from)] & line;
}

static inline ply_bitboard bishop_attacks(ply_square from, ply_bitboard occupied) {
    return attacks_across_files(from, ply_square_geometry[from].diagonal, occupied) |
           attacks_across_files(from, ply_square_geometry[from].antidiagonal, occupied);
}

static inline ply_bitboard rook_attacks(ply_square from, ply_bitboard occupied) {
    return attacks_across_files(from, ply_square_geometry[from].rank, occupied) |
           attacks_along_file(from, occupied);
}

static inline ply_bitboard knight_attacks(ply_square from) {
    return ply_square_geometry[from].knight;
}

static inline ply_bitboard king_attacks(ply_square from) {
    return ply_square_geometry[from].king;
}

static inline ply_bitboard pawn_attacks(ply_colour colour, ply_square from) {
    return ply_square_geometry[from].pawn[colour];
}

// The whole line through two squares, less `a`; empty if they share none.
static inline ply_bitboard line_through(ply_square a, ply_square b) {
    const ply_geometry *lines = &ply_square_geometry[a];
    return (lines->file & -(lines->file >> b & 1)) | (lines->rank & -(lines->rank >> b & 1)) |
           (lines->diagonal & -(lines->diagonal >> b & 1)) |
           (lines->antidiagonal & -(lines->antidiagonal >> b & 1));
}

// The squares strictly between two squares of one line.
static inline ply_bitboard squares_between(ply_square a, ply_square b) {
    ply_bitboard span = (ply_square_bit(a) - 1) ^ (ply_square_bit(b) - 1);
    return line_through(a, b) & span & ~ply_square_bit(b);
}

static inline ply_bitboard diagonal_sliders(const ply_position *position) {
    return position->by_kind[PLY_BISHOP] | position->by_kind[PLY_QUEEN];
}

static inline ply_bitboard straight_sliders(const ply_position *position) {
    return position->by_kind[PLY_ROOK] | position->by_kind[PLY_QUEEN];
}

// The men of `colour` that attack a square when sliders are stopped by `occupied`. A pinned man
// attacks like any other (3.1.3).
static inline ply_bitboard attackers_of(const ply_position *position, ply_square square,
                                        ply_colour colour, ply_bitboard occupied) {
    return position->by_colour[colour] &
           ((pawn_attacks(ply_colour_other(colour), square) & position->by_kind[PLY_PAWN]) |
            (knight_attacks(square) & position->by_kind[PLY_KNIGHT]) |
            (king_attacks(square) & position->by_kind[PLY_KING]) |
            (bishop_attacks(square, occupied) & diagonal_sliders(position)) |
            (rook_attacks(square, occupied) & straight_sliders(position)));
}

#endif
