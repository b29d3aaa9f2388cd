/* The worker threads. A job is offered, never assigned: the caller starts on it at once, and in
 * the end waits only for the workers that took it up. Idle workers spin briefly, then sleep. */
#include "call.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum { TQ_SPIN_NS = 150000, TQ_NAP_NS = 30000, TQ_SPINS_PER_YIELD = 64, TQ_CHECK_THREADS = 2 };

typedef struct tq_worker {
    _Alignas(64) atomic_bool asleep;
    sem_t alarm; /* posting never blocks, which signalling a condition variable can */
    pthread_t thread;
} tq_worker;

static struct {
    _Alignas(64) atomic_ullong offer; /* odd while a job is open */
    void (*work)(void *job, int thread);
    void *job;
    int threads;
    atomic_int caller_core;
    atomic_bool stopping;
    _Alignas(64) atomic_int busy;
    _Alignas(64) int worker_count;
    int thread_count; /* 0 until it is set or needed */
    tq_worker workers[TQ_MOST_THREADS - 1];
} thread_pool;

long long tq_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static inline void spin_once(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#endif
}

static bool take_up_offer(unsigned long long offer, int thread) {
    atomic_fetch_add(&thread_pool.busy, 1);
    bool wanted = atomic_load(&thread_pool.offer) == offer && thread < thread_pool.threads;
    if (wanted) thread_pool.work(thread_pool.job, thread);
    atomic_fetch_sub(&thread_pool.busy, 1);
    return wanted;
}

static void *serve_offers(void *data) {
    tq_worker *worker = data;
    int thread = (int)(worker - thread_pool.workers) + 1;
    unsigned long long seen = 0;
    long long idle_since = tq_nanoseconds();
    for (unsigned spins = 1; !atomic_load(&thread_pool.stopping); spins++) {
        unsigned long long offer = atomic_load(&thread_pool.offer);
        if (offer != seen) {
            seen = offer;
            if (offer % 2 && take_up_offer(offer, thread)) idle_since = tq_nanoseconds();
        } else if (spins % TQ_SPINS_PER_YIELD) {
            spin_once();
        } else if (tq_nanoseconds() - idle_since < TQ_SPIN_NS) {
            if (sched_getcpu() == atomic_load(&thread_pool.caller_core)) sched_yield();
        } else {
            atomic_store(&worker->asleep, true);
            if (atomic_load(&thread_pool.offer) == seen) sem_wait(&worker->alarm);
            atomic_store(&worker->asleep, false);
            idle_since = tq_nanoseconds();
        }
    }
    return NULL;
}

/* A forked child has no workers, and its siblings are already using the other cores. */
static void forget_workers(void) {
    thread_pool.worker_count = 0;
    thread_pool.thread_count = 1;
    atomic_store(&thread_pool.busy, 0);
}

static void start_workers(int wanted) {
    sigset_t all, previous;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    while (thread_pool.worker_count < wanted) {
        tq_worker *worker = &thread_pool.workers[thread_pool.worker_count];
        atomic_store(&worker->asleep, false);
        if (sem_init(&worker->alarm, 0, 0) != 0 ||
            pthread_create(&worker->thread, NULL, serve_offers, worker) != 0) {
            thread_pool.thread_count = thread_pool.worker_count + 1;
            break;
        }
        thread_pool.worker_count++;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

bool tq_pool_is_awake(void) {
    return thread_pool.worker_count > 0 && !atomic_load(&thread_pool.workers[0].asleep);
}

/* A late worker has lost its core, and can have this one if the caller sleeps. */
static void wait_for_workers(void) {
    long long start = 0;
    for (unsigned spins = 1; atomic_load(&thread_pool.busy); spins++) {
        spin_once();
        if (spins % TQ_SPINS_PER_YIELD) continue;
        if (!start) start = tq_nanoseconds();
        if (tq_nanoseconds() - start > TQ_SPIN_NS)
            nanosleep(&(struct timespec){.tv_nsec = TQ_NAP_NS}, NULL);
    }
}

void tq_pool_run(void (*work)(void *job, int thread), void *job, int threads) {
    if (threads < 2) {
        work(job, 0);
        return;
    }
    if (thread_pool.worker_count < threads - 1) start_workers(threads - 1);
    thread_pool.work = work;
    thread_pool.job = job;
    thread_pool.threads = threads;
    atomic_store_explicit(&thread_pool.caller_core, sched_getcpu(), memory_order_relaxed);
    atomic_fetch_add(&thread_pool.offer, 1);
    for (int i = 0; i < threads - 1 && i < thread_pool.worker_count; i++) {
        tq_worker *worker = &thread_pool.workers[i];
        if (atomic_load(&worker->asleep) && atomic_exchange(&worker->asleep, false))
            sem_post(&worker->alarm);
    }
    work(job, 0);
    atomic_fetch_add(&thread_pool.offer, 1);
    wait_for_workers();
}

/* Also runs when the library is unloaded, since the workers' code goes with it. */
__attribute__((destructor)) void tq_pool_stop(void) {
    atomic_store(&thread_pool.stopping, true);
    for (int i = 0; i < thread_pool.worker_count; i++) {
        sem_post(&thread_pool.workers[i].alarm);
        pthread_join(thread_pool.workers[i].thread, NULL);
        sem_destroy(&thread_pool.workers[i].alarm);
    }
    thread_pool.worker_count = 0;
    atomic_store(&thread_pool.stopping, false);
}

__attribute__((constructor)) static void watch_for_forks(void) {
    pthread_atfork(NULL, NULL, forget_workers);
}

static long setting_of(const char *variable) {
    const char *setting = getenv(variable);
    return setting ? strtol(setting, NULL, 10) : 0;
}

static int within_limit(long count) {
    long limit = setting_of("OMP_THREAD_LIMIT");
    if (limit < 1 || limit > TQ_MOST_THREADS) limit = TQ_MOST_THREADS;
    return (int)(count < limit ? count : limit);
}

static int default_thread_count(void) {
    long count = setting_of("OMP_NUM_THREADS");
    cpu_set_t usable;
    if (count < 1) count = sched_getaffinity(0, sizeof usable, &usable) ? 1 : CPU_COUNT(&usable);
    bool under_check = getenv("_R_CHECK_LIMIT_CORES_") || getenv("_R_CHECK_PACKAGE_NAME_");
    return within_limit(under_check && count > TQ_CHECK_THREADS ? TQ_CHECK_THREADS : count);
}

int tq_thread_count(void) {
    if (thread_pool.thread_count == 0) thread_pool.thread_count = default_thread_count();
    return thread_pool.thread_count;
}

void tq_set_thread_count(int count) {
    thread_pool.thread_count = count < 0 ? 0 : within_limit(count);
}
