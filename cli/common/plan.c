#include "cli/common/plan.h"

#include "cli/common/counter.h"
#include "cli/common/counting.h"
#include "cli/common/output.h"
#include "cli/common/progress.h"
#include "cli/common/ranks.h"
#include "perft/forecast.h"
#include "perft/memory.h"

#include <math.h>
#include <plyproof/fen.h>

// What a process takes beside its counter.
enum { PROGRAM_MEMORY = 8 << 20, MPI_MEMORY = 16 << 20 };

static void print_text(const ply_job *job, const ply_counter_options *machine,
                       ply_cluster_shape shape, const ply_forecast *forecast) {
    char team[CLI_TEAM_TEXT_SIZE];
    char figure[CLI_FIGURE_SIZE];
    char size[PLY_MEMORY_TEXT_SIZE];
    printf("A projection for %s %d, %s on %s, with %s\n", ply_job_command(job), job->depth,
           job->walk ? "walked" : "merged", ply_backend_name(machine->backend),
           cli_format_team(shape.ranks, shape.ranks * shape.threads, team));
    printf("Time        %s", cli_format_seconds(forecast->seconds, figure));
    printf(", or %s core-hours\n",
           cli_format_amount(forecast->seconds * shape.ranks * shape.threads / 3600, figure));
    printf("Passes      %.0f", forecast->passes);
    if (forecast->rebuilding >= 0.005)
        printf("; more memory would save up to %.0f%% of the work", 100 * forecast->rebuilding);
    printf("\nMemory      %s%s\n", ply_memory_write(forecast->memory, size),
           shape.ranks > 1 ? " on each rank" : "");
    printf("Efficiency  %.0f%%\n", 100 * forecast->efficiency);
    printf("A restart   %s more\n", cli_format_seconds(forecast->restart_seconds, figure));
    if (forecast->bytes_sent > 0)
        printf("Network     %s in all, if each rank sends %.3g GB a second\n",
               ply_memory_write(forecast->bytes_sent, size), shape.bandwidth / 1e9);
}

static json_t *plan_json(const ply_job *job, const ply_counter_options *machine,
                         ply_cluster_shape shape, const ply_forecast *forecast) {
    char fen[PLY_FEN_SIZE];
    return json_pack("{sf sI sI sf sf so si ss sb ss si si sf}", "seconds", forecast->seconds,
                     "passes", (json_int_t)fmin(forecast->passes, 1e18), "memory",
                     (json_int_t)forecast->memory, "efficiency", forecast->efficiency,
                     "restart_seconds", forecast->restart_seconds, "bytes_sent",
                     cli_json_total((ply_total)forecast->bytes_sent), "depth", job->depth, "fen",
                     ply_fen_write(&job->root, fen), "walk", job->walk, "backend",
                     ply_backend_name(machine->backend), "threads", shape.threads, "ranks",
                     shape.ranks, "bandwidth", shape.bandwidth);
}

ply_status cli_plan(const ply_job *job, const cli_machine_options *machine, int ranks,
                    double bandwidth, bool json, ply_error *error) {
    ply_counter_options here;
    ply_status status = cli_counter_options(machine, &here, error);
    if (status != PLY_OK)
        return status;
    here.stop = cli_stop_flag();
    size_t own = PROGRAM_MEMORY + (ranks > 1 ? MPI_MEMORY : 0);
    size_t memory = machine->memory > own ? machine->memory - own : 0;
    ply_cluster_shape shape = {ranks, here.threads, machine->memory ? memory : here.memory,
                               bandwidth};
    ply_forecast forecast;
    status = ply_forecast_count(job, &here, shape, &forecast, error);
    if (status != PLY_OK)
        return status;
    if (forecast.enough_memory > 0)
        return ply_refuse_hopeless(forecast.enough_memory, ranks, error);
    forecast.memory += (double)own;
    if (json)
        cli_print_json(plan_json(job, &here, shape, &forecast));
    else
        print_text(job, &here, shape, &forecast);
    return PLY_OK;
}
