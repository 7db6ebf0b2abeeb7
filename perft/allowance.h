// How a counter's memory is shared out.
#ifndef PERFT_ALLOWANCE_H
#define PERFT_ALLOWANCE_H

#include "perft/counter.h"
#include "perft/ladder.h"

typedef struct {
    int threads;   // fewer than were asked for, if memory is very short
    size_t thread; // for each thread's worker, and as much again for its cascade
    size_t levels;
} ply_allowance;

ply_allowance ply_allowance_of(const ply_counter_options *options);

// A ladder down to `ply` within that allowance, ready to climb.
ply_ladder ply_allowance_ladder(const ply_counter_options *options, int ply, bool merging,
                                ply_key_kind key_kind);

#endif
