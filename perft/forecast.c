#include "perft/forecast.h"

#include "perft/levels/tile.h"
#include "perft/pilot.h"

#include <math.h>
#include <sys/param.h>

enum { PILOT_LEVELS = 1 << 29 };

// Measured between ranks on one machine: the time to pack and unpack an entry, as a share of the
// time to store it.
static const double packing = 0.5;

// The seconds that each peer is taken to add to a round of the exchange.
static const double peer_latency = 5e-6;

// The bytes that an entry takes on its way to a level of so many. The larger the level, the fewer
// of a tile's entries share a row, until each travels with an army of its own.
static double wire_bytes(double entries) {
    return sizeof(ply_level_entry) + sizeof(ply_run) * fmin(cbrt(entries / 1e10), 1);
}

// Roughly what a thread's dictionaries grow to, once it has counted so many entries.
static double dictionary_bytes(double entries) {
    return 1500 * pow(entries, 0.67);
}

// The seconds that a round of the exchange takes when it carries little.
static double round_seconds(ply_cluster_shape shape) {
    return shape.ranks > 1 ? 0.002 + peer_latency * shape.ranks : 0;
}

static void forecast_walk(const ply_job *job, const ply_pilot *pilot, ply_cluster_shape shape,
                          ply_forecast *forecast) {
    double work = pilot->counting * pilot->positions;
    double units = ply_job_plan(job).unit_count;
    double ideal = work / shape.ranks / shape.threads;
    // At the end, the threads wait for the longest of the units then in hand.
    double longest = work / units * fmin(1 + log(shape.ranks * shape.threads), units);
    double seconds = shape.ranks * shape.threads > 1 ? fmin(ideal + longest, work) : work;
    *forecast = (ply_forecast){.seconds = seconds,
                               .passes = 1,
                               .memory = 160 * units + shape.threads * 1e6,
                               .efficiency = seconds > 0 ? ideal / seconds : 1,
                               .restart_seconds = longest};
}

static void forecast_merge(const ply_job *job, const ply_pilot *pilot, ply_cluster_shape shape,
                           ply_budget budget, bool has_gpu, ply_forecast *forecast) {
    int last = ply_job_plan(job).ply;
    const ply_level_sizes *sizes = &pilot->sizes;
    double ranks = shape.ranks;
    double threads = ranks * budget.threads;
    double exchange = (double)ply_exchange_share(shape.memory, shape.ranks);
    double memory =
        fmax((double)ply_budget_for_job(budget, job->unique).levels - exchange, 0) * ranks;
    int pipelined = ply_pipeline_windows(sizes, last, memory, shape.ranks, budget.threads, has_gpu);
    ply_pass_work passes = ply_passes_forecast(sizes, last, 1, memory, pipelined);
    ply_pass_work least = ply_passes_forecast(sizes, last, 1, INFINITY, 0);

    double remote = (ranks - 1) / ranks;
    double counting = pilot->counting * pilot->positions;
    double building = pilot->storing * ply_pass_work_cost(&passes);
    // A stage of building takes as long as its work, or its traffic if that is longer.
    double storing = pilot->storing * (1 + packing * remote) / threads;
    double wire = wire_bytes(sizes->entries[last]) * remote;
    double sending = wire / ranks / shape.bandwidth;
    double base = passes.base_entries * fmax(storing, sending);
    double window_work =
        (building - pilot->storing * (passes.base_entries + passes.stored)) / threads +
        passes.stored * storing;
    double window_time = fmax(window_work, passes.stored * sending);
    double count_time = counting / (has_gpu ? ranks : threads);
    double windows = window_time + count_time;
    if (pipelined > 0)
        windows = fmax(has_gpu ? count_time : count_time + window_work, window_time) +
                  (window_time - (has_gpu ? 0 : window_work)) / passes.passes;
    double waits = (4 * passes.steps + 2 * passes.passes) * round_seconds(shape);

    double dictionary = fmin(dictionary_bytes(sizes->entries[last] / threads),
                             (double)(budget.working + budget.stepping));
    double enough;
    bool hopeless = passes.layout.base_ply + 1 < last &&
                    ply_passes_are_hopeless(sizes, last, 1, memory, &enough);
    double seconds = base + windows + waits + pilot->warming;
    *forecast = (ply_forecast){
        .seconds = seconds,
        .passes = passes.passes,
        .memory = fmin(passes.memory / ranks + exchange + dictionary * budget.threads,
                       (double)shape.memory),
        .efficiency = seconds > 0
                          ? fmin((count_time + (building + pilot->warming) / threads) / seconds, 1)
                          : 1,
        .rebuilding =
            (building - pilot->storing * ply_pass_work_cost(&least)) / (building + counting + 1e-9),
        .restart_seconds = base + window_time / passes.passes + pilot->warming,
        .bytes_sent = (passes.base_entries + passes.stored) * wire,
        .enough_memory = hopeless ? ply_budget_for_levels(enough / ranks) : 0};
}

ply_status ply_forecast_count(const ply_job *job, const ply_counter_options *machine,
                              ply_cluster_shape shape, ply_forecast *forecast, ply_error *error) {
    ply_budget budget = ply_budget_of(shape.memory, shape.threads);
    // The trials are as like the count as this machine allows.
    ply_budget here = ply_budget_of(machine->memory, 1);
    here.working = MIN(here.working, budget.working);
    here.stepping = MIN(here.stepping, budget.stepping);
    double levels =
        fmin((double)budget.levels * shape.ranks, (double)MIN(here.levels, PILOT_LEVELS));
    ply_pilot pilot;
    ply_status status = ply_pilot_run(job, machine, here, (size_t)levels, &pilot, error);
    if (status == PLY_OK && ply_job_plan(job).grouped)
        forecast_merge(job, &pilot, shape, budget, ply_backend_is_gpu(machine->backend), forecast);
    else if (status == PLY_OK)
        forecast_walk(job, &pilot, shape, forecast);
    return status;
}
