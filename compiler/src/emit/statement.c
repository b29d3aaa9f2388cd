/* C statements. A pure value with one use stands where it is used, which spares libtcc a trip
 * through the stack and moves what only a rare path needs onto that path. */
#include "emit/emit.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_EXPRESSION = 7 };

static bool is_written_twice(const Node *user) {
    return user->op == OP_ABS || user->op == OP_MIN || user->op == OP_MAX ||
           user->op == OP_IS_NAN || user->op == OP_PART || user->op == OP_OWN ||
           user->op == OP_GROW || user->op == OP_LOOP;
}

void prepare_spellings(Emitter *e, Function *function) {
    EACH_NODE(node, function->body) {
        node->note = NEW(e->arena, Spelling);
        NodeList read_by_plan = hazard_atoms(e->arena, node);
        for (int i = 0; i < read_by_plan.count; i++) spelling(read_by_plan.items[i])->uses += 2;
        for (int i = 0; i < node->count; i++) {
            if (node->args[i]->op == OP_CONST) continue;
            Spelling *used = spelling(node->args[i]);
            used->uses += is_written_twice(node) ? 2 : 1;
            used->user = node;
            const Parameter *parameter = node->op == OP_CALL && i < node->callee->parameters.count
                                             ? &node->callee->parameters.items[i]
                                             : NULL;
            if (parameter && parameter->passing >= PASS_ELEMENTS)
                used->pointer_type = c_element_type(parameter->element);
            if (!i && (node->op == OP_LOAD || node->op == OP_STORE))
                used->pointer_type = c_element_type(node->element);
        }
    }
}

static const char **operands(Emitter *e, const Node *node) {
    const char **args = NEW_ARRAY(e->arena, const char *, node->count + 2);
    for (int i = 0; i < node->count; i++) args[i] = operand(e, node->args[i]);
    return args;
}

static bool stands_in_place(const Emitter *e, const Node *node) {
    Spelling *own = spelling(node);
    if (effect_of(node) != EFFECT_PURE || own->uses != 1 || node->name ||
        node->type == TYPE_EXTENDED || e->unit->options.assert_facts)
        return false;
    for (int i = 0; i < node->count; i++)
        if (node->args[i]->op != OP_CONST && spelling(node->args[i])->depth >= own->depth)
            own->depth = spelling(node->args[i])->depth + 1;
    if (own->depth <= DEEPEST_EXPRESSION &&
        own->user->region->loop_depth == node->region->loop_depth)
        return true;
    own->depth = 0;
    return false;
}

/* A pure node may be computed ahead of the check that its range relies on, so the assertions stand
 * on what is computed in place. */
static void assert_range(Emitter *e, const Node *node) {
    Range range = node->range;
    if ((node->type != TYPE_INT && node->type != TYPE_DOUBLE) || effect_of(node) == EFFECT_PURE)
        return;
    const char *x = operand(e, node);
    Text wrong = {.arena = e->arena};
    if (isfinite(range.low)) text_format(&wrong, " || %s < %a", x, range.low);
    if (isfinite(range.high)) text_format(&wrong, " || %s > %a", x, range.high);
    if (!range.nan && node->type == TYPE_DOUBLE) text_format(&wrong, " || %s != %s", x, x);
    if (wrong.length && !e->in_task)
        line(e, "if (%s) %s(call, \"the range of %s\");", wrong.chars + strlen(" || "),
             use_symbol(e, "tq_false_fact"), x);
}

static void emit_assertion(Emitter *e, const Node *node) {
    const char *test = C(e, "%s(%s %s %s)", node->integer % 2 ? "" : "!", operand(e, node->args[0]),
                         infix((Op)(node->integer / 2)), operand(e, node->args[1]));
    line(e, "if (!%s) %s(call, \"line %d: %s\");", test, use_symbol(e, "tq_false_fact"),
         node->where->line, test);
}

static void emit_value(Emitter *e, const Node *node) {
    Spelling *own = spelling(node);
    const char *value = expression(e, node, operands(e, node));
    if (node->op == OP_CALL && node->callee->draws) {
        use_symbol(e, "tq_start_drawing");
        line(e, "TQ_BEFORE_DRAW(call);");
    }
    if (stands_in_place(e, node)) {
        own->text = value;
    } else if (node->type == TYPE_VOID || !own->uses) {
        if (node->op == OP_CALL) line(e, "%s%s;", node->type == TYPE_VOID ? "" : "(void)", value);
    } else {
        own->text = identifier(e, node->name, "t", node->id);
        line(e, "%s%s = %s;", c_type(node->type), own->text, value);
        if (e->unit->options.assert_facts) assert_range(e, node);
    }
    if (!own->pointer_type) return;
    bool may_be_absent = node->op == OP_GET || node->op == OP_PARAM;
    line(e, "%s *%s_at = %s%s%s->data%s;", own->pointer_type, own->text,
         may_be_absent ? own->text : "", may_be_absent ? " ? " : "", own->text,
         may_be_absent ? " : 0" : "");
}

static int site_number(Emitter *e, HostObject site) {
    Module *module = e->unit->module;
    if (!site) return -1;
    for (int i = 0; i < module->sites.count; i++)
        if (module->sites.items[i] == site) return i;
    PUSH(e->arena, module->sites, site);
    return module->sites.count - 1;
}

