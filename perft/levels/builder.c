#include "perft/levels/builder.h"

#include "perft/budget.h"
#include "perft/failure.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

// A level of up to this size needs no memory from the system, which would take longer than the
// step.
enum { TINY_LEVEL = 60 << 10, USUAL_GROWTH = 30 };

static int rank_count(const ply_builder *self) {
    return ply_exchange_ranks(self->team.exchange);
}

static ply_wanted_keys wanted_at(const ply_builder *self, int ply) {
    return ply == self->plan.ply ? self->wanted : (ply_wanted_keys){0};
}

static uint64_t *bounds_at(const ply_builder *self, int ply) {
    return &self->bounds[(size_t)ply * ((size_t)rank_count(self) + 1)];
}

// The share of a level that is built for the open window of the next one.
static double share_needed(const ply_builder *self, int ply) {
    return ply < self->plan.ply && self->density[ply + 1].share > 0
               ? ply_share_needed(self->density[ply + 1].share)
               : 1;
}

// The rows of the window that is open at a ply, on all ranks.
static ply_row_filter window_at(const ply_builder *self, int ply) {
    const uint64_t *bounds = bounds_at(self, ply);
    bool is_split = ply == self->plan.ply && !self->team.job->unique;
    return (ply_row_filter){{bounds[0], bounds[rank_count(self)]},
                            wanted_at(self, ply),
                            is_split ? PLY_KEY_SPLIT_GROUP : PLY_KEY_GROUP};
}

// Opens this rank's share of a window that holds up to `width` wanted keys from `first` on.
static ply_status open_window(ply_builder *self, int ply, uint64_t first, uint64_t width,
                              size_t limit, ply_level *level) {
    ply_wanted_keys wanted = wanted_at(self, ply);
    uint64_t *bounds = bounds_at(self, ply);
    bounds[0] = first;
    self->density[ply].share = (double)width / PLY_KEY_COUNT;
    uint64_t given = 0;
    for (int rank = 1; rank <= rank_count(self); rank++) {
        uint64_t due = (uint64_t)(self->shares[rank] * (double)width);
        bounds[rank] = ply_wanted_keys_skip(wanted, bounds[rank - 1], due - given);
        given = due;
    }
    int rank = ply_exchange_rank(self->team.exchange);
    ply_key_range own = {bounds[rank], bounds[rank + 1]};
    return ply_level_open(level, own, limit, self->team.thread_count) ? PLY_OK : PLY_NO_MEMORY;
}

static ply_status step_into(ply_builder *self, int ply, ply_level *level, const ply_level *source,
                            ply_step_outcome *outcome, ply_error *error) {
    bool looks_ahead = share_needed(self, ply) < 1;
    ply_row_filter below = looks_ahead ? window_at(self, ply + 1) : (ply_row_filter){0};
    ply_step step = {.source = source,
                     .target = level,
                     .rules = {.filter = window_at(self, ply),
                               .window_below = looks_ahead ? &below : NULL,
                               .is_last = ply == self->plan.ply,
                               .weightless = self->team.job->unique},
                     .bounds = bounds_at(self, ply)};
    return ply_step_run(&self->team, &step, outcome, error);
}

static ply_status build_window(ply_builder *self, int ply, uint64_t *key, ply_level *level,
                               ply_error *error);

// Fills an open window from the level above, unless it proves too small.
static ply_status fill_window(ply_builder *self, int ply, ply_level *level,
                              ply_step_outcome *outcome, ply_error *error) {
    if (ply == self->base_ply + 1)
        return step_into(self, ply, level, self->base.limit ? &self->base : NULL, outcome, error);
    ply_level above = {0};
    ply_status status = PLY_OK;
    *outcome = (ply_step_outcome){0};
    for (uint64_t key = 0; key < PLY_KEY_COUNT && status == PLY_OK && outcome->fill <= 1;) {
        double first = (double)key;
        status = build_window(self, ply - 1, &key, &above, error);
        if (status == PLY_OK)
            status = step_into(self, ply, level, &above, outcome, error);
        outcome->progress = (first + outcome->progress * ((double)key - first)) / PLY_KEY_COUNT;
    }
    ply_level_release(&above);
    return status;
}

