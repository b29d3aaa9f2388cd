/* Keeps a compiled function's variants: finds the one for a call, or compiles it. */
#include "load/function.h"

#include "host/fit.h"
#include "host/glue.h"
#include "host/shape.h"
#include "host/survey.h"
#include "load/tiers.h"
#include "support/text.h"

#include <R_ext/RS.h>
#include <stdio.h>
#include <string.h>

/* After this many variants, new ones cover more shapes. */
enum { MOST_TIGHT_VARIANTS = 8 };
enum { MOST_LEARNING_ROUNDS = 4 };

typedef struct Order {
    Function *function;
    const SEXP *arguments;
    int width;
    const Variant *predecessor;
} Order;

static void release_function(SEXP handle) {
    Function *function = R_ExternalPtrAddr(handle);
    if (!function) return;
    R_ClearExternalPtr(handle);
    arena_free(&function->arena);
    R_Free(function);
}

static Function *attach_function(SEXP handle) {
    SEXP keeper = attach_keeper(handle, release_function);
    SEXP spec = R_ExternalPtrProtected(handle);
    const char *kind = list_text(list_field(spec, "backend"), "kind");
    SEXP handles = keep(keeper, Rf_allocVector(VECSXP, MOST_VARIANTS));
    Function *function = R_Calloc(1, Function);
    *function = (Function){.spec = spec, .keeper = keeper, .handles = handles};
    function->promotes = !strcmp(kind, "auto") && has_tinycc();
    function->starts_tuned = strcmp(kind, "tinycc") != 0 && !function->promotes;
    R_SetExternalPtrAddr(handle, function);
    return function;
}

Function *revive_function(SEXP handle) {
    call_package("check_saved_spec", 1, R_ExternalPtrProtected(handle));
    return attach_function(handle);
}

/* ---- The list of variants. */

static void protect_variants(Function *function) {
    for (int i = 0; i < MOST_VARIANTS; i++)
        SET_VECTOR_ELT(function->handles, i,
                       i < function->variant_count ? function->variants[i] : R_NilValue);
}

/* Puts `handle` first, and drops the variant at `index`. */
static void put_first(Function *function, SEXP handle, int index) {
    for (; index > 0; index--) function->variants[index] = function->variants[index - 1];
    function->variants[0] = handle;
}

static void add_variant(Function *function, SEXP handle) {
    if (function->variant_count < MOST_VARIANTS) function->variant_count++;
    put_first(function, handle, function->variant_count - 1);
    protect_variants(function);
}

void replace_variant(Function *function, const Variant *old, const Variant *successor) {
    for (int i = 0; i < function->variant_count; i++)
        if (function->variants[i] == old->handle) function->variants[i] = successor->handle;
    protect_variants(function);
}

/* ---- Compiling. */

Options options_for(const Function *function, bool tuned, int widened_count) {
    Options options = options_of(function->spec, tuned);
    options.widened = function->widened.items;
    options.widened_count = widened_count;
    options.lessons = function->lessons.items;
    options.lesson_count = function->lessons.count;
    options.observe = function->learning_rounds < MOST_LEARNING_ROUNDS;
    return options;
}

static void note_declarations(Function *function, const Module *module) {
    const Shape **shapes = NEW_ARRAY(&function->arena, const Shape *, module->declared.count);
    for (int i = 0; i < module->declared.count; i++)
        if (module->declared.items[i])
            shapes[i] =
                lasting_shape(&function->arena, module->signature.items[i], function->keeper);
    function->declared = shapes;
}

static const Module *lower_ahead(Compilation *compilation, Function *function, bool lower_only) {
    Options options = options_for(function, function->starts_tuned, 0);
    options.lower_only = lower_only;
    const Module *module = compile_or_refuse(compilation, NULL, options);
    note_declarations(function, module);
    return module;
}

static Variant *build_variant(Compilation *compilation, Function *function, const Module *module,
                              const Shape *const *signature) {
    SEXP handle = PROTECT(new_variant(compilation, module, signature, function->starts_tuned));
    Variant *variant = R_ExternalPtrAddr(handle);
    finish_variant(variant, true);
    if (function->promotes) watch_variant(compilation, function, variant, module);
    add_variant(function, handle);
    function->compilations++;
    UNPROTECT(1);
    return variant;
}

