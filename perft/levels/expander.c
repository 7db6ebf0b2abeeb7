#include "perft/levels/expander.h"

#include "perft/device/region.h"

#include <string.h>
#include <sys/param.h>

enum {
    EDGES_PER_ENTRY = 8, // the proportions in which room is set aside
    EDGES_PER_CHILD = 2,
    EDGES_PER_ODD_CHILD = 64,
    MOST_EDGES = 1 << 26,
    EDGES_AT_ONCE = 1024, // few enough to be still in the nearest cache when they are merged
    LAST_STAMP = 1 << 30,
    LOOK_AHEAD = 12,
    USUAL_LIST_LINES = 7, // of cache
};

bool ply_expander_open(ply_expander *expander, size_t memory, size_t successor_size,
                       size_t child_size) {
    size_t edge_bytes = sizeof(uint32_t) + (sizeof(uint32_t) + child_size) / EDGES_PER_CHILD +
                        (sizeof(ply_parent_entry) + sizeof(ply_parent)) / EDGES_PER_ENTRY + 1;
    size_t edges = MIN(memory / 5 / edge_bytes, MOST_EDGES) + 4 * PLY_MAX_CANDIDATES;
    *expander = (ply_expander){.entry_capacity = edges / EDGES_PER_ENTRY,
                               .edge_capacity = edges,
                               .child_capacity = edges / EDGES_PER_CHILD,
                               .odd_capacity = edges / EDGES_PER_ODD_CHILD,
                               .first_stamp = 1};
    return ply_armies_open(&expander->armies, memory / 40 * 31, successor_size) &&
           PLY_REGION_ARRAY(expander->marks, expander->armies.successor_capacity) &&
           PLY_REGION_ARRAY(expander->entries, expander->entry_capacity) &&
           PLY_REGION_ARRAY(expander->parents, expander->entry_capacity) &&
           PLY_REGION_ARRAY(expander->edges, edges) &&
           PLY_REGION_ARRAY(expander->children, expander->child_capacity) &&
           PLY_REGION_ARRAY(expander->odd_edges, expander->odd_capacity);
}

void ply_expander_release(ply_expander *expander) {
    PLY_REGION_RELEASE(expander->marks, expander->armies.successor_capacity);
    PLY_REGION_RELEASE(expander->entries, expander->entry_capacity);
    PLY_REGION_RELEASE(expander->parents, expander->entry_capacity);
    PLY_REGION_RELEASE(expander->edges, expander->edge_capacity);
    PLY_REGION_RELEASE(expander->children, expander->child_capacity);
    PLY_REGION_RELEASE(expander->odd_edges, expander->odd_capacity);
    ply_armies_release(&expander->armies);
    *expander = (ply_expander){0};
}

static void begin_piece(ply_expander *self) {
    ply_armies *armies = &self->armies;
    for (size_t i = 0; i < self->child_count; i++)
        self->marks[self->children[i]] = 0;
    self->first_stamp += (uint32_t)self->parent_count;
    if (self->full || self->first_stamp > LAST_STAMP) {
        self->first_stamp = 1;
        ply_armies_clear(armies);
        self->full = false;
    }
    self->settled = armies->successor_count;
    self->entry_count = self->parent_count = self->edge_count = 0;
    self->child_count = self->odd_count = 0;
    self->reach = 0;
}

// Adds an edge for each move to one of `targets` that the waiter's men do not stand in the way of.
// So far an edge holds the candidate's `next`. Returns the end of the edges.
static inline __attribute__((always_inline)) uint32_t
add_edges(ply_expander *self, const ply_mover *mover, ply_bitboard targets) {
    const uint8_t *lines = self->waiter.lines;
    uint32_t *edges = self->edges;
    size_t count = self->edge_count;
    const ply_candidate *candidate = mover->candidates;
    for (const ply_candidate *end = candidate + mover->count; candidate < end;)
        for (int i = 0; i < PLY_CANDIDATES_AT_ONCE; i++, candidate++) {
            edges[count] = candidate->next;
            count += !(lines[candidate->line] & candidate->squares) &
                     (targets == PLY_ALL_SQUARES || targets >> ply_move_to(candidate->move) & 1);
        }
    for (int i = 0; i < mover->castles; i++, candidate++) {
        ply_bitboard path =
            castling_king_path(ply_move_from(candidate->move), ply_move_to(candidate->move));
        edges[count] = candidate->next;
        count += !(lines[candidate->line] & candidate->squares) &&
                 !ply_waiter_attacks(&self->waiter, path, ply_army_men(&mover->army));
    }
    return (uint32_t)(self->edge_count = count);
}

