/* Decides when optimised code is worth building, and swaps it in. */
#include "load/tiers.h"

#include "host/glue.h"

#include <time.h>

/* A build takes some tenths of a second, but on another core; the console pays a few ms. */
static const double HOT_SECONDS = 0.025;
static const double SECONDS_BETWEEN_CHECKS = 0.005;
static const double BRIEF_SECONDS = 2e-6;
enum { CALLS_PER_SAMPLE = 16 };

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void start_timing(Variant *variant) {
    if (!variant->calls_to_skip) variant->running_since = seconds_now();
}

/* Reading the clock costs as much as a brief call, so one such call stands for the next few. */
void stop_timing(Variant *variant) {
    if (variant->calls_to_skip) {
        variant->calls_to_skip--;
        return;
    }
    double seconds = seconds_now() - variant->running_since;
    if (seconds < BRIEF_SECONDS) variant->calls_to_skip = CALLS_PER_SAMPLE - 1;
    variant->seconds_run += seconds * (variant->calls_to_skip + 1);
}

/* Asked during a long call. Starting again costs no more than the build took. */
static int wants_restart(void *data) {
    Variant *variant = data;
    if (!variant->may_promote) return false;
    double now = seconds_now();
    if (!variant->calls_to_skip) variant->seconds_run += now - variant->running_since;
    variant->calls_to_skip = 0;
    variant->running_since = now;
    return advance_tier(variant);
}

void watch_variant(Compilation *compilation, Function *function, Variant *variant,
                   const Module *module) {
    SEXP code = PROTECT(utf8_scalar(module->code));
    variant->fingerprint =
        keep(variant->keeper, call_package("fingerprint", 2, compilation->spec, code));
    UNPROTECT(1);
    variant->may_promote = true;
    variant->owner = function;
    tq_watch(variant->loaded, wants_restart, variant);
    if (Rf_asLogical(call_package("was_hot", 1, variant->fingerprint)))
        variant->seconds_run = HOT_SECONDS;
}

SEXP promote_variant(SEXP variant_handle) {
    Variant *variant = R_ExternalPtrAddr(variant_handle);
    if (!variant->successor) {
        SEXP handle = keep(variant->keeper, compile_successor(variant->owner, variant));
        variant->successor = R_ExternalPtrAddr(handle);
        call_package("note_hot", 1, variant->fingerprint);
    }
    if (finish_variant(variant->successor, false))
        replace_variant(variant->owner, variant, variant->successor);
    else
        variant->may_promote = true;
    return R_NilValue;
}

bool advance_tier(Variant *variant) {
    if (variant->seconds_run < HOT_SECONDS || seconds_now() < variant->next_check) return false;
    PROTECT(variant->handle);
    variant->may_promote = false;
    call_package("try_promotion", 1, variant->handle);
    variant->next_check = seconds_now() + SECONDS_BETWEEN_CHECKS;
    UNPROTECT(1);
    return variant->successor && variant->successor->loaded;
}
