/* The search for inputs that meet marks, and the wording of the one that is found.
 *
 * An input is a setting of *knobs*: each size of an array, each scalar, and the pattern of each
 * array's elements. A witness is made as plain as it can be, and then each knob is turned alone to
 * learn whether it needs naming. The search is the same each time. */
#include "diagnose/trial.h"

#include <math.h>
#include <string.h>

typedef struct Setting {
    unsigned oddity;
    double values[PERIOD]; /* one, unless it is a pattern */
} Setting;

typedef struct Dial {
    const Setting *settings; /* the plainest first */
    int count;
} Dial;

#define DIAL(...)                                                                                  \
    { (const Setting[]){__VA_ARGS__}, COUNT_OF(((const Setting[]){__VA_ARGS__})) }
#define SMALL                                                                                      \
    {0, {1}}, {0, {2}}, {0, {3}}, {0, {4}}, {0, {5}}, {0, {7}}, {                                  \
        0, {                                                                                       \
            12                                                                                     \
        }                                                                                          \
    }
enum { SMALL_COUNT = 7, MEDIUM = 40, LARGE = 70000, TYPICAL = 2 };

static const Dial SIZES =
    DIAL(SMALL, {HAS_EMPTY, {0}}, {HAS_LARGE, {MEDIUM}}, {HAS_LARGE, {LARGE}});
static const Dial INTEGERS = DIAL(SMALL, {HAS_ZERO, {0}}, {HAS_LARGE, {MEDIUM}},
                                  {HAS_LARGE, {LARGE}}, {HAS_NON_COUNT, {-1}}, {HAS_WILD, {NAN}});
static const Dial DOUBLES =
    DIAL(SMALL, {HAS_ZERO, {0}}, {HAS_LARGE, {MEDIUM}}, {HAS_LARGE, {LARGE}}, {HAS_NON_COUNT, {-1}},
         {HAS_WILD, {NAN}}, {HAS_NON_COUNT, {0.5}});
static const Dial FLAGS = DIAL({0, {1}}, {0, {0}}, {HAS_WILD, {NAN}});
static const Dial NUMBER_PATTERNS =
    DIAL({0, {1, 2, 3, 4, 5, 6, 7, 8}}, {0, {8, 7, 6, 5, 4, 3, 2, 1}},
         {0, {2, 3, 1, 3, 1, 2, 4, 1}}, {HAS_SIGNS, {-1, 2, 0, -3, 1, -2, 4, 0}},
         {HAS_SIGNS, {0, 0, 0, 0, 0, 0, 0, 0}}, {HAS_WILD, {NAN, 1, 2, NAN, 3, 4, NAN, 5}},
         {HAS_WILD, {2e9, 2e9, 2e9, 2e9, 2e9, 2e9, 2e9, 2e9}});
static const Dial FLAG_PATTERNS =
    DIAL({0, {1, 0, 1, 1, 0, 0, 1, 0}}, {0, {1, 1, 1, 1, 1, 1, 1, 1}},
         {0, {0, 0, 0, 0, 0, 0, 0, 0}}, {HAS_WILD, {NAN, 1, 0, NAN, 1, 0, NAN, 1}});

enum { ELEMENTS = -1 };

typedef struct Knob {
    const Dial *dial;
    int formal, axis; /* or ELEMENTS, which a scalar has too */
    bool tied;        /* the declarations settle it */
} Knob;

struct Search {
    Diagnosis *diagnosis;
    Arena *arena;
    Trial *trial;
    Knob knobs[MOST_KNOBS];
    int knob_count;
    long steps; /* that are left for this stage of the search */
    long spent; /* by all stages */
    bool seeks_overflow;
    unsigned runs;
    unsigned oddity; /* of the last input */
};

static const Setting *setting_of(const Search *search, const Sample *sample, int knob) {
    return &search->knobs[knob].dial->settings[sample->settings[knob]];
}

