#include "cluster/jobs/bench/bench.h"

#include "cli/commands/bench/engine.h"
#include "cli/commands/bench/tables.h"
#include "cli/common/arguments.h"
#include "cli/common/command.h"
#include "cli/common/counting.h"
#include "cli/common/output.h"
#include "cli/common/progress.h"
#include "cli/common/record.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    KEY_AGAINST = CLI_FIRST_KEY,
    KEY_SIZE,
    KEY_REPEATS,
    KEY_SCALING,
    KEY_WALK,
    KEY_MERGE,
    KEY_DURATION,
    KEY_MIN_RATE,
    KEY_NAME,
    KEY_RECORD,
};

enum { LONGEST_NAME = 200 };

typedef struct {
    cli_machine_options machine;
    ply_bench_options bench;
    bool json;
    const char *folder; // for the record, or null
    char *engine;       // or null
} bench_options;

// The unit is required: a bare 10 could be seconds or minutes.
static double parse_duration(const struct argp_state *state, const char *text) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
    char *end;
    double number = strtod(text, &end);
    double seconds = 0;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (strcasecmp(end + strspn(end, " "), units[i].name) == 0)
            seconds = number * units[i].seconds;
    if (!(seconds > 0 && seconds <= 365 * 86400))
        argp_error(state, "--duration takes a time such as 90s, 10m or 8h, up to 365d, not '%s'",
                   text);
    return seconds;
}

