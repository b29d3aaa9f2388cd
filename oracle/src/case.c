/* Case files: plain R that defines `kernel`, `inputs()` and, if the oracle wrote it, `found`. */
#include "source.h"

#include <Rversion.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Gives list(definitions, environment). The definitions are the text without the lines that
 * assign `inputs` or `found`, unless those lines hold something else as well. */
static const char evaluate_case[] =
    "function(lines, path) {"
    "  code <- parse(text = lines, srcfile = srcfilecopy(path, lines), encoding = 'UTF-8');"
    "  home <- new.env(parent = globalenv());"
    "  if (!exists('declare', home)) parent.env(home) <- list2env("
    "    list(declare = function(...) invisible()), parent = globalenv());"
    "  kept <- dropped <- integer();"
    "  for (i in seq_along(code)) {"
    "    step <- code[[i]];"
    "    value <- eval(step, home);"
    "    span <- attr(code, 'srcref')[[i]];"
    "    if (is.call(step) && is.name(step[[1L]]) && as.character(step[[1L]]) %in% c('<-', '=') &&"
    "        is.name(step[[2L]]) && as.character(step[[2L]]) %in% c('inputs', 'found'))"
    "      dropped <- c(dropped, span[1L]:span[3L]) else kept <- c(kept, span[1L]:span[3L])"
    "  };"
    "  if (length(code) == 1L && is.null(home$kernel) && is.function(value) && !length(ls(home))) {"
    "    home$kernel <- value;"
    "    lines[span[1L]] <- paste('kernel <-', lines[span[1L]])"
    "  };"
    "  if (typeof(home$kernel) != 'closure') "
    "    stop('it defines no function `kernel`; name the one to test with kernel <- NAME');"
    "  dropped <- dropped[!dropped %in% kept];"
    "  list(paste(if (length(dropped)) lines[-dropped] else lines, collapse = '\\n'), home)"
    "}";

static const char evaluate_inputs[] =
    "function(home, with_large) {"
    "  if (is.null(home$inputs)) return(NULL);"
    "  set.seed(1L);"
    "  inputs <- home$inputs();"
    "  if (!is.list(inputs) || !all(vapply(inputs, is.list, NA)))"
    "    stop('`inputs()` must give a list of argument lists');"
    "  if (with_large || is.null(names(inputs))) inputs else inputs[names(inputs) != 'large']"
    "}";

typedef struct Reading {
    OracleCase *subject;
    const char *text, *path;
    bool with_large;
} Reading;

static SEXP lines_of(const Reading *reading) {
    if (reading->text)
        return r_call("function(text) strsplit(text, '\\n', fixed = TRUE)[[1L]]", 1,
                      Rf_ScalarString(Rf_mkCharCE(reading->text, CE_UTF8)));
    return r_call("function(path) {"
                  "  if (!file.exists(path) || dir.exists(path)) stop('there is no such file');"
                  "  sub('^\\ufeff', '', readLines(path, encoding = 'UTF-8', warn = FALSE))"
                  "}",
                  1, Rf_mkString(reading->path));
}

static void read_found(OracleCase *subject, SEXP home) {
    SEXP found = PROTECT(r_call("function(home) home$found", 1, home));
    SET_TEXT(subject->engine, "%s", first_string(list_item(found, "engine")));
    SET_TEXT(subject->signature, "%s", first_string(list_item(found, "signature")));
    SEXP seed = list_item(found, "seed");
    subject->seed = seed ? Rf_asInteger(seed) : 1;
    UNPROTECT(1);
    if (subject->seed == NA_INTEGER) Rf_error("`found$seed` must be a whole number");
}

static void read_guarded(void *data) {
    const Reading *reading = data;
    OracleCase *subject = reading->subject;
    SEXP held = subject->held = holder_new();
    SEXP lines = hold(held, lines_of(reading));
    SEXP parts = hold(held, r_call(evaluate_case, 2, lines, Rf_mkString(reading->path)));
    SEXP home = VECTOR_ELT(parts, 1);
    subject->source = CHAR(STRING_ELT(VECTOR_ELT(parts, 0), 0));
    subject->kernel = hold(held, Rf_eval(Rf_install("kernel"), home));
    subject->inputs =
        hold(held, r_call(evaluate_inputs, 2, home, Rf_ScalarLogical(reading->with_large)));
    read_found(subject, home);
}

static bool read_case(Reading reading) {
    *reading.subject = (OracleCase){0};
    if (guarded(read_guarded, &reading)) return true;
    oracle_case_release(reading.subject);
    return false;
}

bool oracle_case_parse(OracleCase *subject, const char *text) {
    return read_case((Reading){subject, text, "<text>", false});
}

bool oracle_case_read(OracleCase *subject, const char *path, bool with_large) {
    return read_case((Reading){subject, NULL, path, with_large});
}

void oracle_case_release(OracleCase *subject) {
    holder_release(&subject->held);
}

typedef struct Saving {
    const char *path;
    const OracleCase *subject;
    const OracleFinding *finding;
    FILE *file;
} Saving;

static void write_field(FILE *file, const char *name, const char *text) {
    fprintf(file, "  %s = ", name);
    SEXP value = PROTECT(Rf_ScalarString(Rf_mkCharCE(text, CE_UTF8)));
    write_value(file, value);
    UNPROTECT(1);
    fputs(",\n", file);
}

static void write_guarded(void *data) {
    Saving *saving = data;
    const OracleFinding *finding = saving->finding;
    FILE *file = saving->file = fopen(saving->path, "w");
    if (!file) Rf_error("cannot write %s: %s", saving->path, strerror(errno));
    fprintf(file, "%s\ninputs <- function() list(\n", saving->subject->source);
    if (finding->input != R_NilValue) {
        fputs("  ", file);
        write_value(file, finding->input);
        fputs("\n", file);
    }
    fputs(")\nfound <- list(\n", file);
    write_field(file, "engine", finding->engine);
    write_field(file, "signature", finding->signature);
    write_field(file, "r_version", R_MAJOR "." R_MINOR);
    fprintf(file, "  seed = %dL\n)\n", finding->seed);
    if (fflush(file) != 0) Rf_error("cannot write %s: %s", saving->path, strerror(errno));
}

bool oracle_case_write(const char *path, const OracleCase *subject, const OracleFinding *finding) {
    Saving saving = {path, subject, finding, NULL};
    bool written = guarded(write_guarded, &saving);
    if (saving.file) fclose(saving.file);
    return written;
}
