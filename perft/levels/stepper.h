// One thread's part in a step from one ply to the next: it applies the row operation to rows, and
// gathers their legal children, with their weights, in a batch.
#ifndef PERFT_LEVELS_STEPPER_H
#define PERFT_LEVELS_STEPPER_H

#include "perft/levels/batch.h"
#include "perft/levels/lookahead.h"

// What the children of a step are to be like.
typedef struct {
    ply_row_filter filter;
    // Optional: a narrow window of the next level. Children that lead only outside it may be
    // dropped.
    const ply_row_filter *window_below;
    bool is_last;    // the root move passes from the rows to the movers
    bool weightless; // every weight is 1, as when distinct positions are counted
} ply_step_rules;

// Where a stepper's tiles go.
typedef struct {
    void (*take)(void *context, const ply_tile *tile);
    void *context;
} ply_tile_sink;

// Zeroed, it is closed.
typedef struct {
    ply_expander expander;
    ply_lookahead lookahead;
    ply_child_batch batch;
    ply_total *sums; // of the parents' weights, and then of the children's
    const ply_step_rules *rules;
    ply_tile_sink sink;
    size_t batch_size; // in entries; a larger batch has longer runs, but leaves the cache
    uint64_t expanded; // positions

    // The batch's numbers for the present row's waiter, by the square on which it loses a man.
    uint32_t movers[65];
    ply_bitboard known_victims;
    bool known_whole;
} ply_stepper;

// False if the system refuses the memory. Release the stepper either way.
bool ply_stepper_open(ply_stepper *stepper, size_t memory);
void ply_stepper_release(ply_stepper *stepper);

// For the rows of a level that has so many movers and entries.
void ply_stepper_begin(ply_stepper *stepper, const ply_step_rules *rules, ply_tile_sink sink,
                       size_t movers, size_t entries);

// Fails with PLY_OVERFLOW or PLY_NO_MEMORY, and writes no message.
ply_status ply_stepper_expand(ply_stepper *stepper, ply_row row);

// Adds any position to the batch, if it passes the filter.
void ply_stepper_add(ply_stepper *stepper, const ply_position *position, uint32_t root_move,
                     ply_total weight);

// Passes on what is left in the batch.
void ply_stepper_flush(ply_stepper *stepper);

#endif
