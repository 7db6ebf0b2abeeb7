#include "perft/levels/step.h"

#include "perft/device/region.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    TAKES_PER_THREAD = 256, // of a level's rows, so that the threads end together
    LEAST_SHARED = 2048,    // entries; fewer are over before threads could start on them
    LEAST_PACKET = 16 << 10,
};

// A step under way on one rank.
typedef struct {
    ply_step_team *team;
    const ply_step *step;
    size_t rows_at_once;
    atomic_size_t next_row;
    atomic_int finished_threads;
    atomic_bool posted;
    _Atomic ply_status status;
} shared_step;

// One thread's part in it.
typedef struct {
    shared_step *shared;
    ply_step_thread *thread;
    ply_total unreceived;
    uint64_t entries_done;
} stepping;

void ply_step_thread_release(ply_step_thread *thread) {
    ply_stepper_release(&thread->stepper);
    ply_packet_writer_release(&thread->writer);
    PLY_REGION_RELEASE(thread->numbers, thread->number_capacity);
    *thread = (ply_step_thread){0};
}

static bool equip(ply_step_thread *thread, const ply_step_team *team) {
    if (thread->numbers)
        return true;
    size_t largest = team->exchange ? ply_exchange_largest(team->exchange) : 0;
    size_t packet = MIN(largest, MAX(team->thread_memory / 8 / PLY_WRITER_OVERHEAD, LEAST_PACKET));
    bool equipped = ply_stepper_open(&thread->stepper, team->thread_memory / 8 * 7) &&
                    (!team->exchange || ply_packet_writer_open(&thread->writer, packet));
    thread->number_capacity =
        MAX(thread->stepper.batch.mover_capacity, largest / sizeof(ply_labelled_army));
    if (equipped && PLY_REGION_ARRAY(thread->numbers, thread->number_capacity))
        return true;
    ply_step_thread_release(thread);
    return false;
}

static bool is_stopped(const ply_step_team *team) {
    return team->stop && atomic_load_explicit(team->stop, memory_order_relaxed);
}

static void file_arrivals(stepping *self) {
    ply_exchange *exchange = self->shared->team->exchange;
    for (ply_message *message;
         exchange && (message = ply_exchange_receive(exchange, PLY_CHANNEL_LEVELS));) {
        ply_tile tile = ply_packet_read(message->bytes);
        self->unreceived -= ply_tile_paths(&tile);
        ply_level_file(self->shared->step->target, &tile, self->thread->numbers);
        ply_message_release(message);
    }
}

// A thread that waits for room takes in what others send, or two ranks could wait for each other.
static void send_packet(stepping *self, int rank) {
    const ply_step_team *team = self->shared->team;
    ply_packet_writer *writer = &self->thread->writer;
    size_t size = ply_packet_finish(writer, (ply_key_range){0});
    while (!ply_exchange_send(team->exchange, rank, PLY_CHANNEL_LEVELS, writer->packet, size) &&
           !is_stopped(team)) {
        ply_exchange_wait(team->exchange, PLY_CHANNEL_LEVELS);
        file_arrivals(self);
    }
}

static void send_tile(stepping *self, int rank, const ply_tile *tile) {
    self->unreceived += ply_tile_paths(tile);
    const ply_level_entry *entries = tile->entries;
    for (const ply_run *run = tile->runs; run < tile->runs + tile->run_count; run++) {
        ply_row row = {run->waiter, entries, run->count, NULL, tile->movers};
        while (!ply_packet_add(&self->thread->writer, &row))
            send_packet(self, rank);
        entries += run->count;
    }
    send_packet(self, rank);
}

// Cuts a tile into the parts that each rank owns.
static void distribute(void *context, const ply_tile *tile) {
    stepping *self = context;
    const ply_step *step = self->shared->step;
    const ply_run *end = tile->runs + tile->run_count;
    ply_tile part = *tile;
    for (int rank = 0; part.runs < end; rank++) {
        part.run_count = part.entry_count = 0;
        for (const ply_run *run = part.runs;
             run < end && ply_label_key(run->waiter.label) < step->bounds[rank + 1]; run++) {
            part.run_count++;
            part.entry_count += run->count;
        }
        if (part.run_count > 0 && rank == ply_exchange_rank(self->shared->team->exchange))
            ply_level_file(step->target, &part, self->thread->numbers);
        else if (part.run_count > 0)
            send_tile(self, rank, &part);
        part.runs += part.run_count;
        part.entries += part.entry_count;
    }
}

static void add_roots(ply_stepper *stepper, const ply_job *job) {
    if (ply_job_rows(job) == 1) {
        ply_stepper_add(stepper, &job->root, 0, 1);
        return;
    }
    ply_move_list list;
    ply_position_moves(&job->root, &list);
    for (int i = 0; i < list.count; i++) {
        ply_position child = job->root;
        ply_position_play(&child, list.moves[i]);
        ply_stepper_add(stepper, &child, (uint32_t)i, 1);
    }
}

static bool goes_on(const shared_step *shared) {
    return shared->status == PLY_OK && !is_stopped(shared->team) &&
           !ply_level_is_full(shared->step->target);
}