static bool is_pattern(const Knob *knob) {
    return knob->dial == &NUMBER_PATTERNS || knob->dial == &FLAG_PATTERNS;
}

static void add_knobs(Search *search, int formal, const Shape *shape) {
    if (shape->kind != SHAPE_VECTOR || search->knob_count + shape->rank >= MOST_KNOBS) return;
    search->trial->arguments[formal] = (Object){.element = shape->element, .rank = shape->rank};
    for (int axis = 0; axis < shape->rank; axis++)
        search->knobs[search->knob_count++] = (Knob){&SIZES, formal, axis, false};
    bool is_flag = shape->element <= TQ_LOGICAL;
    const Dial *dial = is_flag ? &FLAGS : shape->element == TQ_DOUBLE ? &DOUBLES : &INTEGERS;
    if (shape->rank) dial = is_flag ? &FLAG_PATTERNS : &NUMBER_PATTERNS;
    search->knobs[search->knob_count++] =
        (Knob){dial, formal, ELEMENTS, shape->element > TQ_DOUBLE};
}

/* ---- Running one input */

static bool measure(Search *search) {
    for (int i = 0; i < search->diagnosis->function->count; i++) {
        Object *argument = &search->trial->arguments[i];
        double length = 1;
        for (int axis = 0; axis < argument->rank; axis++) length *= (double)argument->extents[axis];
        if (length < 0 || length > LARGE * MEDIUM) return false;
        argument->length = (int64_t)length;
        search->oddity |= length ? 0 : HAS_EMPTY;
    }
    return true;
}

/* Gives false if the declarations allow nothing like the sample. */
static bool try_sample(Search *search, const Sample *sample) {
    enum { STEPS = 150000, PATIENT_STEPS = 3000000 };
    Trial *trial = search->trial;

    search->oddity = 0;
    for (int i = 0; i < search->knob_count; i++) {
        const Knob *knob = &search->knobs[i];
        const Setting *setting = setting_of(search, sample, i);
        Object *argument = &trial->arguments[knob->formal];
        if (knob->axis == ELEMENTS) argument->pattern = setting->values;
        if (knob->axis != ELEMENTS) argument->extents[knob->axis] = (int64_t)setting->values[0];
        search->oddity |= knob->tied ? 0 : setting->oddity;
    }
    for (int repairs = 0; repairs <= search->knob_count && measure(search); repairs++) {
        trial->patient = search->oddity & HAS_LARGE && !search->diagnosis->guessed;
        long allowed = trial->steps =
            trial->patient && search->seeks_overflow ? PATIENT_STEPS : STEPS;
        trial->patient &= search->seeks_overflow;
        trial->coin = sample->coin * 2654435761U;
        run_trial(trial);
        search->steps -= allowed - trial->steps;
        search->spent += allowed - trial->steps;
        if (!trial->misfit) return true;
        if (trial->wanted < 0) break;
        trial->misfit->extents[trial->misfit_axis] = trial->wanted;
        for (int i = 0; i < search->knob_count; i++)
            search->knobs[i].tied |= &trial->arguments[search->knobs[i].formal] == trial->misfit &&
                                     search->knobs[i].axis == trial->misfit_axis;
    }
    return false;
}

static bool makes_warning(const Search *search, const Site *site) {
    return !site->now.excused && !(search->oddity & ~RULES[site->hazard].tolerates);
}

static int cost_of(const Search *search, const Sample *sample, const Site *site) {
    enum { PER_ODDITY = 1000, OF_NOTE = 1000000 };
    int cost = (int)search->oddity * PER_ODDITY + (makes_warning(search, site) ? 0 : OF_NOTE);
    for (int i = 0; i < search->knob_count; i++) cost += sample->settings[i];
    return cost;
}

