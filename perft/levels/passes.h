// How levels share a memory that is too small for them, and what that costs.
//
// The base is the deepest level that is kept whole. The last level is built from it a window at a
// time: as wide a range of keys as fits. Each window is a pass over the level above, and if that is
// not the base, it is itself built again, window by window, for each pass. A narrow pass needs only
// a part of it, which perft/levels/lookahead.h picks out.
#ifndef PERFT_LEVELS_PASSES_H
#define PERFT_LEVELS_PASSES_H

#include "perft/job.h"

// The most that the level at `ply` may take to become the base, when the present one takes `base`.
size_t ply_base_limit(size_t memory, size_t base, int ply, int last_ply);

// Which levels have windows, and how they share the room that the base leaves.
typedef struct {
    int base_ply, last_ply;
    int last_sixteenths; // of the room, for the last level, if it is not the only one
} ply_window_layout;

size_t ply_window_limit(size_t room, int ply, ply_window_layout layout);

// The share of a level that a window of the next one needs, if that has a given share of the keys.
// It is 1 where picking that part out would not pay.
double ply_share_needed(double window);

// A window is planned to be so full, since ranges of keys differ.
#define PLY_WINDOW_FILL 0.88

// The sizes of a job's levels, on all ranks together.
typedef struct {
    double entries[PLY_MAX_DEPTH + 1];
    double entry_bytes; // with their rows and movers
    int known;          // the last ply that was measured
} ply_level_sizes;

// Estimates the sizes past those known, down to a ply. Levels grow ever more slowly.
void ply_level_sizes_extend(ply_level_sizes *sizes, int last_ply);

// The work of building all the windows of the last level.
typedef struct {
    ply_window_layout layout;
    double passes;
    double base_entries; // stored on the way to the base
    double stored;       // after that
    double scanned;      // entries of a level above, which a narrow pass mostly skips
    double aimed;        // those from which only the moves to a few squares are played
    double studied;      // rows, for each of which the lookahead finds those squares
    double steps; // from one ply to the next, at the end of each of which ranks wait for each other
    double memory; // the most that levels take at once
} ply_pass_work;

// Whether each window of the last level should be built while the one before is counted, as a card
// needs, and as ranks of many threads do. If so, returns the least number of windows, and otherwise
// 0. The memory, here and below, is that of all ranks.
int ply_pipeline_windows(const ply_level_sizes *sizes, int last_ply, double memory, int ranks,
                         int threads, bool has_gpu);

// `share` is the part of the last level that is wanted, and `pipelined` that least number.
ply_pass_work ply_passes_forecast(const ply_level_sizes *sizes, int last_ply, double share,
                                  double memory, int pipelined);

// The same from a given base, which leaves `room`, with the layout that makes the least work.
ply_pass_work ply_passes_from_base(const ply_level_sizes *sizes, int base_ply, int last_ply,
                                   double share, size_t room, int pipelined);

// That work, in the time that it takes to store one entry.
double ply_pass_work_cost(const ply_pass_work *work);

// Whether passes would make a long count a hundred times longer. If so, `enough` receives the
// memory for levels in which they would no more than double it.
bool ply_passes_are_hopeless(const ply_level_sizes *sizes, int last_ply, double share,
                             double memory, double *enough);

#endif
