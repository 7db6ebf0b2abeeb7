// A step that looks ahead must keep every child that has a move into the window below.
#include "perft/levels/stepper.h"
#include "perft/tests/oracle.h"

// A search of a step's tiles for one child.
typedef struct {
    ply_packed wanted;
    size_t found, children;
} search;

static void look_through(void *context, const ply_tile *tile) {
    search *self = context;
    const ply_level_entry *entry = tile->entries;
    for (const ply_run *run = tile->runs; run < tile->runs + tile->run_count; run++)
        for (const ply_level_entry *end = entry + run->count; entry < end; entry++) {
            const ply_labelled_army *mover = &tile->movers[ply_entry_mover(*entry)];
            ply_packed child =
                ply_armies_pack(mover->army, run->waiter.army, ply_label_en_passant(mover->label));
            self->found += ply_packed_same(&child, &self->wanted);
            self->children++;
        }
}

// A level of one position.
typedef struct {
    ply_labelled_army waiter, mover;
} lone_entry;

static void keep_entry(void *context, const ply_tile *tile) {
    *(lone_entry *)context = (lone_entry){tile->runs[0].waiter, tile->movers[0]};
}

static search step_towards(ply_stepper *stepper, const ply_position *parent,
                           const ply_position *child, const ply_position *grandchild) {
    ply_step_rules rules = {.filter = {.keys = PLY_ALL_KEYS, .kind = PLY_KEY_GROUP}};
    lone_entry lone;
    ply_stepper_begin(stepper, &rules, (ply_tile_sink){keep_entry, &lone}, 0, 0);
    ply_stepper_add(stepper, parent, 0, 1);
    ply_stepper_flush(stepper);

    ply_packed board = ply_packed_from(grandchild);
    uint64_t key = ply_packed_key(&board, PLY_KEY_SPLIT_GROUP);
    ply_row_filter window = {.keys = {key, key + 1}, .kind = PLY_KEY_SPLIT_GROUP};
    rules.window_below = &window;
    search result = {.wanted = ply_packed_from(child)};
    ply_stepper_begin(stepper, &rules, (ply_tile_sink){look_through, &result}, 1, 1);
    ply_row row = {lone.waiter, &(ply_level_entry){.digit = 1}, 1, NULL, &lone.mover};
    assert_int_equal(ply_stepper_expand(stepper, row), PLY_OK);
    ply_stepper_flush(stepper);
    return result;
}

// Makes a window of each grandchild in turn. Returns how many of the steps dropped some child.
static int try_every_window(ply_stepper *stepper, ply_position parent) {
    int savings = 0;
    ply_move_list moves;
    ply_move_list replies;
    ply_position_moves(&parent, &moves);
    for (int i = 0; i < moves.count; i++) {
        ply_position child = parent;
        ply_position_play(&child, moves.moves[i]);
        ply_position_moves(&child, &replies);
        for (int j = 0; j < replies.count; j++) {
            ply_position grandchild = child;
            ply_position_play(&grandchild, replies.moves[j]);
            search result = step_towards(stepper, &parent, &child, &grandchild);
            assert_int_equal(result.found, 1);
            savings += result.children < (size_t)moves.count;
        }
    }
    return savings;
}

static void every_child_that_matters_is_kept(void **state) {
    (void)state;
    static const char *const rare[] = {
        "4k3/p7/8/8/3p4/8/4P3/4K3 w - -",    // a double step, and a capture en passant
        "4k3/p1p5/8/3pP3/8/8/8/4K3 w - d6",  // a capture en passant, and a recapture
        "6k1/6pp/8/8/8/8/4p3/RK6 w A -",     // a pawn captures the rook that has castled
        "4k3/p6p/8/3p4/2P5/8/7R/4K3 w - -",  // a pawn captures elsewhere after a capture
        "r3k2r/p7/8/8/8/8/8/R3K2R w KQkq -", // a captured rook takes its right to castle with it
    };
    ply_stepper stepper;
    assert_true(ply_stepper_open(&stepper, 256 << 10));
    for (size_t i = 0; i < sizeof rare / sizeof *rare; i++)
        assert_true(try_every_window(&stepper, position_of(rare[i])) > 0);
    uint64_t seed = 4;
    for (int n = 0; n < 200; n++)
        try_every_window(&stepper, random_position(&seed, 24));
    ply_stepper_release(&stepper);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_child_that_matters_is_kept)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