static void emit_guarded(Emitter *e, const Node *condition, const char *statement) {
    if (is_true(condition))
        line(e, "%s", statement);
    else
        line(e, "if (TQ_RARELY(%s)) %s", operand(e, condition), statement);
}

static const char *action_statement(Emitter *e, const Node *check) {
    const Action *action = check->action;
    e->may_bail |= action->kind != ACTION_WARN;
    if (action->kind != ACTION_BAIL)
        return C(e, "%s(call, %d); /* %s */",
                 use_symbol(e, action->kind == ACTION_WARN ? "tq_warn" : "tq_fail"),
                 source_number(e->unit, action->text),
                 strstr(action->rule, "*") ? "product" : action->rule);
    const char *reason =
        check->where->line ? C(e, "line %d: %s", check->where->line, action->text) : action->text;
    return C(e, "%s(call, %s, %d);", use_symbol(e, "tq_bail"), quoted_for_c(e->arena, reason),
             site_number(e, action->site));
}

static void declare_vars(Emitter *e, const Node *construct) {
    for (int i = 0; i < construct->vars.count; i++) {
        const Var *var = construct->vars.items[i];
        const char *first =
            construct->op == OP_LOOP ? C(e, " = %s", operand(e, construct->args[i + 1])) : "";
        line(e, "%s%s%s;", c_type(var->type), var_name(e, var), first);
    }
}

static void emit_if(Emitter *e, const Node *branch) {
    open_brace(e, C(e, "if (%s)", operand(e, branch->args[0])));
    emit_region(e, branch->body);
    if (branch->other->first) {
        e->indent--;
        open_brace(e, "} else");
        emit_region(e, branch->other);
    }
    close_brace(e);
}

static void emit_block(Emitter *e, const Node *block) {
    spelling(block)->copy = e->copy;
    open_brace(e, NULL);
    emit_region(e, block->body);
    close_brace(e);
    if (block->uses) line(e, "after%d_%d:;", block->id, spelling(block)->copy);
}

static void emit_invocation(Emitter *e, const Node *node) {
    Text text = {.arena = e->arena};
    for (int i = 0; i < node->count; i++) text_format(&text, ", %s", operand(e, node->args[i]));
    for (int i = 0; i < node->function->results.count; i++)
        text_format(&text, ", %s%s", i < node->vars.count ? "&" : "0",
                    i < node->vars.count ? var_name(e, node->vars.items[i]) : "");
    line(e, "%s(call, inputs%s);", function_name(e, node->function), text_chars(&text));
}

static void emit_return(Emitter *e, const Node *node) {
    if (!e->function->id) {
        if (!is_false(node->args[1])) line(e, "call->invisible = %s;", operand(e, node->args[1]));
        line(e, "return %s;", operand(e, node->args[0]));
        return;
    }
    for (int i = 0; i < node->count; i++) line(e, "*r%d = %s;", i, operand(e, node->args[i]));
    line(e, "return;");
}

static void emit_store(Emitter *e, const Node *store) {
    const char *const *args = operands(e, store);
    if (store->element == TQ_OBJECT) {
        line(e, "%s(call, %s, %s, %s);", use_symbol(e, "tq_store_object"), args[0], args[1],
             args[2]);
    } else {
        line(e, "%s[%s] = %s;", elements_of(e, store->args[0], store->element), args[1], args[2]);
    }
}

/* A task cannot poll, so it hands back an iteration that seems endless. */
void spend_fuel(Emitter *e, const Node *loop, const char *amount) {
    if (e->in_task && is_counted(loop)) return;
    const char *out_of_fuel =
        e->in_task ? e->on_trouble : C(e, "fuel = TQ_FUEL, %s(call);", use_symbol(e, "tq_poll"));
    line(e, "if (TQ_RARELY((fuel -= %s) < 0)) %s", amount, out_of_fuel);
}

void emit_node(Emitter *e, const Node *node) {
    declare_vars(e, node);
    switch (node->op) {
    case OP_INDEX: spelling(node)->text = C(e, "i%d", node->target->id); break;
    case OP_IF: emit_if(e, node); break;
    case OP_BLOCK: emit_block(e, node); break;
    case OP_LOOP: emit_loop(e, node); break;
    case OP_EXIT:
        line(e, "goto after%d_%d;", node->target->id, spelling(node->target)->copy);
        break;
    case OP_SET: line(e, "%s = %s;", var_name(e, node->var), operand(e, node->args[0])); break;
    case OP_STORE: emit_store(e, node); break;
    case OP_CHECK: emit_guarded(e, node->args[0], action_statement(e, node)); break;
    case OP_ASSERT: emit_assertion(e, node); break;
    case OP_TROUBLE: emit_guarded(e, node->args[0], e->on_trouble); break;
    case OP_INVOKE: emit_invocation(e, node); break;
    case OP_RETURN: emit_return(e, node); break;
    case OP_RETAIN: line(e, "TQ_RETAIN(%s);", operand(e, node->args[0])); break;
    case OP_RELEASE:
        use_symbol(e, "tq_free");
        line(e, "TQ_RELEASE(call, %s);", operand(e, node->args[0]));
        break;
    default: emit_value(e, node);
    }
}

void emit_region(Emitter *e, const Region *region) {
    EACH_CHILD(node, region) emit_node(e, node);
}