static const Shape *shape_of_declared(Compilation *compilation, const Shape *declared, SEXP value) {
    Dress dress = dress_of_value(value);
    if (dress == DRESS_PLAIN) return NULL;
    Shape shape = dress == DRESS_ATTRIBUTED ? *declared : (Shape){.kind = SHAPE_ANY};
    if (dress == DRESS_MISSING) shape.kind = SHAPE_MISSING;
    shape.attributed = dress == DRESS_ATTRIBUTED;
    return arena_copy(&compilation->arena, &shape, sizeof shape);
}

static const Shape *const *signature_of(Compilation *compilation, const Order *order) {
    int count = kernel_binding(compilation).code->count;
    const Shape **shapes = NEW_ARRAY(&compilation->arena, const Shape *, count);
    for (int i = 0; i < count; i++) {
        const Shape *declared = order->function->declared[i];
        SEXP value = order->arguments[i];
        shapes[i] = declared ? shape_of_declared(compilation, declared, value)
                             : shape_of_value(&compilation->arena, value, compilation->general);
    }
    return shapes;
}

/* Null if the compiler refuses and `may_refuse` is false. */
static Variant *try_variant(Compilation *compilation, const Order *order, bool general,
                            int widened_count, bool may_refuse) {
    Function *function = order->function;
    compilation->general = general;
    compilation->lookups.count = 0;
    const Shape *const *signature = signature_of(compilation, order);
    Options options = options_for(function, function->starts_tuned, widened_count);
    const Module *module =
        (may_refuse ? compile_or_refuse : compile_module)(compilation, signature, options);
    if (module->refusal) return NULL;
    Variant *variant = build_variant(compilation, function, module, signature);
    variant->width = order->width;
    variant->widened_count = widened_count;
    return variant;
}

/* Knowing less must never get a function refused, so the last try assumes all that it can. */
static SEXP compile_for_call(Compilation *compilation, void *data) {
    const Order *order = data;
    if (!order->function->declared) lower_ahead(compilation, order->function, true);
    Variant *variant = NULL;
    if (order->function->compilations >= MOST_TIGHT_VARIANTS)
        variant = try_variant(compilation, order, true, order->width, false);
    if (!variant && (order->width || order->function->lessons.count))
        variant = try_variant(compilation, order, false, order->width, false);
    if (!variant) order->function->lessons.count = 0;
    if (!variant) variant = try_variant(compilation, order, false, 0, true);
    return variant->handle;
}

static SEXP compile_tuned(Compilation *compilation, void *data) {
    const Order *order = data;
    const Variant *old = order->predecessor;
    compilation->general = old->general;
    const Module *module = compile_or_refuse(
        compilation, old->guard.signature, options_for(order->function, true, old->widened_count));
    SEXP handle = new_variant(compilation, module, old->guard.signature, true);
    Variant *variant = R_ExternalPtrAddr(handle);
    variant->guard.tight = old->guard.tight;
    variant->width = old->width;
    variant->widened_count = old->widened_count;
    return handle;
}

SEXP compile_successor(Function *function, const Variant *variant) {
    Order order = {.function = function, .predecessor = variant};
    return with_compilation(function->spec, compile_tuned, &order);
}

static SEXP compile_ahead(Compilation *compilation, void *handle) {
    Function *function = R_ExternalPtrAddr(handle);
    compilation->pinning = true;
    Survey survey = survey_kernel(compilation);
    const Module *module = lower_ahead(compilation, function, !survey.all_declared);
    if (survey.all_declared) build_variant(compilation, function, module, NULL);
    SEXP formals = keep(compilation->keeper, describe_formals(&survey, module));
    return Rf_list2(handle, formals);
}

SEXP new_function(SEXP spec) {
    SEXP handle = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, spec));
    attach_function(handle);
    SEXP result = with_compilation(spec, compile_ahead, handle);
    UNPROTECT(1);
    return result;
}

/* ---- Calls. */

/* Reading a free variable can run R code, which may call this function and reorder its variants. */
static Variant *find_variant(Function *function, const SEXP *arguments, int width, SEXP *sources) {
    for (int i = 0; i < function->variant_count; i++) {
        SEXP handle = function->variants[i];
        Variant *variant = R_ExternalPtrAddr(handle);
        if (!variant || variant->width != width || !arguments_fit(&variant->guard, arguments))
            continue;
        *sources = R_NilValue;
        if (i == 0 && variant->guard.source_count == 0) return variant;
        PROTECT(handle);
        *sources = gather_sources(&variant->guard);
        UNPROTECT(1);
        if (!*sources) continue;
        if (function->variants[i] == handle && i < function->variant_count)
            put_first(function, handle, i);
        return variant;
    }
    return NULL;
}

