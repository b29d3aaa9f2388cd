/* The pipeline: lower, then each pass in turn, then emit. */
#include "emit/emit.h"
#include "lower/lower.h"
#include "optimise/optimise.h"

#include <string.h>

enum { MOST_NODES_TO_TUNE = 100000 };

typedef enum When { ALWAYS, OPTIONAL, TUNED } When;

static const struct {
    const char *name;
    void (*run)(Unit *unit, Function *function);
    When when;
} PASSES[] = {
    {"lower", sweep, ALWAYS},
    {"simplify", simplify, OPTIONAL},
    {"fuse", fuse, OPTIONAL},
    {"materialize", materialize, ALWAYS},
    {"in_place", write_in_place, OPTIONAL},
    {"simplify", simplify, OPTIONAL},
    {"hoist", hoist, TUNED},
    {"unswitch", unswitch, TUNED},
    {"guard", guard_loops, TUNED},
    {"narrow", narrow, TUNED},
    {"elide", elide, TUNED},
    {"reuse", reuse, TUNED},
    {"promote", sink_stores, TUNED},
    {"promote", promote, TUNED},
    {"speculate", speculate, TUNED},
    {"merge", merge_folds, TUNED},
    {"contract", contract, TUNED},
    {"gather", gather, TUNED},
    {"interchange", interchange, TUNED},
    {"promote", promote, TUNED},
    {"predicate", predicate, TUNED},
    {"tighten", tighten_checks, TUNED},
    {"plan", plan_loops, TUNED},
    {"count_references", count_references, ALWAYS},
};

const char *const tccq_optimisations[] = {
    "simplify", "fuse",      "in_place", "guard",    "interchange", "gather", "promote",
    "elide",    "narrow",    "reuse",    "contract", "speculate",   "merge",  "hoist",
    "unswitch", "predicate", "tighten",  "lanes",    "threads",     NULL};

static bool is_listed(const char *list, const char *name) {
    for (const char *at = list; at && *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ", ");
        if ((length == strlen(name) && !strncmp(at, name, length)) ||
            (length == strlen("all") && !strncmp(at, "all", length)))
            return true;
        at += length;
    }
    return false;
}

bool is_enabled(const Unit *unit, const char *optimisation) {
    return !is_listed(unit->options.skip, optimisation);
}

static void print_functions(const Unit *unit, Text *ir, const char *title) {
    text_format(ir, "%s:\n", title);
    for (int i = 0; i < unit->functions.count; i++) print_function(ir, unit->functions.items[i]);
}

static void print_signature(const Unit *unit, const Request *request, Text *ir) {
    text_add(ir, "formals:\n");
    for (int i = 0; i < request->function->count; i++)
        text_format(ir, "  %s : %s\n", request->function->arguments[i].name,
                    describe_shape(unit->arena, unit->module->signature.items[i]));
    text_format(ir, "result type: %s\n", describe_shape(unit->arena, unit->result));
}

static void run_passes(Unit *unit, Text *ir) {
    const Options *options = &unit->options;
    for (int i = 0; i < COUNT_OF(PASSES); i++) {
        const char *name = PASSES[i].name;
        if ((PASSES[i].when != ALWAYS && !is_enabled(unit, name)) ||
            (PASSES[i].when == TUNED && !options->tuned))
            continue;
        if (options->print_ir && PASSES[i].run == fuse) print_functions(unit, ir, "before fusion");
        for (int k = 0; k < unit->functions.count; k++) {
            PASSES[i].run(unit, unit->functions.items[k]);
            if (options->verify_ir) verify_function(unit, unit->functions.items[k], name);
        }
        if (is_listed(options->dump, name))
            print_functions(unit, ir, arena_format(unit->arena, "after %s", name));
    }
    if (options->print_ir) print_functions(unit, ir, "as emitted");
}

/* Tuning copies the IR some dozens of times, and multiplies what the C compiler has to do. */
static void forgo_tuning_if_large(Unit *unit) {
    int count = 0;
    for (int i = 0; i < unit->functions.count; i++) {
        EACH_NODE(node, unit->functions.items[i]->body) count++;
    }
    if (!unit->options.tuned || count <= MOST_NODES_TO_TUNE) return;
    unit->options.tuned = false;
    remark(unit, &(Position){0}, "size", false,
           "the function is too large for its loops to be tuned; split it");
}

static void compile(Unit *unit, const Request *request) {
    /* Only lowering can blow a few lines up, as by doubling a list at each. */
    unit->arena->is_rationed = true;
    lower_kernel(unit, request);
    unit->arena->is_rationed = false;
    if (unit->options.lower_only) return;
    forgo_tuning_if_large(unit);
    Text ir = {.arena = unit->arena};
    if (unit->options.print_ir) print_signature(unit, request, &ir);
    run_passes(unit, &ir);
    unit->module->ir = ir.chars;
    emit_module(unit);
}

const Module *tccq_compile(Arena *arena, Host *host, const Request *request) {
    static const Refusal TOO_LARGE = {.kind = "limit",
                                      .reason = "compiling this function needs too much memory",
                                      .way_out =
                                          "Split it into functions that are compiled separately."};
    Module *const module = NEW(arena, Module);
    jmp_buf refused, exhausted, *const outer = arena->exhausted;
    Unit *const unit = NEW(arena, Unit);
    *unit = (Unit){.arena = arena,
                   .host = host,
                   .options = request->options,
                   .module = module,
                   .refused = &refused};
    arena->exhausted = &exhausted;
    if (setjmp(exhausted)) {
        *module = (Module){.refusal = &TOO_LARGE};
    } else if (setjmp(refused)) {
        *module = (Module){.refusal = module->refusal};
    } else {
        compile(unit, request);
    }
    arena->exhausted = outer;
    arena->is_rationed = false;
    return module;
}
