// The rules of movement, a test for each.
#include "core/tests/table.h"

#define moves_of(fen, square) play(fen, "touch:" square).moves

TEST(board_square_names_initial_position_white_first) {
    assert_string_equal(ply_square_name(0), "a1");
    assert_string_equal(ply_square_name(7), "h1");
    for (ply_square square = 0; square < 64; square++)
        assert_int_equal(ply_square_parse(ply_square_name(square)), square);
    assert_int_equal(ply_square_parse("i1"), PLY_NO_SQUARE);
    assert_int_equal(ply_square_parse("a9"), PLY_NO_SQUARE);
    assert_false(PLY_DARK_SQUARES & ply_square_bit(ply_square_parse("h1")));

    ply_position start = ply_position_start();
    assert_int_equal(start.turn, PLY_WHITE);
    assert_int_equal(start.by_colour[PLY_WHITE], PLY_RANK(0) | PLY_RANK(1));
    assert_int_equal(ply_position_kind_at(&start, ply_square_parse("d8")), PLY_QUEEN);
    assert_int_equal(ply_position_kind_at(&start, ply_square_parse("d4")), PLY_NO_KIND);
    assert_refused(START, "e7e5", "no white man can make it");
}

TEST(pieces_move_and_capture_and_only_the_knight_passes_over) {
    assert_string_equal(moves_of("7k/8/3p4/8/1P1R1p2/8/3P4/7K w - -", "d4"),
                        "d4c4 d4d3 d4d5 d4d6 d4e4 d4f4");
    assert_string_equal(moves_of("7k/8/1p3P2/8/3B4/2P5/5p2/7K w - -", "d4"),
                        "d4b6 d4c5 d4e3 d4e5 d4f2");
    assert_string_equal(moves_of("7k/8/8/8/p7/2P5/8/Q1n4K w - -", "a1"),
                        "a1a2 a1a3 a1a4 a1b1 a1b2 a1c1");
    assert_string_equal(moves_of(START, "g1"), "g1f3 g1h3");
    assert_string_equal(moves_of("7k/8/8/8/8/8/Pp6/K7 w - -", "a1"), "a1b1 a1b2");
    assert_string_equal(play("7k/8/3p4/8/3R4/8/8/7K w - - 7 9", "Rxd6").fen,
                        "7k/8/3R4/8/8/8/8/7K b - - 0 9");
}

TEST(pawn_steps_captures_en_passant_and_promotion) {
    assert_string_equal(moves_of(START, "a2"), "a2a3 a2a4");
    assert_string_equal(play(START, "a3 h6 touch:a3").moves, "a3a4");
    assert_string_equal(moves_of("7k/8/8/8/8/1npn4/2P5/7K w - -", "c2"), "c2b3 c2d3");
    assert_string_equal(play(START, "e4 a6 e5 d5 touch:e5").moves, "e5d6 e5e6");
    assert_string_equal(play(START, "e4 a6 e5 d5 h3 h6 touch:e5").moves, "e5e6");
    assert_string_equal(play(START, "e4 d6 e5 d5 touch:e5").moves, "e5e6");
    assert_string_equal(play("7k/8/8/3pP3/8/8/8/7K w - d6", "exd6").fen,
                        "7k/8/3P4/8/8/8/8/7K b - - 0 1");
    assert_string_equal(moves_of("1n5k/P7/8/8/8/8/8/7K w - -", "a7"),
                        "a7a8b a7a8n a7a8q a7a8r a7b8b a7b8n a7b8q a7b8r");
    assert_string_equal(play("7k/8/8/8/8/8/p6P/7K b - -", "a1=N").fen,
                        "7k/8/8/8/8/8/7P/n6K w - - 0 2");
}

