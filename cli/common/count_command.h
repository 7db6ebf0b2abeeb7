// What `perft` and `unique` share: their options, the count on all ranks, the comparison with a
// published total, and the run record.
#ifndef CLI_COMMON_COUNT_COMMAND_H
#define CLI_COMMON_COUNT_COMMAND_H

#include "cli/common/options.h"
#include "cluster/jobs/count.h"

#include <jansson.h>

typedef struct {
    cli_position_options position;
    cli_machine_options machine;
    bool json;
    ply_job job; // cli_count_command() sets its root
    const char *journal, *record;
    bool plan;
    int ranks;        // to plan for
    double bandwidth; // likewise; 0 if not given
} cli_count_options;

// An argp child, whose input is a zeroed cli_count_options. It takes the depth too.
extern const struct argp cli_count_argp;

// A command's own part, which runs on rank 0.
typedef struct {
    // Optional: before the count, and after it. The second may find that something disagrees.
    ply_status (*prepare)(void *context, ply_error *error);
    ply_status (*judge)(void *context, const ply_count_result *result, bool *disagrees,
                        ply_error *error);
    void (*print)(void *context, const ply_count_result *result);
    json_t *(*json)(void *context, const ply_count_result *result);
    void *context;
} cli_count_output;

// Collective. Counts or plans, prints, and returns the exit code.
int cli_count_command(cli_count_options *options, const cli_count_output *output);

#endif
