/* Leaving marks. Some restate a check that lowering makes anyway; the others are for what R lets
 * pass in silence. */
#include "diagnose/marks.h"

#include "diagnose/diagnosis.h"

#include <string.h>

static const char MARK[] = "mark";

Site *site_of(const Node *node) {
    return node->op == OP_CHECK && node->action->rule == MARK ? (Site *)node->action : NULL;
}

static Site *site_like(Lowering *L, Site model) {
    Diagnosis *diagnosis = L->unit->diagnosis;
    for (int i = diagnosis->sites.count - 1; i >= 0; i--) {
        Site *site = diagnosis->sites.items[i];
        if (site->where == L->b->where && site->hazard == model.hazard &&
            site->variant == model.variant && site->detail == model.detail)
            return site;
    }
    model.action = (Action){.kind = ACTION_WARN, .rule = MARK, .text = RULES[model.hazard].name};
    model.where = L->b->where;
    model.code = L->statement;
    model.in_builtin = L->frame->function->prelude;
    PUSH(L->arena, diagnosis->sites, arena_copy(L->arena, &model, sizeof model));
    return diagnosis->sites.items[diagnosis->sites.count - 1];
}

/* `first` and `second` may be NULL. */
static void mark(Lowering *L, Site model, Node *condition, Node *first, Node *second) {
    Builder *b = L->b;
    if (L->speculating || is_unreachable(b)) return;
    bool harmless = is_false(condition) && model.hazard != BRANCH;
    if (harmless && !model.fails) return;
    Site *site = site_like(L, model);
    /* A helper may have other callers, and a builtin other branches. */
    site->unproved |= harmless || L->unit->diagnosis->tentative || L->frame->caller ||
                      !model.fails != !site->fails;
    if (harmless) return;
    Node *none = na_const(b, TQ_DOUBLE);
    build(b, &(Node){.op = OP_CHECK, .action = &site->action}, MARK_OPERANDS,
          (Node *[]){bool_const(b, true), condition, first ? first : none, second ? second : none});
}

static bool in_users_code(const Lowering *L) {
    return !L->frame->function->prelude;
}

void mark_check(Lowering *L, Node *condition, const Action *action) {
    static const struct {
        const char *check;
        Hazard hazard;
    } MEANINGS[] = {
        {"overflow", OVERFLOWS},
        {"missing_condition", NA_CONDITION},
        {"condition_length", CONDITION_LENGTH},
        {"replacement", REPLACEMENT_LENGTH},
        {"conformable", NON_CONFORMABLE},
        {"dimensions", NOT_A_MATRIX},
        {"range", BAD_ARGUMENT},
    };
    const char *rule = action->rule;
    Site model = {.fails = action->kind == ACTION_FAIL, .detail = action->text};
    if (action->kind == ACTION_BAIL) {
        /* These stand for R's own errors, or cannot be met by a small input. */
        bool is_expected =
            !strcmp(rule, "stop") || !strcmp(rule, "unassigned") || !strcmp(rule, "long_vector");
        model.hazard = strcmp(rule, "error") ? REPLAYS : BAD_ARGUMENT;
        if (!is_expected) mark(L, model, condition, NULL, NULL);
    } else if (!in_users_code(L)) {
        model.hazard = strstr(action->text, "%*%") ? NON_CONFORMABLE : BAD_ARGUMENT;
        if (!strcmp(rule, "overflow")) model.hazard = OVERFLOWS;
        if (model.fails || model.hazard == OVERFLOWS) mark(L, model, condition, NULL, NULL);
    } else if (!strcmp(rule, "recycling") && is_call_among(L->statement, " <- = <<- ")) {
        mark(L, (Site){.hazard = REPLACEMENT_LENGTH}, condition, NULL, NULL);
    } else {
        for (int i = 0; i < COUNT_OF(MEANINGS); i++) {
            model.hazard = MEANINGS[i].hazard;
            if (!strcmp(rule, MEANINGS[i].check)) mark(L, model, condition, NULL, NULL);
        }
    }
}

