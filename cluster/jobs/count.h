// Counting one job on all ranks, with a journal.
#ifndef CLUSTER_JOBS_COUNT_H
#define CLUSTER_JOBS_COUNT_H

#include "cluster/journal/journal.h"
#include "cluster/schedule/scheduler.h"

typedef struct {
    double share;                  // of the units, from 0 to 1, that are done
    double resumed;                // the share that the journal held at the start
    double paths;                  // counted in this run
    double paused, pauses_to_come; // seconds, as in ply_pauses
} ply_count_progress;

// How the paths of a grouped plan are found. An audit takes another route than the count did.
typedef enum {
    PLY_ROUTE_SHARED_LEVELS,
    PLY_ROUTE_OWN_LEVELS, // each rank builds its own, and no position travels
    PLY_ROUTE_PATHS,      // with no levels: every path is followed to the plan's ply
} ply_route;

// Only rank 0's options matter, and only its calling thread runs the functions. All are optional.
typedef struct {
    const char *journal;
    // The journal is a safety net. It is resumed if it exists, begun only after `grace_seconds`,
    // and removed at the end, and trouble with it does not stop the count.
    bool automatic;
    double grace_seconds;
    void (*progress)(void *context, const ply_count_progress *progress);
    void (*notify)(void *context, const char *message); // news of the journal, for a person
    void *context;

    // For an audit: another plan than the job's own, only some of its units, and a function that
    // sees each unit, whether counted now or found in the journal.
    const ply_plan *plan;
    const ply_unit_set *only;
    ply_entry_visitor observer;
    ply_route route;
} ply_count_options;

typedef struct {
    double paths; // counted in this run
    bool wrong;   // known only to ply_count_replicated()
} ply_contribution;

// Complete on rank 0 alone.
typedef struct {
    ply_total *totals;                                // ply_job_cells() of them
    ply_total nodes;                                  // the sum of the first column
    ply_effort *efforts;                              // by rank
    ply_contribution *contributions;                  // by rank
    uint64_t evaluated, expanded, passes, bytes_sent; // in this run
    // The runs that have worked on the count, and all their threads' time. They are 0 if its
    // journal is of a version that does not tell.
    int legs;
    double core_seconds;
    uint32_t units, resumed_units;
    double seconds;
} ply_count_result;

// Collective, with the same job on all ranks; it fails on all or on none. Release the result either
// way.
ply_status ply_count(ply_team *team, const ply_job *job, const ply_count_options *options,
                     ply_count_result *result, ply_error *error);

// Makes an empty result, for another way of counting to fill. False if memory runs out.
bool ply_count_allocate(ply_count_result *result, const ply_team *team, size_t cells);
void ply_count_release(ply_count_result *result);

#endif
