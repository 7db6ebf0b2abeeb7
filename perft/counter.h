// Counting on one machine, alone or as one rank among several.
#ifndef PERFT_COUNTER_H
#define PERFT_COUNTER_H

#include "perft/device/backend.h"
#include "perft/failure.h"
#include "perft/job.h"
#include "perft/levels/exchange.h"
#include "perft/levels/passes.h"
#include "perft/units.h"

#include <stdatomic.h>

typedef struct {
    const ply_backend *backend;
    int threads;             // at least 1
    size_t memory;           // bytes that the counter may touch; they never change a total
    int device;              // which GPU, modulo their number
    const atomic_bool *stop; // optional: once it is set, counting soon ends with PLY_STOPPED
    size_t least_row;        // the shortest row for the row kernel; 0 for the fastest choice
} ply_counter_options;

// Working memory, kept from job to job so that a small job costs only microseconds. One thread
// calls a counter at a time; separate counters are independent.
typedef struct ply_counter ply_counter;

ply_status ply_counter_create(const ply_counter_options *options, ply_counter **counter,
                              ply_error *error);
void ply_counter_destroy(ply_counter *counter);

// The name of the counter's GPU, or null.
const char *ply_counter_device_name(const ply_counter *counter);

// The work behind a count, on one rank.
typedef struct {
    double setup_seconds;    // spent building levels, or listing paths, and not counting
    double counting_seconds; // of the average thread
    uint64_t expanded;       // positions whose moves were played to build levels
    uint64_t passes;         // windows of the last level
    uint64_t entries, bytes; // that those held
} ply_counter_work;

// Where a walk gets its units and leaves their results.
typedef struct {
    // Gives from 1 to `wanted` consecutive units, or returns false when no more will come. Several
    // threads may call it at once. It may block, though not for results of this counter.
    bool (*take)(void *context, uint32_t wanted, ply_span *span);
    void (*finish)(void *context, const ply_unit_result *result); // as a sink's, for whole units
    void *context;
} ply_unit_source;

// Counts units by following every path to the plan's ply, with no levels, until the source has no
// more. Unless it fails, every unit taken is finished. `work` may be null.
ply_status ply_counter_walk(ply_counter *counter, const ply_job *job, ply_plan plan,
                            const ply_unit_source *source, ply_counter_work *work,
                            ply_error *error);

// The seconds for which a merged count gives no results, because it is building its next window.
// Any thread may read them while it runs.
typedef struct {
    _Atomic double past;    // since it began to count
    _Atomic double to_come; // at the pace so far
} ply_pauses;

typedef struct {
    const ply_unit_set *units; // those to count; null for all
    ply_unit_sink sink;        // it may get a unit in parts, and from several ranks
    // With one, the call is collective, and the ranks share the levels. A rank that fails must then
    // halt the exchange.
    ply_exchange *exchange;
    ply_level_sizes *sizes; // optional: receives them
    ply_pauses *pauses;     // optional, and zeroed: it is kept up to date
} ply_merge_options;

// Counts the units of a grouped plan from levels. `work` may be null.
ply_status ply_counter_merge(ply_counter *counter, const ply_job *job, ply_plan plan,
                             const ply_merge_options *options, ply_counter_work *work,
                             ply_error *error);

// Counts a whole job into ply_job_cells() totals. `evaluated` may be null.
ply_status ply_counter_count(ply_counter *counter, const ply_job *job, ply_total *totals,
                             uint64_t *evaluated, ply_error *error);

// The same under any plan that fits the job.
ply_status ply_counter_count_planned(ply_counter *counter, const ply_job *job, ply_plan plan,
                                     ply_total *totals, uint64_t *evaluated, ply_error *error);

#endif