/* ---- Subscripts */

static bool is_plain_number(const Value *value) {
    return value && is_number(value) && value->element != TQ_EXTENDED && is_false(value->is_null);
}

/* The lowest and highest of a scalar or a run of positions, where `*present` holds. */
static bool find_ends(Lowering *L, const Value *index, Node **low, Node **high, Node **present) {
    Builder *b = L->b;
    if (!is_plain_number(index) || index->element == TQ_LOGICAL || index->negated) return false;
    if (!index->rank) {
        *low = *high = truncated(L, index, present);
        *present =
            both(b, negation(b, *present), negation(b, equals_int(b, index->type, TQ_LOGICAL)));
        return (*low)->op != OP_CONST || (*low)->integer >= 0;
    }
    const Sequence *run = index->sequence;
    if (!run) return false;
    Node *last = binary_op(b, OP_ADD, run->first,
                           binary_op(b, OP_MUL, plus(b, index->length, -1), run->step));
    *low = binary_op(b, OP_MIN, run->first, last);
    *high = binary_op(b, OP_MAX, run->first, last);
    *present = both(b, negation(b, run->broken), less(b, int_const(b, 0), index->length));
    /* A run that is all negative leaves elements out. */
    *present = both(b, *present, binary_op(b, OP_AT_MOST, int_const(b, 0), *high));
    return true;
}

static void mark_mask(Lowering *L, const Value *mask, Node *extent, int axis) {
    Builder *b = L->b;
    if (!mask->rank || (mask->length->op == OP_CONST && extent->op != OP_CONST)) return;
    mark(L, (Site){.hazard = READ_PAST_END, .variant = axis}, less(b, extent, mask->length),
         mask->length, extent);
}

/* As in `x[-which(x < 0)]`. */
static void mark_exclusion(Lowering *L, const Argument *subscript, Node *extent, int axis) {
    Builder *b = L->b;
    const Value *index = subscript->value;
    if (!is_plain_number(index) || !index->rank || !subscript->code ||
        !is_call_of(subscript->code, "-") || subscript->code->count != 1)
        return;
    mark(L, (Site){.hazard = EXCLUDES_NONE, .variant = axis},
         both(b, equals_int(b, index->length, 0), less(b, int_const(b, 0), extent)), NULL, NULL);
}

/* `which(...)[1]` is a known way to get NA for none, in a function that looks for NA. */
static bool asks_for_first_or_na(const Lowering *L, const Call *call) {
    const Ast *object = call->arguments[0].code;
    return is_call_of(L->statement, "[") && object && is_call_of(object, "which") &&
           has_call_among(L->frame->function->code, " is.na anyNA ");
}

static void mark_subscripts(Lowering *L, const Call *call, const char *name) {
    Builder *b = L->b;
    const Value *x = OPERAND(call, 0);
    bool is_write = strchr(name, '<'), is_exact = name[1] == '[';
    int count = call->count - 1 - is_write;
    while (count > 0 && call->arguments[count].name) count--;
    if (!x || x->data_frame || x->kind == SHAPE_ANY || x->kind == SHAPE_FUNCTION) return;
    if (count > 1 && count != x->rank) {
        mark(L, (Site){.hazard = NOT_A_MATRIX, .fails = x->kind == SHAPE_VECTOR},
             negation(b, x->is_null), NULL, NULL);
        return;
    }
    for (int axis = 0; axis < count; axis++) {
        const Value *index = OPERAND(call, axis + 1);
        Node *extent = count > 1 ? x->extents[axis] : x->length, *low, *high, *present;
        if (index && is_number(index) && index->element == TQ_LOGICAL)
            mark_mask(L, index, extent, MOST_RANK + axis);
        if (!is_exact) mark_exclusion(L, &call->arguments[axis + 1], extent, axis);
        if (!find_ends(L, index, &low, &high, &present)) continue;
        if (!is_write) present = both(b, present, negation(b, x->is_null));
        if (count > 1) present = both(b, present, negation(b, x->is_flat));
        bool extends = is_write && count == 1, is_single = is_exact && !index->rank;
        Site model = {.hazard = BELOW_ONE, .variant = axis};
        model.detail = count == 1 ? NULL : axis == 0 ? "row" : axis == 1 ? "column" : "layer";
        const Ast *written = call->arguments[axis + 1].code;
        /* x[0L] is a known way to ask for none. */
        if (is_exact || is_write || !written || written->kind != AST_INTEGER)
            mark(L, model, both(b, present, less(b, low, int_const(b, 1))), low, extent);
        model.hazard = extends ? WRITE_PAST_END : READ_PAST_END;
        model.fails = !extends && (count > 1 || is_single);
        model.is_fixed = high->op == OP_CONST && extent->op != OP_CONST;
        if (extends ? L->frame->breaks != NULL : !asks_for_first_or_na(L, call))
            mark(L, model, both(b, present, less(b, extent, high)), high, extent);
    }
}

