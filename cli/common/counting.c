#include "cli/common/counting.h"

#include "cli/common/output.h"
#include "cli/common/progress.h"
#include "cli/common/ranks.h"
#include "cluster/ranks/launcher.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>

static const double journal_grace_seconds = 60;

ply_team_options cli_team_options(const cli_machine_options *options) {
    return (ply_team_options){.threads = options->threads,
                              .memory = options->memory,
                              .backend = options->backend,
                              .stop = cli_stop_flag()};
}

// Names the first node that has idle processors. A GPU needs few, so its node is left out.
static void warn_of_idle_processors(const ply_team *team, bool threads_given) {
    for (const ply_member *member = team->members; member < team->members + team->size; member++) {
        ply_node_processors node = member->node_processors;
        int busy = MIN(member->node_threads, node.bound);
        if (busy >= node.allotted || *member->device)
            continue;
        const char *cause = threads_given ? "--threads" : "OMP_NUM_THREADS";
        cli_warn("warning: counting on only %d of the %d processors of %s, because of %s", busy,
                 node.allotted, member->host, busy == node.bound ? "the ranks' binding" : cause);
        return;
    }
}

static void warn_of_missing_memory(const ply_team *team, size_t limit) {
    for (const ply_member *member = team->members; member < team->members + team->size; member++)
        if (limit > member->available_memory) {
            cli_warn("warning: --memory is %zuM, but %s has only %zuM%s; using %zuM", limit >> 20,
                     member->host, member->available_memory >> 20,
                     team->size > 1 ? " for each rank" : "", member->memory >> 20);
            return;
        }
}

ply_status cli_team_create(const cli_machine_options *options, ply_team **team, ply_error *error) {
    ply_team_options team_options = cli_team_options(options);
    ply_status status = ply_team_create(&team_options, team, error);
    if (status != PLY_OK)
        return status;
    // Whoever types --threads at a single process knows what is left idle.
    if (ply_launched() || !options->threads)
        warn_of_idle_processors(*team, options->threads);
    warn_of_missing_memory(*team, options->memory);
    return PLY_OK;
}

char *cli_format_team(int ranks, int threads, char text[CLI_TEAM_TEXT_SIZE]) {
    if (ranks > 1)
        snprintf(text, CLI_TEAM_TEXT_SIZE, "%d threads in %d ranks", threads, ranks);
    else
        snprintf(text, CLI_TEAM_TEXT_SIZE, "%d thread%s", threads, threads > 1 ? "s" : "");
    return text;
}

void cli_show_count_progress(void *bar, const ply_count_progress *progress) {
    cli_progress *shown = bar;
    shown->resumed = progress->resumed;
    shown->paused = progress->paused;
    shown->pauses_to_come = progress->pauses_to_come;
    cli_progress_show(shown, progress->share, progress->paths);
}

static void print_news(void *context, const char *message) {
    (void)context;
    cli_progress_clear(&(cli_progress){.visible = true});
    cli_warn("%s", message);
}

// The name tells the back end too, so that no run vouches for one with the totals of another.
static char *name_automatic_journal(const ply_team *team, const ply_job *job, const char *purpose,
                                    char path[PATH_MAX]) {
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    bool has_state = state && *state == '/';
    if (!home || !*home)
        home = ".";
    snprintf(path, PATH_MAX, "%s%s/plyproof/%s-%d-%s-%016" PRIx64 ".journal",
             has_state ? state : home, has_state ? "" : "/.local/state", purpose, job->depth,
             team->members[0].backend, ply_journal_job_tag(job));
    return path;
}

static ply_status count_for(const char *purpose, ply_team *team, const ply_job *job,
                            const ply_count_options *options, ply_count_result *result,
                            ply_error *error) {
    ply_count_options full = options ? *options : (ply_count_options){0};
    char path[PATH_MAX];
    if (!full.journal) {
        full.journal = name_automatic_journal(team, job, purpose, path);
        full.automatic = true;
        full.grace_seconds = journal_grace_seconds;
    }
    cli_progress bar = cli_progress_start(job->unique ? "positions" : "paths");
    if (!full.progress) {
        full.progress = cli_show_count_progress;
        full.context = &bar;
    }
    full.notify = print_news;
    ply_status status = ply_count(team, job, &full, result, error);
    cli_progress_clear(&bar);
    return status;
}

ply_status cli_count(ply_team *team, const ply_job *job, const ply_count_options *options,
                     ply_count_result *result, ply_error *error) {
    return count_for(ply_job_command(job), team, job, options, result, error);
}

ply_status cli_recount(ply_team *team, const ply_job *job, const ply_count_options *options,
                       ply_count_result *result, ply_error *error) {
    // The time at which the program was linked tells builds apart, even of one commit.
    struct stat program;
    long long built = stat("/proc/self/exe", &program) == 0 ? program.st_mtime : 0;
    const ply_plan *plan = options->plan;
    char purpose[80];
    if (plan)
        snprintf(purpose, sizeof purpose, "audit-%llx-%d-%" PRIu32 "-%d-%d", built, plan->ply,
                 plan->unit_count, plan->grouped, options->route);
    else
        snprintf(purpose, sizeof purpose, "verify-%llx", built);
    return count_for(purpose, team, job, options, result, error);
}
