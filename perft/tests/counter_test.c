// Merging, threads and memory change how a count is made, and never what it comes to.
#include "perft/tests/oracle.h"

#include <string.h>

#define BARE_KINGS "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
#define KIWIPETE "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
enum { MOST_CELLS = PLY_MAX_MOVES * PLY_STAT_COUNT, AMPLE = 256 << 20 };

static void merged_equals_walked_in_any_memory(void **state) {
    (void)state;
    static const size_t memories[] = {0, 100 << 10, 1 << 20, 7 << 20, AMPLE};
    static ply_total walked[MOST_CELLS];
    ply_counter *walker = counter_on(ply_backend_at(0), 1, AMPLE);
    uint64_t seed = 1;
    for (int n = 0; n < 100; n++) {
        ply_job job = {.root = random_position(&seed, n % 3 ? 5 : 24),
                       .depth = 5,
                       .walk = true,
                       .divide = draw(&seed, 2),
                       .stats = draw(&seed, 4) == 0};
        while (job.depth < 10 && ply_job_estimate(&job) < 1e6)
            job.depth++;
        assert_int_equal(ply_counter_count(walker, &job, walked, NULL, NULL), PLY_OK);
        ply_counter *counter =
            counter_on(ply_backend_at(0), 1 + (int)draw(&seed, 3), memories[n % 5]);
        job.walk = n % 7 == 0;
        assert_counts(counter, &job, walked);
        ply_counter_destroy(counter);
    }
    ply_counter_destroy(walker);
}

static void deep_counts_equal_plain_ones(void **state) {
    (void)state;
    ply_counter *counter = counter_on(ply_backend_at(0), 2, AMPLE);
    uint64_t seed = 2;
    for (int n = 0; n < 12; n++)
        assert_counts(
            counter,
            &(ply_job){
                .root = random_position(&seed, 3), .depth = 5, .divide = true, .stats = n % 2},
            NULL);
    ply_counter_destroy(counter);
}

// Counts paths of two bare kings a ply at a time, in a table of all their positions.
static ply_total bare_king_paths(int depth) {
    static ply_total paths[2][64][64]; // by the mover's square and the other's
    memset(paths, 0, sizeof paths);
    paths[0][4][60] = 1;
    ply_total sum = 1;
    for (int ply = 0; ply < depth; ply++) {
        memset(paths[!(ply % 2)], 0, sizeof paths[0]);
        sum = 0;
        for (int pair = 0; pair < 64 * 64; pair++)
            PLY_FOR_EACH_SQUARE(to, king_attacks(pair / 64) & ~king_attacks(pair % 64)) {
                paths[!(ply % 2)][pair % 64][to] += paths[ply % 2][pair / 64][pair % 64];
                sum += paths[ply % 2][pair / 64][pair % 64];
            }
    }
    return sum;
}

static void totals_pass_64_bits_and_stop_at_128(void **state) {
    (void)state;
    ply_counter *counter = counter_on(ply_backend_at(0), 2, AMPLE);
    ply_job job = {.root = position_of(BARE_KINGS), .depth = 45};
    ply_total expected = bare_king_paths(job.depth);
    assert_true(expected >> 120 != 0);
    assert_counts(counter, &job, &expected);
    for (job.depth = 47; job.depth <= 53; job.depth++) {
        ply_error error;
        assert_int_equal(ply_counter_count(counter, &job, &expected, NULL, &error), PLY_OVERFLOW);
        assert_non_null(strstr(error.message, "2^128"));
    }
    ply_counter_destroy(counter);
}

static void the_deepest_count_and_the_shallowest(void **state) {
    (void)state;
    ply_counter *counter = counter_on(ply_backend_at(0), 2, AMPLE);
    ply_job job = {.root = position_of("2b5/kpPp4/1p1P4/1P6/6p1/4p1P1/4PpPK/5B2 w - -"),
                   .depth = PLY_MAX_DEPTH};
    const ply_total one[PLY_STAT_COUNT] = {1};
    assert_counts(counter, &job, one);
    job.walk = true;
    assert_counts(counter, &job, one);
    job.depth++;
    assert_int_equal(ply_counter_count(counter, &job, (ply_total[1]){0}, NULL, NULL),
                     PLY_BAD_INPUT);
    assert_counts(counter, &(ply_job){.root = job.root, .divide = true, .stats = true}, one);
    ply_counter_destroy(counter);
}

// Hands out a plan's units one at a time, from the last to the first, and keeps their values.
typedef struct {
    atomic_int left;
    ply_total values[1 << 12];
} unit_list;

static bool take_last(void *context, uint32_t wanted, ply_span *span) {
    (void)wanted;
    int unit = --((unit_list *)context)->left;
    *span = (ply_span){(uint32_t)unit, 1};
    return unit >= 0;
}

static void keep_value(void *context, const ply_unit_result *result) {
#pragma omp critical
    ((unit_list *)context)->values[result->unit] += result->totals[0];
}

static void count_units(unit_list *list, const ply_job *job, ply_plan plan, size_t memory,
                        bool by_levels) {
    ply_counter *counter = counter_on(ply_backend_at(0), 2, memory);
    list->left = (int)plan.unit_count;
    ply_unit_source source = {.take = take_last, .finish = keep_value, .context = list};
    ply_merge_options merging = {.sink = {keep_value, list}};
    memset(list->values, 0, sizeof list->values);
    assert_int_equal(by_levels ? ply_counter_merge(counter, job, plan, &merging, NULL, NULL)
                               : ply_counter_walk(counter, job, plan, &source, NULL, NULL),
                     PLY_OK);
    ply_counter_destroy(counter);
}