/* ---- Operators */

static void mark_range(Lowering *L, const Call *call) {
    const Value *from = OPERAND(call, 0), *to = OPERAND(call, 1);
    if (from->rank || to->rank) return;
    bool fixed_start = is_number_literal(call->arguments[0].code),
         fixed_end = is_number_literal(call->arguments[1].code);
    if (fixed_start && fixed_end) return;
    bool counts_down = fixed_end && to->data->range.high <= 2;
    Node *missing, *start = truncated(L, from, &missing), *end = truncated(L, to, &missing);
    mark(L, (Site){.hazard = BACKWARDS, .variant = counts_down},
         counts_down ? less(L->b, start, end) : less(L->b, end, start), start, end);
}

static void mark_recycling(Lowering *L, const Value *x, const Value *y) {
    Builder *b = L->b;
    if (!x->rank || !y->rank) return;
    const Value *lead = y->rank > x->rank ? y : x, *other = lead == x ? y : x;
    Node *uneven = both(b, differs(b, x->length, y->length),
                        less(b, int_const(b, 1), binary_op(b, OP_MIN, x->length, y->length)));
    uneven = both(b, uneven, negation(b, is_array(L, other)));
    /* One value per row is the usual partner of a matrix. */
    if (lead->rank > 1) uneven = both(b, uneven, differs(b, other->length, lead->extents[0]));
    mark(L, (Site){.hazard = RECYCLES}, uneven, x->length, y->length);
}

static void mark_divisor(Lowering *L, const Value *x, const Value *y) {
    if (x->element > TQ_INTEGER || y->element > TQ_INTEGER || y->rank) return;
    mark(L, (Site){.hazard = ZERO_DIVISOR}, equals_int(L->b, y->data, 0), NULL, NULL);
}

static void mark_product(Lowering *L, const Value *x, const Value *y) {
    Builder *b = L->b;
    bool left = is_true(is_array(L, x)), right = is_true(is_array(L, y));
    if (x->rank > 2 || y->rank > 2 || (x->rank == 2) != left || (y->rank == 2) != right) return;
    if (!left && !right) return;
    Node *columns = left ? x->extents[1] : x->length, *rows = right ? y->extents[0] : y->length;
    Node *unlike = differs(b, columns, rows);
    if (left != right) unlike = both(b, unlike, differs(b, left ? columns : rows, int_const(b, 1)));
    mark(L, (Site){.hazard = NON_CONFORMABLE, .fails = true}, unlike, columns, rows);
}

/* In `sum <- sum + 1`, a variable without a value turns out to be R's function. */
static void mark_function_operand(Lowering *L, const Argument *operand) {
    const Ast *name = operand->code;
    if (!operand->value || !operand->value->callable || !name || name->kind != AST_SYMBOL ||
        visible_variable(L, L->frame, name->text) >= 0 ||
        name_index(L->frame->names, name->text) < 0)
        return;
    const Position *where = L->b->where;
    L->b->where = &name->position;
    mark(L, (Site){.hazard = UNASSIGNED, .fails = true, .detail = name->text},
         bool_const(L->b, true), NULL, NULL);
    L->b->where = where;
}