TEST(castling) {
    const char *both = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
    assert_string_equal(play(both, "O-O O-O-O").fen, "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
    assert_refused(both, "Ke2 Ke7 Ke1 Ke8 O-O", "illegal move");
    assert_string_equal(play(both, "Rh2 Ra7 Rh1 Ra8").fen, "r3k2r/8/8/8/8/8/8/R3K2R w Qk - 4 3");
    assert_string_equal(play(both, "Rxa8+").fen, "R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
    assert_refused("4k3/8/8/8/8/8/8/RN2K3 w Q -", "O-O-O", "illegal move");
    assert_refused("4r2k/8/8/8/8/8/8/R3K3 w Q -", "O-O-O", "illegal move");
    assert_refused("3r3k/8/8/8/8/8/8/R3K3 w Q -", "O-O-O", "illegal move");
    assert_refused("2r4k/8/8/8/8/8/8/R3K3 w Q -", "O-O-O", "illegal move");
    // The rook may be attacked, and may cross an attacked square.
    assert_contains(play("rr5k/8/8/8/8/8/8/R3K3 w Q -", "").moves, "e1c1");
    // A rook promoted on the king's file has no right.
    assert_refused("8/4P3/8/8/8/8/k7/4K2R w K -", "e8=R Ka3 e1e8", "illegal move");
}

TEST(no_move_leaves_the_mover_in_check_and_a_pinned_man_still_gives_check) {
    assert_string_equal(moves_of("4r2k/8/8/8/8/8/4R3/4K3 w - -", "e2"),
                        "e2e3 e2e4 e2e5 e2e6 e2e7 e2e8");
    assert_string_equal(play("4r2k/8/8/8/8/8/3P1P2/3RKB2 w - -", "").moves, "f1e2");
    assert_string_equal(play("4r2k/8/8/8/8/5n2/6Q1/4K3 w - -", "").moves, "e1d1 e1f1 e1f2");
    assert_refused("4k3/8/4n3/8/3p4/2K5/8/4R3 w - -", "Kxd4", "illegal move");
    assert_refused("8/8/8/r2Pp2K/8/8/4k3/8 w - e6", "dxe6", "illegal move");
    assert_refused("8/8/8/3k4/8/3K4/8/7R w - -", "Kd4", "illegal move");
}

TEST(chess960_castling) {
    assert_string_equal(play("4k3/8/8/8/8/8/8/6KR w H -", "O-O").fen,
                        "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    assert_string_equal(play("4k3/8/8/8/8/8/8/5KR1 w G -", "f1g1").fen,
                        "4k3/8/8/8/8/8/8/5RK1 b - - 1 1");
    assert_string_equal(play("4k3/8/8/8/8/8/8/RK6 w A -", "O-O-O").fen,
                        "4k3/8/8/8/8/8/8/2KR4 b - - 1 1");
    assert_refused("4k3/8/8/8/8/8/8/RK1N4 w A -", "O-O-O", "illegal move");
    assert_refused("4k3/8/8/8/8/8/8/rR2K1N1 w B -", "O-O-O", "illegal move");
}

static uint64_t count_paths(const ply_position *position, int depth) {
    ply_move_list list;
    ply_position_moves(position, &list);
    uint64_t paths = 0;
    for (int i = 0; depth > 1 && i < list.count; i++) {
        ply_position next = *position;
        ply_position_play(&next, list.moves[i]);
        paths += count_paths(&next, depth - 1);
    }
    return depth > 1 ? paths : (uint64_t)list.count;
}

// The totals are Stockfish 15.1's.
TEST(positions_that_have_tripped_move_generators) {
    static const struct {
        const char *fen;
        uint64_t paths;
    } cases[] = {{"8/8/8/r2Pp2K/8/8/4k3/8 w - e6", 14788},
                 {"4r1k1/7p/p3pQp1/3p2P1/1p1P1RK1/2P5/7q/8 b - -", 120416},
                 {"8/8/5k2/8/3p4/8/2P5/B6K w - -", 5407},
                 {"r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", 314346},
                 {"2Rnb1kr/5ppp/8/q3p3/p3P3/4P3/6PP/1Q3BKR b Hh -", 802679},
                 {"r2q1rk1/pp1bbppp/4p3/P1p1P3/4P3/1P4P1/1BpQ1PBP/R4RK1 b - -", 1861998},
                 {"3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -", 15903}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ply_position position = position_of(cases[i].fen);
        assert_int_equal(count_paths(&position, 4), cases[i].paths);
    }
}

TEST(of_all_sixteen_bit_values_only_the_listed_moves_are_legal) {
    ply_position position = position_of("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6");
    ply_move_list list;
    ply_position_moves(&position, &list);
    int legal = 0;
    for (int move = 0; move <= UINT16_MAX; move++)
        legal += ply_position_is_legal(&position, (ply_move)move);
    assert_int_equal(legal, list.count);
    for (int i = 0; i < list.count; i++)
        assert_true(ply_position_is_legal(&position, list.moves[i]));
}

// Where the processor allows, the two functions are separate instances of the generator.
TEST(every_instance_lists_the_same_moves_in_the_same_order) {
    const char *roots[] = {
        START, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
        "qrbnk3/8/8/8/8/8/8/3KNBRQ w - -", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - -"};
    uint64_t random = 1;
    for (int game = 0; game < 2000; game++) {
        ply_position position = position_of(roots[game % 4]);
        for (int ply = 0; ply < 100; ply++) {
            ply_move_list all;
            ply_move_list between;
            ply_position_moves(&position, &all);
            ply_position_moves_between(&position, UINT64_MAX, UINT64_MAX, &between);
            assert_int_equal(all.count, between.count);
            if (all.count == 0)
                break;
            assert_memory_equal(all.moves, between.moves, (size_t)all.count * sizeof(ply_move));
            random = random * 6364136223846793005 + 1;
            ply_position_play(&position, all.moves[(random >> 33) % (uint64_t)all.count]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(board_square_names_initial_position_white_first),
        cmocka_unit_test(pieces_move_and_capture_and_only_the_knight_passes_over),
        cmocka_unit_test(pawn_steps_captures_en_passant_and_promotion),
        cmocka_unit_test(castling),
        cmocka_unit_test(no_move_leaves_the_mover_in_check_and_a_pinned_man_still_gives_check),
        cmocka_unit_test(chess960_castling),
        cmocka_unit_test(positions_that_have_tripped_move_generators),
        cmocka_unit_test(of_all_sixteen_bit_values_only_the_listed_moves_are_legal),
        cmocka_unit_test(every_instance_lists_the_same_moves_in_the_same_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
