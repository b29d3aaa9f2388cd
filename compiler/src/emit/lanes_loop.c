/* The loop around lanes: whole steps, a masked remainder, and the combining of reductions. */

#include "analyse/analyse.h"
#include "emit/lanes.h"

#include <inttypes.h>
#include <string.h>

static const char *part_name(const Lanes *lanes, int var, int part) {
    return C(lanes->e, "%s_%d", var_name(lanes->e, lanes->loop->vars.items[var]), part);
}

/* The iteration in which each lane last found something better. */
static const char *found_name(const Lanes *lanes, int search) {
    return C(lanes->e, "found%d_%d", lanes->loop->id, search);
}

static bool is_split(Role role) {
    return role != ROLE_UNCHANGED && role != ROLE_KEPT;
}

static void split_vars(const Lanes *lanes) {
    Emitter *e = lanes->e;
    for (int i = 0; i < lanes->loop->vars.count; i++) {
        const Var *var = lanes->loop->vars.items[i];
        Role role = lanes->plan->roles[i];
        if (!is_split(role)) continue;
        const char *start =
            role <= ROLE_SUM ? (var->type == TYPE_INT ? "0" : "-0.0") : var_name(e, var);
        EACH_PART(lanes)
        line(e, "%s %s = %s;", lanes_type(lanes, var->type), part_name(lanes, i, part),
             splat(lanes, var->type, start));
    }
    for (int k = 0; k < lanes->plan->searches.count; k++)
        if (lanes->plan->searches.items[k].tells_when)
            EACH_PART(lanes) line(e, "tq_vi %s_%d = tq_vi_splat(-1);", found_name(lanes, k), part);
}

/* Gives a condition: equal zeros differ in sign, and the lanes cannot say which came first. */
static const char *find_tops(const Lanes *lanes) {
    Emitter *e = lanes->e;
    Text tied = {.arena = e->arena};
    for (int k = 0; k < lanes->plan->searches.count; k++) {
        const Search *search = &lanes->plan->searches.items[k];
        Type type = lanes->loop->vars.items[search->best]->type;
        const char *kind = lanes_kind(lanes, type),
                   *way = search->seeks_greatest ? "greatest" : "least",
                   *top = part_name(lanes, search->best, 0);
        for (int part = 1; part < lanes->parts; part++)
            top = C(e, "tq_%s_%s(%s, %s)", kind, way, top, part_name(lanes, search->best, part));
        line(e, "tq_%s top%d = tq_%s_%s_lane(%s);", kind, k, kind, way, top);
        if (search->tells_when || type == TYPE_INT) continue;
        EACH_PART(lanes)
        text_format(&tied, " || tq_has_other_zero(%s, top%d[0])",
                    part_name(lanes, search->best, part), k);
    }
    return tied.length ? tied.chars + strlen(" || ") : "0";
}

/* Of lanes that hold equally good values, the one that found its value first wins. */
static void combine_search(const Lanes *lanes, int number) {
    Emitter *e = lanes->e;
    const Node *loop = lanes->loop;
    const Search *search = &lanes->plan->searches.items[number];
    const char *found = found_name(lanes, number);
    if (!search->tells_when) {
        line(e, "%s = top%d[0];", var_name(e, loop->vars.items[search->best]), number);
        return;
    }
    open_brace(e, NULL);
    const char *earliest = "tq_vi_splat(TQ_INT_MAX * 2)";
    EACH_PART(lanes) {
        earliest = C(e,
                     "tq_vi_least(%s, tq_vi_select((tq_vi)(%s == top%d), %s_%d, "
                     "tq_vi_splat(TQ_INT_MAX * 2)))",
                     earliest, part_name(lanes, search->best, part), number, found, part);
    }
    line(e, "tq_vi earliest = tq_vi_least_lane(%s);", earliest);
    line(e, "tq_int winner = earliest[0] - start%d;", loop->id);
    open_brace(e, "if (earliest[0] >= 0 && earliest[0] <= TQ_INT_MAX)");
    for (int i = 0; i < loop->vars.count; i++) {
        if (lanes->plan->roles[i] != ROLE_SEARCHED ||
            update_of(loop, loop->vars.items[i])->args[0] != search->test)
            continue;
        const char *picked = part_name(lanes, i, 0);
        for (int part = 1; part < lanes->parts; part++)
            picked = C(e, "tq_%s_select((tq_vi)(%s_%d == earliest), %s, %s)",
                       lanes_kind(lanes, loop->vars.items[i]->type), found, part,
                       part_name(lanes, i, part), picked);
        line(e, "%s = %s[winner & (TQ_LANES - 1)];", var_name(e, loop->vars.items[i]), picked);
    }
    close_brace(e);
    close_brace(e);
}