void mark_operands(Lowering *L, const Call *call) {
    static const char ELEMENTWISE[] = " + - * / ^ %% %/% == != < > <= >= & | ";
    const char *name = call->callee->name;
    if (!in_users_code(L) || !call->count) return;
    if (is_among(name, " [ [[ [<- [[<- ")) mark_subscripts(L, call, name);
    for (int i = 0; i < call->count && is_among(name, " + - * / "); i++)
        mark_function_operand(L, &call->arguments[i]);
    /* Such as nrow() of a vector. */
    for (int i = 0; i < call->count && is_among(name, " : seq_len "); i++)
        if (OPERAND(call, i) && OPERAND(call, i)->kind == SHAPE_NULL)
            mark(L, (Site){.hazard = BAD_ARGUMENT, .fails = true}, bool_const(L->b, true), NULL,
                 NULL);
    if (call->count != 2 || !is_plain_number(OPERAND(call, 0)) ||
        !is_plain_number(OPERAND(call, 1)))
        return;
    if (is_among(name, " : seq seq.int ") && !call->arguments[0].name && !call->arguments[1].name)
        mark_range(L, call);
    if (is_among(name, ELEMENTWISE)) mark_recycling(L, OPERAND(call, 0), OPERAND(call, 1));
    if (is_among(name, " %% %/% ")) mark_divisor(L, OPERAND(call, 0), OPERAND(call, 1));
    if (is_among(name, " %*% ")) mark_product(L, OPERAND(call, 0), OPERAND(call, 1));
}

static const Value *value_named(Lowering *L, const Ast *code) {
    int variable = code->kind == AST_SYMBOL ? variable_in(L, L->frame, code->text) : -1;
    return variable >= 0 && variable < L->state.count ? L->state.items[variable]->value : NULL;
}

/* As in `weights(i)`. R passes over the vector, and calls any function of that name. */
static bool calls_vector(Lowering *L, const Ast *call) {
    const Value *called = call->kind == AST_CALL ? value_named(L, call->callee) : NULL;
    if (!called || called->kind != SHAPE_VECTOR || call->count != called->rank) return false;
    for (int i = 0; i < call->count; i++) {
        const Ast *position = call->arguments[i].value;
        if (is_call_among(position, " + - ") && position->count)
            position = position->arguments[0].value;
        const Value *value = value_named(L, position);
        if (!is_number_literal(position) && !(value && is_number(value) && !value->rank))
            return false;
    }
    return called->rank;
}

void mark_unknown_call(Lowering *L, const Ast *call) {
    if (in_users_code(L) && !L->unit->diagnosis->open_frame && calls_vector(L, call))
        mark(L, (Site){.hazard = CALLS_VECTOR}, bool_const(L->b, true), NULL, NULL);
}

/* ---- Statements */

static bool has_argument(const Ast *call, const char *name) {
    for (int i = 0; i < call->count; i++)
        if (is_symbol(call->arguments[i].value, name)) return true;
    return false;
}

static bool is_defined_outside_loop(const Lowering *L, const Value *value) {
    const Region *home = value->data ? value->data->region : NULL;
    return home && home->loop_depth < L->b->region->loop_depth;
}

/* As in `i <- i + 1`, which is how counters are written. */
static bool is_whole_step(const Ast *code) {
    return is_call_among(code, " + - * %% %/% ") && code->count == 2 &&
           (is_number_literal(code->arguments[0].value) ||
            is_number_literal(code->arguments[1].value));
}