static void expand_rows(stepping *self) {
    shared_step *shared = self->shared;
    const ply_level *source = shared->step->source;
    for (size_t first;
         (first = atomic_fetch_add(&shared->next_row, shared->rows_at_once)) < source->row_count;)
        for (size_t row = first; row < MIN(first + shared->rows_at_once, source->row_count);
             row++) {
            if (!goes_on(shared))
                return;
            ply_status status =
                ply_stepper_expand(&self->thread->stepper, ply_level_row(source, row));
            if (status != PLY_OK)
                shared->status = status;
            self->entries_done += ply_level_stored_row(source, row)->count;
            file_arrivals(self);
        }
}

static void produce(stepping *self) {
    const ply_step_team *team = self->shared->team;
    const ply_step *step = self->shared->step;
    const ply_level *source = step->source;
    ply_stepper *stepper = &self->thread->stepper;
    ply_stepper_begin(stepper, &step->rules, (ply_tile_sink){distribute, self},
                      source ? source->mover_count : 0, source ? source->entry_count : 0);
    if (source)
        expand_rows(self);
    else if (ply_exchange_rank(team->exchange) == 0 && omp_get_thread_num() == 0)
        add_roots(stepper, team->job);
    if (goes_on(self->shared))
        ply_stepper_flush(stepper);
}

// Files what comes until every rank has sent its last.
static void await_others(stepping *self) {
    shared_step *shared = self->shared;
    ply_exchange *exchange = shared->team->exchange;
    if (++shared->finished_threads == omp_get_num_threads()) {
        ply_exchange_post(exchange, PLY_CHANNEL_LEVELS, &(ply_stage_report){0});
        shared->posted = true;
    }
    for (bool all_sent = false; !all_sent && !is_stopped(shared->team);) {
        all_sent = shared->posted && ply_exchange_reports(exchange, PLY_CHANNEL_LEVELS);
        file_arrivals(self);
        if (!all_sent)
            ply_exchange_wait(exchange, PLY_CHANNEL_LEVELS);
    }
}

const ply_stage_report *ply_step_gather(const ply_step_team *team, const ply_stage_report *own) {
    if (is_stopped(team))
        return NULL;
    if (!team->exchange)
        return own;
    ply_exchange_post(team->exchange, PLY_CHANNEL_LEVELS, own);
    const ply_stage_report *reports;
    while (!(reports = ply_exchange_reports(team->exchange, PLY_CHANNEL_LEVELS)) &&
           !is_stopped(team))
        ply_exchange_wait(team->exchange, PLY_CHANNEL_LEVELS);
    return reports;
}

static ply_status sum_up(const ply_step_team *team, const ply_stage_report *own,
                         ply_step_outcome *outcome, ply_error *error) {
    const ply_stage_report *reports = ply_step_gather(team, own);
    if (!reports)
        return PLY_STOPPED;
    ply_stage_report sum = {0};
    *outcome = (ply_step_outcome){0};
    for (int rank = 0; rank < ply_exchange_ranks(team->exchange); rank++) {
        sum.unreceived += reports[rank].unreceived;
        sum.sources += reports[rank].sources;
        sum.expanded += reports[rank].expanded;
        outcome->entries += (double)reports[rank].entries;
        outcome->bytes += (double)reports[rank].bytes;
        outcome->fill =
            MAX(outcome->fill, (double)reports[rank].bytes / (double)reports[rank].limit);
    }
    outcome->progress = (double)(sum.expanded + 1) / (double)(sum.sources + 1);
    if (sum.unreceived != 0)
        return ply_fail(error, PLY_SYSTEM_ERROR,
                        "the paths that the ranks sent are not the paths that they received: "
                        "suspect the memory of a host");
    return PLY_OK;
}

ply_status ply_step_run(ply_step_team *team, const ply_step *step, ply_step_outcome *outcome,
                        ply_error *error) {
    const ply_level *source = step->source;
    ply_stage_report own = {.sources = source ? source->entry_count : 0};
    int threads = own.sources < LEAST_SHARED ? 1 : team->thread_count;
    for (int i = 0; i < threads; i++)
        if (!equip(&team->threads[i], team))
            return PLY_NO_MEMORY;
    size_t rows = source ? source->row_count : 0;
    shared_step shared = {
        .team = team, .step = step, .rows_at_once = rows / TAKES_PER_THREAD / (size_t)threads + 1};
#pragma omp parallel num_threads(threads)
    {
        stepping self = {.shared = &shared, .thread = &team->threads[omp_get_thread_num()]};
        produce(&self);
        if (team->exchange)
            await_others(&self);
#pragma omp critical(step)
        {
            own.unreceived += self.unreceived;
            own.expanded += self.entries_done;
            team->expanded += self.thread->stepper.expanded;
        }
    }
    own.entries = step->target->entry_count;
    own.limit = step->target->limit;
    own.bytes = MIN(step->target->used, own.limit + 1);
    return shared.status == PLY_OK ? sum_up(team, &own, outcome, error) : shared.status;
}
