#include "perft/window.h"

#include "perft/device/backend.h"
#include "perft/device/region.h"
#include "perft/row_queue.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    // A portion of the processor's takes some milliseconds. A card's fills several batches.
    PROCESSOR_PORTION = 1 << 14,
    BATCHES_PER_GPU_PORTION = 2,
    LONE_KING_ROW = 600,
    LOAN = 1 << 17,
    LEAST_LOAN_PACKET = 64 << 10,
    LEAST_SHARED = 512, // entries; fewer are over before threads could start on them
};

typedef struct {
    ply_window_team *team;
    const ply_level *window;
    ply_row_queue queue;
    atomic_int dry_threads;
    atomic_bool posted;
    _Atomic ply_status status;
} shared_window;

// One thread's part.
typedef struct {
    shared_window *shared;
    ply_worker *worker;
    size_t ungrouped; // entries since the subtree counter last forgot
    uint64_t *seen;   // for distinct positions: a bit for each of the window's movers
    ply_packet_writer writer;
    double seconds;
} counting;

static bool goes_on(const shared_window *shared) {
    const atomic_bool *stop = shared->team->stop;
    return shared->status == PLY_OK && !(stop && atomic_load_explicit(stop, memory_order_relaxed));
}

// A position may stand in a row more than once, but always with the same mover's number.
static uint64_t count_distinct(ply_row row, uint64_t *seen) {
    uint64_t distinct = 0;
    for (ply_row rest = row; ply_row_has_entries(&rest);) {
        uint32_t mover = ply_entry_mover(ply_row_take(&rest));
        distinct += ~seen[mover / 64] >> mover % 64 & 1;
        seen[mover / 64] |= UINT64_C(1) << mover % 64;
    }
    while (ply_row_has_entries(&row))
        seen[ply_entry_mover(ply_row_take(&row)) / 64] = 0;
    return distinct;
}

// Hands a row's positions to the subtree counter.
static ply_status count_as_boards(counting *self, ply_row row, size_t entries, ply_total *totals) {
    ply_worker *worker = self->worker;
    ply_status status = PLY_OK;
    // Different rows share few children, so its tables may start afresh.
    if (self->ungrouped >= worker->capacity / 2) {
        status = ply_worker_flush(worker);
        ply_subtree_counter_forget(&worker->subtrees);
        self->ungrouped = 0;
    }
    self->ungrouped += entries;
    while (status == PLY_OK && ply_row_has_entries(&row)) {
        ply_level_entry entry = ply_row_take(&row);
        const ply_labelled_army *mover = &row.movers[ply_entry_mover(entry)];
        ply_packed board =
            ply_armies_pack(mover->army, row.waiter.army, ply_label_en_passant(mover->label));
        status = ply_worker_add(worker, board, ply_entry_weight(entry),
                                totals + ply_label_root_move(mover->label) * worker->columns);
    }
    return status;
}

// The row kernel takes a while to set up. The fewer men the waiter has, the fewer of the kernel's
// lanes its moves fill, and the longer a row must be to repay that.
static bool is_worth_row_kernel(const counting *self, const ply_row *row, size_t entries) {
    size_t men = (size_t)ply_bitboard_count(ply_army_men(&row->waiter.army));
    size_t least = self->shared->team->least_row;
    return self->worker->uses_rows && entries >= (least ? least : 3 + LONE_KING_ROW / (men * men));
}

static ply_status count_row(counting *self, ply_row row, size_t entries) {
    ply_worker *worker = self->worker;
    ply_total *totals = ply_worker_totals(worker, ply_label_key(row.waiter.label));
    if (!goes_on(self->shared))
        return PLY_STOPPED;
    if (self->seen) {
        *totals += count_distinct(row, self->seen);
        return PLY_OK;
    }
    if (is_worth_row_kernel(self, &row, entries))
        return ply_row_counter_add(&worker->rows, row, worker->cells > 1, totals);
    return count_as_boards(self, row, entries, totals);
}

static void begin_keys(counting *self, ply_key_range keys) {
    ply_worker_begin_keys(self->worker, keys);
    self->ungrouped = 0;
}

static void finish_keys(counting *self, ply_status status) {
    const ply_window_team *team = self->shared->team;
    if (status == PLY_OK)
        status = ply_worker_flush(self->worker);
    ply_status unfailed = PLY_OK;
    if (status == PLY_OK)
        self->seconds += ply_worker_report(self->worker, team->units, team->sink);
    else
        atomic_compare_exchange_strong(&self->shared->status, &unfailed, status);
}

static void count_portion(counting *self, const ply_portion *portion) {
    const ply_level *window = self->shared->window;
    begin_keys(self, portion->keys);
    ply_status status = PLY_OK;
    for (size_t place = portion->first; place < portion->end && status == PLY_OK; place++)
        status = count_row(self, ply_level_row(window, place),
                           ply_level_stored_row(window, place)->count);
    finish_keys(self, status);
}

