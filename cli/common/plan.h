// --plan: what a count would take, without making it.
#ifndef CLI_COMMON_PLAN_H
#define CLI_COMMON_PLAN_H

#include "cli/common/options.h"
#include "perft/job.h"

// Prints the forecast for `ranks` ranks, each with the threads and memory of `machine`. Those may
// be more than this machine has. `bandwidth` is as in a ply_cluster_shape. A count that would be
// refused for its memory fails.
ply_status cli_plan(const ply_job *job, const cli_machine_options *machine, int ranks,
                    double bandwidth, bool json, ply_error *error);

#endif
