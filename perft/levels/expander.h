// The row operation: from a row's entries to their distinct children.
//
// Within a row the waiter is the same throughout, so the mover's new army is enough to name a
// child: if it has a man on one of the waiter's squares, it has captured there. Equal children so
// meet by their armies' numbers, and none is built, hashed or compared.
//
// A child may have left its king in check. Testing that once for each child is cheaper than once
// for each move, so it is left to whoever uses the children.
#ifndef PERFT_LEVELS_EXPANDER_H
#define PERFT_LEVELS_EXPANDER_H

#include "perft/levels/waiter.h"

#include <plyproof/status.h>

// A parent is a distinct position of the row.
typedef struct {
    uint32_t mover; // its place in the dictionary
    uint32_t edge_end;
    uint32_t paths; // for the user
} ply_parent;

typedef struct {
    ply_level_entry entry;
    uint32_t parent;
} ply_parent_entry;

typedef struct {
    ply_odd_child child;
    uint32_t parent;
} ply_odd_edge;

// The moves that are wanted from a row. Others may be played too.
typedef struct {
    ply_bitboard targets;  // those to these squares
    ply_bitboard triggers; // and all those of a mover that has a man on one of these
} ply_aim;

#define PLY_ALL_SQUARES (~(ply_bitboard)0)
#define PLY_AIM_ANYWHERE ((ply_aim){.targets = PLY_ALL_SQUARES})

enum { PLY_ENTRIES_AT_ONCE = 256 };

typedef struct {
    ply_armies armies;
    ply_waiter waiter;
    ply_aim aim;
    // The user may set this. A double step beside a pawn then has an ordinary edge as well as its
    // odd one, to a child in which nothing can be taken en passant.
    bool ignoring_en_passant;
    size_t settled; // the successors below this number were there before the present piece

    // The row's next entries, side by side so that their movers can be fetched ahead of time.
    ply_row row;
    ply_level_entry upcoming[PLY_ENTRIES_AT_ONCE];
    size_t next, end;

    // A piece of a row. Nearly always it is the whole.
    ply_parent_entry *entries;
    ply_parent *parents;
    uint32_t *edges;    // for each parent in turn, its children's numbers in the dictionary
    uint32_t *children; // the distinct ones
    uint32_t *marks;    // by number: 1 for those and otherwise 0. The user may change the ones
    ply_odd_edge *odd_edges;
    size_t entry_count, parent_count, edge_count, child_count, odd_count;
    ply_bitboard reach; // no child has a man elsewhere

    size_t entry_capacity, edge_capacity, child_capacity, odd_capacity;
    bool full; // the dictionary will be emptied before the next piece
    // The mover of a parent has a stamp: its place, plus the parents of all earlier pieces.
    uint32_t first_stamp;
} ply_expander;

// False if the system refuses the memory. Release the expander either way. The user keeps
// `successor_size` bytes for each army, and may keep `child_size` for each child of a piece.
bool ply_expander_open(ply_expander *expander, size_t memory, size_t successor_size,
                       size_t child_size);
void ply_expander_release(ply_expander *expander);

void ply_expander_begin_row(ply_expander *expander, ply_row row, ply_aim aim);

static inline bool ply_expander_has_more(ply_expander *expander) {
    return expander->next < expander->end || ply_row_has_entries(&expander->row);
}

// Takes the next piece of the row, which has more. Fails with PLY_NO_MEMORY, and writes no message.
ply_status ply_expand(ply_expander *expander);

#endif
