// The rounds of an exchange. Every rank gets the same headers, so all reach the same decisions in
// the same round, with no coordinator.
#include "perft/levels/mailboxes.h"
#include "support/clock.h"
#include "support/polling.h"

#include <string.h>
#include <sys/param.h>
#include <xxhash.h>

// Rounds follow each other quickly while there is news, and ever more slowly while there is none.
static const double shortest_pause = 200e-6;
static const double longest_pause = 0.02;

static void pause_between_rounds(ply_exchange *self) {
    double now = ply_clock_seconds();
    double least = MIN(MAX((now - self->began) / 500, shortest_pause), 2e-3);
    double pause = MIN(MAX((now - self->busy_at) / 8, least), longest_pause);
    struct timespec until = ply_timespec(now + (self->ranks > 1 ? pause : longest_pause));
    pthread_mutex_lock(&self->lock);
    int timed_out = 0;
    while (!self->urgent && !timed_out)
        timed_out = pthread_cond_clockwait(&self->round_due, &self->lock, CLOCK_MONOTONIC, &until);
    self->urgent = false;
    pthread_mutex_unlock(&self->lock);
}

static size_t buffer_size(const ply_exchange *self) {
    return self->quota * (size_t)self->ranks;
}

static ply_round_header own_news(ply_exchange *self) {
    pthread_mutex_lock(&self->lock);
    ply_round_header news = self->own;
    const ply_inbox *loans = &self->inboxes[PLY_CHANNEL_LOANS];
    news.loans_wanted -= (uint32_t)MIN(loans->count, news.loans_wanted);
    if (loans->bytes > buffer_size(self))
        news.loans_wanted = 0;
    news.congested = self->inboxes[PLY_CHANNEL_LEVELS].bytes > buffer_size(self);
    news.halted = *self->halt;
    pthread_mutex_unlock(&self->lock);
    return news;
}

static uint64_t header_checksum(const ply_round_header *header) {
    return XXH3_64bits(header, offsetof(ply_round_header, own_checksum));
}

// The news is taken before the outboxes, so whatever was sent before a post travels with it.
static void close_outboxes(ply_exchange *self, char *next) {
    ply_round_header news = own_news(self);
    for (int rank = 0; rank < self->ranks; rank++) {
        ply_outbox *outbox = &self->outboxes[rank];
        pthread_mutex_lock(&outbox->lock);
        self->sizes[rank] = outbox->size;
        self->headers[rank].checksum = outbox->checksum;
        outbox->size = outbox->checksum = 0;
        outbox->bytes = next + (size_t)rank * self->quota;
        pthread_mutex_unlock(&outbox->lock);
        news.sending |= self->sizes[rank] > 0;
    }
    for (int rank = 0; rank < self->ranks; rank++) {
        ply_round_header *header = &self->headers[rank];
        news.size = self->sizes[rank];
        news.checksum = header->checksum;
        *header = news;
        header->own_checksum = header_checksum(header);
    }
}

// A rank that cannot read a header cannot keep in step, so the ranks first find out whether any
// came damaged, and if so they all stop.
static bool swap_headers(ply_exchange *self, ply_transport transport) {
    size_t ranks = (size_t)self->ranks;
    ply_round_header *received = self->headers + ranks;
    transport.all_to_all(transport.context, &(ply_all_to_all){.from = (char *)self->headers,
                                                              .to = (char *)received,
                                                              .stride = sizeof *received});
    for (int rank = 0; rank < self->ranks; rank++)
        if (received[rank].own_checksum != header_checksum(&received[rank]))
            ply_exchange_note_damage(self, rank);
    return transport.all_agree(transport.context, !self->damaged_by);
}

static bool envelopes_are_intact(const char *bytes, const ply_round_header *header) {
    uint64_t checksum = 0;
    for (size_t at = 0; at < header->size;) {
        const ply_envelope *envelope = (const ply_envelope *)(bytes + at);
        checksum = ply_envelope_chain(checksum, envelope);
        at += ply_envelope_span(envelope->size);
    }
    return checksum == header->checksum;
}

static void unpack(ply_exchange *self, int sender, const ply_round_header *header, bool in_place) {
    ply_incoming *buffer = &self->incoming[self->filling];
    const char *bytes = buffer->bytes + (size_t)sender * self->quota;
    if (!envelopes_are_intact(bytes, header)) {
        ply_exchange_note_damage(self, sender);
        return;
    }
    for (size_t at = 0; at < header->size;) {
        const ply_envelope *envelope = (const ply_envelope *)(bytes + at);
        ply_exchange_deliver(self, sender, envelope, envelope + 1, in_place ? buffer : NULL);
        at += ply_envelope_span(envelope->size);
    }
}

