/* Counting, and reporting the counts. */
#include "run/tally.h"

#include "builtins/builtins.h"
#include "support/arena.h"

#include <ctype.h>
#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

enum { SHOWN = 8 };

Tally *tally_open(const char *path) {
    int file = path ? open(path, O_RDWR | O_CREAT, 0666) : -1;
    if (path && (file < 0 || ftruncate(file, sizeof(Tally)))) err(2, "cannot write %s", path);
    Tally *tally = mmap(NULL, sizeof(Tally), PROT_READ | PROT_WRITE,
                        MAP_SHARED | (path ? 0 : MAP_ANONYMOUS), file, 0);
    if (tally == MAP_FAILED) err(2, "cannot share the counters");
    if (path) close(file);
    return tally;
}

/* The slot that holds the label or would; -1 when the table is full. */
static int slot_of(const Histogram *histogram, const char *label) {
    size_t start = crc32_z(0, (const Bytef *)label, strlen(label));
    for (size_t i = 0; i < MOST_LABELS; i++) {
        const char *text = histogram->labels[(start + i) % MOST_LABELS].text;
        if (!*text || !strcmp(text, label)) return (int)((start + i) % MOST_LABELS);
    }
    return -1;
}

void histogram_add(Histogram *histogram, const char *label) {
    char text[LABEL_BYTES] = {0};
    /* One line of ASCII, as cutting UTF-8 short could make it invalid in JSON. */
    for (int i = 0; i < LABEL_BYTES - 1 && label[i] && label[i] != '\n'; i++)
        text[i] = isascii(label[i]) ? label[i] : '?';
    int slot = slot_of(histogram, text);
    if (slot < 0 || !*text) return;
    memcpy(histogram->labels[slot].text, text, sizeof text);
    histogram->labels[slot].count++;
}

static json_t *histogram_json(const Histogram *histogram) {
    json_t *counts = json_object();
    for (const Label *label = histogram->labels; label < histogram->labels + MOST_LABELS; label++)
        if (label->count) json_object_set_new(counts, label->text, json_integer(label->count));
    return counts;
}

static json_t *builtins_json(const Histogram *functions) {
    json_t *counts = json_object();
    for (const BuiltinFamily *const *family = builtin_families; *family; family++)
        for (int i = 0; i < (*family)->count; i++) {
            const char *name = (*family)->rows[i].name;
            int slot = slot_of(functions, name);
            json_object_set_new(counts, name,
                                json_integer(slot < 0 ? 0 : functions->labels[slot].count));
        }
    return counts;
}

json_t *tally_json(const Tally *tally) {
    const struct {
        const char *name;
        long count;
    } totals[] = {
        {"kernels", tally->kernels},     {"invalid", tally->invalid},
        {"compiled", tally->compiled},   {"nodes", tally->nodes},
        {"compared", tally->compared},   {"failed_alike", tally->failed_alike},
        {"excused", tally->excused},     {"rejected", tally->rejected},
        {"replayed", tally->replayed},   {"refused", tally->refused},
        {"timed_out", tally->timed_out}, {"differed", tally->differed},
    };
    json_t *report = json_pack(
        "{so so so so so}", "builtins", builtins_json(&tally->functions), "optimisations",
        histogram_json(&tally->optimisations), "policies", histogram_json(&tally->policies),
        "refusals", histogram_json(&tally->refusals), "replays", histogram_json(&tally->replays));
    for (int i = 0; i < COUNT_OF(totals); i++)
        json_object_set_new(report, totals[i].name, json_integer(totals[i].count));
    return report;
}

static void print_commonest(const json_t *report, const char *title, int shown) {
    json_t *counts = json_deep_copy(json_object_get(report, title));
    if (json_object_size(counts)) printf("%s:\n", title);
    while (shown-- && json_object_size(counts)) {
        const char *label, *commonest = NULL;
        json_t *count;
        json_int_t most = -1;
        json_object_foreach(counts, label, count) {
            if (json_integer_value(count) <= most) continue;
            most = json_integer_value(count);
            commonest = label;
        }
        printf("  %8lld  %s\n", most, commonest);
        json_object_del(counts, commonest);
    }
    json_decref(counts);
}

static double total(const json_t *report, const char *name) {
    return json_number_value(json_object_get(report, name));
}

static double share(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

void tally_print(const json_t *report) {
    print_commonest(report, "refusals", SHOWN);
    print_commonest(report, "replays", SHOWN);
    print_commonest(report, "optimisations", 2 * SHOWN);
    const char *name;
    json_t *count, *builtins = json_object_get(report, "builtins");
    size_t reached = 0;
    json_object_foreach(builtins, name, count) reached += json_integer_value(count) > 0;
    double kernels = total(report, "kernels"), compared = total(report, "compared");
    double replayed = total(report, "replayed");
    printf("builtins: %zu of %zu compared\n", reached, json_object_size(builtins));
    printf("kernels: %.0f, of %.0f nodes on average; %.1f%% compiled\n", kernels,
           share(total(report, "nodes"), kernels), 100 * share(total(report, "compiled"), kernels));
    printf("runs: %.0f compared (%.0f ending in the same error), %.0f replayed (%.1f%%), %.0f "
           "rejected, %.0f refused, %.0f timed out, %.0f differed\n",
           compared, total(report, "failed_alike"), replayed,
           100 * share(replayed, compared + replayed), total(report, "rejected"),
           total(report, "refused"), total(report, "timed_out"), total(report, "differed"));
}
