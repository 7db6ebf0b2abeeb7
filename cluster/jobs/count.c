#include "cluster/jobs/count.h"

#include "cluster/ranks/ranks.h"
#include "cluster/schedule/merged.h"
#include "support/clock.h"
#include "support/files.h"

#include <inttypes.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

// How long to wait for a journal's lock.
static const double lock_patience = 5;

typedef struct {
    ply_team *team;
    const ply_count_options *options;
    ply_count_result *result;
    size_t cells, columns;
    double started;
    ply_ledger ledger; // other ranks use only its job and plan
    ply_unit_set pending;
    uint32_t counted;
    double paths;
    ply_journal journal;
    bool journal_due; // an automatic journal has yet to begin
    ply_pauses pauses;
} count;

static void notify(const count *self, const ply_error *news) {
    if (self->options->notify)
        self->options->notify(self->options->context, news->message);
}

// An automatic journal was not asked for, so the count goes on without it.
static ply_status go_on_without_journal(count *self, ply_status status, ply_error *error) {
    if (status == PLY_OK || !self->options->automatic)
        return status;
    ply_error news;
    ply_fail(&news, status, "warning: %s; counting without a journal", error->message);
    notify(self, &news);
    ply_journal_close(&self->journal, NULL);
    return PLY_OK;
}

static bool is_same_plan(ply_plan a, ply_plan b) {
    return a.ply == b.ply && a.unit_count == b.unit_count && a.grouped == b.grouped;
}

static ply_status open_journal(count *self, ply_error *error) {
    const ply_count_options *options = self->options;
    ply_ledger *ledger = &self->ledger;
    ply_plan plan = ledger->plan;
    ply_journal_flaws flaws;
    ply_status status = ply_journal_open(&self->journal, options->journal, lock_patience, ledger,
                                         options->observer, &flaws, error);
    if (status == PLY_OK && options->plan && !is_same_plan(plan, ledger->plan))
        status = ply_fail(error, PLY_BAD_INPUT, "the journal %s has other units", options->journal);
    if (status != PLY_OK) {
        ledger->plan = plan;
        ledger->legs = 0;
        ledger->core_seconds = 0;
        memset(&ledger->done, 0, sizeof ledger->done);
        memset(ledger->totals, 0, sizeof ledger->totals);
        return go_on_without_journal(self, status, error);
    }

    ply_error news;
    if (ply_journal_flaws_describe(&flaws, options->journal, &news))
        notify(self, &news);
    if (ledger->done.count > 0) {
        ply_fail(&news, PLY_OK, "resuming from %s, which holds %" PRIu32 " of %" PRIu32 " units",
                 options->journal, ledger->done.count, ledger->plan.unit_count);
        notify(self, &news);
    }
    return PLY_OK;
}

static ply_status begin_automatic_journal(count *self, ply_error *error) {
    const ply_count_options *options = self->options;
    self->journal_due = false;
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", options->journal);
    ply_status status = ply_folder_create(dirname(folder), error);
    // An observer must see each unit by itself, so for it the units so far are not carried over.
    if (status == PLY_OK)
        status = ply_journal_begin(&self->journal, options->journal, &self->ledger,
                                   !options->observer.visit, error);
    if (status == PLY_OK) {
        ply_error news;
        ply_fail(&news, PLY_OK,
                 "keeping a journal in %s until the count ends; if it is stopped, run the same "
                 "command again to resume",
                 options->journal);
        notify(self, &news);
    }
    return status;
}

// Rank 0 finds out what is left to count.
static ply_status prepare(count *self, ply_error *error) {
    const ply_count_options *options = self->options;
    ply_ledger *ledger = &self->ledger;
    ledger->plan = options->plan ? *options->plan : ply_job_plan(&ledger->job);
    self->journal_due = options->journal && options->automatic && access(options->journal, F_OK);
    if (options->journal && !self->journal_due) {
        ply_status status = open_journal(self, error);
        if (status != PLY_OK)
            return status;
    }
    for (uint32_t unit = 0; unit < ledger->plan.unit_count; unit++)
        if (!options->only || ply_unit_set_has(options->only, unit)) {
            self->result->units++;
            if (!ply_unit_set_has(&ledger->done, unit))
                ply_unit_set_add(&self->pending, unit);
        }
    self->result->resumed_units = self->result->units - self->pending.count;
    // A finished journal is left as it is.
    if (self->pending.count == 0)
        self->journal.leg = 0;
    return PLY_OK;
}

