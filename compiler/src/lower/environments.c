/* Environments that the code names itself. R's own functions work on them. Compiled code has no
 * frame to be their parent, so a stand-in holds the frame's names, and a look-up that gets as far
 * as any parent is left to a replay. */
#include "lower/lower.h"

#include <string.h>

static const Value *stand_in_frame(Lowering *L) {
    Names names = {0};
    for (const Frame *frame = L->frame; frame; frame = frame->function->frame)
        for (int i = 0; i < frame->names->count; i++)
            if (strcmp(frame->names->items[i], "...") != 0)
                add_name(L->arena, &names, frame->names->items[i]);
    const Value *known = any_value(L, boxed_names(L, names.count, names.items));
    const Value *outer = any_value(L, host_object(L, outer_environment(L->frame)));
    return any_value(L, evaluate(L, "list2env(as.vector(`names<-`(., .), 'list'), parent = .)", 0,
                                 VALUES(known, known, outer)));
}

static int find_argument(const Call *call, const char *name, int position) {
    for (int i = 0; i < call->count; i++)
        if (call->arguments[i].name && !strcmp(call->arguments[i].name, name)) return i;
    bool is_there = position >= 0 && position < call->count;
    for (int i = 0; is_there && i <= position; i++) is_there = !call->arguments[i].name;
    return is_there ? position : -1;
}

static const Value *delegate_with(Lowering *L, const Call *call, Argument extra) {
    Call longer = *call;
    longer.arguments = NEW_ARRAY(L->arena, Argument, ++longer.count);
    for (int i = 0; i < call->count; i++) longer.arguments[i] = call->arguments[i];
    longer.arguments[call->count] = extra;
    return delegate(L, &longer, NULL);
}

static const Value *make_environment(Lowering *L, Call *call) {
    bool from_list = call->callee->core->variant;
    if (from_list && find_argument(call, "envir", 1) >= 0) {
        evaluate_arguments(L, call);
        const Value *target = OPERAND(call, find_argument(call, "envir", 1));
        if (target && target->kind == SHAPE_ANY) note_change_of(L, target);
        return delegate(L, call, NULL);
    }
    const Value *made =
        find_argument(call, "parent", 1 + from_list) >= 0
            ? delegate(L, call, NULL)
            : delegate_with(L, call, (Argument){"parent", .value = stand_in_frame(L)});
    if (made->kind == SHAPE_ANY)
        CALL(L->b, "void tq_note_made(tq_call *, tq_ref *)", ORDERED, made->data);
    return made;
}

static const Value *use_environment(Lowering *L, Call *call) {
    const Builtin *row = call->callee->builtin;
    evaluate_arguments(L, call);
    const Value *scope = OPERAND(call, find_argument(call, "envir", call->callee->core->variant));
    if (is_unreachable(L->b)) return L->null;
    if (!scope || scope->kind != SHAPE_ANY) return boundary(L, call->code, row->name);
    Node *type = CALL(L->b, "tq_int tq_is_environment(tq_ref *)", STABLE, scope->data);
    bail_if(L, rare(L->b, equals_int(L->b, type, 0)), "frame",
            "what should be an environment is not");
    if (is_among_words(row->name, " assign rm ")) {
        note_change_of(L, scope);
        return invisibly(L, delegate(L, call, "any"));
    }
    int inherits = find_argument(call, "inherits", -1);
    bool flag = strcmp(row->name, "mget") != 0 && strcmp(row->name, "ls") != 0;
    if (inherits >= 0 && !constant_flag(OPERAND(call, inherits), &flag)) flag = true;
    if (flag) {
        const Value *key = OPERAND(call, 0);
        const Value *inherited =
            evaluate_as(L, "l0", "!exists(., ., inherits = FALSE) && exists(., .)",
                        VALUES(key, scope, key, scope));
        bail_if(L, rare(L->b, equals_int(L->b, inherited->data, 1)), "frame",
                "a name was found in the parent of its environment");
    }
    return delegate(L, call, row->returns);
}

static const Value *lower_making(Lowering *L, Call *call) {
    if (L->unit->diagnosis) return boundary(L, call->code, call->callee->name);
    return apply_forcing(L, call, make_environment);
}

/* Without an environment, these mean the frame. rm() takes its other arguments unevaluated. */
static const Value *lower_using(Lowering *L, Call *call) {
    const char *name = call->callee->builtin->name;
    bool removes = !strcmp(name, "rm");
    bool is_usual = find_argument(call, "envir", call->callee->core->variant) >= 0;
    for (int i = 0; i < call->count; i++) {
        const Argument *argument = &call->arguments[i];
        is_usual &= argument->value || !is_symbol(argument->code, "...");
        if (removes) is_usual &= argument->name && is_among_words(argument->name, " list envir ");
        if (!i && !removes && strcmp(name, "ls") != 0) is_usual &= !argument->name;
    }
    if (!is_usual || L->unit->diagnosis) return boundary(L, call->code, name);
    return apply_forcing(L, call, use_environment);
}

/* The object may be an environment, which is changed in place. */
void note_change_of(Lowering *L, const Value *object) {
    note_effect(L);
    CALL(L->b, "void tq_note_change(tq_call *, tq_ref *)", ORDERED, object->data);
}

enum { AS_CODE = CORE_SYNTAX | CORE_TAKES_TAGS };

/* The variant of a user is the position at which it takes its environment. */
const Core core_environments[] = {
    {"new.env", lower_making, 0, -1, AS_CODE, false},
    {"list2env", lower_making, 0, -1, AS_CODE, true},
    {"assign", lower_using, 0, -1, AS_CODE, 2},
    {"exists", lower_using, 0, -1, AS_CODE, 1},
    {"get", lower_using, 0, -1, AS_CODE, 1},
    {"get0", lower_using, 0, -1, AS_CODE, 1},
    {"mget", lower_using, 0, -1, AS_CODE, 1},
    {"ls", lower_using, 0, -1, AS_CODE, 0},
    {"rm", lower_using, 0, -1, AS_CODE, -1},
    {0},
};
