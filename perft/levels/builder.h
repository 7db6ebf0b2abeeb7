// Builds the level at a plan's ply, a window at a time, as perft/levels/passes.h describes. Every
// rank makes the same calls, and gets its own share of each window. Nothing here counts from one.
#ifndef PERFT_LEVELS_BUILDER_H
#define PERFT_LEVELS_BUILDER_H

#include "perft/levels/passes.h"
#include "perft/levels/step.h"

typedef struct {
    // The caller sets these, and zeroes the rest.
    ply_step_team team;
    ply_plan plan;
    ply_wanted_keys wanted;
    size_t memory; // for this rank's levels
    bool has_gpu;

    int pipelined; // as ply_pipeline_windows() has it
    ply_level base;
    int base_ply;
    double base_bytes; // on all ranks
    ply_window_layout layout;
    ply_level_sizes sizes;
    double all_memory; // of all ranks
    double *shares;    // of the keys: rank r's lies between shares[r] and shares[r + 1]
    uint64_t *bounds;  // likewise in keys, for each ply that has windows
    struct {
        double fill, keys; // of the windows so far, or a guess
        bool measured;
        double share; // of the keys, in the window that is open
    } density[PLY_MAX_DEPTH + 1];
} ply_builder;

// Builds the base. It fails, saying what memory would do, if the rest would be hopeless.
ply_status ply_builder_begin(ply_builder *builder, ply_error *error);

// Builds and seals this rank's share of the next window, which starts at the first wanted key from
// `*key` on. Moves `*key` to the start of the window after it, or to PLY_KEY_COUNT.
ply_status ply_builder_next(ply_builder *builder, uint64_t *key, ply_level *window,
                            ply_error *error);

void ply_builder_release(ply_builder *builder);

#endif