static void add_odd_edges(ply_expander *self, const ply_mover *mover, ply_bitboard en_passant,
                          uint8_t files) {
    ply_odd_child children[PLY_MOST_ODD_CHILDREN];
    int count = ply_waiter_odd_children(&self->waiter, &mover->army, en_passant, files, children);
    for (int i = 0; i < count; i++)
        self->odd_edges[self->odd_count++] =
            (ply_odd_edge){children[i], (uint32_t)self->parent_count};
}

// False if the dictionary has no room for its mover.
static inline __attribute__((always_inline)) bool add_entry(ply_expander *self,
                                                            ply_level_entry entry, bool aimed) {
    const ply_labelled_army *movers = self->row.movers;
    uint32_t number = ply_entry_mover(entry);
    const ply_mover_link *link = ply_armies_link(&self->armies, number);
    if (link->tag / 2 != number + 1 &&
        !ply_armies_add_mover(&self->armies, &movers[number], number))
        return false;
    if (link->place == PLY_IDLE_MOVER)
        return true;
    ply_mover *mover = ply_mover_at(&self->armies, link->place);
    bool en_passant = link->tag % 2;
    ply_bitboard targets = PLY_ALL_SQUARES;
    if (aimed && !en_passant && !(ply_army_men(&mover->army) & self->aim.triggers)) {
        targets = self->aim.targets;
        if (!(mover->reach & targets))
            return true;
    }
    uint32_t parent = mover->stamp - self->first_stamp;
    if (en_passant || mover->stamp < self->first_stamp) {
        parent = (uint32_t)self->parent_count;
        if (!en_passant)
            mover->stamp = self->first_stamp + parent;
        uint8_t files = mover->double_steps & self->waiter.odd_files & (uint8_t)(targets >> 24);
        if (en_passant || files)
            add_odd_edges(self, mover, en_passant ? ply_label_en_passant(movers[number].label) : 0,
                          files);
        self->reach |= mover->reach;
        self->parents[self->parent_count++] =
            (ply_parent){link->place, add_edges(self, mover, targets), 0};
    }
    self->entries[self->entry_count++] = (ply_parent_entry){entry, parent};
    return true;
}

// For the edges from `first` on, which belong to the parents from `parent` on.
static bool number_successors(ply_expander *self, size_t first, const ply_parent *parent) {
    uint32_t any = 0;
    for (size_t i = first; i < self->edge_count; i++)
        any |= self->edges[i];
    if (!(any & PLY_UNNUMBERED))
        return true;
    ply_successor_request requests[PLY_MOST_REQUESTS];
    size_t count = 0;
    for (size_t i = first; i < self->edge_count; i++) {
        if (!(self->edges[i] & PLY_UNNUMBERED))
            continue;
        while (parent->edge_end <= i)
            parent++;
        requests[count++] =
            (ply_successor_request){ply_mover_at(&self->armies, parent->mover), &self->edges[i]};
        if (count == PLY_MOST_REQUESTS && !ply_armies_number(&self->armies, requests, count))
            return false;
        count %= PLY_MOST_REQUESTS;
    }
    return ply_armies_number(&self->armies, requests, count);
}

// Lists the children that are new among the edges from `first` on.
static void merge_children(ply_expander *self, size_t first) {
    const uint32_t *restrict edges = self->edges;
    uint32_t *restrict marks = self->marks;
    uint32_t *restrict children = self->children;
    size_t count = self->child_count;
#pragma GCC unroll 4
    for (size_t i = first, end = self->edge_count; i < end; i++) {
        uint32_t number = edges[i];
        children[count] = number;
        count += marks[number] == 0;
        marks[number] = 1;
    }
    self->child_count = count;
}