static void swap_messages(ply_exchange *self, ply_transport transport, const char *leaving) {
    const ply_round_header *headers = self->headers + self->ranks;
    size_t *received = self->sizes + self->ranks;
    for (int rank = 0; rank < self->ranks; rank++) {
        received[rank] = headers[rank].size;
        self->bytes_sent += self->sizes[rank];
    }
    char *arriving = self->incoming[self->filling].bytes;
    transport.all_to_all(transport.context,
                         &(ply_all_to_all){leaving, arriving, self->quota, self->sizes, received});
    // The messages may stay where they are if the next round can have the other buffer.
    bool in_place = self->incoming[!self->filling].readers == 0;
    for (int rank = 0; rank < self->ranks; rank++)
        unpack(self, rank, &headers[rank], in_place);
    self->filling ^= in_place;
}

// The loans that ranks want are dealt in turn to those with the largest backlogs.
static void match_borrowers(ply_exchange *self, const ply_round_header *headers) {
    uint64_t largest = 1;
    for (int rank = 0; rank < self->ranks; rank++)
        largest = MAX(largest, headers[rank].backlog);
    uint64_t lenders = 0;
    uint64_t own_turn = UINT64_MAX;
    for (int rank = 0; rank < self->ranks; rank++)
        if (headers[rank].backlog > largest / 2) {
            own_turn = rank == self->rank ? lenders : own_turn;
            lenders++;
        }
    self->first_borrower = self->ranks;
    uint64_t turn = self->rounds;
    for (int rank = self->ranks - 1; rank >= 0 && own_turn < lenders; rank--) {
        uint64_t wanted = rank == self->rank ? 0 : headers[rank].loans_wanted;
        uint64_t before_own = (own_turn + lenders - turn % lenders) % lenders;
        self->owed[rank] = (uint32_t)((wanted + lenders - 1 - before_own) / lenders);
        self->first_borrower = self->owed[rank] ? rank : self->first_borrower;
        turn += headers[rank].loans_wanted;
    }
}

// Returns whether any rank is waiting on the channel.
static bool gather_reports(ply_exchange *self, const ply_round_header *headers, int channel) {
    int posted = 0;
    for (int rank = 0; rank < self->ranks; rank++)
        posted += headers[rank].posts[channel] > self->gathered[channel];
    // A stage whose messages have not all come is never complete.
    if (posted == self->ranks && !*self->halt) {
        for (int rank = 0; rank < self->ranks; rank++)
            self->reports[channel][rank] = headers[rank].reports[channel];
        self->gathered[channel]++;
    }
    return posted > 0;
}

bool ply_exchange_round(ply_exchange *exchange, ply_transport transport) {
    pause_between_rounds(exchange);
    const char *leaving = exchange->outgoing[exchange->rounds % 2];
    close_outboxes(exchange, exchange->outgoing[(exchange->rounds + 1) % 2]);
    bool in_step = swap_headers(exchange, transport);
    const ply_round_header *headers = exchange->headers + exchange->ranks;
    bool sending = false;
    bool finished = true;
    for (int rank = 0; rank < exchange->ranks && in_step; rank++) {
        sending |= headers[rank].sending;
        finished &= headers[rank].finished;
        if (headers[rank].halted)
            *exchange->halt = true;
        ply_outbox *outbox = &exchange->outboxes[rank];
        pthread_mutex_lock(&outbox->lock);
        outbox->congested = headers[rank].congested;
        pthread_mutex_unlock(&outbox->lock);
    }
    if (sending)
        swap_messages(exchange, transport, leaving);

    pthread_mutex_lock(&exchange->lock);
    if (!in_step)
        *exchange->halt = true;
    bool waiting = false;
    for (int channel = 0; channel < PLY_GATHERING_CHANNELS && in_step; channel++)
        waiting |= gather_reports(exchange, headers, channel);
    if (in_step)
        match_borrowers(exchange, headers);
    if (waiting || exchange->inboxes[PLY_CHANNEL_LEVELS].count > 0)
        exchange->busy_at = ply_clock_seconds();
    exchange->rounds++;
    pthread_cond_broadcast(&exchange->round_ended);
    pthread_mutex_unlock(&exchange->lock);
    return !finished;
}

ply_status ply_exchange_conclude(const ply_exchange *exchange, uint64_t *bytes_sent,
                                 ply_error *error) {
    *bytes_sent = exchange->bytes_sent;
    if (exchange->damaged_by)
        return ply_fail(error, PLY_SYSTEM_ERROR,
                        "a message from rank %d to rank %d was damaged on the way: suspect the "
                        "network, or the memory of either host",
                        exchange->damaged_by - 1, exchange->rank);
    return exchange->out_of_memory ? ply_fail(error, PLY_NO_MEMORY, "out of memory") : PLY_OK;
}
