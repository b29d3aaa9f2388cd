/* Containment. A run costs no system call: one timer ticks on the thread's CPU clock for as long
 * as the oracle works, and a run only sets how many ticks it may take.
 *
 * A run that is out of ticks gets R's own interrupt, which unwinds cleanly. One that ignores it,
 * or that faults, is left by an R error raised in the signal handler. That is unsound if the
 * process is already damaged, which is why callers that must survive use run_apart(). */
#define _GNU_SOURCE /* NOLINT: the C library's switch for SIGEV_THREAD_ID and gettid() */
#include "contain.h"

#include <R_ext/GraphicsEngine.h> /* R_interrupts_pending */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    TICKS_PER_SECOND = 200,
    GRACE_TICKS = 2 * TICKS_PER_SECOND,
    TICKS_PER_INTERRUPT = TICKS_PER_SECOND / 2,
    STILL_SECONDS = 300
};

static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};

static struct {
    timer_t timer;
    pthread_t thread;
    bool open, catching;
    struct sigaction old_tick, old_faults[COUNT_OF(faults)];
    volatile sig_atomic_t running, ticks, allowed_ticks, forced, fault;
    volatile long *heartbeat; /* in a forked child: shows its parent that runs still start */
} watch;

static void on_tick(int signal) {
    (void)signal;
    if (!watch.running || ++watch.ticks <= watch.allowed_ticks) return;
    /* Seldom, or it would land in the handler of the one before, where nothing catches it. */
    if ((watch.ticks - watch.allowed_ticks) % TICKS_PER_INTERRUPT == 1) R_interrupts_pending = 1;
    if (watch.ticks - watch.allowed_ticks < GRACE_TICKS) return;
    watch.running = 0;
    watch.forced = 1;
    R_interrupts_pending = 0;
    Rf_error("no answer to an interrupt");
}

static void on_fault(int number) {
    if (!watch.running || !pthread_equal(pthread_self(), watch.thread)) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    watch.running = 0;
    watch.fault = number;
    Rf_error("%s", strsignal(number));
}

static void handle(int signal, void (*handler)(int), struct sigaction *old) {
    /* The handlers leave by a jump, which would keep a deferred signal blocked. */
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_NODEFER | SA_RESTART};
    sigaction(signal, &action, old);
}

void contain_open(bool catch_faults) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &watch.timer) != 0)
        Rf_error("cannot make a timer: %s", strerror(errno));
    watch.open = true;
    watch.catching = catch_faults;
    watch.thread = pthread_self();
    handle(SIGVTALRM, on_tick, &watch.old_tick);
    for (int i = 0; catch_faults && i < COUNT_OF(faults); i++)
        handle(faults[i], on_fault, &watch.old_faults[i]);
    struct timespec tick = {0, 1000000000 / TICKS_PER_SECOND};
    timer_settime(watch.timer, 0, &(struct itimerspec){tick, tick}, NULL);
}

void contain_close(void) {
    if (!watch.open) return;
    watch.open = false;
    timer_delete(watch.timer);
    sigaction(SIGVTALRM, &watch.old_tick, NULL);
    for (int i = 0; watch.catching && i < COUNT_OF(faults); i++)
        sigaction(faults[i], &watch.old_faults[i], NULL);
}

static SEXP start_run(void *call) {
    watch.running = 1;
    return Rf_eval(call, R_GlobalEnv);
}

static void end_run(void *unused) {
    (void)unused;
    watch.running = 0;
    if (watch.ticks > watch.allowed_ticks) R_interrupts_pending = 0;
}

SEXP contain_eval(SEXP call, double seconds) {
    if (watch.heartbeat) ++*watch.heartbeat;
    watch.ticks = watch.forced = watch.fault = 0;
    watch.allowed_ticks = (int)((seconds < 1e6 ? seconds : 1e6) * TICKS_PER_SECOND) + 1;
    return R_ExecWithCleanup(start_run, call, end_run, NULL);
}

Incident contain_incident(void) {
    return (Incident){(double)watch.ticks / TICKS_PER_SECOND, watch.ticks > watch.allowed_ticks,
                      watch.forced, watch.fault};
}

void *shared_new(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) Rf_error("cannot map memory: %s", strerror(errno));
    return memory;
}

void shared_free(void *memory, size_t size) {
    munmap(memory, size);
}

typedef struct Letter {
    long heartbeat;
    bool finished;
    char problem[ORACLE_TEXT];
} Letter;

typedef struct Child {
    pid_t id;
    int pipe_end; /* closes when the child ends */
    Letter *shared, letter;
    bool stood_still;
    int status;
} Child;

static void live_as_child(Letter *letter, void (*body)(void *), void *data) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    watch.heartbeat = &letter->heartbeat;
    /* A fault may as well end the child. R's own handlers would delete the parent's tempdir(). */
    for (int i = 0; watch.catching && i < COUNT_OF(faults); i++) signal(faults[i], SIG_DFL);
    if (watch.open) contain_open(false); /* timers are not inherited */
    letter->finished = guarded(body, data);
    if (!letter->finished) SET_TEXT(letter->problem, "%s", oracle_problem());
    raise(SIGKILL); /* runs none of the parent's exit handlers */
}

static SEXP await_child(void *data) {
    Child *child = data;
    long heartbeat = 0;
    time_t last_sign = time(NULL);
    while (poll(&(struct pollfd){child->pipe_end, POLLIN, 0}, 1, 100) <= 0) {
        R_CheckUserInterrupt();
        if (heartbeat != child->shared->heartbeat) last_sign = time(NULL);
        heartbeat = child->shared->heartbeat;
        child->stood_still = time(NULL) - last_sign > STILL_SECONDS;
        if (child->stood_still) break;
    }
    return R_NilValue;
}

static void bury_child(void *data) {
    Child *child = data;
    kill(child->id, SIGKILL);
    while (waitpid(child->id, &child->status, 0) < 0 && errno == EINTR) continue;
    close(child->pipe_end);
    child->letter = *child->shared;
    shared_free(child->shared, sizeof(Letter));
}

int run_apart(void (*body)(void *), void *data) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) Rf_error("cannot make a pipe: %s", strerror(errno));
    Child child = {.pipe_end = ends[0], .shared = shared_new(sizeof(Letter))};
    fflush(NULL);
    child.id = fork();
    if (child.id == 0) live_as_child(child.shared, body, data);
    close(ends[1]);
    if (child.id < 0) {
        close(ends[0]);
        shared_free(child.shared, sizeof(Letter));
        Rf_error("cannot fork");
    }
    R_ExecWithCleanup(await_child, &child, bury_child, &child);
    if (child.letter.finished) return 0;
    if (*child.letter.problem) Rf_error("%s", child.letter.problem);
    return WIFSIGNALED(child.status) && !child.stood_still ? WTERMSIG(child.status) : -1;
}
