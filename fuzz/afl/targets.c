/* The two things that AFL++ tests. */
#include "afl/targets.h"

#include "builtins/builtins.h"
#include "generate/tokens.h"
#include "run/r_try.h"

#include <string.h>

/* Both modes run every pass and the emitter. Only a share of the texts get stand-alone code, since
 * pasting the runtime into it takes many times as long. */
static const char front_end[] =
    "function(text) {\n"
    "  is_call_to <- function(code, name) is.call(code) && identical(code[[1]], as.name(name))\n"
    "  home <- new.env(parent = globalenv())\n"
    "  parsed <- tryCatch(suppressWarnings(parse(text = text, keep.source = TRUE)),\n"
    "                     error = function(e) NULL)\n"
    "  for (code in parsed) {\n"
    "    if (is_call_to(code, '<-') && length(code) == 3 && is.name(code[[2]]) &&\n"
    "        is_call_to(code[[3]], 'function') && !code[[2]] == '<-' && !code[[2]] == 'function')\n"
    "      try(eval(code, home), silent = TRUE)\n"
    "  }\n"
    "  if (is.function(home$kernel)) tryCatch({\n"
    "    tccq::tccq_compile(home$kernel, backend = tccq::tccq_backend_tinycc(verify_ir = TRUE))\n"
    "    mode <- if (nchar(text, 'bytes') %% 32L) 'ir' else 'code'\n"
    "    tccq::tccq_compile(home$kernel, mode, tccq::tccq_backend_source(verify_ir = TRUE))\n"
    "  }, tccq_refusal = function(e) if (inherits(e, 'tccq_internal')) stop(e))\n"
    "}";

bool front_end_copes(const char *text) {
    if (r_try(front_end, Rf_mkString(text))) return true;
    fprintf(stderr, "%s\n", oracle_problem());
    return false;
}

static bool is_builtin(const char *name) {
    static const char *const syntax[] = {"if",     "for",    "while",  "function",
                                         "return", "switch", "declare"};
    for (int i = 0; i < COUNT_OF(syntax); i++)
        if (!strcmp(name, syntax[i])) return true;
    for (const BuiltinFamily *const *family = builtin_families; *family; family++)
        for (int i = 0; i < (*family)->count; i++)
            if (!strcmp(name, (*family)->rows[i].name))
                return !((*family)->rows[i].flags & BUILTIN_UNREPEATABLE);
    return false;
}

static bool is_defined_by_r(const char *name) {
    static const char exists[] = "function(name) exists(name, globalenv(), mode = 'function')";
    SEXP answer = r_try(exists, Rf_mkString(name));
    return !answer || Rf_asLogical(answer);
}

bool is_fit_to_run(const char *text) {
    Arena arena = {0};
    Tokens tokens = tokenise(&arena, text);
    bool fit = true;
    for (int i = 0; fit && i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (token_is_called(&tokens, i) && !is_builtin(token->text))
            fit = !is_defined_by_r(token->text);
        if (token->kind == TOKEN_STRING && token_is(&tokens, i + 1, "(")) fit = false;
        if (token_is(&tokens, i, "file") || token_is(&tokens, i, "inputs")) fit = false;
        if (!token->depth && (token_is(&tokens, i, "for") || token_is(&tokens, i, "while") ||
                              token_is(&tokens, i, "repeat")))
            fit = false;
    }
    arena_free(&arena);
    return fit;
}

void warm_up(void) {
    static const char kernel[] =
        "kernel <- function(x) {\n declare(type(x = double(NA)))\n sum(x)\n}";
    Trial trial = differential_trial(tally_open(NULL));
    trial_run(&trial, kernel, NULL);
    front_end_copes(kernel);
}

Trial differential_trial(Tally *tally) {
    Trial trial = trial_start("tinycc-checked", NULL, tally);
    trial.options.draws = 6;
    trial.options.longest = 9;
    trial.options.check_errors = true;
    return trial;
}