// Opens and fills a window. If it is likely to be tiny, it is first tried as such.
static ply_status try_window(ply_builder *self, int ply, uint64_t first, uint64_t width,
                             size_t limit, ply_level *level, ply_step_outcome *outcome,
                             ply_error *error) {
    const double *entries = self->sizes.entries;
    int base = self->base_ply;
    double growth = base >= 2 ? entries[base - 1] / (entries[base - 2] + 1) : USUAL_GROWTH;
    bool tiny =
        ply == base + 1 && width == PLY_KEY_COUNT && self->base_bytes * growth < 2 * TINY_LEVEL;
    for (;; tiny = false) {
        ply_status status = open_window(self, ply, first, width, tiny ? TINY_LEVEL : limit, level);
        if (status == PLY_OK)
            status = fill_window(self, ply, level, outcome, error);
        if (status != PLY_OK || !tiny || outcome->fill <= 1)
            return status;
    }
}

static size_t window_limit(const ply_builder *self, int ply, size_t memory, size_t base) {
    size_t limit = ply_window_limit(memory - MIN(base, memory), ply, self->layout);
    return ply == self->plan.ply && self->pipelined ? limit / 2 : limit;
}

// How many keys a window should have, of so many that are left. The last ones are made alike.
static uint64_t planned_width(const ply_builder *self, int ply, uint64_t left) {
    double fill =
        self->density[ply].fill / self->density[ply].keys * (double)left * share_needed(self, ply);
    // It is worth a risk to need only one.
    double windows = fill < (self->density[ply].measured ? 0.95 : 1.2) ? 1 : fill / PLY_WINDOW_FILL;
    if (ply == self->plan.ply)
        windows = fmax(windows, self->pipelined * (double)left / PLY_KEY_COUNT);
    return (uint64_t)ceil((double)left / ceil(windows));
}

static ply_status refuse(const ply_builder *self, double enough, ply_error *error) {
    return ply_refuse_hopeless(ply_budget_for_levels(enough / rank_count(self)), rank_count(self),
                               error);
}

static ply_status build_window(ply_builder *self, int ply, uint64_t *key, ply_level *level,
                               ply_error *error) {
    ply_wanted_keys wanted = wanted_at(self, ply);
    uint64_t first = ply_wanted_keys_skip(wanted, *key, 0);
    uint64_t left = ply_wanted_keys_count(wanted, (ply_key_range){first, PLY_KEY_COUNT});
    size_t limit = window_limit(self, ply, self->memory, self->base.used);
    uint64_t width = planned_width(self, ply, left);
    ply_step_outcome outcome;
    for (;;) {
        ply_status status = try_window(self, ply, first, width, limit, level, &outcome, error);
        if (status != PLY_OK)
            return status;
        if (outcome.fill <= 1)
            break;
        if (width == 1)
            return refuse(self, 4 * self->all_memory, error);
        // The rows above are in no special order, so the share expanded is the share that fits.
        width = (uint64_t)fmax((double)width * outcome.progress * PLY_WINDOW_FILL * 0.95, 1);
    }
    if (!self->density[ply].measured)
        self->density[ply].fill = self->density[ply].keys = 0;
    self->density[ply].measured = true;
    self->density[ply].fill += outcome.fill;
    self->density[ply].keys += (double)width * share_needed(self, ply);
    *key = bounds_at(self, ply)[rank_count(self)];
    return ply_level_seal(level, self->team.thread_count) ? PLY_OK : PLY_NO_MEMORY;
}

