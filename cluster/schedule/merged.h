// Scheduling a merged count. No units are dealt: each rank owns the rows of a range of keys, and
// perft/levels/exchange.h moves tiles, loans and results between them. On each rank the main thread
// runs the rounds of that exchange, and other threads do the work.
#ifndef CLUSTER_SCHEDULE_MERGED_H
#define CLUSTER_SCHEDULE_MERGED_H

#include "cluster/ranks/team.h"
#include "cluster/schedule/units.h"

typedef struct {
    const ply_job *job;
    ply_plan plan;
    const ply_unit_set *units; // to count
    // Each rank builds its own levels for a share of the units, and nothing travels but results.
    bool independent;
    ply_pauses *pauses; // as in ply_merge_options

    // As in a ply_assignment. A unit that unlike ranks shared comes from PLY_SEVERAL_RANKS.
    ply_status (*collect)(void *context, const ply_tallies *batch, ply_error *error);
    void *context;
} ply_merged_assignment;

// Collective, with the same job, plan and units on all ranks. It fails on all or on none. On
// success each key of each unit was counted exactly once, which is checked. On rank 0, `efforts`
// receives one for each rank of the team.
ply_status ply_schedule_merged(ply_team *team, const ply_merged_assignment *assignment,
                               ply_effort *efforts, ply_error *error);

#endif