static void explore(Search *search, Sample *sample) {
    sample->coin = ++search->runs;
    if (search->steps < 0 || !try_sample(search, sample)) return;
    for (int i = 0; i < search->diagnosis->sites.count; i++) {
        Site *site = search->diagnosis->sites.items[i];
        site->reached_runs += site->now.reached && !search->oddity;
        if (!site->now.hits) continue;
        site->shown_runs += !search->oddity;
        if (site->now.hits > site->most_hits) site->most_hits = site->now.hits;
        int cost = cost_of(search, sample, site);
        if (site->has_witness && cost >= site->cost) continue;
        site->has_witness = true;
        site->may_warn = makes_warning(search, site);
        site->cost = cost;
        site->witness = *sample;
        site->seen = site->now;
    }
}

/* ---- Choosing inputs */

static Sample uniform(const Search *search, int size, int scalar, int pattern) {
    Sample sample = {0};
    for (int i = 0; i < search->knob_count; i++) {
        const Knob *knob = &search->knobs[i];
        int setting = knob->dial == &SIZES ? size : is_pattern(knob) ? pattern : scalar;
        sample.settings[i] =
            (unsigned char)(knob->dial == &FLAGS ? setting % 2 : setting % knob->dial->count);
    }
    return sample;
}

static bool is_worth_trying(const Search *search, const Setting *setting) {
    return setting->values[0] != LARGE || search->seeks_overflow;
}

static void explore_small_inputs(Search *search) {
    enum { RANDOM_SAMPLES = 60, PATTERNS = 7 };
    for (int size = 0; size <= SMALL_COUNT; size++) {
        for (int scalar = 0; scalar <= TYPICAL + 1; scalar++) {
            Sample sample = uniform(search, size, scalar > TYPICAL ? size : scalar, scalar % 3);
            explore(search, &sample);
        }
    }
    for (int pattern = 1; pattern < PATTERNS; pattern++) {
        Sample sample = uniform(search, TYPICAL + 1, 1, pattern);
        explore(search, &sample);
    }
    unsigned state = 1;
    for (int round = 0; round < RANDOM_SAMPLES; round++) {
        Sample sample = {0};
        for (int i = 0; i < search->knob_count; i++) {
            const Dial *dial = search->knobs[i].dial;
            do {
                state = state * 1664525U + 1013904223U;
                sample.settings[i] = (unsigned char)((state >> 16) % (unsigned)dial->count);
            } while (setting_of(search, &sample, i)->oddity &
                     (round % 2 ? HAS_LARGE | HAS_WILD : ~0U));
        }
        explore(search, &sample);
    }
}

static void explore_each_knob(Search *search) {
    for (int i = 0; i < search->knob_count; i++) {
        Sample sample = uniform(search, TYPICAL, 1, 0);
        for (int k = 0; k < search->knobs[i].dial->count && !search->knobs[i].tied; k++) {
            sample.settings[i] = (unsigned char)k;
            if (is_worth_trying(search, setting_of(search, &sample, i))) explore(search, &sample);
        }
    }
    for (int large = SMALL_COUNT + 1; large < SIZES.count - !search->seeks_overflow; large++) {
        Sample sizes = uniform(search, large, 1, 0), all = uniform(search, large, large, 0);
        explore(search, &sizes);
        explore(search, &all);
    }
}

static void renew_steps(Search *search) {
    enum { IF_GUESSED = 300000, IF_DECLARED = 8000000 };
    search->steps = search->diagnosis->guessed ? IF_GUESSED : IF_DECLARED;
}

Search *search_for_witnesses(Diagnosis *diagnosis) {
    Unit *unit = diagnosis->unit;
    Search *search = NEW(unit->arena, Search);
    *search = (Search){diagnosis, unit->arena, new_trial(diagnosis), .knob_count = 0};
    for (int i = 0; i < diagnosis->function->count; i++)
        add_knobs(search, i, unit->module->signature.items[i]);
    bool is_open = false;
    for (int i = 0; i < diagnosis->sites.count; i++) {
        const Site *site = diagnosis->sites.items[i];
        is_open |= site->never < site->marks && site->hazard != BRANCH;
        search->seeks_overflow |= site->never < site->marks && site->hazard == OVERFLOWS;
    }
    if (!is_open) return search;
    renew_steps(search);
    explore_small_inputs(search);
    renew_steps(search);
    explore_each_knob(search);

    return search;
}