// Ranks own keys in proportion to their memory. Gives the most threads that any has.
static ply_status meet_ranks(ply_builder *self, int *threads) {
    int ranks = rank_count(self);
    self->shares = calloc((size_t)ranks + 1, sizeof *self->shares);
    self->bounds = calloc(((size_t)ranks + 1) * ((size_t)self->plan.ply + 1), sizeof *self->bounds);
    if (!self->shares || !self->bounds)
        return PLY_NO_MEMORY;
    ply_stage_report own = {
        .limit = self->memory + 1, .has_gpu = self->has_gpu, .threads = self->team.thread_count};
    const ply_stage_report *reports = ply_step_gather(&self->team, &own);
    if (!reports)
        return PLY_STOPPED;
    for (int rank = 0; rank < ranks; rank++) {
        self->shares[rank + 1] = self->all_memory += (double)reports[rank].limit;
        self->has_gpu |= reports[rank].has_gpu;
        *threads = MAX(*threads, reports[rank].threads);
    }
    for (int rank = 1; rank <= ranks; rank++)
        self->shares[rank] /= self->all_memory;
    return PLY_OK;
}

// Replaces the base with the level below it for as long as that fits.
static ply_status descend(ply_builder *self, ply_error *error) {
    for (int ply = self->base_ply + 1; ply < self->plan.ply; ply++) {
        ply_level next = {0};
        ply_step_outcome outcome;
        size_t limit = ply_base_limit(self->memory, self->base.used, ply, self->plan.ply);
        ply_status status = try_window(self, ply, 0, PLY_KEY_COUNT, limit, &next, &outcome, error);
        if (status == PLY_OK && outcome.fill <= 1 &&
            !ply_level_seal(&next, self->team.thread_count))
            status = PLY_NO_MEMORY;
        if (status != PLY_OK || outcome.fill > 1) {
            ply_level_release(&next);
            return status;
        }
        ply_level_trim(&next);
        ply_level_release(&self->base);
        self->base = next;
        self->base_ply = self->sizes.known = ply;
        self->sizes.entries[ply] = outcome.entries;
        self->base_bytes = outcome.bytes;
    }
    return PLY_OK;
}

ply_status ply_builder_begin(ply_builder *builder, ply_error *error) {
    int last = builder->plan.ply;
    ply_level_sizes *sizes = &builder->sizes;
    int threads = 0;
    sizes->entries[0] = 1;
    builder->base_ply = ply_job_rows(builder->team.job) > 1 ? 0 : -1;
    ply_status status = meet_ranks(builder, &threads);
    if (status == PLY_OK)
        status = descend(builder, error);
    if (status != PLY_OK)
        return status;

    // Longer rows share their armies among more entries, so a small level overstates the cost.
    double base_entries = sizes->entries[sizes->known] + 1;
    sizes->entry_bytes = fmin(builder->base_bytes / base_entries, base_entries < 1e6 ? 12 : 64);
    sizes->entry_bytes = fmax(sizes->entry_bytes, sizeof(ply_level_entry));
    ply_level_sizes_extend(sizes, last);
    double share = (double)ply_wanted_keys_count(builder->wanted, PLY_ALL_KEYS) / PLY_KEY_COUNT;
    double enough;
    if (builder->base_ply + 1 < last &&
        ply_passes_are_hopeless(sizes, last, share, builder->all_memory, &enough))
        return refuse(builder, enough, error);

    builder->pipelined = ply_pipeline_windows(sizes, last, builder->all_memory, rank_count(builder),
                                              threads, builder->has_gpu);
    size_t room = (size_t)fmax(builder->all_memory - builder->base_bytes, 0);
    builder->layout =
        ply_passes_from_base(sizes, builder->base_ply, last, share, room, builder->pipelined)
            .layout;
    for (int ply = builder->base_ply + 1; ply <= last; ply++) {
        size_t limit =
            window_limit(builder, ply, (size_t)builder->all_memory, (size_t)builder->base_bytes);
        builder->density[ply].fill = sizes->entries[ply] * sizes->entry_bytes / (double)limit;
        builder->density[ply].keys = PLY_KEY_COUNT;
    }
    return PLY_OK;
}

ply_status ply_builder_next(ply_builder *builder, uint64_t *key, ply_level *window,
                            ply_error *error) {
    return build_window(builder, builder->plan.ply, key, window, error);
}

void ply_builder_release(ply_builder *builder) {
    ply_level_release(&builder->base);
    free(builder->shares);
    free(builder->bounds);
}
