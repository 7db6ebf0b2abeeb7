#include "cluster/schedule/collector.h"

#include <stdlib.h>
#include <string.h>

// Room for at least two of the largest tallies.
enum { BATCH_SIZE = 256 << 10 };

bool ply_collector_open(ply_collector *collector, const ply_team *team, ply_plan plan,
                        size_t cells) {
    collector->team = team;
    collector->counted_by = calloc(plan.unit_count, sizeof *collector->counted_by);
    collector->tallies = malloc(BATCH_SIZE);
    collector->batch = (ply_tallies){.bytes = collector->tallies, .cells = cells};
    return collector->counted_by && collector->tallies &&
           ply_assembly_open(&collector->assembly, plan.unit_count, cells);
}

void ply_collector_release(ply_collector *collector) {
    ply_assembly_release(&collector->assembly);
    free(collector->counted_by);
    free(collector->tallies);
}

static void pass_on(ply_collector *self) {
    if (self->status == PLY_OK)
        self->status = self->collect(self->context, &self->batch, &self->error);
    self->batch.count = 0;
}

// A journal names a unit's host and back end, so ranks that share both may stand for each other.
static bool are_alike(const ply_team *team, int a, int b) {
    return a != PLY_SEVERAL_RANKS && strcmp(team->members[a].host, team->members[b].host) == 0 &&
           strcmp(team->members[a].backend, team->members[b].backend) == 0;
}

static void add_part(ply_collector *self, int rank, const ply_unit_part *part) {
    ply_unit_result result = {.unit = part->unit, .keys = part->keys, .totals = part->totals};
    const ply_total *totals;
    self->status = ply_assembly_add(&self->assembly, &result, &totals, &self->error);
    if (self->status != PLY_OK)
        return;
    int *counted_by = &self->counted_by[part->unit];
    bool is_first = self->assembly.units[part->unit].keys == part->keys;
    *counted_by = is_first || are_alike(self->team, *counted_by, rank) ? rank : PLY_SEVERAL_RANKS;
    self->evaluated += part->evaluated;
    if (!totals)
        return;

    ply_tallies *batch = &self->batch;
    size_t size = ply_unit_tally_size(batch->cells);
    if (batch->count > 0 && (batch->rank != *counted_by || (batch->count + 1) * size > BATCH_SIZE))
        pass_on(self);
    batch->rank = *counted_by;
    ply_unit_tally *tally = (ply_unit_tally *)(self->tallies + batch->count++ * size);
    *tally = (ply_unit_tally){part->unit, part->seconds, self->evaluated};
    memcpy(tally->totals, totals, batch->cells * sizeof *totals);
    self->evaluated = 0;
}

bool ply_collector_drain(ply_collector *collector, ply_exchange *exchange) {
    for (ply_message *message; (message = ply_exchange_receive(exchange, PLY_CHANNEL_RESULTS));) {
        size_t size = ply_unit_part_size(collector->batch.cells);
        for (size_t at = 0; at < message->size && collector->status == PLY_OK; at += size)
            add_part(collector, message->sender, (const ply_unit_part *)(message->bytes + at));
        ply_message_release(message);
    }
    pass_on(collector);
    return collector->status == PLY_OK;
}
