#include "cluster/schedule/merged.h"

#include "cluster/ranks/ranks.h"
#include "cluster/schedule/collector.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { RESULTS_AT_ONCE = 16 << 10 }; // bytes

// One rank's part.
typedef struct {
    ply_team *team;
    const ply_merged_assignment *assignment;
    ply_exchange *exchange;
    size_t cells, columns;
    ply_unit_set own_units; // of an independent rank

    // The main thread reads these once the counting threads have ended.
    pthread_mutex_t lock;
    char *parts; // a message of results, being filled
    size_t filled;
    ply_counter_work work;
    double paths;
    ply_status status;
    ply_error error;
} merging;

static void send_result(void *context, const ply_unit_result *result) {
    merging *self = context;
    pthread_mutex_lock(&self->lock);
    ply_unit_part *part = (ply_unit_part *)(self->parts + self->filled);
    *part = (ply_unit_part){result->keys, result->evaluated, result->unit, (float)result->seconds};
    memcpy(part->totals, result->totals, self->cells * sizeof(ply_total));
    self->filled += ply_unit_part_size(self->cells);
    for (size_t cell = PLY_NODES; cell < self->cells; cell += self->columns)
        self->paths += (double)result->totals[cell];
    if (!result->has_next || self->filled >= RESULTS_AT_ONCE) {
        while (
            !ply_exchange_send(self->exchange, 0, PLY_CHANNEL_RESULTS, self->parts, self->filled) &&
            !self->team->halt)
            ply_exchange_wait(self->exchange, PLY_CHANNEL_RESULTS);
        self->filled = 0;
    }
    pthread_mutex_unlock(&self->lock);
}

// Deals the units in turn.
static void choose_own_units(merging *self) {
    const ply_merged_assignment *assignment = self->assignment;
    int turn = 0;
    for (uint32_t unit = 0; unit < assignment->plan.unit_count; unit++)
        if (ply_unit_set_has(assignment->units, unit) && turn++ % self->team->size == ply_rank())
            ply_unit_set_add(&self->own_units, unit);
}

static void *work(void *argument) {
    merging *self = argument;
    const ply_merged_assignment *assignment = self->assignment;
    ply_merge_options options = {.units = assignment->units,
                                 .sink = {send_result, self},
                                 .exchange = self->exchange,
                                 .pauses = assignment->pauses};
    if (assignment->independent) {
        options.units = &self->own_units;
        options.exchange = NULL;
    }
    self->status = ply_counter_merge(self->team->counter, assignment->job, assignment->plan,
                                     &options, &self->work, &self->error);
    if (self->status != PLY_OK)
        ply_exchange_halt(self->exchange);
    ply_exchange_finish(self->exchange);
    return NULL;
}

static void all_to_all(void *context, const ply_all_to_all *transfer) {
    ply_group_all_to_all(context, transfer->from, transfer->to, transfer->stride, transfer->sent,
                         transfer->received);
}

static bool all_agree(void *context, bool vote) {
    return ply_group_minimum(context, vote);
}

static void run_rounds(merging *self, ply_group *group, ply_collector *collector) {
    ply_team *team = self->team;
    if (self->assignment->independent)
        choose_own_units(self);
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, work, self);
    if (failure) {
        self->status = ply_fail(&self->error, PLY_SYSTEM_ERROR, "cannot start a thread: %s",
                                strerror(failure));
        ply_exchange_halt(self->exchange);
        ply_exchange_finish(self->exchange);
    }
    for (bool more = true; more;) {
        if (team->stop && *team->stop)
            ply_exchange_halt(self->exchange);
        more = ply_exchange_round(self->exchange, (ply_transport){all_to_all, all_agree, group});
        if (collector && !ply_collector_drain(collector, self->exchange))
            ply_exchange_halt(self->exchange);
    }
    if (!failure)
        pthread_join(thread, NULL);
}

// One failure stops everyone, so it is the failure that is reported, and not the stopping.
static ply_status conclude(merging *self, const ply_collector *collector, uint64_t *bytes_sent,
                           ply_error *error) {
    ply_status status =
        self->exchange ? ply_exchange_conclude(self->exchange, bytes_sent, error) : PLY_OK;
    if (status == PLY_OK && collector && collector->status != PLY_OK)
        status = ply_fail(error, collector->status, "%s", collector->error.message);
    if (status == PLY_OK && self->status != PLY_OK && self->status != PLY_STOPPED)
        status = ply_fail(error, self->status, "%s", self->error.message);
    status = ply_ranks_agree(status, error);
    if (status != PLY_OK)
        return status;
    uint32_t expected = self->assignment->units->count;
    if (collector && self->team->halt && collector->assembly.complete < expected)
        status = ply_fail(error, PLY_STOPPED, "stopped by a signal");
    else if (collector)
        status = ply_assembly_check(&collector->assembly, expected, error);
    return ply_ranks_agree(status, error);
}

static ply_status gather_efforts(const merging *self, uint64_t bytes_sent, ply_effort *efforts,
                                 ply_error *error) {
    ply_effort own = {.setup_seconds = self->work.setup_seconds,
                      .counting_seconds = self->work.counting_seconds,
                      .paths = self->paths,
                      .expanded = self->work.expanded,
                      .passes = self->work.passes,
                      .bytes_sent = bytes_sent};
    ply_gathered all;
    ply_status status =
        ply_ranks_allgather(PLY_ALL_RANKS, &own, self->exchange ? sizeof own : 0, &all, error);
    if (status == PLY_OK && ply_rank() == 0)
        memcpy(efforts, all.bytes, all.size);
    free(all.bytes);
    return status;
}

static bool equip(merging *self, ply_collector *collector) {
    ply_team *team = self->team;
    const ply_merged_assignment *assignment = self->assignment;
    size_t memory = SIZE_MAX;
    for (int rank = 0; rank < team->size; rank++)
        memory = MIN(memory, team->members[rank].memory);
    self->cells = ply_job_cells(assignment->job);
    self->columns = ply_job_columns(assignment->job);
    self->parts = malloc(RESULTS_AT_ONCE + ply_unit_part_size(self->cells));
    self->exchange = ply_exchange_create(
        ply_rank(), team->size,
        assignment->independent ? 0 : ply_exchange_share(memory, team->size), &team->halt);
    return self->parts && self->exchange &&
           (!collector || ply_collector_open(collector, team, assignment->plan, self->cells));
}

ply_status ply_schedule_merged(ply_team *team, const ply_merged_assignment *assignment,
                               ply_effort *efforts, ply_error *error) {
    team->halt = false;
    ply_collector own_collector = {.collect = assignment->collect, .context = assignment->context};
    ply_collector *collector = ply_rank() == 0 ? &own_collector : NULL;
    bool counts = ply_rank() < team->size;
    merging *self = calloc(1, sizeof *self);
    ply_group *group = ply_group_create(team->size);
    if (self)
        *self =
            (merging){.team = team, .assignment = assignment, .lock = PTHREAD_MUTEX_INITIALIZER};
    ply_status status =
        ply_ranks_agree_allocated(self && group && (!counts || equip(self, collector)), error);
    uint64_t bytes_sent = 0;
    if (status == PLY_OK && counts)
        run_rounds(self, group, collector);
    if (status == PLY_OK)
        status = conclude(self, collector, &bytes_sent, error);
    if (status == PLY_OK)
        status = gather_efforts(self, bytes_sent, efforts, error);
    ply_collector_release(&own_collector);
    ply_group_destroy(group);
    if (self) {
        ply_exchange_destroy(self->exchange);
        free(self->parts);
    }
    free(self);
    return status;
}