static void count_loan(counting *self, const ply_tile *tile) {
    if (self->worker->uses_rows)
        ply_row_counter_change_level(&self->worker->rows, tile->mover_count);
    begin_keys(self, tile->keys);
    ply_status status = PLY_OK;
    const ply_level_entry *entries = tile->entries;
    for (const ply_run *run = tile->runs; run < tile->runs + tile->run_count && status == PLY_OK;
         entries += run++->count)
        status = count_row(self, (ply_row){run->waiter, entries, run->count, NULL, tile->movers},
                           run->count);
    finish_keys(self, status);
}

// Rows that cannot be sent just now are counted here after all.
static void lend(counting *self, int borrower) {
    shared_window *shared = self->shared;
    ply_exchange *exchange = shared->team->exchange;
    ply_packet_writer *writer = &self->writer;
    size_t affordable = MAX(self->worker->memory / 16 / PLY_WRITER_OVERHEAD, LEAST_LOAN_PACKET);
    if (!writer->size &&
        !ply_packet_writer_open(writer, MIN(ply_exchange_largest(exchange) / 2, affordable))) {
        ply_packet_writer_release(writer);
        return;
    }
    ply_portion portion;
    if (!ply_row_queue_take(&shared->queue, LOAN, ply_packet_room(writer), &portion))
        return;
    for (size_t place = portion.first; place < portion.end; place++) {
        ply_row row = ply_level_row(shared->window, place);
        ply_packet_add(writer, &row);
    }
    size_t size = ply_packet_finish(writer, portion.keys);
    if (!ply_exchange_send(exchange, borrower, PLY_CHANNEL_LOANS, writer->packet, size))
        count_portion(self, &portion);
}

static void count_own_rows(counting *self, ply_exchange *lender) {
    shared_window *shared = self->shared;
    bool on_gpu = ply_backend_is_gpu(self->worker->subtrees.device.backend);
    size_t entries = on_gpu ? BATCHES_PER_GPU_PORTION * self->worker->capacity : PROCESSOR_PORTION;
    for (ply_portion portion;
         goes_on(shared) && ply_row_queue_take(&shared->queue, entries, 0, &portion);) {
        if (lender)
            ply_exchange_advertise(lender, shared->queue.entries_left, 0);
        count_portion(self, &portion);
        for (int borrower; (borrower = ply_exchange_take_borrower(lender)) >= 0;)
            lend(self, borrower);
    }
}

// Counts what other ranks lend, until all have run out.
static void count_loans(counting *self, ply_exchange *exchange) {
    shared_window *shared = self->shared;
    ply_exchange_advertise(exchange, 0, omp_get_num_threads() + 1);
    if (++shared->dry_threads == omp_get_num_threads()) {
        ply_exchange_post(exchange, PLY_CHANNEL_LOANS, &(ply_stage_report){0});
        shared->posted = true;
    }
    while (goes_on(shared)) {
        bool all_sent = shared->posted && ply_exchange_reports(exchange, PLY_CHANNEL_LOANS);
        ply_message *loan = ply_exchange_receive(exchange, PLY_CHANNEL_LOANS);
        if (loan) {
            ply_tile tile = ply_packet_read(loan->bytes);
            count_loan(self, &tile);
            ply_message_release(loan);
        } else if (all_sent) {
            return;
        } else {
            ply_exchange_wait(exchange, PLY_CHANNEL_LOANS);
        }
    }
}

static bool equip(counting *self, size_t seen_words) {
    ply_worker *worker = self->worker;
    if (worker->job->unique)
        return PLY_REGION_ARRAY(self->seen, seen_words);
    if (!worker->uses_rows)
        return true;
    // A sixteenth is for the subtree counter, and as much for loans.
    if (!worker->rows.backend &&
        !ply_row_counter_open(&worker->rows, worker->subtrees.device.backend,
                              worker->memory / 8 * 7)) {
        ply_row_counter_release(&worker->rows);
        return false;
    }
    ply_row_counter_change_level(&worker->rows, self->shared->window->mover_count);
    return true;
}

ply_status ply_window_count(ply_window_team *team, const ply_level *window) {
    const ply_worker *first = &team->workers[0];
    // Finding the distinct entries of a row is less work than sending it.
    ply_exchange *exchange = first->job->unique ? NULL : team->exchange;
    int threads = window->entry_count < LEAST_SHARED && !exchange ? 1 : team->worker_count;
    shared_window shared = {.team = team,
                            .window = window,
                            .queue = ply_row_queue_of(window, ply_plan_shift(first->plan),
                                                      ply_worker_most_units(first->job), threads)};
    size_t seen_words = window->mover_count / 64 + 1;
    double seconds = 0;
#pragma omp parallel num_threads(threads) reduction(+ : seconds)
    {
        counting self = {.shared = &shared, .worker = &team->workers[omp_get_thread_num()]};
        if (!equip(&self, seen_words))
            shared.status = PLY_NO_MEMORY;
        count_own_rows(&self, exchange);
        ply_packet_writer_release(&self.writer);
        if (exchange)
            count_loans(&self, exchange);
        PLY_REGION_RELEASE(self.seen, seen_words);
        seconds += self.seconds;
    }
    team->busy_seconds += seconds;
    if (exchange)
        ply_exchange_advertise(exchange, 0, 0);
    return shared.status != PLY_OK || goes_on(&shared) ? shared.status : PLY_STOPPED;
}
