#include "perft/levels/passes.h"

#include <math.h>
#include <sys/param.h>

enum {
    LEAST_LIMIT = 96 << 10,
    HUGE_PAGES = 6 << 20,
    USUAL_MOVES = 32,
    USUAL_MEN = 14,
    MANY_THREADS = 16,
    PIPELINED_WINDOWS = 8,
    LEAST_PIPELINED = 1 << 21, // entries in such a window
};

// In the time that it takes to store an entry: to scan one, to aim from one, to study a row, to
// count the last three plies from an entry, and about ten minutes.
static const double scan_cost = 0.25;
static const double aim_cost = 0.4;
static const double study_cost = 60;
static const double count_cost = 10;
static const double long_count = 4e10;

// Each of a level's three arrays may end in a huge page that is little used.
static size_t usable(size_t memory) {
    return MAX(memory - MIN(memory / 8, HUGE_PAGES), LEAST_LIMIT);
}

size_t ply_base_limit(size_t memory, size_t base, int ply, int last_ply) {
    // The two levels above the last are worth more: with either, no level is built again in full.
    size_t share = ply + 2 >= last_ply ? memory / 6 * 5 : memory / 2;
    return usable(MIN(share, memory - MIN(base, memory)));
}

size_t ply_window_limit(size_t room, int ply, ply_window_layout layout) {
    for (int level = layout.last_ply; level > layout.base_ply + 1; level--) {
        size_t own = room / 16 * (size_t)(level == layout.last_ply ? layout.last_sixteenths : 12);
        if (level == ply)
            return usable(own);
        room -= own;
    }
    return usable(room);
}

// The chance that any of so many keys is in a window.
static double chance_of_any(double window, int keys) {
    return -expm1(keys * log1p(-fmin(window, 0.999)));
}

double ply_share_needed(double window) {
    return window * USUAL_MOVES < 1 ? chance_of_any(window, USUAL_MOVES) : 1;
}

// The growth over two plies, one by each side, as a logarithm.
static double growth_at(const ply_level_sizes *sizes, int ply) {
    return ply < 2 ? 0 : log((sizes->entries[ply] + 1) / (sizes->entries[ply - 2] + 1));
}

void ply_level_sizes_extend(ply_level_sizes *sizes, int last_ply) {
    int known = sizes->known;
    double growth = known >= 2 ? growth_at(sizes, known) : log(900);
    double earlier = known >= 4 ? growth_at(sizes, known - 2) : 0;
    double decay = growth > 0 && earlier > 0 ? fmin(sqrt(growth / earlier), 0.99) : 0.95;
    for (int ply = known + 1; ply <= last_ply; ply++) {
        // With many men the decline itself slows, as the published counts of positions show.
        if (decay > 0.93)
            decay = fmin(1 - 0.85 * (1 - decay), 0.98);
        growth *= decay;
        sizes->entries[ply] = ply >= 2 ? fmin(sizes->entries[ply - 2] * exp(growth), 1e30) : 30;
    }
}

// A level has about as many rows as this, from the start position and in middlegames alike.
static double rows_for(double entries) {
    return fmin(entries, pow(entries, 0.7));
}

static ply_pass_work work_of_layout(const ply_level_sizes *sizes, ply_window_layout layout,
                                    double share, size_t room, int pipelined) {
    ply_pass_work work = {.layout = layout};
    double builds = 1; // of the level in hand
    double below = 1;  // the share of the keys in a window of the level after it
    for (int ply = layout.last_ply; ply > layout.base_ply; ply--) {
        bool is_last = ply == layout.last_ply;
        double needed = is_last ? share : ply_share_needed(below);
        double limit = (double)ply_window_limit(room, ply, layout);
        int buffers = is_last && pipelined ? 2 : 1;
        double bytes = needed * sizes->entries[ply] * sizes->entry_bytes;
        double windows =
            bytes <= limit / buffers ? 1 : ceil(buffers * bytes / limit / PLY_WINDOW_FILL);
        windows = is_last ? fmax(windows, pipelined) : windows;
        work.passes = is_last ? windows : work.passes;
        work.stored += builds * needed * sizes->entries[ply];
        work.memory += fmin(buffers * bytes / windows, limit);

        double keys = (is_last ? share : 1) / windows;
        double sources = ply > 0 ? sizes->entries[ply - 1] : 0;
        sources *= ply - 1 > layout.base_ply ? ply_share_needed(keys) : 1;
        if (!is_last && needed < 1) {
            work.studied += builds * windows * rows_for(sources);
            sources *= chance_of_any(below, USUAL_MOVES * USUAL_MEN);
            work.aimed += builds * sources;
        }
        builds = fmin(builds * windows, 1e60);
        work.scanned += keys < 1 ? builds * sources : 0;
        work.steps += builds;
        below = keys;
    }
    return work;
}

