/* Running a loop's iterations in chunks, on several threads when measurement says that it pays.
 *
 * Each thread starts on its own share, so a repeated loop finds its data in the same cache, and
 * then helps with the others. Workers stop while R is polled, since R may jump or run a kernel. */
#include "call.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

enum {
    TQ_LEAST_TIMED_WORK = 100000,
    TQ_WORK_PER_CHUNK = 500000,
    TQ_MOST_CHUNKS = 1 << 16,
    TQ_CHUNKS_PER_THREAD = 16,
    TQ_LEAST_CHUNK_NS = 2500,
    TQ_NS_PER_THREAD = 8000, /* what each thread needs to earn its keep */
    TQ_WORTH_WAKING_NS = 100000,
    TQ_POLL_NS = 20000000,
    TQ_LOSS_TOLERATED_NS = 50000,
    TQ_REST_PER_LOSS = 10, /* so that threads on a busy machine cost at most a tenth more */
    TQ_LONGEST_REST_NS = 200000000,
    TQ_PACE_COUNT = 61
};

typedef struct tq_share {
    _Alignas(64) atomic_int next;
    int end;
} tq_share;

typedef struct tq_job {
    tq_task task;
    void *shared;
    tq_int count, chunk_length;
    int *left_undone; /* per chunk, how many iterations at its end */
    int chunk_count, threads;
    atomic_bool paused, any_undone;
    _Alignas(64) int chunks_by_caller;
    long long caller_stopped;
    tq_share shares[TQ_MOST_THREADS];
} tq_job;

typedef struct tq_pace {
    tq_task task;
    double ns_per_operation;
} tq_pace;

static struct {
    tq_pace paces[TQ_PACE_COUNT];
    long long last_poll, last_end, alone_until;
} spread_history;

static tq_int end_of_chunk(const tq_job *job, int chunk) {
    tq_int end = (chunk + 1) * job->chunk_length;
    return end < job->count ? end : job->count;
}

static void run_chunks(void *data, int thread) {
    tq_job *job = data;
    for (int step = 0; step < job->threads; step++) {
        tq_share *share = &job->shares[(thread + step) % job->threads];
        while (atomic_load(&share->next) < share->end && !atomic_load(&job->paused)) {
            int chunk = atomic_fetch_add(&share->next, 1);
            if (chunk >= share->end) break;
            tq_int end = end_of_chunk(job, chunk);
            tq_int reached = job->task(job->shared, chunk * job->chunk_length, end);
            if (reached < end) {
                job->left_undone[chunk] = (int)(end - reached);
                atomic_store(&job->any_undone, true);
            }
            if (thread != 0) continue;
            job->chunks_by_caller++;
            job->caller_stopped = tq_nanoseconds();
            if (job->caller_stopped - spread_history.last_poll > TQ_POLL_NS)
                atomic_store(&job->paused, true);
        }
    }
}

static int chunks_started(tq_job *job) {
    int started = job->chunk_count;
    for (tq_share *share = job->shares; share < job->shares + job->threads; share++) {
        int next = atomic_load(&share->next);
        if (next < share->end) started -= share->end - next;
    }
    return started;
}

static int threads_worth_using(double expected_ns, long long now) {
    bool in_a_series = now - spread_history.last_end < TQ_WORTH_WAKING_NS;
    if (expected_ns < TQ_WORTH_WAKING_NS && !in_a_series && !tq_pool_is_awake()) return 1;
    int threads = tq_thread_count();
    if (expected_ns < (double)threads * TQ_NS_PER_THREAD)
        threads = (int)(expected_ns / TQ_NS_PER_THREAD);
    return threads > 1 ? threads : 1;
}

static void divide_job(tq_job *job, tq_int grain, double work, double expected_ns, int threads) {
    double wanted = threads > 1 ? threads * TQ_CHUNKS_PER_THREAD : 1;
    if (wanted > expected_ns / TQ_LEAST_CHUNK_NS) wanted = expected_ns / TQ_LEAST_CHUNK_NS;
    if (wanted < work / TQ_WORK_PER_CHUNK) wanted = work / TQ_WORK_PER_CHUNK;
    if (wanted < expected_ns / TQ_WORK_PER_CHUNK) wanted = expected_ns / TQ_WORK_PER_CHUNK;
    tq_int chunks = wanted < 1 ? 1 : wanted < TQ_MOST_CHUNKS ? (tq_int)wanted : TQ_MOST_CHUNKS;
    tq_int grains = (job->count + grain - 1) / grain;
    job->chunk_length = (grains + chunks - 1) / chunks * grain;
    job->chunk_count = (int)((job->count + job->chunk_length - 1) / job->chunk_length);
    job->threads = threads < job->chunk_count ? threads : job->chunk_count;
    for (int thread = 0; thread < job->threads; thread++) {
        atomic_init(&job->shares[thread].next, job->chunk_count * thread / job->threads);
        job->shares[thread].end = job->chunk_count * (thread + 1) / job->threads;
    }
}

