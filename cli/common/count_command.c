#include "cli/common/count_command.h"

#include "cli/common/arguments.h"
#include "cli/common/command.h"
#include "cli/common/counting.h"
#include "cli/common/output.h"
#include "cli/common/plan.h"
#include "cli/common/progress.h"
#include "cli/common/record.h"
#include "cluster/jobs/bench/measurement.h"
#include "perft/forecast.h"
#include "perft/suite/published.h"
#include "support/json.h"

#include <stdlib.h>
#include <string.h>

enum { KEY_JOURNAL = CLI_FIRST_KEY + 64, KEY_RECORD, KEY_PLAN, KEY_RANKS, KEY_BANDWIDTH };
enum { MOST_RANKS = 1 << 17 };

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type of a parser.
static error_t parse_option(int key, char *argument, struct argp_state *state) {
    cli_count_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->position;
        state->child_inputs[1] = &options->machine;
        state->child_inputs[2] = &options->json;
        return 0;
    case KEY_JOURNAL:
        options->journal = argument;
        return 0;
    case KEY_RECORD:
        options->record = argument;
        return 0;
    case KEY_PLAN:
        options->plan = true;
        return 0;
    case KEY_RANKS:
        options->ranks = (int)cli_parse_number(state, "--ranks", argument, 1, MOST_RANKS);
        return 0;
    case KEY_BANDWIDTH:
        options->bandwidth = cli_parse_rate(
            state, "--bandwidth takes bytes a second, such as 10G or 1.25e9", argument);
        return 0;
    case ARGP_KEY_END:
        if (options->bandwidth > 0 && !options->plan)
            argp_error(state, "--bandwidth goes with --plan");
        if (options->ranks && !options->plan)
            argp_error(
                state,
                "--ranks goes with --plan; to count on ranks, run plyproof-mpi under mpirun");
        if (options->plan && (options->journal || options->record))
            argp_error(state, "--plan counts nothing, so it takes no --journal or --record");
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num > 0 || strchr(argument, '/'))
            argp_error(state,
                       "unexpected '%s': give a position as --fen \"FEN\", and moves as "
                       "--moves \"MOVES\", each in quotes",
                       argument);
        options->job.depth = (int)cli_parse_number(state, "DEPTH", argument, 0, PLY_MAX_DEPTH);
        return 0;
    case ARGP_KEY_NO_ARGS:
        argp_error(state, "give a depth, as in '%s 6'", state->name);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp cli_count_argp = {
    .options =
        (const struct argp_option[]){
            {"journal", KEY_JOURNAL, "FILE", 0, "Keep finished work in FILE, and resume from it",
             0},
            {"record", KEY_RECORD, "DIR", 0, "Add a record of the run to DIR, for 'report'", 0},
            {"plan", KEY_PLAN, 0, 0,
             "Do not count: project the time, passes and memory from short trials", 0},
            {"ranks", KEY_RANKS, "N", 0, "Plan for N ranks, each with --threads and --memory", 0},
            {"bandwidth", KEY_BANDWIDTH, "RATE", 0,
             "Plan for ranks that each send RATE bytes a second (default 20G, as on a 200 Gbit/s "
             "network)",
             0},
            {0}},
    .parser = parse_option,
    .children = (const struct argp_child[]){
        {.argp = &cli_position_argp}, {.argp = &cli_machine_argp}, {.argp = &cli_json_argp}, {0}}};

// A finished count.
typedef struct {
    const cli_count_options *options;
    const cli_count_output *output;
    const ply_team *team;
    ply_count_result result;
    const ply_total *expected; // the published total, or null
} answer;

static json_t *answer_json(const answer *self) {
    const ply_job *job = &self->options->job;
    const ply_count_result *result = &self->result;
    const ply_member *first = &self->team->members[0];
    char fen[PLY_FEN_SIZE];
    json_t *json = self->output->json(self->output->context, result);
    json_t *common = json_pack(
        "{so si ss sf ss si si so so si so si si}", "expected",
        self->expected ? cli_json_total(*self->expected) : json_null(), "depth", job->depth, "fen",
        ply_fen_write(&job->root, fen), "seconds", result->seconds, "backend", first->backend,
        "threads", first->threads, "ranks", self->team->size, "evaluated",
        cli_json_total(result->evaluated), "expanded", cli_json_total(result->expanded), "passes",
        (int)result->passes, "bytes_sent", cli_json_total(result->bytes_sent), "units",
        (int)result->units, "resumed_units", (int)result->resumed_units);
    if (json_object_update_new(json, common) != 0) {
        json_decref(json);
        return NULL;
    }
    if (*first->device)
        json = ply_json_with(json, "device", json_string(first->device));
    if (result->legs > 0) {
        json = ply_json_with(json, "legs", json_integer(result->legs));
        json = ply_json_with(json, "core_hours", json_real(result->core_seconds / 3600));
    }
    return json;
}

