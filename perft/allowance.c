#include "perft/allowance.h"

enum {
    THREAD_OVERHEAD = 512 << 10, // its stack, its totals, and the least that its buffers take
    AMPLE_PER_THREAD = 32 << 20,
    // A processor rebuilds an unmerged level in a fiftieth of the time that it takes to count it,
    // so more memory would hardly help. A GPU would wait for that.
    WALKED_LEVELS = 24 << 20,
};

ply_allowance ply_allowance_of(const ply_counter_options *options) {
    size_t third = options->memory / 3;
    size_t affordable = third / ((size_t)2 * THREAD_OVERHEAD) + 1;
    size_t threads = (size_t)options->threads < affordable ? (size_t)options->threads : affordable;

    // The threads get an eighth of the memory, or up to a third if they are many.
    size_t share = options->memory / 8;
    if (share < threads * AMPLE_PER_THREAD)
        share = threads * AMPLE_PER_THREAD < third ? threads * AMPLE_PER_THREAD : third;
    size_t each = share / threads;
    return (ply_allowance){.threads = (int)threads,
                           .thread = each > THREAD_OVERHEAD ? (each - THREAD_OVERHEAD) / 2 : 0,
                           .levels = options->memory - share};
}

ply_ladder ply_allowance_ladder(const ply_counter_options *options, int ply, bool merging,
                                ply_key_kind key_kind) {
    ply_allowance allowance = ply_allowance_of(options);
    bool gpu = ply_backend_is_gpu(options->backend);
    bool sparing = !merging && !gpu && allowance.levels > WALKED_LEVELS;
    return (ply_ladder){.descent = {.backend = gpu ? ply_backend_at(0) : options->backend,
                                    .memory = allowance.thread,
                                    .stop = options->stop,
                                    .merging = merging,
                                    .ply = ply,
                                    .key_kind = key_kind},
                        .threads = allowance.threads,
                        .memory = sparing ? WALKED_LEVELS : allowance.levels};
}