static void combine_vars(const Lanes *lanes) {
    Emitter *e = lanes->e;
    for (int i = 0; i < lanes->loop->vars.count; i++) {
        Role role = lanes->plan->roles[i];
        const Var *var = lanes->loop->vars.items[i];
        if (role < ROLE_COUNT || role > ROLE_GREATEST) continue;
        const char *how = role == ROLE_LEAST      ? "least"
                          : role == ROLE_GREATEST ? "greatest"
                                                  : "sum",
                   *kind = lanes_kind(lanes, var->type);
        const char *all = part_name(lanes, i, 0);
        for (int part = 1; part < lanes->parts; part++)
            all = C(e, "tq_%s_%s(%s, %s)", kind, how, all, part_name(lanes, i, part));
        line(e, "%s %s= tq_%s_%s_lane(%s)[0];", var_name(e, var), role <= ROLE_SUM ? "+" : "", kind,
             how, all);
    }
    for (int k = 0; k < lanes->plan->searches.count; k++) combine_search(lanes, k);
}

static const char *affine_text(Emitter *e, const Affine *form) {
    Text text = {.arena = e->arena};
    text_format(&text, "%" PRId64, form->constant);
    for (int i = 0; i < form->count; i++)
        text_format(&text, " + %" PRId64 " * %s", form->terms[i].factor,
                    operand(e, form->terms[i].atom));
    return text.chars;
}

static void emit_steps(Lanes *lanes, const char *end, bool masked) {
    Emitter *e = lanes->e;
    const char *i = index_name(e, lanes->loop), *step = C(e, "%d * TQ_LANES", lanes->parts);
    int outer_copy = e->copy;
    e->copy = ++e->copies;
    Mask remainder = {C(e, "running%d", e->copy), lanes->loop, NULL};
    open_brace(e, masked ? C(e, "for (; %s < %s; %s += %s)", i, end, i, step)
                         : C(e, "for (; %s + %s <= %s; %s += %s)", i, step, end, i, step));
    if (masked) EACH_PART(lanes)
    line(e, "tq_vi %s_%d = (tq_vi)(tq_vi_iota() < %s - %s - %d * TQ_LANES);", remainder.name, part,
         end, i, part);
    Forms meetings = lanes->plan->hazards.meetings;
    for (int k = 0; k < meetings.count; k++)
        line(e, "if (TQ_RARELY((unsigned long long)(%s - %s) < %s)) %s",
             affine_text(e, &meetings.items[k]), i, step, e->on_trouble);
    lanes->mask = masked ? &remainder : NULL;
    emit_lanes_region(lanes, lanes->loop->body);
    for (int k = 0; k < lanes->plan->searches.count; k++) {
        if (!lanes->plan->searches.items[k].tells_when) continue;
        EACH_PART(lanes) {
            const char *improved = vector_of(lanes, lanes->plan->searches.items[k].test, part),
                       *found = C(e, "%s_%d", found_name(lanes, k), part);
            if (masked) improved = C(e, "%s & %s", improved, mask_of(lanes, part));
            line(e, "%s = tq_vi_select(%s, tq_vi_iota() + (%s + %d * TQ_LANES), %s);", found,
                 improved, i, part, found);
        }
    }
    close_brace(e);
    e->copy = outer_copy;
}

static bool is_light(const Node *loop) {
    return !has_op(loop->body, OP_LOOP) && !has_op(loop->body, OP_CALL);
}