static void print_speed(const answer *self) {
    const ply_job *job = &self->options->job;
    const ply_count_result *result = &self->result;
    const ply_team *team = self->team;
    double counted = 0;
    for (int rank = 0; rank < team->size; rank++)
        counted += result->contributions[rank].paths;
    if (counted == 0)
        return;
    char time[CLI_FIGURE_SIZE];
    char rate[CLI_FIGURE_SIZE];
    char size[CLI_TEAM_TEXT_SIZE];
    fprintf(stderr, "%s, %s %s/s, %s on %s, %s\n", cli_format_seconds(result->seconds, time),
            cli_format_amount(counted / result->seconds, rate), job->unique ? "positions" : "paths",
            job->walk ? "walked" : "merged", team->members[0].backend,
            cli_format_team(team->size, team->threads, size));
}

static bool is_wrong(const answer *self) {
    return self->expected && *self->expected != self->result.nodes;
}

static void print_answer(const answer *self) {
    if (self->options->json) {
        cli_print_json(answer_json(self));
    } else {
        self->output->print(self->output->context, &self->result);
        fflush(stdout);
        print_speed(self);
    }
    char text[PLY_TOTAL_TEXT_SIZE];
    if (is_wrong(self))
        cli_warn("this count is wrong: the published total is %s%s",
                 ply_total_write(*self->expected, text),
                 self->result.resumed_units > 0 ? "; 'plyproof audit' can check the journal" : "");
}

static ply_status record(const answer *self, ply_host_table *hosts, ply_error *error) {
    const ply_job *job = &self->options->job;
    char workload[32];
    snprintf(workload, sizeof workload, "%s %d%s%s", ply_job_command(job), job->depth,
             job->divide ? " divided" : "", job->stats ? " with stats" : "");
    ply_measurement_log *measurement = ply_measurement_create(hosts, self->team, workload, job);
    if (!measurement)
        return ply_fail(error, PLY_NO_MEMORY, "out of memory");
    ply_measurement_add(measurement, hosts, &self->result, self->expected);
    ply_record run = ply_host_table_record(hosts, "perft", &measurement->record, 1);
    ply_status status = cli_record_save(self->options->record, &run, error);
    free(measurement);
    return status;
}

static ply_status count_and_print(answer *self, ply_team *team, bool *wrong, ply_error *error) {
    const cli_count_options *options = self->options;
    ply_host_table hosts = {0};
    ply_status status = options->record
                            ? ply_host_table_create(&hosts, team, options->machine.memory, error)
                            : PLY_OK;
    if (status == PLY_OK)
        status = cli_count(team, &options->job, &(ply_count_options){.journal = options->journal},
                           &self->result, error);
    if (status == PLY_OK && ply_rank() == 0 && self->output->judge)
        status = self->output->judge(self->output->context, &self->result, wrong, error);
    if (status == PLY_OK && ply_rank() == 0) {
        print_answer(self);
        *wrong |= is_wrong(self);
    }
    status = ply_ranks_agree(status, error);
    if (status == PLY_OK && options->record)
        status = ply_host_table_note_memory(&hosts, error);
    if (status == PLY_OK && options->record && ply_rank() == 0)
        status = record(self, &hosts, error);
    ply_count_release(&self->result);
    ply_host_table_release(&hosts);
    return status;
}

int cli_count_command(cli_count_options *options, const cli_count_output *output) {
    ply_job *job = &options->job;
    ply_error error;
    ply_team *team = NULL;
    ply_status status = cli_position_final(&options->position, &job->root, &error);
    if (options->plan) {
        if (status == PLY_OK && ply_rank() == 0)
            status =
                cli_plan(job, &options->machine, options->ranks ? options->ranks : ply_rank_count(),
                         options->bandwidth > 0 ? options->bandwidth : PLY_USUAL_BANDWIDTH,
                         options->json, &error);
        return cli_exit_code(ply_ranks_agree(status, &error), &error);
    }
    if (status == PLY_OK && options->record && ply_rank() == 0)
        status = cli_record_prepare(options->record, &error);
    if (status == PLY_OK && output->prepare && ply_rank() == 0)
        status = output->prepare(output->context, &error);
    status = ply_ranks_agree(status, &error);
    if (status == PLY_OK)
        status = cli_team_create(&options->machine, &team, &error);
    bool wrong = false;
    if (status == PLY_OK) {
        ply_total published;
        bool known = (job->unique ? ply_published_distinct
                                  : ply_published_total)(&job->root, job->depth, &published);
        answer counted = {options, output, team, .expected = known ? &published : NULL};
        status = count_and_print(&counted, team, &wrong, &error);
    }
    ply_team_destroy(team);
    int code = cli_exit_code(status, &error);
    return wrong ? CLI_EXIT_DISAGREED : code;
}
