// The traffic between the ranks of a merged count, in buffers of a fixed size.
//
// Counting threads leave messages here and pick them up. Meanwhile one thread on each rank runs
// rounds, in step with the other ranks: an all-to-all of headers, and then one of whatever has been
// left. It leaves the copying and the checksums to the counting threads, so that it can keep up
// with the network. The caller supplies the all-to-all, so nothing here knows MPI.
#ifndef PERFT_LEVELS_EXCHANGE_H
#define PERFT_LEVELS_EXCHANGE_H

#include "perft/total.h"

#include <plyproof/status.h>
#include <stdatomic.h>
#include <stdint.h>

typedef enum {
    PLY_CHANNEL_LEVELS, // tiles, for the owners of their rows
    PLY_CHANNEL_LOANS,  // rows, from a rank with many left to count to one with none
    PLY_CHANNEL_RESULTS,
    PLY_CHANNEL_COUNT
} ply_channel;

typedef struct ply_exchange ply_exchange;

// All ranks give the same `memory`. Once `*halt` is set on one, the rounds set it on all. Null if
// the system refuses the memory.
ply_exchange *ply_exchange_create(int rank, int ranks, size_t memory, atomic_bool *halt);
void ply_exchange_destroy(ply_exchange *exchange);

// A null exchange is that of a rank that is alone.
int ply_exchange_rank(const ply_exchange *exchange);
int ply_exchange_ranks(const ply_exchange *exchange);
size_t ply_exchange_memory(const ply_exchange *exchange);

// What the buffers of so many ranks take out of a rank's memory.
size_t ply_exchange_share(size_t memory, int ranks);

// ---- For the counting threads, any number at once

// The size of the largest message. It is enough for the totals of any unit.
size_t ply_exchange_largest(const ply_exchange *exchange);

// Copies a message, which may be for this rank. False if there is no room until a later round.
bool ply_exchange_send(ply_exchange *exchange, int rank, ply_channel channel, const void *bytes,
                       size_t size);

typedef struct ply_message {
    struct ply_message *next;
    int sender;
    size_t size;
    const char *bytes;
    uint64_t checksum;
    atomic_size_t *readers; // of the buffer in which it came, if `bytes` still points there
    _Alignas(16) char copy[];
} ply_message;

// The oldest message that has come, which the caller releases; or null. A damaged one is never
// returned: it halts the count.
ply_message *ply_exchange_receive(ply_exchange *exchange, ply_channel channel);
void ply_message_release(ply_message *message);

// Sleeps until the next round has ended, or there is a message on the channel, or the count halts.
void ply_exchange_wait(ply_exchange *exchange, ply_channel channel);

// What the ranks tell each other when they have finished a stage.
typedef struct {
    ply_total unreceived;       // the paths that it sent, less those that it got, modulo 2^128
    uint64_t sources, expanded; // entries: those it had to expand, and those it got through
    uint64_t entries, bytes, limit;
    int threads;
    bool has_gpu;
} ply_stage_report;

// An allgather, on one of the first two channels, that does not block. One thread of each rank
// posts its report. Once all have, every message that was sent before is there to be received.
void ply_exchange_post(ply_exchange *exchange, ply_channel channel, const ply_stage_report *report);

// The ranks' reports; null until all have posted, and this one has.
const ply_stage_report *ply_exchange_reports(ply_exchange *exchange, ply_channel channel);

// Says how many entries this rank has left to count, and how many loans it would like to have in
// hand.
void ply_exchange_advertise(ply_exchange *exchange, uint64_t backlog, int loans);

// A rank that this one should lend some rows to now, or -1.
int ply_exchange_take_borrower(ply_exchange *exchange);

// Halts the count on all ranks. It does nothing to a null exchange.
void ply_exchange_halt(ply_exchange *exchange);

// The counting threads have ended.
void ply_exchange_finish(ply_exchange *exchange);

// ---- For the thread that runs the rounds

// Sends `sent[r]` bytes from `from + r * stride` to each rank r, and receives `received[r]` from it
// in the same way. With no sizes, each is the stride. All are multiples of 16.
typedef struct {
    const char *from;
    char *to;
    size_t stride;
    const size_t *sent, *received;
} ply_all_to_all;

typedef struct {
    void (*all_to_all)(void *context, const ply_all_to_all *transfer);
    bool (*all_agree)(void *context, bool vote); // whether every rank's vote is true
    void *context;
} ply_transport;

// Sleeps until a round is due, and runs it. False after the last, when every rank has finished.
bool ply_exchange_round(ply_exchange *exchange, ply_transport transport);

// After the last round. It fails if anything reached this rank damaged.
ply_status ply_exchange_conclude(const ply_exchange *exchange, uint64_t *bytes_sent,
                                 ply_error *error);

#endif
