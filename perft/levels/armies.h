// One thread's dictionary of armies. It lists a mover's candidate moves once, each with the number
// of the army that it leads to, so that a move is played by reading that number. It is only a
// cache: when it is full, it is emptied.
#ifndef PERFT_LEVELS_ARMIES_H
#define PERFT_LEVELS_ARMIES_H

#include "perft/levels/row.h"
#include "perft/units.h"

// Whether the waiter allows a candidate turns on one line of the board, which fits in a byte.
enum {
    PLY_LINE_RANKS = 0,      // a bit for each file
    PLY_LINE_FILES = 8,      // a bit for each rank
    PLY_LINE_DIAGONALS = 16, // a bit for each file, as in all that follow
    PLY_LINE_ANTIDIAGONALS = 31,
    PLY_LINE_VACANCIES = 46,    // by rank, the squares on which a pawn has nothing to capture
    PLY_LINE_DOUBLE_STEPS = 54, // the files on which one is blocked
    PLY_LINE_FULL,              // which stops anything
    PLY_LINE_COUNT
};

// Sets the bits that stop a move, for a turned waiter. A double step is stopped on `odd_files` too.
void ply_lines_of(const ply_army *waiter, uint8_t odd_files, uint8_t lines[PLY_LINE_COUNT]);

// A successor gets its number only when a move to it is first allowed. Until then `next` is this
// bit and the move's own place in the dictionary.
#define PLY_UNNUMBERED (UINT32_C(1) << 31)

typedef struct {
    uint32_t next;
    ply_move move;
    uint8_t line, squares; // the move is allowed if the line has none of these bits
} ply_candidate;

// Candidates that are never allowed make up a whole number of these.
enum { PLY_CANDIDATES_AT_ONCE = 4 };

typedef struct {
    ply_army army;
    ply_bitboard reach;   // its men, and wherever they might go
    uint32_t stamp;       // for the expander
    uint16_t count;       // of the candidates, castling apart
    uint8_t castles;      // which follow them
    uint8_t double_steps; // their files
    ply_candidate candidates[];
} ply_mover;

// Which rows a step makes.
typedef struct {
    ply_key_range keys;
    ply_wanted_keys wanted;
    ply_key_kind kind;
} ply_row_filter;

static inline bool ply_row_filter_passes(const ply_row_filter *filter, uint64_t key) {
    return key >= filter->keys.first && key < filter->keys.end &&
           ply_key_is_wanted(filter->wanted, key);
}

// The key of the row in which an army waits, having just moved.
static inline uint32_t ply_army_key(ply_army army) {
    ply_packed alone = ply_armies_pack((ply_army){0}, ply_army_turned(army), 0);
    return ply_packed_key(&alone, PLY_KEY_GROUP);
}

static inline bool ply_row_filter_passes_move(const ply_row_filter *filter, const ply_army *army,
                                              ply_move move) {
    return ply_row_filter_passes(filter, ply_army_key(ply_army_after(*army, move)));
}

// Whether the other side's men enter into an army's key.
static inline bool ply_army_key_is_split(const ply_army *army, ply_key_kind kind) {
    return kind == PLY_KEY_SPLIT_GROUP && ply_group_is_small(ply_army_men(army));
}

typedef struct {
    uint32_t tag; // zero, or twice a level's number for a mover plus 2, and 1 for en passant
    uint32_t place;
} ply_mover_link;

// In a link, the place of a mover that has no move to list.
#define PLY_IDLE_MOVER UINT32_MAX

typedef struct {
    const ply_row_filter *filter; // optional: moves to rows that cannot pass it are not listed

    ply_candidate *lists; // movers, each followed by its candidates
    size_t list_count, list_capacity;
    ply_army_index mover_index;
    ply_mover_link *links; // a direct-mapped cache, from a level's numbers to places in `lists`
    size_t link_count, link_capacity;

    char *successors; // records that start with the army; the rest of each is its user's
    size_t successor_size, successor_count, successor_capacity;
    ply_army_index successor_index;
} ply_armies;

// False if the system refuses the memory. Release the dictionary either way.
bool ply_armies_open(ply_armies *armies, size_t memory, size_t successor_size);
void ply_armies_release(ply_armies *armies);
void ply_armies_clear(ply_armies *armies);

// Says that entries will now come from another level or tile, which has so many movers.
void ply_armies_change_level(ply_armies *armies, size_t movers);

static inline ply_mover *ply_mover_at(const ply_armies *armies, uint32_t place) {
    return (ply_mover *)&armies->lists[place];
}

static inline void *ply_successor_at(const ply_armies *armies, size_t number) {
    return armies->successors + number * armies->successor_size;
}

static inline ply_mover_link *ply_armies_link(const ply_armies *armies, uint32_t number) {
    return &armies->links[number & (armies->link_count - 1)];
}

// Sets the link for a level's mover, listing its moves if need be. False if there is no room.
bool ply_armies_add_mover(ply_armies *armies, const ply_labelled_army *mover, uint32_t number);

// A successor to be numbered.
typedef struct {
    const ply_mover *mover;
    uint32_t *next; // a copy of the candidate's, which is replaced as well
} ply_successor_request;

enum { PLY_MOST_REQUESTS = 64 };

// There is room for as many successors. False if the system refuses the memory.
bool ply_armies_number(ply_armies *armies, const ply_successor_request *requests, size_t count);

#endif
