#include "perft/row_counter.h"

#include "core/en_passant.h"
#include "perft/device/region.h"

#include <sys/param.h>

enum { NUMBERS_PER_CHILD = 2, MOST_TABLES = 4 << 20 };

bool ply_row_counter_open(ply_row_counter *counter, const ply_backend *backend, size_t memory) {
    size_t tables = MIN(memory / 6, MOST_TABLES);
    *counter = (ply_row_counter){.backend = backend,
                                 .tables = backend->rows->create(tables),
                                 .two_plies.operation = PLY_COUNT_TWO_PLIES,
                                 .one_ply.operation = PLY_COUNT_ONE_PLY};
    bool opened =
        counter->tables &&
        ply_expander_open(&counter->expander, memory - tables, sizeof(ply_profile),
                          NUMBERS_PER_CHILD * sizeof *counter->numbers) &&
        PLY_REGION_ARRAY(counter->numbers, NUMBERS_PER_CHILD * counter->expander.child_capacity);
    counter->expander.ignoring_en_passant = true;
    return opened;
}

void ply_row_counter_release(ply_row_counter *counter) {
    if (counter->backend)
        counter->backend->rows->destroy(counter->tables);
    PLY_REGION_RELEASE(counter->numbers, NUMBERS_PER_CHILD * counter->expander.child_capacity);
    ply_expander_release(&counter->expander);
    *counter = (ply_row_counter){0};
}

void ply_row_counter_change_level(ply_row_counter *counter, size_t movers) {
    ply_armies_change_level(&counter->expander.armies, movers);
}

static void count_boards(const ply_row_counter *self, ply_odd_batch *batch) {
    uint64_t values[PLY_ODD_BATCH];
    if (batch->count > 0)
        self->backend->kernel(
            batch->operation,
            &(ply_task){.boards = batch->boards, .count = batch->count, .values = values});
    for (size_t i = 0; i < batch->count; i++)
        *batch->sums[i] += (uint32_t)values[i];
    batch->count = 0;
}

static void add_board(const ply_row_counter *self, ply_odd_batch *batch, ply_packed board,
                      uint32_t *sum) {
    batch->boards[batch->count] = board;
    batch->sums[batch->count] = sum;
    if (++batch->count == PLY_ODD_BATCH)
        count_boards(self, batch);
}

// The armies are as the parent has them.
static void add_child(ply_row_counter *self, ply_army moved, ply_army waiter, uint32_t *sum) {
    add_board(self, &self->two_plies,
              ply_armies_pack(ply_army_turned(waiter), ply_army_turned(moved), 0), sum);
}

// The child of a double step has been counted already, but for the captures en passant that it
// allows.
static void add_captures_en_passant(ply_row_counter *self, const ply_odd_child *child,
                                    uint32_t *sum) {
    ply_position position = ply_armies_position(child->moved, child->waiter);
    position.turn = PLY_BLACK;
    ply_square target = ply_bitboard_first(child->crossed);
    PLY_FOR_EACH_SQUARE(from, en_passant_capturers(&position, target)) {
        ply_army capturer = child->waiter;
        capturer.stepper ^= ply_square_bit(from) | child->crossed;
        add_board(self, &self->one_ply,
                  ply_armies_pack(ply_army_without(child->moved, child->crossed << 8), capturer, 0),
                  sum);
    }
}

// Adds the paths of two plies from each child of the piece to its mark.
static void count_children(ply_row_counter *self) {
    ply_expander *piece = &self->expander;
    const ply_row_kernel *kernel = self->backend->rows;
    ply_profile *profiles = ply_successor_at(&piece->armies, 0);
    bool has_room = kernel->describe(self->tables, profiles + piece->settled,
                                     piece->armies.successor_count - piece->settled);
    ply_row_task task = {.mover = piece->waiter.army,
                         .profiles = profiles,
                         .repliers = piece->children,
                         .count = piece->child_count,
                         .reach = piece->reach,
                         .values = piece->marks,
                         .scratch = self->numbers,
                         .unfit = self->numbers + piece->child_count};
    kernel->count(self->tables, &task);
    for (size_t i = 0; i < task.unfit_count; i++) {
        ply_army moved = profiles[task.unfit[i]].army;
        if (ply_waiter_allows(&piece->waiter, &moved))
            add_child(self, moved, ply_army_without(task.mover, ply_army_men(&moved)),
                      &piece->marks[task.unfit[i]]);
    }
    count_boards(self, &self->two_plies);
    if (!has_room) {
        kernel->forget(self->tables);
        piece->full = true;
    }
    self->evaluated += piece->child_count;
}

// Gives each parent its paths of three plies, which are fewer than 2^32.
static void count_parents(ply_row_counter *self) {
    ply_expander *piece = &self->expander;
    // A running sum over all edges takes no branch at the end of each parent's.
    uint32_t *edges = piece->edges;
    uint32_t sum = 0;
    const uint32_t *marks = piece->marks;
#pragma GCC unroll 4
    for (size_t i = 0, count = piece->edge_count; i < count; i++) {
        uint32_t value = marks[edges[i]];
        edges[i] = sum;
        sum += value;
    }
    edges[piece->edge_count] = sum;
    uint32_t before = 0;
    for (size_t i = 0; i < piece->parent_count; i++) {
        // Each mark is one more than its paths.
        uint32_t after = edges[piece->parents[i].edge_end] - piece->parents[i].edge_end;
        piece->parents[i].paths = after - before;
        before = after;
    }
    for (size_t i = 0; i < piece->odd_count; i++) {
        const ply_odd_child *child = &piece->odd_edges[i].child;
        uint32_t *paths = &piece->parents[piece->odd_edges[i].parent].paths;
        if (child->crossed)
            add_captures_en_passant(self, child, paths);
        else
            add_child(self, child->moved, child->waiter, paths);
        self->evaluated += !child->crossed;
    }
    count_boards(self, &self->two_plies);
    count_boards(self, &self->one_ply);
}

static bool add_paths(const ply_expander *piece, const ply_labelled_army *movers, bool divided,
                      ply_total *totals) {
    bool overflow = false;
    for (size_t i = 0; i < piece->entry_count; i++) {
        ply_level_entry entry = piece->entries[i].entry;
        ply_total *total =
            divided ? &totals[ply_label_root_move(movers[ply_entry_mover(entry)].label)] : totals;
        overflow |= !ply_total_add_product(total, ply_entry_weight(entry),
                                           piece->parents[piece->entries[i].parent].paths);
    }
    return !overflow;
}

ply_status ply_row_counter_add(ply_row_counter *counter, ply_row row, bool divided,
                               ply_total *totals) {
    ply_expander_begin_row(&counter->expander, row, PLY_AIM_ANYWHERE);
    while (ply_expander_has_more(&counter->expander)) {
        ply_status status = ply_expand(&counter->expander);
        if (status != PLY_OK)
            return status;
        count_children(counter);
        count_parents(counter);
        if (!add_paths(&counter->expander, row.movers, divided, totals))
            return PLY_OVERFLOW;
    }
    return PLY_OK;
}
