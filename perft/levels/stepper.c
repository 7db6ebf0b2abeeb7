#include "perft/levels/stepper.h"

#include "core/en_passant.h"
#include "perft/device/region.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

enum { LEAST_BATCH = 1 << 16, LOOK_AHEAD = 8, NO_VICTIM = 64 };

// The stepper's record of an army that has just moved.
typedef struct {
    ply_army army;
    uint32_t key;
    uint32_t run; // its latest in the batch; it may be out of date
} successor;

static size_t sum_capacity(const ply_stepper *stepper) {
    return stepper->expander.entry_capacity + stepper->expander.child_capacity;
}

bool ply_stepper_open(ply_stepper *stepper, size_t memory) {
    *stepper = (ply_stepper){0};
    return ply_expander_open(&stepper->expander, memory / 8 * 5, sizeof(successor),
                             sizeof *stepper->sums * 5 / 4) &&
           ply_child_batch_open(&stepper->batch, memory / 8 * 3) &&
           PLY_REGION_ARRAY(stepper->sums, sum_capacity(stepper));
}

void ply_stepper_release(ply_stepper *stepper) {
    PLY_REGION_RELEASE(stepper->sums, sum_capacity(stepper));
    ply_expander_release(&stepper->expander);
    ply_child_batch_release(&stepper->batch);
    *stepper = (ply_stepper){0};
}

void ply_stepper_begin(ply_stepper *stepper, const ply_step_rules *rules, ply_tile_sink sink,
                       size_t movers, size_t entries) {
    const ply_row_filter *filter = &rules->filter;
    bool narrow = filter->keys.end - filter->keys.first < PLY_KEY_COUNT || filter->wanted.units;
    stepper->rules = rules;
    stepper->sink = sink;
    stepper->batch_size = MAX(entries / 8, LEAST_BATCH);
    stepper->expanded = 0;
    stepper->batch.mover_count = stepper->batch.run_count = stepper->batch.entry_count = 0;
    stepper->expander.armies.filter = narrow ? filter : NULL;
    stepper->expander.full = true;
    ply_armies_change_level(&stepper->expander.armies, movers);
}

void ply_stepper_flush(ply_stepper *stepper) {
    if (stepper->batch.entry_count > 0) {
        ply_tile tile = ply_child_batch_transpose(&stepper->batch);
        stepper->sink.take(stepper->sink.context, &tile);
    }
    stepper->known_victims = stepper->known_whole = 0;
}

static void make_room(ply_stepper *self) {
    if (!ply_child_batch_has_room(&self->batch) || self->batch.entry_count >= self->batch_size)
        ply_stepper_flush(self);
}

static uint64_t row_label(const ply_stepper *self, uint32_t key, uint32_t root_move) {
    return ply_label_of(key, self->rules->is_last ? 0 : root_move);
}

static uint64_t mover_label(const ply_stepper *self, uint32_t en_passant, uint32_t root_move) {
    return ply_label_of(en_passant, self->rules->is_last ? root_move : 0);
}

// The armies are those of the child: `mover` is to move, and `waiter` is turned.
static void add_position(ply_stepper *self, ply_army mover, ply_army waiter, uint32_t en_passant,
                         uint32_t root_move, ply_total weight) {
    ply_packed board = ply_armies_pack(mover, waiter, 0);
    uint32_t key = ply_packed_key(&board, self->rules->filter.kind);
    if (!ply_row_filter_passes(&self->rules->filter, key))
        return;
    make_room(self);
    ply_child_batch *batch = &self->batch;
    ply_labelled_army row = {waiter, row_label(self, key, root_move)};
    ply_labelled_army column = {mover, mover_label(self, en_passant, root_move)};
    ply_child_batch_add(batch, ply_child_batch_add_run(batch, row),
                        ply_child_batch_add_mover(batch, column), weight);
}

void ply_stepper_add(ply_stepper *stepper, const ply_position *position, uint32_t root_move,
                     ply_total weight) {
    ply_packed board = ply_packed_from(position);
    ply_army all = {board.stepper, board.diagonal, board.straight};
    ply_bitboard en_passant = board.waiting & ~ply_army_men(&all);
    add_position(stepper, ply_army_without(all, board.waiting),
                 ply_army_without(all, ~board.waiting),
                 en_passant ? (uint32_t)ply_bitboard_first(en_passant) : 0, root_move, weight);
}

static bool is_dropped(ply_stepper *self, ply_bitboard victim, ply_bitboard enemies) {
    return self->rules->window_below && !ply_lookahead_keeps(&self->lookahead, victim, enemies);
}

// Positions are the same unless an en passant capture is legal (article 9.2.3).
static void add_odd_child(ply_stepper *self, const ply_odd_child *child, uint32_t root_move,
                          ply_total weight) {
    if (is_dropped(self, self->expander.waiter.men & ~ply_army_men(&child->waiter),
                   ply_army_men(&child->moved) | child->crossed))
        return;
    ply_army mover = ply_army_turned(child->waiter);
    ply_army waiter = ply_army_turned(child->moved);
    ply_position position = ply_armies_position(mover, waiter);
    ply_square target = child->crossed ? ply_bitboard_first(child->crossed) ^ 56 : 0;
    bool legal = target && en_passant_capturers(&position, target);
    add_position(self, mover, waiter, legal ? (uint32_t)target : 0, root_move, weight);
}

