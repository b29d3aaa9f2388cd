/* Runs one case and does its bookkeeping. */
#include "run/trial.h"

#include "generate/tokens.h"
#include "run/files.h"
#include "run/r_try.h"

#include <err.h>
#include <string.h>

bool is_tuned(const char *engines) {
    return strstr(engines, "shlib") != NULL;
}

Trial trial_start(const char *engines, const char *compiler, Tally *tally) {
    static Arena arena; /* engines live as long as the process */
    Trial trial = {.options = oracle_defaults(), .tally = tally};
    OracleEngine *list = NEW_ARRAY(&arena, OracleEngine, ORACLE_ENGINES);
    if (compiler &&
        !oracle_engine_from_code(&list[trial.options.engine_count++], "compiler", compiler))
        errx(2, "%s", oracle_problem());
    char *rest = compiler ? NULL : arena_format(&arena, "%s", engines);
    for (const char *name; (name = strsep(&rest, ","));) {
        if (trial.options.engine_count == ORACLE_ENGINES)
            errx(2, "at most %d backends", ORACLE_ENGINES);
        if (!oracle_engine_named(&list[trial.options.engine_count++], name))
            errx(2, "%s", oracle_problem());
    }
    trial.options.engines = list;
    trial.options.shrink_steps = 0;
    /* Named inputs need variants of their own, and shlib takes long to build one. */
    trial.options.name_some = !is_tuned(engines);
    trial.options.drawn_seconds = 0.05;
    trial.options.fixed_seconds = 2;
    return trial;
}

static void count_optimisations(Tally *tally, SEXP kernel) {
    /* Two passes make no remarks, and are seen by the difference that skipping them makes. */
    static const char applied[] =
        "function(kernel) tryCatch({"
        "  ir <- function(skip) tccq::tccq_compile(kernel, 'ir', tccq::tccq_backend_tinycc(skip));"
        "  whole <- ir(NULL);"
        "  c(with(tccq::tccq_explain(kernel), unique(topic[applied])),"
        "    Filter(function(pass) ir(pass) != whole, c('simplify', 'in_place')))"
        "}, error = function(e) character())";
    SEXP topics = r_try(applied, kernel);
    if (!topics) return;
    PROTECT(topics);
    for (int i = 0; i < Rf_length(topics); i++)
        histogram_add(&tally->optimisations, CHAR(STRING_ELT(topics, i)));
    UNPROTECT(1);
}

/* The function that this token calls, under its name in the table of builtins, or NULL. */
static const char *function_at(Arena *arena, const Tokens *tokens, int at) {
    const Token *token = &tokens->items[at];
    if (*token->text == '`' && token_is(tokens, at + 1, "("))
        return arena_format(arena, "%.*s", token->end - token->start - 2, token->text + 1);
    bool called = token_is_called(tokens, at);
    if (token->kind == TOKEN_OPERATOR || (token->kind == TOKEN_NAME && !called))
        return strpbrk(token->text, "0123456789") ? NULL : token->text;
    if (!called && token->kind != TOKEN_OPEN) return NULL;
    const char *name = token->text;
    if (token_is(tokens, at, "[") && token_is(tokens, at + 1, "[")) name = "[[";
    bool assigned = token_is(tokens, tokens->items[at + called].partner + 1, "<-");
    return assigned ? arena_format(arena, "%s<-", name) : name;
}

/* "line 3: why" and "line 8: why" are counted together. */
static const char *without_position(const char *reason) {
    const char *line = strstr(reason, "line "), *colon = strstr(reason, ": ");
    return line && colon > line ? colon + 2 : reason;
}

static void count(Arena *arena, const Trial *trial, const OracleCase *subject,
                  const OracleReport *report) {
    Tally *tally = trial->tally;
    Tokens tokens = tokenise(arena, subject->source);
    const OracleCounts *counts = &report->counts;
    tally->nodes += count_nodes(&tokens);
    tally->compared += counts->compared;
    tally->rejected += counts->rejected;
    tally->replayed += counts->replayed;
    tally->refused += counts->refused;
    tally->timed_out += counts->timed_out;
    tally->differed += counts->differed;
    long failed_alike = 0;
    for (const OracleEngineReport *engine = report->engines;
         engine < report->engines + report->engine_count; engine++) {
        failed_alike += engine->failed_alike;
        tally->excused += engine->excused;
    }
    tally->failed_alike += failed_alike;
    const OracleEngineReport *first = report->engines;
    tally->compiled += first->compiled && (!first->counts.refused || first->counts.compared);
    histogram_add(&tally->refusals, without_position(first->refusal));
    histogram_add(&tally->replays, without_position(first->replay_reason));
    if (counts->compared == failed_alike || report->finding_count) return;
    for (int i = 0; i < tokens.count; i++) {
        const char *name = function_at(arena, &tokens, i);
        if (name) histogram_add(&tally->functions, name);
    }
    if (trial->explain) count_optimisations(tally, subject->kernel);
}

static void save_raw(Arena *arena, const Trial *trial, const OracleCase *subject,
                     const OracleFinding *finding) {
    const char *path =
        arena_format(arena, "%s/%s", trial->raw_folder, digest(arena, subject->source));
    if (!oracle_case_write(path, subject, finding)) errx(2, "%s", oracle_problem());
    if (rename(path, arena_format(arena, "%s.R", path))) err(2, "cannot write %s.R", path);
    trial->tally->raw_findings++;
}

TrialResult trial_run(Trial *trial, const char *definitions, const char *inputs) {
    Arena arena = {0};
    OracleCase subject;
    TrialResult result = TRIAL_INVALID;
    if (oracle_case_parse(&subject,
                          arena_format(&arena, "%s%s", definitions, inputs ? inputs : ""))) {
        OracleReport report;
        if (oracle_verify(&subject, &trial->options, &report)) {
            result = report.finding_count ? TRIAL_FOUND : TRIAL_AGREED;
            if (result == TRIAL_FOUND && trial->raw_folder)
                save_raw(&arena, trial, &subject, report.findings);
            count(&arena, trial, &subject, &report);
            trial->tainted = report.tainted;
        }
        oracle_report_release(&report);
        oracle_case_release(&subject);
    }
    trial->tally->kernels++;
    trial->tally->invalid += result == TRIAL_INVALID;
    if (result == TRIAL_INVALID) histogram_add(&trial->tally->refusals, oracle_problem());
    arena_free(&arena);
    return result;
}