/* The costs of an assignment in a loop. `value` is the variable's new value. */
void mark_assignment(Lowering *L, const Call *call, int variable, const Value *value) {
    Builder *b = L->b;
    const Slot *slot = L->state.items[variable];
    const Value *old = slot->value;
    const Ast *target = call->arguments[0].code, *source = call->arguments[1].code;
    if (!in_users_code(L) || !L->frame->breaks || !old) return;
    const char *name = variable_name(L, variable);
    Node *always = bool_const(b, true);
    if (target->kind == AST_CALL && slot->replaced && is_number(old) && old->rank &&
        old->length->op != OP_CONST && is_defined_outside_loop(L, old))
        mark(L, (Site){.hazard = COPIES, .detail = name}, always, NULL, NULL);
    if (slot->replaced) return;
    if (target->kind != AST_CALL && has_argument(source, name)) {
        if (is_call_among(source, " c append rbind cbind "))
            mark(L, (Site){.hazard = GROWS, .detail = name}, always, NULL, NULL);
        bool drops_some = is_call_of(source, "[") && source->count == 2 &&
                          is_call_of(source->arguments[1].value, "-") &&
                          source->arguments[1].value->count == 1;
        if (drops_some || is_call_of(source, "replace"))
            mark(L, (Site){.hazard = COPIES, .detail = name}, always, NULL, NULL);
    }
    if (is_number(old) && old->rank && target->kind == AST_CALL && value->kind == SHAPE_VECTOR &&
        value->element == TQ_STRING) {
        /* The loop is lowered again for a variable of any type, and a mark would go with this
         * trial. */
        Site site = {.hazard = CHANGES_TYPE, .where = b->where, .detail = name};
        if (old->element > TQ_LOGICAL) add_finding(L->unit->diagnosis, &site, "warning", NULL);
    }
    if (!is_number(old) || !is_number(value) || !is_mixed(old)) return;
    Node *widens =
        both(b, less(b, old->type, value->type), both(b, slot->present, negation(b, old->is_null)));
    if (!old->rank && is_whole_step(source)) return;
    /* A lone NA is a placeholder, not a type. */
    if (!old->rank) widens = both(b, widens, negation(b, is_missing(L, old)));
    mark(L, (Site){.hazard = CHANGES_TYPE, .detail = name}, widens, old->type, value->type);
}

void mark_branch(Lowering *L, Node *truth) {
    if (in_users_code(L)) mark(L, (Site){.hazard = BRANCH}, truth, NULL, NULL);
}

void mark_side(Lowering *L, const Value *side) {
    if (!in_users_code(L) || !is_number(side)) return;
    mark(L, (Site){.hazard = CONDITION_LENGTH}, less(L->b, int_const(L->b, 1), side->length), NULL,
         NULL);
}

void mark_repetition(Lowering *L) {
    if (in_users_code(L))
        mark(L, (Site){.hazard = REPETITION, .fails = true}, bool_const(L->b, true), NULL, NULL);
}

/* Whether the code assigns to `name` itself, or to a part that the call `part` takes of it. */
static bool assigns(const Ast *code, const char *name, const char *part) {
    if (code->kind != AST_CALL || !code->count) return false;
    const Ast *target = code->arguments[0].value;
    if (part && is_call_of(target, part) && target->count) target = target->arguments[0].value;
    bool found = is_call_among(code, " <- = for ") && is_symbol(target, name);
    for (int i = 0; i < code->count && !found; i++)
        found = assigns(code->arguments[i].value, name, part);
    return found;
}

bool is_own_variable(const Lowering *L, const Frame *frame, const char *name) {
    if (name_index(frame->names, name) < 0) return false;
    return L->unit->diagnosis->declares || assigns(frame->function->code->body, name, "[");
}

void mark_unassigned(Lowering *L, const Frame *frame, const char *name, Node *absent) {
    Host *host = L->unit->host;
    if (!in_users_code(L) || is_false(absent)) return;
    int index = name_index(frame->names, name);
    if (index >= 0 && index < frame->function->code->count) return;
    bool is_outside =
        host->find_variable(host, outer_environment(frame), name).kind != BINDING_NONE;
    Site model = {.hazard = is_own_variable(L, frame, name) ? UNASSIGNED : UNDEFINED,
                  .detail = name};
    model.fails = model.hazard == UNASSIGNED && !is_outside;
    /* In a package, another file may define what this function only modifies. */
    if (!L->unit->diagnosis->declares)
        model.fails &= assigns(frame->function->code->body, name, NULL);
    mark(L, model, absent, NULL, NULL);
}