static const ply_member *counted_by(const count *self, const ply_tallies *batch) {
    static const ply_member several = {.host = PLY_JOURNAL_SEVERAL, .backend = PLY_JOURNAL_SEVERAL};
    return batch->rank == PLY_SEVERAL_RANKS ? &several : &self->team->members[batch->rank];
}

static ply_status add_to_totals(count *self, const ply_tallies *batch, ply_error *error) {
    const ply_member *member = counted_by(self, batch);
    ply_entry_visitor observer = self->options->observer;
    double paths = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const ply_unit_tally *tally = ply_tallies_at(batch, i);
        if (!ply_totals_add(self->ledger.totals, tally->totals, self->cells))
            return ply_explain_failure(PLY_OVERFLOW, error);
        ply_unit_set_add(&self->ledger.done, tally->unit);
        self->result->evaluated += tally->evaluated;
        for (size_t cell = PLY_NODES; cell < self->cells; cell += self->columns)
            paths += (double)tally->totals[cell];
        if (observer.visit)
            observer.visit(observer.context,
                           &(ply_entry){tally->unit, tally->totals, member->host, member->backend});
    }
    self->counted += (uint32_t)batch->count;
    self->paths += paths;
    if (batch->rank != PLY_SEVERAL_RANKS)
        self->result->contributions[batch->rank].paths += paths;
    return PLY_OK;
}

static double core_seconds(const count *self) {
    return (ply_clock_seconds() - self->started) * self->team->threads;
}

static ply_status collect(void *context, const ply_tallies *batch, ply_error *error) {
    count *self = context;
    const ply_count_options *options = self->options;
    ply_status status = PLY_OK;
    self->journal.core_seconds = core_seconds(self);
    if (self->journal_due && ply_clock_seconds() - self->started >= options->grace_seconds)
        status = begin_automatic_journal(self, error);
    if (status == PLY_OK && self->journal.stream)
        status = ply_journal_append(&self->journal, batch, counted_by(self, batch), error);
    status = go_on_without_journal(self, status, error);
    if (status == PLY_OK)
        status = add_to_totals(self, batch, error);

    if (options->progress) {
        double units = self->result->units;
        double resumed = self->result->resumed_units / units;
        ply_count_progress progress = {.share = resumed + self->counted / units,
                                       .resumed = resumed,
                                       .paths = self->paths,
                                       .paused = self->pauses.past,
                                       .pauses_to_come = self->pauses.to_come};
        options->progress(options->context, &progress);
    }
    return status;
}

static ply_status walk(void *context, const ply_unit_source *source, double *setup_seconds,
                       ply_error *error) {
    const count *self = context;
    ply_counter_work work = {0};
    ply_status status = ply_counter_walk(self->team->counter, &self->ledger.job, self->ledger.plan,
                                         source, &work, error);
    *setup_seconds = work.setup_seconds;
    return status;
}

static ply_status count_by_paths(count *self, ply_error *error) {
    ply_assignment assignment = {
        .cells = self->cells,
        .work = walk,
        .workload = {.unit_count = self->ledger.plan.unit_count, .units = &self->pending},
        .collect = collect,
        .survives_frozen_ranks = self->options->journal,
        .context = self};
    self->result->passes = 1;
    return ply_schedule(self->team, &assignment, self->result->efforts, error);
}

static ply_status count_by_levels(count *self, bool independent, ply_error *error) {
    ply_count_result *result = self->result;
    size_t words = (self->ledger.plan.unit_count + 63) / 64;
    ply_ranks_broadcast(0, &self->pending,
                        offsetof(ply_unit_set, words) + words * sizeof(uint64_t));
    ply_merged_assignment assignment = {.job = &self->ledger.job,
                                        .plan = self->ledger.plan,
                                        .units = &self->pending,
                                        .independent = independent,
                                        .pauses = &self->pauses,
                                        .collect = collect,
                                        .context = self};
    ply_status status = ply_schedule_merged(self->team, &assignment, result->efforts, error);
    for (int rank = 0; rank < self->team->size; rank++) {
        const ply_effort *effort = &result->efforts[rank];
        result->contributions[rank].paths = effort->paths;
        result->expanded += effort->expanded;
        result->bytes_sent += effort->bytes_sent;
        result->passes = MAX(result->passes, effort->passes);
    }
    return status;
}