/* ---- Wording */

static void add_number(Text *text, double value, tq_type element, bool as_code) {
    static const char *const MISSING[] = {"NA", "NA", "NA_integer_", "NA_real_"};
    if (element > TQ_DOUBLE) {
        text_add(text, element == TQ_STRING ? "\"a\"" : "1i");
    } else if (element == TQ_RAW) {
        text_format(text, "as.raw(%d)", value == 1);
    } else if (isnan(value)) {
        text_add(text, MISSING[as_code ? element : 0]);
    } else if (element == TQ_LOGICAL) {
        text_add(text, value ? "TRUE" : "FALSE");
    } else {
        text_format(text, "%.10g%s", value, element == TQ_INTEGER && as_code ? "L" : "");
    }
}

static void add_elements(Text *text, const Object *argument, bool as_code) {
    if (!argument->length) {
        text_format(text, "%s(0)", element_name(argument->element));
        return;
    }
    bool repeats = argument->length > PERIOD;
    text_add(text, repeats ? "rep_len(c(" : argument->length > 1 ? "c(" : "");
    for (int i = 0; i < argument->length && i < PERIOD; i++) {
        if (i) text_add(text, ", ");
        add_number(text, argument->pattern[i], argument->element, as_code);
    }
    if (repeats) text_format(text, "), %lld", (long long)argument->length);
    if (argument->length > 1) text_add(text, ")");
}

/* NULL if some argument is unknown. */
static const char *example_of(const Search *search) {
    const Ast *function = search->diagnosis->function;
    Text text = {.arena = search->arena};
    text_add(&text, "list(");
    for (int i = 0, given = 0; i < function->count; i++) {
        const Object *argument = &search->trial->arguments[i];
        const char *name = function->arguments[i].name;
        if (!argument->pattern && function->arguments[i].value->kind == AST_EMPTY &&
            strcmp(name, "...") != 0)
            return NULL;
        if (!argument->pattern) continue;
        text_format(&text, "%s%s = %s", given++ ? ", " : "", quoted_for_r(search->arena, name),
                    argument->rank > 1 ? "array(" : "");
        add_elements(&text, argument, true);
        for (int axis = 0; argument->rank > 1 && axis < argument->rank; axis++)
            text_format(&text, "%s%lld", axis ? ", " : ", c(", (long long)argument->extents[axis]);
        if (argument->rank > 1) text_add(&text, "))");
    }
    text_add(&text, ")");
    return text.chars;
}

static void add_knob(const Search *search, Text *text, const Knob *knob) {
    const Object *argument = &search->trial->arguments[knob->formal];
    const char *name = search->diagnosis->function->arguments[knob->formal].name;
    if (knob->axis == ELEMENTS) {
        text_format(text, "`%s` %s ", name, argument->rank > 1 ? "holds" : "is");
        add_elements(text, argument, false);
        return;
    }
    if (argument->rank > 2) {
        text_format(text, "`dim(%s)[%d]`", name, knob->axis + 1);
    } else {
        text_format(text, "`%s(%s)`",
                    argument->rank == 1 ? "length"
                    : knob->axis        ? "ncol"
                                        : "nrow",
                    name);
    }
    text_format(text, " is %lld", (long long)argument->extents[knob->axis]);
}

static void make_plain(Search *search, const Site *site, Sample *sample) {
    int cost = site->cost;
    for (int i = 0; i < search->knob_count; i++) {
        Sample plainer = *sample;
        for (int k = 0; k < sample->settings[i] && k < SMALL_COUNT && search->steps > 0; k++) {
            plainer.settings[i] = (unsigned char)k;
            if (!try_sample(search, &plainer) || !site->now.hits) continue;
            if (cost_of(search, &plainer, site) >= cost) continue;
            cost = cost_of(search, &plainer, site);
            *sample = plainer;
        }
    }
}