Variant *choose_variant(Function *function, const SEXP *arguments, SEXP *sources) {
    int width = function->next_width;
    function->next_width = function->usual_width;
    Variant *variant = find_variant(function, arguments, width, sources);
    if (variant) return variant;
    Order order = {.function = function, .arguments = arguments, .width = width};
    variant = R_ExternalPtrAddr(with_compilation(function->spec, compile_for_call, &order));
    *sources = arguments_fit(&variant->guard, arguments) ? gather_sources(&variant->guard) : NULL;
    if (*sources) return variant;
    /* Some shapes say less than they could, such as those of deeply nested lists. */
    variant->guard.tight = false;
    *sources = gather_sources(&variant->guard);
    return *sources ? variant : NULL;
}

void note_replay(Function *function, const char *reason) {
    function->replays++;
    snprintf(function->reason, sizeof function->reason, "%s", reason);
}

bool give_up_guess(Function *function, const Variant *variant, SEXP site) {
    int index = 0;
    while (index < function->widened.count && function->widened.items[index] != site) index++;
    if (index < variant->width) return false;
    if (index == function->widened.count) {
        PUSH(&function->arena, function->widened, keep(function->keeper, site));
        PUSH(&function->arena, function->misses, 0);
    }
    /* Wider code is slower, so calls start with it only if it is needed often. */
    double misses = ++function->misses.items[index];
    if (misses >= 2 && 4 * misses > function->calls && function->usual_width <= index)
        function->usual_width = index + 1;
    function->next_width = function->widened.count;
    function->retries++;
    return true;
}

void learn_types(Function *function, const Variant *variant, bool can_retry) {
    const tq_observation *seen = tq_observations(variant->loaded);
    for (int i = 0; i < TQ_MOST_OBSERVED; i++)
        if (seen[i].state == TQ_STEADY)
            PUSH(&function->arena, function->lessons,
                 (Lesson){keep(function->keeper, variant->observed[i]), (tq_type)seen[i].type,
                          seen[i].rank, can_retry});
    function->learning_rounds++;
    function->variant_count = 0;
    protect_variants(function);
}

static SEXP describe_variant(const Function *function, const Variant *variant, Arena *arena) {
    Text words = {.arena = arena};
    SEXP formal = R_ClosureFormals(list_field(function->spec, "fn"));
    for (int i = 0; i < variant->guard.formal_count; i++, formal = CDR(formal)) {
        const Shape *shape =
            variant->guard.signature[i] ? variant->guard.signature[i] : function->declared[i];
        text_format(&words, "%s%s: %s", i ? ", " : "", utf8_text(arena, PRINTNAME(TAG(formal))),
                    shape ? shape_in_words(arena, shape) : "any object");
    }
    return Rf_mkCharCE(text_chars(&words), CE_UTF8);
}

static SEXP collect_stats(Compilation *compilation, void *data) {
    const Function *function = data;
    const char *names[] = {"tier", "calls", "replays", "reason", "variants", "retries", ""};
    SEXP stats = PROTECT(Rf_mkNamed(VECSXP, names));
    bool tuned = function->starts_tuned;
    SEXP variants = SET_VECTOR_ELT(stats, 4, Rf_allocVector(STRSXP, function->variant_count));
    for (int i = 0; i < function->variant_count; i++) {
        const Variant *variant = R_ExternalPtrAddr(function->variants[i]);
        if (!variant) continue;
        if (i == 0) tuned = variant->tuned;
        SET_STRING_ELT(variants, i, describe_variant(function, variant, &compilation->arena));
    }
    SET_VECTOR_ELT(stats, 0, Rf_mkString(tuned ? "shlib" : "tinycc"));
    SET_VECTOR_ELT(stats, 1, Rf_ScalarReal(function->calls));
    SET_VECTOR_ELT(stats, 2, Rf_ScalarReal(function->replays));
    SET_VECTOR_ELT(stats, 5, Rf_ScalarReal(function->retries));
    SET_VECTOR_ELT(stats, 3, utf8_scalar(*function->reason ? function->reason : NULL));
    UNPROTECT(1);
    return stats;
}

SEXP function_stats(SEXP handle) {
    Function *function = function_of(handle);
    Variant *latest = function->variant_count ? R_ExternalPtrAddr(function->variants[0]) : NULL;
    if (latest && latest->may_promote) advance_tier(latest);
    return with_compilation(function->spec, collect_stats, function);
}

SEXP function_spec(SEXP handle) {
    return function_of(handle)->spec;
}