static void complete_options(bench_options *options, const struct argp_state *state) {
    ply_bench_options *bench = &options->bench;
    if (!bench->walked && !bench->merged) {
        bench->walked = true;
        bench->merged = !options->engine;
    }
    if (!options->engine)
        return;
    if (bench->scaling || bench->duration > 0 || bench->min_rate > 0 || ply_rank_count() > 1)
        argp_error(state, "--against compares one process with an engine: leave out mpirun, "
                          "--scaling, --duration and --min-rate");
    if (options->machine.threads == 0)
        options->machine.threads = 1;
}

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    bench_options *options = state->input;
    ply_bench_options *bench = &options->bench;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->machine;
        state->child_inputs[1] = &options->json;
        return 0;
    case KEY_AGAINST:
        options->engine = argument;
        return 0;
    case KEY_SIZE:
        bench->size = ply_bench_size_named(argument);
        if (!bench->size)
            argp_error(state, "--size is tiny, small, medium, large, huge or vast, not '%s'",
                       argument);
        return 0;
    case KEY_REPEATS:
        bench->repeats =
            (int)cli_parse_number(state, "--repeats", argument, 1, PLY_BENCH_MAX_REPEATS);
        return 0;
    case KEY_SCALING:
        bench->scaling = true;
        return 0;
    case KEY_WALK:
    case KEY_MERGE:
        bench->walked = key == KEY_WALK;
        bench->merged = key == KEY_MERGE;
        return 0;
    case KEY_DURATION:
        bench->duration = parse_duration(state, argument);
        return 0;
    case KEY_MIN_RATE:
        bench->min_rate = cli_parse_rate(
            state, "--min-rate takes paths a second, such as 250G or 2.5e11", argument);
        return 0;
    case KEY_NAME:
        if (strlen(argument) > LONGEST_NAME)
            argp_error(state, "--name takes up to %d bytes", LONGEST_NAME);
        bench->name = *argument ? argument : NULL;
        return 0;
    case KEY_RECORD:
        options->folder = argument;
        return 0;
    case ARGP_KEY_END:
        complete_options(options, state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp bench_argp = {
    .options =
        (const struct argp_option[]){
            {"against", KEY_AGAINST, "ENGINE", 0,
             "Time the six standard positions beside ENGINE, a program or 'run:COMMAND', walked "
             "and on one thread by default",
             0},
            {"size", KEY_SIZE, "SIZE", 0,
             "tiny, small, medium, large, huge or vast (default: by the number of threads)", 0},
            {"repeats", KEY_REPEATS, "N", 0,
             "Time everything N times (default: 3, or more of what is soon over)", 0},
            {"scaling", KEY_SCALING, 0, 0,
             "Measure strong and weak scaling, from a sixteenth of the ranks or threads up", 0},
            {"walk", KEY_WALK, 0, 0, "Give only the walked score, which rates the cores", 0},
            {"merge", KEY_MERGE, 0, 0,
             "Give only the merged score, which rates the memory and the network", 0},
            {"duration", KEY_DURATION, "TIME", 0,
             "Then burn in for TIME, such as 90s, 10m or 8h, and show the hosts' rates over time",
             0},
            {"min-rate", KEY_MIN_RATE, "RATE", 0,
             "Fail a host that counts under RATE paths a second, such as 250G", 0},
            {"name", KEY_NAME, "TEXT", 0, "Call the cluster TEXT in the record and the report", 0},
            {"record", KEY_RECORD, "DIR", 0, "Add a record of the run to DIR, for 'report'", 0},
            {0}},
    .parser = parse_option,
    .doc = "Time fixed workloads, check their totals, and pass or fail each host.\v"
           "The exit code is 1 if a total is wrong, or if a host is slow, short of cores, on a "
           "slow link or under the floor.\n\n"
           "Examples:\n"
           "  plyproof bench\n"
           "  plyproof bench --against stockfish\n"
           "  mpirun plyproof-mpi bench --scaling --record runs\n"
           "  mpirun plyproof-mpi bench --duration 8h --min-rate 250G --name Orion",
    .children =
        (const struct argp_child[]){{.argp = &cli_machine_argp}, {.argp = &cli_json_argp}, {0}}};

static void show_progress(void *bar, const ply_count_progress *progress) {
    if (progress) {
        cli_show_count_progress(bar, progress);
        return;
    }
    cli_progress_clear(bar);
    *(cli_progress *)bar = cli_progress_start("paths");
}

static ply_status publish(const bench_options *options, ply_bench *bench, double geometric_mean,
                          bool *failed, ply_error *error) {
    ply_record record = ply_bench_record(bench);
    if (record.measurement_count == 0)
        return PLY_OK;
    *failed = ply_record_judge(&record) == PLY_RECORD_FAILED;
    if (options->json) {
        json_t *json = ply_record_json(&record);
        if (geometric_mean > 0)
            json = ply_json_with(json, "geometric_mean", json_real(geometric_mean));
        cli_print_json(json);
    } else if (!options->engine) {
        cli_bench_print_tables(bench, &record);
    }
    fflush(stdout);
    return options->folder ? cli_record_save(options->folder, &record, error) : PLY_OK;
}

static ply_status measure_and_publish(const bench_options *options, ply_bench *bench, bool *failed,
                                      ply_error *error) {
    if (!options->engine && !options->json)
        cli_bench_print_heading(bench);
    double geometric_mean = 0;
    ply_status measured = options->engine ? cli_bench_engine(bench, options->engine, options->json,
                                                             &geometric_mean, error)
                                          : ply_bench_run(bench, error);
    // Hours of a burn-in are worth keeping, though it was stopped.
    if (measured != PLY_OK && !bench->stopped)
        return measured;
    ply_status status = ply_host_table_note_memory(&bench->table, error);
    if (status == PLY_OK && ply_rank() == 0)
        status = publish(options, bench, geometric_mean, failed, error);
    if (status != PLY_OK || measured != PLY_OK)
        return status == PLY_OK ? measured : status;
    if (bench->short_of_memory && !bench->options.walked)
        return ply_fail(error, PLY_BAD_INPUT,
                        "too little memory for the merged score; give a smaller --size");
    return PLY_OK;
}

static int run(int argc, char **argv) {
    bench_options options = {0};
    cli_parse_arguments(&bench_argp, argc, argv, 0, &options);
    cli_progress bar = {0};
    options.bench.team = cli_team_options(&options.machine);
    options.bench.progress = show_progress;
    options.bench.context = &bar;

    ply_error error;
    ply_team *team;
    ply_bench bench = {0};
    bool failed = false;
    bool records = options.folder && ply_rank() == 0;
    ply_status status =
        ply_ranks_agree(records ? cli_record_prepare(options.folder, &error) : PLY_OK, &error);
    if (status == PLY_OK)
        status = cli_team_create(&options.machine, &team, &error);
    if (status == PLY_OK)
        status = ply_bench_open(&bench, &options.bench, team, &error);
    if (status == PLY_OK)
        status = measure_and_publish(&options, &bench, &failed, &error);
    ply_bench_close(&bench);
    int exit_code = cli_exit_code(status, &error);
    return failed ? CLI_EXIT_DISAGREED : exit_code;
}

const cli_command cli_bench_command = {"bench", "score a machine or a cluster, and check its hosts",
                                       run, true};