static ply_status count_pending(count *self, ply_error *error) {
    uint64_t own_tag = ply_journal_job_tag(&self->ledger.job);
    struct {
        uint64_t tag;
        ply_plan plan;
        uint32_t pending;
        ply_route route;
    } orders = {own_tag, self->ledger.plan, self->pending.count, self->options->route};
    ply_ranks_broadcast(0, &orders, sizeof orders);
    if (!ply_ranks_minimum(orders.tag == own_tag))
        return ply_fail(error, PLY_BAD_INPUT, "the ranks have different jobs");
    self->ledger.plan = orders.plan;
    if (orders.pending == 0)
        return PLY_OK;
    if (!orders.plan.grouped || orders.route == PLY_ROUTE_PATHS)
        return count_by_paths(self, error);
    return count_by_levels(self, orders.route == PLY_ROUTE_OWN_LEVELS, error);
}

static ply_status sum_up(const count *self, ply_error *error) {
    ply_count_result *result = self->result;
    memcpy(result->totals, self->ledger.totals, self->cells * sizeof(ply_total));
    for (size_t cell = PLY_NODES; cell < self->cells; cell += self->columns)
        if (!ply_totals_add(&result->nodes, &result->totals[cell], 1))
            return ply_explain_failure(PLY_OVERFLOW, error);
    return PLY_OK;
}

static ply_status close_journal(count *self, ply_status status, ply_error *error) {
    const ply_count_options *options = self->options;
    bool open = self->journal.stream;
    // A job with a frozen rank ends as a failure, so whoever runs it again should find it done.
    if (open && options->automatic && status == PLY_OK && ply_ranks_frozen_count() == 0)
        unlink(options->journal);
    if (status != PLY_OK && status != PLY_STOPPED) {
        ply_journal_close(&self->journal, NULL);
        return status;
    }
    ply_error trouble;
    if (ply_journal_close(&self->journal, &trouble) != PLY_OK && !options->automatic)
        return ply_fail(error, PLY_SYSTEM_ERROR, "%s", trouble.message);
    if (open && status == PLY_STOPPED)
        ply_fail(error, status,
                 "stopped by a signal, with %" PRIu32 " of %" PRIu32
                 " units in the journal %s; run the same command again to resume",
                 self->result->resumed_units + self->counted, self->result->units,
                 options->journal);
    return status;
}

static ply_status run(count *self, ply_error *error) {
    bool first = ply_rank() == 0;
    ply_status status = ply_ranks_agree(first ? prepare(self, error) : PLY_OK, error);
    if (status == PLY_OK)
        status = count_pending(self, error);
    if (status == PLY_OK)
        status = sum_up(self, error);
    self->journal.core_seconds = core_seconds(self);
    if (!self->ledger.lacks_legs) {
        self->result->legs = self->ledger.legs + (self->pending.count > 0);
        self->result->core_seconds = self->ledger.core_seconds + self->journal.core_seconds;
    }
    status = close_journal(self, status, error);
    self->result->seconds = ply_clock_seconds() - self->started;
    return ply_ranks_agree(status, error);
}

ply_status ply_count(ply_team *team, const ply_job *job, const ply_count_options *options,
                     ply_count_result *result, ply_error *error) {
    size_t cells = ply_job_cells(job);
    count *self = calloc(1, sizeof *self);
    ply_error unheard;
    ply_status status =
        ply_ranks_agree_allocated(ply_count_allocate(result, team, cells) && self, error);
    if (status == PLY_OK) {
        self->team = team;
        self->options = options;
        self->result = result;
        self->cells = cells;
        self->columns = ply_job_columns(job);
        self->started = ply_clock_seconds();
        self->ledger.job = *job;
        status = run(self, error ? error : &unheard);
    }
    free(self);
    return status;
}

bool ply_count_allocate(ply_count_result *result, const ply_team *team, size_t cells) {
    size_t ranks = (size_t)team->size;
    *result = (ply_count_result){.totals = calloc(cells, sizeof *result->totals),
                                 .efforts = calloc(ranks, sizeof *result->efforts),
                                 .contributions = calloc(ranks, sizeof *result->contributions)};
    return result->totals && result->efforts && result->contributions;
}

void ply_count_release(ply_count_result *result) {
    free(result->totals);
    free(result->efforts);
    free(result->contributions);
    *result = (ply_count_result){0};
}
