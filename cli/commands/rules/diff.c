// Shows the shortest game for each kind of verdict on which two subjects differ.
#include "cli/commands/rules/changes.h"
#include "cli/common/arguments.h"
#include "cli/common/command.h"
#include "cli/common/finding_set.h"
#include "cli/common/output.h"
#include "cli/common/progress.h"
#include "cli/common/subjects.h"
#include "fuzz/check/changes.h"

#include <inttypes.h>
#include <stdlib.h>

enum { KEY_GAMES = CLI_FIRST_KEY };
enum { OLD, NEW };

typedef struct {
    cli_trial_options trial;
    cli_position_options position;
    cli_junit junit;
    bool json;
    char *names[2]; // null for the command after "--"
    size_t games;   // 0 if not given
} diff_options;

typedef struct {
    diff_options options;
    cli_subject subjects[2];
    ply_case game; // of --fen and --moves
    ply_change_search search;
    cli_progress progress;
} diff;

static error_t parse_option(int key, char *argument, struct argp_state *state) {
    diff_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->position;
        state->child_inputs[1] = &options->trial;
        state->child_inputs[2] = &options->json;
        state->child_inputs[3] = &options->junit;
        return 0;
    case KEY_GAMES:
        options->games = cli_parse_number(state, "--games", argument, 1, 1000000000);
        return 0;
    case ARGP_KEY_ARG:
        options->names[state->arg_num > 0] = argument;
        return 0;
    case ARGP_KEY_END:
        if (state->arg_num + (options->trial.command != NULL) != 2)
            argp_error(state, "name two subjects, as in: plyproof rules diff basic fide-2023");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp diff_argp = {
    .options = (const struct argp_option[]){{"games", KEY_GAMES, "N", 0,
                                             "Generate N games, if neither subject is a recording "
                                             "(default: 1000 with a program, or else 20000)",
                                             0},
                                            {0}},
    .parser = parse_option,
    .args_doc = "OLD NEW\nOLD -- COMMAND...",
    .doc = "Show the shortest game found for each kind of verdict that differs between two "
           "subjects, and exit 1 if there is one. A subject is a rule set's name or file, a "
           "recording, or a program: 'run:COMMAND', or for NEW the words after '--'. With --fen or "
           "--moves, only that game is compared, or the recorded games that begin so.\v"
           "Examples:\n"
           "  plyproof rules diff basic fide-2023\n"
           "  plyproof rules diff before.rec after.rec\n"
           "  plyproof rules diff rules.rec --junit rules.xml -- node adapter.mjs\n"
           "  plyproof rules diff 'run:old/adapter' 'run:new/adapter'",
    .children = (const struct argp_child[]){{.argp = &cli_position_argp},
                                            {.argp = &cli_trial_argp},
                                            {.argp = &cli_json_argp},
                                            {.argp = &cli_junit_argp},
                                            {0}}};

static void show_progress(void *context, const ply_sample *sample) {
    cli_progress_show(context, ply_sample_share(sample), (double)sample->taken);
}

static ply_version version_of(const cli_subject *subject) {
    return (ply_version){&subject->subject, subject->recording,
                         *subject->rules.name ? &subject->rules : NULL};
}

static ply_status compare(diff *run, ply_error *error) {
    const diff_options *options = &run->options;
    bool names_a_game = options->position.fen || options->position.moves;
    if ((options->games || options->trial.seed != CLI_DEFAULT_SEED) &&
        (names_a_game || run->subjects[OLD].recording || run->subjects[NEW].recording))
        return ply_fail(
            error, PLY_BAD_INPUT,
            "a recording, --fen or --moves gives the games, so --games and --seed cannot");
    ply_status status = cli_game_read(&options->position, &run->game, error);
    if (status != PLY_OK)
        return status;
    run->progress = cli_progress_start("games");
    run->search = (ply_change_search){.old = version_of(&run->subjects[OLD]),
                                      .new = version_of(&run->subjects[NEW]),
                                      .game = names_a_game ? &run->game : NULL,
                                      .games = options->games,
                                      .seed = options->trial.seed,
                                      .unreachable = options->trial.unreachable,
                                      .bounds = options->trial.bounds,
                                      .progress = show_progress,
                                      .context = &run->progress};
    status = ply_changes_find(&run->search, error);
    cli_progress_clear(&run->progress);
    return status;
}

static void write_replay(FILE *stream, const ply_fault *fault, const void *context) {
    const diff *run = context;
    const diff_options *options = &run->options;
    fputs("plyproof rules diff", stream);
    // Any run shows a lost topic or a changed ruling, which belong to no game of moves.
    if (fault->comparer.actual)
        cli_write_game_options(stream, &fault->finding.game);
    else if (run->search.findings.isolates)
        fputs(" --games 1", stream);
    cli_write_trial_options(stream, &options->trial);
    cli_write_argument(stream, options->names[OLD]);
    if (options->names[NEW])
        cli_write_argument(stream, options->names[NEW]);
    else
        cli_write_command(stream, options->trial.command);
}

static json_t *settings_of(const ply_rules *rules) {
    char *text = ply_rules_write(rules);
    json_t *settings = text ? json_loads(text, 0, NULL) : NULL;
    free(text);
    json_object_del(settings, "name");
    return settings;
}

// Rule sets that differ cannot be called alike just because no game showed the difference.
static ply_status refuse_unseen_setting(const ply_change_search *search, ply_error *error) {
    json_t *settings[] = {settings_of(search->old.rules), settings_of(search->new.rules)};
    ply_status status =
        settings[OLD] && settings[NEW] ? PLY_OK : ply_fail(error, PLY_NO_MEMORY, "out of memory");
    const char *name;
    json_t *value;
    json_object_foreach(settings[OLD], name, value)
        if (status == PLY_OK && !json_equal(value, json_object_get(settings[NEW], name)))
            status = ply_fail(error, PLY_BAD_INPUT,
                              "the setting %s differs, but none of the %" PRIu64
                              " games turned on it, so its effect was not checked",
                              name, search->findings.games);
    json_decref(settings[OLD]);
    json_decref(settings[NEW]);
    return status;
}

static void report(diff *run) {
    const ply_change_search *search = &run->search;
    const ply_finding_set *set = &search->findings;
    const char *new = search->new.subject->name;
    json_t *findings = cli_faults_to_json(set, false, write_replay, run);
    cli_findings_add_to_junit(&run->options.junit, new, findings, CLI_JUNIT_FAILED);
    cli_topics_add_to_junit(&run->options.junit, new, set, search->topics);
    if (search->left_out)
        cli_warn("warning: %zu games of a recording were left out, since the other subject lacks "
                 "them or they pass a limit",
                 search->left_out);
    if (run->options.json) {
        cli_print_json(json_pack("{so so sI sI}", "findings", findings, "topics",
                                 cli_topics_to_json(set, search->topics), "games",
                                 (json_int_t)set->games, "left_out", (json_int_t)search->left_out));
        return;
    }
    cli_print_findings(findings);
    if (set->count)
        printf("%d %s of change", set->count, set->count == 1 ? "kind" : "kinds");
    else
        fputs("No change", stdout);
    printf(" from %s to %s, in %" PRIu64 " games.\n", search->old.subject->name, new, set->games);
    unsigned gained = search->new.rules ? 0 : search->new.subject->topics &PLY_RECORDED_TOPICS;
    cli_print_unchecked(set, search->topics | gained);
}

int cli_rules_diff(int argc, char **argv) {
    ply_error error;
    diff *run = calloc(1, sizeof *run);
    if (!run)
        return cli_exit_code(ply_fail(&error, PLY_NO_MEMORY, "out of memory"), &error);
    diff_options *options = &run->options;
    argc = cli_take_command(argc, argv, &options->trial);
    cli_parse_arguments(&diff_argp, argc, argv, 0, options);
    ply_status status = cli_junit_begin(&options->junit, &error);
    for (int side = OLD; side <= NEW && status == PLY_OK; side++)
        status =
            cli_subject_open(&run->subjects[side], options->names[side], &options->trial, &error);
    if (status == PLY_OK)
        status = compare(run, &error);
    const ply_change_search *search = &run->search;
    bool changed = search->findings.count > 0;
    if (status == PLY_OK && !changed && !search->game && search->old.rules && search->new.rules)
        status = refuse_unseen_setting(search, &error);
    if (status == PLY_OK)
        report(run);
    status = cli_junit_end(&options->junit, "plyproof rules diff", status, &error);
    cli_subject_close(&run->subjects[OLD]);
    cli_subject_close(&run->subjects[NEW]);
    free(run);
    return status == PLY_OK && changed ? CLI_EXIT_DISAGREED : cli_exit_code(status, &error);
}
