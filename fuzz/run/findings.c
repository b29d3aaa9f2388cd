/* Reducing, de-duplicating and listing findings. A raw case is removed only once its reduction
 * is on disk, so a kill at any point loses nothing. */
#include "run/findings.h"

#include "generate/tokens.h"
#include "run/files.h"
#include "run/reduce.h"
#include "run/trial.h"
#include "support/text.h"

#include <ctype.h>
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Names of variables and values of literals do not tell two faults apart. */
static const char *identity_of(Arena *arena, const Reduced *reduced) {
    Tokens tokens = tokenise(arena, reduced->definitions);
    LIST_OF(const char *) words = {0};
    PUSH(arena, words, reduced->finding.signature);
    for (int i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        bool made_up = isdigit((unsigned char)token->text[token->end - token->start - 1]) &&
                       strlen(token->text) < 4;
        if (token_is(&tokens, i, "declare") && token_is_called(&tokens, i))
            i = tokens.items[i + 1].partner;
        else if (token->kind == TOKEN_OPERATOR || token_is(&tokens, i, "[") ||
                 (token_is_called(&tokens, i) && !made_up))
            PUSH(arena, words, token->text);
    }
    qsort(words.items, (size_t)words.count, sizeof *words.items, by_text);
    Text identity = {.arena = arena};
    for (int i = 0; i < words.count; i++)
        if (i == 0 || strcmp(words.items[i], words.items[i - 1]) != 0)
            text_format(&identity, "%s ", words.items[i]);
    return digest(arena, text_chars(&identity));
}

static const char *store(Arena *arena, const Settings *settings, const Reduced *reduced) {
    char *part = arena_format(arena, "%s", reduced->finding.part);
    for (char *space; (space = strchr(part, ' '));) *space = '_';
    const char *draft =
        arena_format(arena, "%s/%s_%s", make_folder(arena, settings->out, "findings"), part,
                     identity_of(arena, reduced));
    const char *path = arena_format(arena, "%s.R", draft);
    if (access(path, F_OK) == 0) return path;
    OracleCase subject;
    if (!oracle_case_parse(&subject, reduced->definitions) ||
        !oracle_case_write(draft, &subject, &reduced->finding))
        errx(2, "%s", oracle_problem());
    oracle_case_release(&subject);
    if (rename(draft, path)) err(2, "cannot write %s", path);
    return path;
}

const char *reduce_file(Arena *arena, const Settings *settings, const char *path) {
    OracleCase subject;
    if (!oracle_case_read(&subject, path, false)) errx(2, "%s: %s", path, oracle_problem());
    OracleOptions options =
        trial_start(*subject.engine ? subject.engine : settings->backend, settings->compiler, NULL)
            .options;
    options.seed = subject.seed;
    options.isolate = true;
    if (*subject.engine) options.draws = 0;
    OracleReport report;
    const char *stored = NULL;
    if (!oracle_verify(&subject, &options, &report)) errx(2, "%s: %s", path, oracle_problem());
    if (report.finding_count) {
        options = trial_start(report.findings[0].engine, settings->compiler, NULL).options;
        options.fixed_seconds = strcmp(report.findings[0].part, "hang") ? 0.25 : 0.05;
        Reduced reduced =
            reduce_case(arena, subject.source, report.findings, &options, settings->reduce_seconds);
        stored = store(arena, settings, &reduced);
        R_ReleaseObject(reduced.finding.input);
    }
    oracle_report_release(&report);
    oracle_case_release(&subject);
    return stored;
}

void reduce_raw_findings(const Settings *settings) {
    Arena arena = {0};
    Paths raw = list_files(&arena, settings->out, "raw/*.R");
    for (int i = 0; i < raw.count; i++) {
        fprintf(stderr, "reducing %d of %d\n", i + 1, raw.count);
        Arena scratch = {0};
        const char *path = raw.items[i];
        if (reduce_file(&scratch, settings, path))
            remove(path);
        else
            rename(path, arena_format(&scratch, "%s/%s",
                                      make_folder(&scratch, settings->out, "unconfirmed"),
                                      basename(path)));
        arena_free(&scratch);
    }
    arena_free(&arena);
}

static size_t list_findings(const Settings *settings, json_t *report, const char *folder) {
    Arena arena = {0};
    Paths paths = list_files(&arena, settings->out, arena_format(&arena, "%s/*.*", folder));
    json_t *list = json_array();
    for (int i = 0; i < paths.count; i++) {
        printf("%s: %s\n", folder, paths.items[i]);
        json_array_append_new(list, json_string(paths.items[i]));
    }
    json_object_set_new(report, folder, list);
    arena_free(&arena);
    return (size_t)paths.count;
}

int finish_report(const Settings *settings, json_t *report, const char *summary) {
    tally_print(report);
    size_t findings = list_findings(settings, report, "findings") +
                      list_findings(settings, report, "unconfirmed");
    printf("%s; %zu finding%s\n", summary, findings, findings == 1 ? "" : "s");
    if (settings->json && json_dump_file(report, settings->json, JSON_INDENT(1) | JSON_SORT_KEYS))
        err(2, "cannot write %s", settings->json);
    bool ran = json_integer_value(json_object_get(report, "compared")) > 0;
    if (!ran) warnx("nothing was compared");
    json_decref(report);
    return findings || !ran;
}
