// The kernel's loop: survey a vector of positions, then play the moves that they put on the agenda.
// Every back end, on a processor or a GPU, is this header compiled for its kind of lanes.
#ifndef PERFT_KERNEL_KERNEL_H
#define PERFT_KERNEL_KERNEL_H

#include "perft/job.h"
#include "perft/kernel/listing.h"
#include "perft/kernel/play.h"
#include "perft/kernel/two_plies.h"
#include "perft/task.h"

// Sets one column of values for the positions from `first` on.
KERNEL void set_values(const ply_task *task, size_t first, int columns, int column, lanes values) {
    FOR_EACH_LANE(lane)
        if (first + lane < task->count)
            task->values[(first + lane) * columns + column] = LANE(values, lane);
}

KERNEL void add_to_parents(const ply_task *task, const lane_moves *moves, int columns, int column,
                           lanes values) {
    FOR_EACH_LANE(lane)
        if (lane < moves->count)
            lane_add(&task->values[(size_t)(uint32_t)LANE(moves->label, lane) * columns + column],
                     LANE(values, lane));
}

KERNEL lanes places_from(const ply_task *task, size_t first) {
    return first + (lanes_index() & lanes_first(task->count - first));
}

KERNEL void survey_vector(const ply_task *task, ply_operation operation, agenda *list, size_t first,
                          const board *b, const outlook *seen) {
    list->live = lanes_first(task->count - first);
    list->parents = places_from(task, first);
    if (operation == PLY_COUNT_ONE_PLY) {
        king_safety safety = mover_safety(b);
        set_values(task, first, 1, 0, count_moves(b, MOVER, &safety));
    } else if (operation == PLY_COUNT_TWO_PLIES) {
        set_values(task, first, 1, 0, reckon_two_plies(list, b, seen));
    } else if (operation == PLY_CLASSIFY) {
        move_counts counts = list_moves(list, b, checking_moves(b));
        set_values(task, first, PLY_STAT_COUNT, PLY_NODES, counts.moves);
        set_values(task, first, PLY_STAT_COUNT, PLY_CAPTURES, counts.captures);
        set_values(task, first, PLY_STAT_COUNT, PLY_EN_PASSANTS, counts.en_passants);
        set_values(task, first, PLY_STAT_COUNT, PLY_CASTLES, counts.castles);
        set_values(task, first, PLY_STAT_COUNT, PLY_PROMOTIONS, counts.promotions);
        for (int column = PLY_CHECKS; column < PLY_STAT_COUNT; column++)
            set_values(task, first, PLY_STAT_COUNT, column, lanes_of(0));
    } else {
        list_moves(list, b, every_move());
    }
}

// Surveys up to VECTORS_AT_ONCE vectors of positions.
KERNEL void survey(const ply_task *task, ply_operation operation, agenda *list, size_t first) {
    board boards[VECTORS_AT_ONCE];
    outlook outlooks[VECTORS_AT_ONCE];
    int vectors = 0;
    do {
        boards[vectors] = board_load(task->boards, places_from(task, first + vectors * LANE_COUNT));
        if (operation == PLY_COUNT_TWO_PLIES)
            study_waiter(&outlooks[vectors], &boards[vectors]);
    } while (++vectors < VECTORS_AT_ONCE && first + vectors * LANE_COUNT < task->count);
    for (int i = 0; i < vectors; i++)
        survey_vector(task, operation, list, first + i * LANE_COUNT, &boards[i], &outlooks[i]);
}

// A mate is neither a discovered nor a double check, and a double check is not a discovered one.
KERNEL void classify_checks(const ply_task *task, const lane_moves *moves, const board *child,
                            lanes arrived) {
    king_safety safety = reply_safety(child, arrived);
    lanes check = if_some(safety.checkers) & 1;
    lanes mate = check & if_none(king_steps(child, WAITER, &safety));
    if (lanes_any(mate))
        mate &= if_none(count_moves(child, WAITER, &safety));
    lanes twice = (check ^ mate) & if_some(safety.checkers & (safety.checkers - 1));
    lanes discovered = (check ^ mate ^ twice) & if_none(safety.checkers & arrived);
    add_to_parents(task, moves, PLY_STAT_COUNT, PLY_CHECKS, check);
    if (lanes_any(mate | twice | discovered)) {
        add_to_parents(task, moves, PLY_STAT_COUNT, PLY_DISCOVERED_CHECKS, discovered);
        add_to_parents(task, moves, PLY_STAT_COUNT, PLY_DOUBLE_CHECKS, twice);
        add_to_parents(task, moves, PLY_STAT_COUNT, PLY_CHECKMATES, mate);
    }
}

KERNEL void store_children(const ply_task *task, const lane_moves *moves, board *child,
                           lanes arrived) {
    // Positions are the same unless an en passant capture is legal (article 9.2.3).
    if (lanes_any(child->en_passant)) {
        king_safety safety = reply_safety(child, arrived);
        child->en_passant = en_passant_target(child, WAITER, &safety, CAPTURE_DIAGONAL) |
                            en_passant_target(child, WAITER, &safety, CAPTURE_ANTIDIAGONAL);
    }
    uint64_t place = lanes_claim(task->produced, moves->count);
    if (place >= task->capacity)
        return;
    board_store_turned(child, task->children + place, moves->count);
    FOR_EACH_LANE(lane)
        if (lane < moves->count)
            task->parents[place + lane] = (uint32_t)LANE(moves->label, lane);
}

// Plays up to VECTORS_AT_ONCE vectors of moves, while the agenda has at least `least` sets.
KERNEL void play_from_agenda(const ply_task *task, ply_operation operation, agenda *list,
                             int least) {
    lane_moves moves[VECTORS_AT_ONCE];
    board children[VECTORS_AT_ONCE];
    lanes arrived[VECTORS_AT_ONCE];
    int vectors = 0;
    do {
        moves[vectors] = agenda_take(list);
        board child = board_load(task->boards, moves[vectors].label);
        arrived[vectors] = play(&child, &moves[vectors]);
        if (operation == PLY_EXPAND)
            store_children(task, &moves[vectors], &child, arrived[vectors]);
        else
            children[vectors] = child;
    } while (++vectors < VECTORS_AT_ONCE && list->count >= least);
    for (int i = 0; i < vectors; i++) {
        if (operation == PLY_COUNT_TWO_PLIES) {
            king_safety safety = reply_safety(&children[i], arrived[i]);
            add_to_parents(task, &moves[i], 1, 0, count_moves(&children[i], WAITER, &safety));
        } else if (operation == PLY_CLASSIFY) {
            classify_checks(task, &moves[i], &children[i], arrived[i]);
        }
    }
}

// Surveys VECTORS_AT_ONCE vectors in every `stride` positions. A block of warps starts at `start`,
// and this warp `offset` further on. `operation` must be a constant.
KERNEL void run_task(const ply_task *task, ply_operation operation, agenda_storage *storage,
                     size_t start, size_t offset, size_t stride) {
    agenda list;
    list.sets = storage;
    list.count = 0;
    for (; start < task->count; start += stride) {
        if (start + offset < task->count)
            survey(task, operation, &list, start + offset);
        bool last = start + stride >= task->count;
        if (operation == PLY_COUNT_ONE_PLY || !lanes_agree(last || list.count >= AGENDA_BATCH))
            continue;
        int least = last ? 1 : LANE_COUNT;
        while (list.count >= least)
            play_from_agenda(task, operation, &list, least);
        lanes_agree(false);
    }
}

#endif