ply_pass_work ply_passes_from_base(const ply_level_sizes *sizes, int base_ply, int last_ply,
                                   double share, size_t room, int pipelined) {
    ply_window_layout layout = {base_ply, last_ply, 14};
    ply_pass_work best = work_of_layout(sizes, layout, share, room, pipelined);
    while (base_ply + 1 < last_ply && --layout.last_sixteenths > 0) {
        ply_pass_work work = work_of_layout(sizes, layout, share, room, pipelined);
        if (ply_pass_work_cost(&work) < ply_pass_work_cost(&best))
            best = work;
    }
    return best;
}

ply_pass_work ply_passes_forecast(const ply_level_sizes *sizes, int last_ply, double share,
                                  double memory, int pipelined) {
    size_t all = (size_t)fmin(memory, 0x1p62);
    double base = 0;
    double entries = 0;
    double peak = 0;
    int ply = 0;
    for (; ply < last_ply; ply++) {
        double bytes = sizes->entries[ply] * sizes->entry_bytes;
        if (bytes > (double)ply_base_limit(all, (size_t)base, ply, last_ply))
            break;
        entries += sizes->entries[ply];
        peak = fmax(peak, base + bytes);
        base = bytes;
    }
    ply_pass_work work = ply_passes_from_base(sizes, ply - 1, last_ply, share,
                                              all - MIN((size_t)base, all), pipelined);
    work.base_entries = entries;
    work.steps += ply;
    work.memory = fmax(peak, base + work.memory);
    return work;
}

int ply_pipeline_windows(const ply_level_sizes *sizes, int last_ply, double memory, int ranks,
                         int threads, bool has_gpu) {
    // Nothing is counted until the first window is built, so it should be a small part of the
    // whole.
    int windows = (int)fmax(fmin(PIPELINED_WINDOWS, sizes->entries[last_ply] / LEAST_PIPELINED), 1);
    if (has_gpu)
        return windows;
    // Two windows of half the size mean twice the passes. That is cheap only just below the base.
    ply_pass_work plain = ply_passes_forecast(sizes, last_ply, 1, memory, 0);
    if (threads < MANY_THREADS || plain.layout.base_ply + 1 < last_ply)
        return 0;
    return ranks > 1 && windows > 1 ? windows : plain.passes > 1;
}

double ply_pass_work_cost(const ply_pass_work *work) {
    return work->base_entries + work->stored + scan_cost * work->scanned + aim_cost * work->aimed +
           study_cost * work->studied;
}

static double whole_cost(const ply_level_sizes *sizes, int last_ply, double share, double memory) {
    ply_pass_work work = ply_passes_forecast(sizes, last_ply, share, memory, 0);
    return ply_pass_work_cost(&work) + count_cost * share * sizes->entries[last_ply];
}

bool ply_passes_are_hopeless(const ply_level_sizes *sizes, int last_ply, double share,
                             double memory, double *enough) {
    double least = whole_cost(sizes, last_ply, share, INFINITY);
    double cost = whole_cost(sizes, last_ply, share, memory);
    for (*enough = fmax(memory, LEAST_LIMIT);
         whole_cost(sizes, last_ply, share, *enough) > 2 * least;)
        *enough *= 1.25;
    return cost > 100 * least && cost > long_count;
}