/* Runs until the job is done or a poll is due. Gives the caller's time per chunk, or 0. */
static double run_round(tq_job *job, long long start) {
    int before = chunks_started(job);
    job->chunks_by_caller = 0;
    atomic_init(&job->paused, false);
    tq_pool_run(run_chunks, job, start < spread_history.alone_until ? 1 : job->threads);
    long long end = spread_history.last_end = tq_nanoseconds();
    if (job->chunks_by_caller == 0) return 0;
    double per_chunk = (double)(job->caller_stopped - start) / job->chunks_by_caller;
    double loss = (double)(end - start) - per_chunk * (chunks_started(job) - before);
    if (loss > TQ_LOSS_TOLERATED_NS) {
        double rest = loss * TQ_REST_PER_LOSS;
        spread_history.alone_until =
            end + (rest < TQ_LONGEST_REST_NS ? (long long)rest : TQ_LONGEST_REST_NS);
    }
    return per_chunk;
}

static tq_ref *undone_ranges(tq_call *call, const tq_job *job) {
    tq_ref *ranges = tq_alloc(call, TQ_INTEGER, 2 * (tq_int)job->chunk_count + 1, 0);
    int *bound = ranges->data;
    for (int chunk = 0; chunk < job->chunk_count; chunk++) {
        if (!job->left_undone[chunk]) continue;
        int end = (int)end_of_chunk(job, chunk);
        *bound++ = end - job->left_undone[chunk];
        *bound++ = end;
    }
    *bound = -1;
    return ranges;
}

static __attribute__((noinline)) tq_ref *spread_timed(tq_call *call, tq_task task, void *shared,
                                                      tq_int count, tq_int grain, double work) {
    tq_pace *pace = &spread_history.paces[(uintptr_t)task % TQ_PACE_COUNT];
    double expected_ns = work * (pace->task == task ? pace->ns_per_operation : 0.25);
    long long now = tq_nanoseconds();
    tq_job job;
    job.task = task;
    job.shared = shared;
    job.count = count;
    atomic_init(&job.any_undone, false);
    divide_job(&job, grain, work, expected_ns, threads_worth_using(expected_ns, now));
    tq_ref *left_undone = tq_alloc(call, TQ_INTEGER, job.chunk_count, 0);
    job.left_undone = memset(left_undone->data, 0, (size_t)job.chunk_count * sizeof(int));
    do {
        if (now - spread_history.last_poll > TQ_POLL_NS) {
            tq_poll(call);
            now = spread_history.last_poll = tq_nanoseconds();
        }
        double per_chunk = run_round(&job, now);
        if (per_chunk > 0) *pace = (tq_pace){task, per_chunk * job.chunk_count / work};
        now = spread_history.last_end;
    } while (chunks_started(&job) < job.chunk_count);
    tq_ref *ranges = atomic_load(&job.any_undone) ? undone_ranges(call, &job) : NULL;
    tq_release(call, left_undone);
    return ranges;
}

tq_ref *tq_spread(tq_call *call, tq_task task, void *shared, tq_int count, tq_int grain,
                  double work) {
    if (count <= 0) return NULL;
    if (count > TQ_INT_MAX) tq_bail(call, "a loop over a long vector", -1);
    if (work >= (tq_thread_count() > 1 ? TQ_LEAST_TIMED_WORK : TQ_WORK_PER_CHUNK))
        return spread_timed(call, task, shared, count, grain > 1 ? grain : 1, work);
    tq_int reached = task(shared, 0, count);
    if (reached >= count) return NULL;
    tq_ref *ranges = tq_alloc(call, TQ_INTEGER, 3, 0);
    memcpy(ranges->data, (int[]){(int)reached, (int)count, -1}, 3 * sizeof(int));
    return ranges;
}
