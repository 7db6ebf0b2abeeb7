// Linked into a copy of plyproof-mpi with --wrap, this makes a rank that calls itself another host.
// The variable FAULT can also give it one of these:
//   miscount      every total is one too many
//   slow          a whole count takes twenty times as long
//   freeze        it stops as it starts to count
//   freeze-early  it stops while it sets up
//   old           its processor runs only the portable back end
//   flip-header   a bit flips in a header that it receives from rank 0
//   flip-tile     likewise in a message
//   flip-envelope likewise in the size of a message
//   swap-movers   a tile that it receives names the wrong armies, as a fault in the exchange might
#include "cluster/ranks/ranks.h"
#include "perft/counter.h"
#include "perft/levels/mailboxes.h"
#include "perft/levels/tile.h"
#include "support/clock.h"
#include "support/polling.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
__typeof__(ply_counter_walk) __real_ply_counter_walk, __wrap_ply_counter_walk;
__typeof__(ply_counter_merge) __real_ply_counter_merge, __wrap_ply_counter_merge;
__typeof__(ply_group_all_to_all) __real_ply_group_all_to_all, __wrap_ply_group_all_to_all;
__typeof__(ply_packet_read) __real_ply_packet_read, __wrap_ply_packet_read;
__typeof__(ply_counter_count) __real_ply_counter_count, __wrap_ply_counter_count;
__typeof__(ply_counter_create) __real_ply_counter_create, __wrap_ply_counter_create;
__typeof__(ply_backend_at) __real_ply_backend_at, __wrap_ply_backend_at;
__typeof__(ply_backend_find) __real_ply_backend_find, __wrap_ply_backend_find;
int __wrap_gethostname(char *name, size_t size);

int __wrap_gethostname(char *name, size_t size) {
    snprintf(name, size, "<b>odd</b>");
    return 0;
}

static bool has_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

ply_status __wrap_ply_backend_find(const char *name, const ply_backend **backend,
                                   ply_error *error) {
    if (has_fault("old") && name && strcmp(name, "portable") != 0)
        return ply_fail(error, PLY_BAD_INPUT, "this processor cannot run %s", name);
    return __real_ply_backend_find(has_fault("old") ? "portable" : name, backend, error);
}

const ply_backend *__wrap_ply_backend_at(size_t index) {
    if (!has_fault("old"))
        return __real_ply_backend_at(index);
    const ply_backend *portable = NULL;
    if (index == 0)
        __real_ply_backend_find("portable", &portable, NULL);
    return portable;
}

ply_status __wrap_ply_counter_create(const ply_counter_options *options, ply_counter **counter,
                                     ply_error *error) {
    if (has_fault("freeze-early"))
        raise(SIGSTOP);
    return __real_ply_counter_create(options, counter, error);
}

static bool take(void *context, uint32_t wanted, ply_span *span) {
    const ply_unit_source *source = context;
    return source->take(source->context, wanted, span);
}

// For jobs with a single total.
static void finish_wrongly(void *context, const ply_unit_result *result) {
    const ply_unit_source *source = context;
    ply_total total = result->totals[0] + 1;
    ply_unit_result wrong = *result;
    wrong.totals = &total;
    source->finish(source->context, &wrong);
}

ply_status __wrap_ply_counter_walk(ply_counter *counter, const ply_job *job, ply_plan plan,
                                   const ply_unit_source *source, ply_counter_work *work,
                                   ply_error *error) {
    if (has_fault("freeze"))
        raise(SIGSTOP);
    ply_unit_source faulty = {take, finish_wrongly, (void *)source};
    return __real_ply_counter_walk(counter, job, plan, has_fault("miscount") ? &faulty : source,
                                   work, error);
}

ply_status __wrap_ply_counter_merge(ply_counter *counter, const ply_job *job, ply_plan plan,
                                    const ply_merge_options *options, ply_counter_work *work,
                                    ply_error *error) {
    if (has_fault("freeze"))
        raise(SIGSTOP);
    ply_unit_source source = {.finish = options->sink.finish, .context = options->sink.context};
    ply_merge_options faulty = *options;
    faulty.sink = (ply_unit_sink){finish_wrongly, &source};
    return __real_ply_counter_merge(counter, job, plan, has_fault("miscount") ? &faulty : options,
                                    work, error);
}

void __wrap_ply_group_all_to_all(ply_group *group, const void *from, void *to, size_t stride,
                                 const size_t *sent, const size_t *received) {
    __real_ply_group_all_to_all(group, from, to, stride, sent, received);
    size_t size = received ? received[0] : stride;
    if (size > 0 && has_fault(received ? "flip-tile" : "flip-header"))
        ((char *)to)[size / 2] ^= 4;
    if (size > 0 && received && has_fault("flip-envelope"))
        ((ply_envelope *)to)->size ^= 1 << 10;
}

// The first entry of a large run takes the second's mover. The weights stay as they were sent.
ply_tile __wrap_ply_packet_read(const void *packet) {
    ply_tile tile = __real_ply_packet_read(packet);
    ply_level_entry *entries = (ply_level_entry *)tile.entries;
    if (has_fault("swap-movers") && tile.run_count > 0 && tile.runs[0].count > 1)
        entries[0].mover_and_limb = entries[1].mover_and_limb;
    return tile;
}

ply_status __wrap_ply_counter_count(ply_counter *counter, const ply_job *job, ply_total *totals,
                                    uint64_t *evaluated, ply_error *error) {
    double started = ply_clock_seconds();
    ply_status status = __real_ply_counter_count(counter, job, totals, evaluated, error);
    struct timespec delay = ply_timespec(19 * (ply_clock_seconds() - started));
    if (has_fault("slow"))
        nanosleep(&delay, NULL);
    totals[0] += has_fault("miscount");
    return status;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
