// A merged count: build a window of the last level, count from it, and go on to the next.
#include "perft/counter_state.h"
#include "perft/levels/builder.h"
#include "perft/window.h"
#include "support/clock.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>

// A count of so many units is long enough for its threads to give back their memory between turns.
enum { LARGE_COUNT = 1 << 12 };

static void release_steppers(ply_counter *counter) {
    for (int i = 0; i < counter->budget.threads; i++)
        ply_step_thread_release(&counter->step_threads[i]);
}

// Gives the workers' memory to the steppers.
static void turn_to_building(ply_counter *counter, ply_builder *builder) {
    for (int i = 0; i < counter->worker_count; i++)
        ply_worker_release_tables(&counter->workers[i]);
    release_steppers(counter);
    ply_budget budget = ply_budget_for_job(counter->budget, builder->team.job->unique);
    builder->team.thread_memory = budget.working + budget.stepping;
}

static void turn_to_counting(ply_counter *counter, ply_builder *builder) {
    if (builder->team.thread_memory > counter->budget.stepping)
        release_steppers(counter);
    builder->team.thread_memory = counter->budget.stepping;
}

// The building of one window, which may have a thread of its own.
typedef struct {
    ply_builder *builder;
    uint64_t key; // at which the next window starts
    ply_level windows[2];
    ply_level *window; // the one being built
    ply_status status;
    ply_error error;
    ply_pauses *pauses;
    double paused; // seconds, for all the windows so far
} building;

static void *build(void *argument) {
    building *self = argument;
    self->status = ply_builder_next(self->builder, &self->key, self->window, &self->error);
    return NULL;
}

// A window is ready, after counting has waited so long for it.
static void note_pause(building *self, double seconds, bool is_first) {
    if (!self->pauses)
        return;
    if (!is_first)
        self->pauses->past = self->pauses->past + seconds;
    // In a pipeline, the wait for the first window is no guide to the others.
    if (!is_first || !self->builder->pipelined)
        self->paused += seconds;
    ply_wanted_keys wanted = self->builder->wanted;
    double built = (double)ply_wanted_keys_count(wanted, (ply_key_range){0, self->key});
    double left = (double)ply_wanted_keys_count(wanted, (ply_key_range){self->key, PLY_KEY_COUNT});
    self->pauses->to_come = self->paused * left / built;
}

static ply_status count_windows(ply_counter *counter, building *next, ply_window_team *team,
                                ply_counter_work *work) {
    ply_level *windows = next->windows;
    next->window = &windows[0];
    double paused_at = ply_clock_seconds();
    build(next);
    ply_status status = next->status;
    for (bool more = true; more && status == PLY_OK;) {
        note_pause(next, ply_clock_seconds() - paused_at, work->passes == 0);
        ply_level *present = next->window;
        more = next->key < PLY_KEY_COUNT;
        next->window = &windows[present == windows];
        turn_to_counting(counter, next->builder);
        pthread_t thread;
        bool overlapping =
            more && next->builder->pipelined && pthread_create(&thread, NULL, build, next) == 0;

        double started = ply_clock_seconds();
        status = ply_window_count(team, present);
        paused_at = ply_clock_seconds();
        work->setup_seconds -= paused_at - started;
        work->passes++;
        work->entries += present->entry_count;
        work->bytes += present->used;
        ply_level_release(present);

        if (overlapping && status != PLY_OK)
            ply_exchange_halt(team->exchange);
        if (overlapping) {
            pthread_join(thread, NULL);
        } else if (more && status == PLY_OK) {
            turn_to_building(counter, next->builder);
            build(next);
        }
        status = status == PLY_OK ? next->status : status;
    }
    ply_level_release(&windows[0]);
    ply_level_release(&windows[1]);
    return status;
}

ply_status ply_counter_merge(ply_counter *counter, const ply_job *job, ply_plan plan,
                             const ply_merge_options *options, ply_counter_work *work,
                             ply_error *error) {
    int threads;
    ply_status status = ply_counter_begin(counter, job, plan, true, &threads, error);
    if (status != PLY_OK || (options->units && options->units->count == 0))
        return status;
    ply_builder *builder = calloc(1, sizeof *builder);
    if (!builder)
        return ply_explain_failure(PLY_NO_MEMORY, error);
    ply_exchange *exchange = ply_exchange_ranks(options->exchange) > 1 ? options->exchange : NULL;
    bool all_units = !options->units || options->units->count == plan.unit_count;
    const ply_counter_options *machine = &counter->options;
    builder->team = (ply_step_team){.job = job,
                                    .threads = counter->step_threads,
                                    .thread_count = threads,
                                    .thread_memory = counter->budget.stepping,
                                    .exchange = exchange,
                                    .stop = machine->stop};
    builder->plan = plan;
    builder->wanted = (ply_wanted_keys){all_units ? NULL : options->units, ply_plan_shift(plan)};
    builder->memory = ply_budget_for_job(counter->budget, job->unique).levels;
    builder->memory -= MIN(ply_exchange_memory(exchange), builder->memory);
    builder->has_gpu = ply_backend_is_gpu(machine->backend);
    ply_window_team team = {.workers = counter->workers,
                            .worker_count = MIN(threads, counter->worker_count),
                            .least_row = machine->least_row,
                            .units = builder->wanted.units,
                            .sink = options->sink,
                            .exchange = exchange,
                            .stop = machine->stop};

    building next = {.builder = builder, .pauses = options->pauses};
    ply_counter_work done = {.setup_seconds = -ply_clock_seconds()};
    if (plan.unit_count >= LARGE_COUNT || exchange)
        turn_to_building(counter, builder);
    status = ply_builder_begin(builder, &next.error);
    if (status == PLY_OK)
        status = count_windows(counter, &next, &team, &done);
    done.setup_seconds += ply_clock_seconds();
    done.counting_seconds = team.busy_seconds / team.worker_count;
    done.expanded = builder->team.expanded;
    if (work)
        *work = done;
    if (options->sizes)
        *options->sizes = builder->sizes;
    turn_to_counting(counter, builder);
    // Their packets were sized for this exchange.
    if (exchange)
        release_steppers(counter);
    ply_builder_release(builder);
    free(builder);
    status = ply_counter_end(counter, status, &next.error);
    return status == PLY_OK ? status : ply_fail(error, status, "%s", next.error.message);
}