// Whether one more entry is sure to fit, given the edges that are not yet merged.
static bool has_room(ply_expander *self, size_t unmerged) {
    const ply_armies *armies = &self->armies;
    self->full |=
        armies->successor_count + unmerged + PLY_MAX_CANDIDATES > armies->successor_capacity;
    return !self->full && self->entry_count < self->entry_capacity &&
           self->edge_count + PLY_MAX_CANDIDATES < self->edge_capacity &&
           self->child_count + unmerged + PLY_MAX_CANDIDATES < self->child_capacity &&
           self->odd_count + PLY_MOST_ODD_CHILDREN <= self->odd_capacity;
}

static bool is_aimed(const ply_expander *self) {
    return self->aim.targets != PLY_ALL_SQUARES;
}

static void fetch_mover(const ply_expander *self, size_t place) {
    const ply_armies *armies = &self->armies;
    const ply_mover_link *link = ply_armies_link(armies, ply_entry_mover(self->upcoming[place]));
    const char *mover =
        (const char *)ply_mover_at(armies, link->place != PLY_IDLE_MOVER ? link->place : 0);
    __builtin_prefetch(mover);
    __builtin_prefetch(mover + 64);
    if (!armies->filter && !is_aimed(self))
        for (int line = 2; line < USUAL_LIST_LINES; line++)
            __builtin_prefetch(mover + 64 * line);
}

// In a narrow pass, many movers have no move that leads into it. Those that are known to be such
// are dropped from the upcoming entries.
static void drop_idle(ply_expander *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->end; i++) {
        uint32_t number = ply_entry_mover(self->upcoming[i]);
        const ply_mover_link *link = ply_armies_link(&self->armies, number);
        self->upcoming[kept] = self->upcoming[i];
        kept += (link->tag / 2 != number + 1) | (link->place != PLY_IDLE_MOVER);
    }
    self->end = kept;
}

// Whether the row has another entry, which is then the next of the upcoming ones.
static bool look_ahead(ply_expander *self) {
    while (self->next == self->end && ply_row_has_entries(&self->row)) {
        ply_row *row = &self->row;
        self->next = self->end = 0;
        while (self->end < PLY_ENTRIES_AT_ONCE && ply_row_has_entries(row)) {
            size_t count = MIN(row->count, PLY_ENTRIES_AT_ONCE - self->end);
            memcpy(&self->upcoming[self->end], row->entries, count * sizeof *row->entries);
            self->end += count;
            row->entries += count;
            row->count -= count;
        }
        if (self->armies.filter)
            drop_idle(self);
        for (size_t i = 0; i < self->end && !self->armies.filter; i++)
            __builtin_prefetch(ply_armies_link(&self->armies, ply_entry_mover(self->upcoming[i])));
        for (size_t i = 0; i < MIN(self->end, LOOK_AHEAD); i++)
            fetch_mover(self, i);
    }
    if (self->next + LOOK_AHEAD < self->end)
        fetch_mover(self, self->next + LOOK_AHEAD);
    return self->next < self->end;
}

void ply_expander_begin_row(ply_expander *expander, ply_row row, ply_aim aim) {
    expander->aim = aim;
    expander->row = row;
    expander->next = expander->end = 0;
    ply_waiter_study(&expander->waiter, &row.waiter.army, expander->ignoring_en_passant);
}

ply_status ply_expand(ply_expander *expander) {
    begin_piece(expander);
    bool room = true;
    while (room && ply_expander_has_more(expander)) {
        size_t first = expander->edge_count;
        const ply_parent *parent = &expander->parents[expander->parent_count];
        while (expander->edge_count < first + EDGES_AT_ONCE && look_ahead(expander) &&
               (room = has_room(expander, expander->edge_count - first))) {
            ply_level_entry entry = expander->upcoming[expander->next];
            if (is_aimed(expander) ? add_entry(expander, entry, true)
                                   : add_entry(expander, entry, false))
                expander->next++;
            else if (expander->armies.list_count > 0)
                expander->full = true;
            else
                return PLY_NO_MEMORY;
        }
        if (!number_successors(expander, first, parent))
            return PLY_NO_MEMORY;
        merge_children(expander, first);
    }
    return PLY_OK;
}