/* From least to most: what turning a knob alone can do. */
typedef enum Bearing { NO_BEARING, AVOIDS_SITE, CURES } Bearing;

static Bearing bearing_of(Search *search, const Site *site, Sample sample, int knob) {
    const Dial *dial = search->knobs[knob].dial;
    if (search->knobs[knob].tied) return NO_BEARING;
    if (setting_of(search, &sample, knob)->oddity) return CURES;
    Bearing bearing = NO_BEARING;
    for (int k = 0; k < dial->count && !dial->settings[k].oddity && bearing != CURES; k++) {
        sample.settings[knob] = (unsigned char)k;
        if (search->steps < 0) return AVOIDS_SITE;
        if (try_sample(search, &sample) && !site->now.hits)
            bearing = site->now.reached || site->in_builtin ? CURES : AVOIDS_SITE;
    }
    return bearing;
}

/* Whether the fault lies in how arguments relate that nothing says should: a count and a length,
 * or any two whose shapes were guessed. */
static bool relates_arguments(const Search *search, const Site *site, const Bearing *bearings) {
    bool has_scalar = false, has_cure = false, several = false;
    for (int i = 0, formal = -1; i < search->knob_count; i++) {
        const Knob *knob = &search->knobs[i];
        bool is_guessed_size = search->diagnosis->guessed && knob->axis != ELEMENTS;
        if (bearings[i] < (is_guessed_size ? AVOIDS_SITE : CURES)) continue;
        has_cure |= bearings[i] == CURES;
        has_scalar |= knob->axis == ELEMENTS && !is_pattern(knob) && knob->dial != &FLAGS;
        several |= formal >= 0 && formal != knob->formal;
        formal = knob->formal;
    }
    bool is_about_sizes = site->hazard <= WRITE_PAST_END ||
                          (site->hazard >= RECYCLES && site->hazard <= BAD_ARGUMENT);
    return is_about_sizes && has_cure && several && (has_scalar || search->diagnosis->guessed);
}

static bool depends_on_draws(Search *search, const Site *site, Sample sample) {
    enum { OTHER_RUNS = 8 };
    for (int i = 0; i < OTHER_RUNS && search->trial->has_drawn; i++) {
        sample.coin++;
        if (try_sample(search, &sample) && !site->now.hits) return true;
    }
    return false;
}

bool always_shows(const Site *site) {
    return !site->in_builtin && site->shown_runs && site->shown_runs == site->reached_runs;
}

Witness witness_of(Search *search, const Site *site) {
    enum { MOST_STEPS = 100000000 };
    /* The last of a great many findings go without the input that shows them. */
    if (search->spent > MOST_STEPS)
        return (Witness){site->seen, .is_warning = always_shows(site) || site->may_warn};
    Sample sample = site->witness;
    Bearing bearings[MOST_KNOBS] = {0};
    renew_steps(search);
    make_plain(search, site, &sample);
    renew_steps(search);
    int named = 0;
    for (int i = 0; i < search->knob_count; i++)
        named += (bearings[i] = bearing_of(search, site, sample, i)) != NO_BEARING;
    bool is_general = relates_arguments(search, site, bearings);
    try_sample(search, &sample);
    Witness witness = {.sighting = site->now, .is_any = !named, .example = example_of(search)};
    witness.is_warning = always_shows(site) || (makes_warning(search, site) && !is_general);
    Text text = {.arena = search->arena};
    for (int i = 0, count = 0; i < search->knob_count; i++) {
        if (named ? !bearings[i] : count || search->knobs[i].tied) continue;
        if (count++) text_add(&text, count == named ? " and " : ", ");
        add_knob(search, &text, &search->knobs[i]);
    }
    witness.condition = text.chars;
    witness.by_chance = depends_on_draws(search, site, sample);
    return witness;
}