// The batch's number for the row's waiter, less the man on `victim`, if that is not empty.
static uint32_t mover_number(ply_stepper *self, ply_bitboard victim, uint32_t root_move) {
    uint32_t *number = &self->movers[victim ? ply_bitboard_first(victim) : NO_VICTIM];
    if (self->known_whole && !(victim & ~self->known_victims))
        return *number;
    const ply_army *waiter = &self->expander.waiter.army;
    ply_labelled_army mover = {ply_army_turned(ply_army_without(*waiter, victim)),
                               mover_label(self, 0, root_move)};
    if (!(victim & self->known_victims))
        *number = ply_child_batch_add_mover(&self->batch, mover);
    self->known_victims |= victim;
    self->known_whole |= !victim;
    return *number;
}

static void add_child(ply_stepper *self, successor *moved, uint32_t root_move, ply_total weight) {
    const ply_waiter *waiter = &self->expander.waiter;
    ply_bitboard victim = ply_army_men(&moved->army) & waiter->men;
    assert(!ply_bitboard_several(victim));
    if (is_dropped(self, victim, ply_army_men(&moved->army)) ||
        !ply_waiter_allows(waiter, &moved->army))
        return;
    ply_army turned = ply_army_turned(moved->army);
    uint32_t key = moved->key;
    if (ply_army_key_is_split(&turned, self->rules->filter.kind)) {
        ply_army mover = ply_army_turned(ply_army_without(waiter->army, victim));
        ply_packed board = ply_armies_pack(mover, turned, 0);
        key = ply_packed_key(&board, PLY_KEY_SPLIT_GROUP);
        if (!ply_row_filter_passes(&self->rules->filter, key))
            return;
    }
    make_room(self);
    ply_child_batch *batch = &self->batch;
    ply_labelled_army row = {turned, row_label(self, key, root_move)};
    if (moved->run >= batch->run_count || batch->runs[moved->run].waiter.label != row.label ||
        !ply_army_same(&batch->runs[moved->run].waiter.army, &turned))
        moved->run = ply_child_batch_add_run(batch, row);
    ply_child_batch_add(batch, moved->run, mover_number(self, victim, root_move), weight);
}

// Gives each parent the sum of its entries, and each child the sum of its parents. False if they
// come to 2^128 or more.
static bool add_up_weights(const ply_expander *piece, ply_total *parents, ply_total *children) {
    memset(parents, 0, (piece->parent_count + piece->child_count) * sizeof *parents);
    ply_total all = 0;
    bool overflow = false;
    for (size_t i = 0; i < piece->entry_count; i++) {
        ply_total weight = ply_entry_weight(piece->entries[i].entry);
        overflow |= __builtin_add_overflow(all, weight, &all);
        parents[piece->entries[i].parent] += weight;
    }
    uint32_t *places = piece->marks;
    for (size_t i = 0; i < piece->child_count; i++)
        places[piece->children[i]] = (uint32_t)i;
    // No parent reaches a child twice, so no sum is more than `all`.
    const uint32_t *edge = piece->edges;
    for (size_t i = 0; i < piece->parent_count; i++) {
        ply_total weight = parents[i];
        for (const uint32_t *end = piece->edges + piece->parents[i].edge_end; edge < end; edge++)
            children[places[*edge]] += weight;
    }
    return !overflow;
}

static ply_status add_children(ply_stepper *self, uint32_t root_move) {
    const ply_expander *piece = &self->expander;
    successor *successors = ply_successor_at(&piece->armies, 0);
    for (size_t i = piece->settled; i < piece->armies.successor_count; i++) {
        successors[i].key = ply_army_key(successors[i].army);
        successors[i].run = UINT32_MAX;
    }
    bool weightless = self->rules->weightless;
    ply_total *parents = self->sums;
    ply_total *children = parents + piece->parent_count;
    if (!weightless && !add_up_weights(piece, parents, children))
        return PLY_OVERFLOW;
    for (size_t i = 0; i < piece->child_count; i++) {
        if (i + LOOK_AHEAD < piece->child_count)
            __builtin_prefetch(&successors[piece->children[i + LOOK_AHEAD]]);
        add_child(self, &successors[piece->children[i]], root_move, weightless ? 1 : children[i]);
    }
    for (const ply_odd_edge *odd = piece->odd_edges; odd < piece->odd_edges + piece->odd_count;
         odd++)
        add_odd_child(self, &odd->child, root_move, weightless ? 1 : parents[odd->parent]);
    self->expanded += piece->parent_count;
    return PLY_OK;
}

ply_status ply_stepper_expand(ply_stepper *stepper, ply_row row) {
    stepper->known_victims = stepper->known_whole = 0;
    const ply_row_filter *below = stepper->rules->window_below;
    ply_aim aim = below ? ply_lookahead_begin_row(&stepper->lookahead, below, &row.waiter.army)
                        : PLY_AIM_ANYWHERE;
    if (!(aim.targets | aim.triggers))
        return PLY_OK;
    ply_status status = PLY_OK;
    ply_expander_begin_row(&stepper->expander, row, aim);
    while (status == PLY_OK && ply_expander_has_more(&stepper->expander)) {
        status = ply_expand(&stepper->expander);
        if (status == PLY_OK)
            status = add_children(stepper, ply_label_root_move(row.waiter.label));
    }
    return status;
}