/* Without AVX-512, masks cost more than a few scalar trips of a light loop. */
static void emit_all_steps(Lanes *lanes, const char *end) {
    Emitter *e = lanes->e;
    int parts = lanes->parts;
    emit_steps(lanes, end, false);
    /* A masked filter would keep what is past the end. */
    if (lanes->loop->marks.filters) return;
    if (is_light(lanes->loop)) line(e, "#if TQ_LANES == 8");
    lanes->parts = parts > 2 && !lanes->plan->reduces ? 2 : 1;
    emit_steps(lanes, end, true);
    line(e, "%s = %s;", index_name(e, lanes->loop), end);
    if (is_light(lanes->loop)) {
        line(e, "#else");
        lanes->parts = 1;
        if (parts > 1) emit_steps(lanes, end, false);
        line(e, "#endif");
    }
    lanes->parts = parts;
}

static void emit_reduction(Lanes *lanes, const char *end) {
    Emitter *e = lanes->e;
    const Node *loop = lanes->loop;
    const char *outer = e->on_trouble, *label = C(e, "combine%d", ++e->copies);
    line(e, "TQ_UNUSED tq_int start%d = %s;", loop->id, index_name(e, loop));
    line(e, "int troubled = 1;");
    split_vars(lanes);
    e->on_trouble = C(e, "goto %s;", label);
    emit_all_steps(lanes, end);
    e->on_trouble = outer;
    line(e, "troubled = 0;");
    line(e, "%s: TQ_UNUSED_LABEL;", label);
    line(e, "if (TQ_RARELY(%s)) %s = start%d; /* scalar code starts over */", find_tops(lanes),
         index_name(e, loop), loop->id);
    open_brace(e, "else");
    combine_vars(lanes);
    line(e, "if (TQ_RARELY(troubled)) %s", outer ? outer : "{}");
    close_brace(e);
}

/* What must hold for the lanes to be right and worth entering; empty if they always are. */
static const char *entry_condition(Emitter *e, const Node *loop, const char *end) {
    const LanePlan *plan = loop->lanes;
    const char *i = index_name(e, loop);
    Text all = {.arena = e->arena};
    /* Combining costs a few trips, and scalar code cannot soon read what a masked store wrote. */
    if (plan->searches.count)
        text_format(&all, " && %s + 16 <= %s", i, end);
    else if ((loop->region->loop_depth && is_light(loop)) || plan->reduces)
        text_format(&all, " && %s + TQ_LANES <= %s", i, end);
    for (int k = 0; k < loop->vars.count; k++) {
        const char *count = var_name(e, loop->vars.items[k]);
        if (plan->roles[k] == ROLE_TALLY)
            text_format(&all, " && TQ_ABS(%s) < 0x1p40 && %s * %d == (tq_int)(%s * %d)", count,
                        count, TALLY_SCALE, count, TALLY_SCALE);
        if (plan->roles[k] == ROLE_COUNT)
            text_format(&all, " && %s >= 0 && %s + (%s - %s) <= TQ_INT_MAX", count, count, end, i);
    }
    for (int k = 0; k < plan->searches.count; k++) {
        const Var *best = loop->vars.items[plan->searches.items[k].best];
        text_format(&all, " && %s %s", var_name(e, best),
                    best->type == TYPE_INT ? "!= TQ_NA" : C(e, "== %s", var_name(e, best)));
    }
    for (int k = 0; k < plan->hazards.lags.count; k++) {
        const char *lag = affine_text(e, &plan->hazards.lags.items[k]);
        text_format(&all, " && (%s >= 0 || %s <= -%s)", lag, lag, block_size(e, loop));
    }
    return all.length ? all.chars + strlen(" && ") : "";
}

/* Gives whether it leaves no iterations to scalar code. */
bool emit_lanes_until(Emitter *e, const Node *loop, const char *end) {
    Lanes lanes = {e, loop, loop->lanes, loop->lanes->parts, NULL};
    const char *condition = entry_condition(e, loop, end);
    open_brace(e, *condition ? C(e, "if (%s)", condition) : NULL);
    void (*emit)(Lanes *, const char *) = loop->lanes->reduces ? emit_reduction : emit_all_steps;
    bool has_two_forms = loop->lanes->sums_extended && lanes.parts > 1;
    if (has_two_forms) line(e, "#if TQ_LANES == 8");
    emit(&lanes, end);
    if (has_two_forms) { /* the x87 has registers for one part */
        line(e, "#else");
        lanes.parts = 1;
        emit(&lanes, end);
        line(e, "#endif");
    }
    close_brace(e);
    return !*condition && !is_light(loop);
}