// Journals hold units, so these values may change only with PLY_UNIT_VERSION.
static void units_are_the_same_however_counted(void **state) {
    (void)state;
    static unit_list lists[2];
    static const struct {
        uint32_t units;
        uint32_t fingerprint;
    } fixed[2] = {{64, 3057115716}, {64, 3996062268}};
    for (int walk = 0; walk <= 1; walk++) {
        ply_job job = {.root = ply_position_start(), .depth = 6, .walk = walk};
        ply_plan plan = ply_job_plan(&job);
        count_units(&lists[0], &job, plan, AMPLE, plan.grouped);
        for (int way = 0; way < 4; way++) {
            job.walk = way % 2;
            count_units(&lists[1], &job, plan, 0, plan.grouped && way < 2);
            assert_memory_equal(lists[0].values, lists[1].values, sizeof lists[0].values);
        }
        uint32_t fingerprint = 0;
        for (uint32_t unit = 0; unit < plan.unit_count; unit++)
            fingerprint = fingerprint * 31 + (uint32_t)lists[0].values[unit];
        assert_int_equal(plan.unit_count, fixed[walk].units);
        assert_int_equal(fingerprint, fixed[walk].fingerprint);
    }
}

typedef struct {
    ply_pauses pauses;
    bool has_result;
    double past, to_come; // at the first result
} pause_watch;

static void watch_pauses(void *context, const ply_unit_result *result) {
    (void)result;
    pause_watch *self = context;
    if (self->has_result)
        return;
    self->has_result = true;
    self->past = self->pauses.past;
    self->to_come = self->pauses.to_come;
}

static void the_first_pass_foresees_the_pauses_of_the_others(void **state) {
    (void)state;
    ply_job job = {.root = ply_position_start(), .depth = 7};
    for (int ample = 0; ample <= 1; ample++) {
        ply_counter *counter = counter_on(ply_backend_at(0), 1, ample ? AMPLE : 1 << 20);
        pause_watch watch = {0};
        ply_merge_options options = {.sink = {watch_pauses, &watch}, .pauses = &watch.pauses};
        ply_counter_work work;
        assert_int_equal(
            ply_counter_merge(counter, &job, ply_job_plan(&job), &options, &work, NULL), PLY_OK);
        assert_int_equal(work.passes == 1, ample);
        assert_true(watch.past == 0 && watch.pauses.to_come == 0);
        assert_int_equal(watch.to_come > 0, !ample);
        assert_int_equal(watch.pauses.past > 0, !ample);
        ply_counter_destroy(counter);
    }
}

static void a_root_with_one_move_is_work_for_128_threads(void **state) {
    (void)state;
    static unit_list list;
    ply_job job = {.root = position_of("rnbqkbnr/ppppp1pp/8/5p1Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq -"),
                   .depth = 7,
                   .walk = true};
    ply_plan plan = ply_job_plan(&job);
    assert_in_range(plan.unit_count, 128, 1 << 12);
    job.walk = false;
    count_units(&list, &job, plan, AMPLE, false);
    ply_total sum = 0;
    ply_total largest = 0;
    for (uint32_t unit = 0; unit < plan.unit_count; unit++) {
        sum += list.values[unit];
        largest = list.values[unit] > largest ? list.values[unit] : largest;
    }
    assert_true(largest * 128 < sum);
}

static void a_walk_evaluates_every_path_and_merging_fewer(void **state) {
    (void)state;
    ply_counter *counter = counter_on(ply_backend_at(0), 2, AMPLE);
    ply_job job = {.root = position_of(KIWIPETE), .depth = 5, .walk = true};
    ply_total total;
    uint64_t evaluated;
    assert_int_equal(ply_counter_count(counter, &job, &total, &evaluated, NULL), PLY_OK);
    assert_int_equal(evaluated, 97862);
    job.walk = false;
    assert_int_equal(ply_counter_count(counter, &job, &total, &evaluated, NULL), PLY_OK);
    assert_int_equal(total, 193690690);
    assert_in_range(evaluated, 1, 97862 * 3 / 4);
    ply_counter_destroy(counter);
}

static void a_stopped_counter_says_so_and_can_count_again(void **state) {
    (void)state;
    atomic_bool stop = true;
    ply_counter_options options = {
        .backend = ply_backend_at(0), .threads = 2, .memory = AMPLE, .stop = &stop};
    ply_counter *counter;
    assert_int_equal(ply_counter_create(&options, &counter, NULL), PLY_OK);
    ply_job job = {.root = ply_position_start(), .depth = 12};
    ply_total total;
    assert_int_equal(ply_counter_count(counter, &job, &total, NULL, NULL), PLY_STOPPED);
    stop = false;
    job.depth = 4;
    assert_counts(counter, &job, NULL);
    ply_counter_destroy(counter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_equals_walked_in_any_memory),
        cmocka_unit_test(deep_counts_equal_plain_ones),
        cmocka_unit_test(totals_pass_64_bits_and_stop_at_128),
        cmocka_unit_test(the_deepest_count_and_the_shallowest),
        cmocka_unit_test(units_are_the_same_however_counted),
        cmocka_unit_test(the_first_pass_foresees_the_pauses_of_the_others),
        cmocka_unit_test(a_root_with_one_move_is_work_for_128_threads),
        cmocka_unit_test(a_walk_evaluates_every_path_and_merging_fewer),
        cmocka_unit_test(a_stopped_counter_says_so_and_can_count_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
