/* What code may do if R evaluates it as it stands, through all the functions that it mentions.
 *
 * Code is plain if a restart or a replay could evaluate it again unnoticed: it may warn, fail and
 * draw, but it calls only builtins and functions that are plain too, prints nothing, and changes no
 * variable that compiled code would not hear of. */
#include "lower/lower.h"

#include <string.h>

enum { MOST_FUNCTIONS = 200 };

typedef struct Inquiry {
    Lowering *L;
    LIST_OF(const Ast *) seen;
    Names captured; /* variables that closures outside the code read */
    unsigned flags;
    bool sets_fields, meets_objects; /* together, they may change an environment */
} Inquiry;

/* Where names are looked up: among the variables of the code being walked, then in `owner`. */
typedef struct Scope {
    const struct Scope *outer;
    Names names;
    const Callable *owner;
    bool is_detached; /* in a function that is not written in the code itself */
} Scope;

/* These see or change the frame itself, which compiled code does not have. */
bool needs_real_frame(const char *name) {
    return is_among_words(name,
                          " assign browser delayedAssign dynGet environment eval eval.parent evalq "
                          "exists get get0 ls match.call mget nargs NextMethod on.exit "
                          "parent.frame remove rm standardGeneric substitute sys.call sys.frame "
                          "sys.function UseMethod Recall missing ");
}

static bool binds(const Scope *scope, const char *name) {
    for (; scope; scope = scope->outer)
        if (name_index(&scope->names, name) >= 0) return true;
    return false;
}

static void give_up(Inquiry *inquiry) {
    inquiry->flags |= BUILTIN_UNREPEATABLE;
}

static void walk(Inquiry *inquiry, const Scope *scope, const Ast *code, bool is_data);

static void walk_function(Inquiry *inquiry, Scope scope, const Ast *code) {
    Arena *arena = inquiry->L->arena;
    for (int i = 0; i < code->count; i++) add_name(arena, &scope.names, code->arguments[i].name);
    collect_assigned(arena, code->body, &scope.names);
    for (int i = 0; i < code->count; i++) walk(inquiry, &scope, code->arguments[i].value, false);
    walk(inquiry, &scope, code->body, false);
}

/* The function that Vectorize() or Negate() made this one of, or NULL. */
const Value *wrapped_function(const Callable *function) {
    const Frame *maker = function->prelude ? function->frame : NULL;
    const Builtin *row = maker ? maker->function->builtin : NULL;
    if (!row || !is_among_words(row->name, " Vectorize Negate ")) return NULL;
    const Value *given = OPERAND(maker->builtin_call, 0);
    return given->callable ? given : NULL;
}

static void consider_function(Inquiry *inquiry, const Callable *function) {
    const Value *wrapped = wrapped_function(function);
    if (wrapped) return consider_function(inquiry, wrapped->callable);
    for (int i = 0; i < function->choices.count; i++)
        consider_function(inquiry, function->choices.items[i]);
    if (function->choices.count) return;
    const Builtin *row = function->builtin;
    if (row) {
        /* A warning may repeat. */
        if (strcmp(row->name, "warning") != 0) inquiry->flags |= row->flags;
        return;
    }
    if (!function->code || function->prelude || inquiry->seen.count > MOST_FUNCTIONS)
        return give_up(inquiry);
    for (int i = 0; i < inquiry->seen.count; i++)
        if (inquiry->seen.items[i] == function->code) return;
    PUSH(inquiry->L->arena, inquiry->seen, function->code);
    walk_function(inquiry, (Scope){.owner = function, .is_detached = true}, function->code);
}

/* R is handed values, so a promise has to be forced now, which must not show. */
static void consider_variable(Inquiry *inquiry, int variable) {
    Lowering *L = inquiry->L;
    const Slot *slot = L->state.items[variable];
    if (slot->ambiguous ||
        (slot->promise && !is_true(slot->present) && !force_quietly(L, variable)))
        return give_up(inquiry);
    const Value *value = L->state.items[variable]->value;
    inquiry->meets_objects |= value && value->kind == SHAPE_ANY;
    for (int i = 0; value && i < value->field_count; i++) {
        const Value *field = value->fields[i];
        if (lazy_slot_of(field))
            consider_variable(inquiry, lazy_slot_of(field));
        else if (field->callable)
            consider_function(inquiry, field->callable);
        else if (holds_function(shape_of(L, field)))
            give_up(inquiry);
    }
    if (value && value->callable) consider_function(inquiry, value->callable);
}

static void consider_binding(Inquiry *inquiry, Binding binding, const char *name) {
    const Value *function = function_from(inquiry->L, binding, name);
    if (function) consider_function(inquiry, function->callable);
    inquiry->meets_objects |= !function && binding.shape && binding.shape->kind == SHAPE_ANY;
    if (!function && holds_function(binding.shape)) give_up(inquiry);
}

static void consider_name(Inquiry *inquiry, const Scope *scope, const char *name, bool is_called,
                          bool is_data) {
    Lowering *L = inquiry->L;
    Host *host = L->unit->host;
    bool is_bound = binds(scope, name);
    int variable = visible_variable(L, scope->owner->frame, name);
    bool is_formal = is_bound && (scope->outer || scope->is_detached);
    if (variable >= 0) consider_variable(inquiry, variable);
    if (variable >= 0 && scope->is_detached && !is_formal)
        add_name(L->arena, &inquiry->captured, name);
    const Value *value = variable >= 0 ? L->state.items[variable]->value : NULL;
    if (value && value->callable) return;
    if (!is_called && variable >= 0) return;
    HostObject environment =
        scope->owner->frame ? outer_environment(scope->owner->frame) : scope->owner->environment;
    Binding binding =
        (is_called ? host->find_function : host->find_variable)(host, environment, name);
    if (is_called && binding.kind == BINDING_NONE && !is_bound &&
        !(value && value->likely && value->likely->kind == SHAPE_FUNCTION))
        give_up(inquiry);
    if (!is_called && (is_bound || is_data) && binding.kind != BINDING_VALUE) return;
    /* A function's own frame is real, and a variable that is called is usually the function. */
    if (is_formal && binding.kind == BINDING_LIBRARY) return;
    if ((scope->outer || scope->is_detached) &&
        is_among_words(name, " missing Recall nargs on.exit "))
        return;
    if ((needs_real_frame(name) || is_among_words(name, " new.env list2env ")) &&
        binding.kind == BINDING_LIBRARY)
        return give_up(inquiry);
    if (binding.kind != BINDING_LIBRARY || !is_among_words(name, " ~ invokeRestart "))
        consider_binding(inquiry, binding, name);
}

/* The methods that UseMethod() may pick, of those that the user has written. */
static void consider_methods(Inquiry *inquiry, const Scope *scope, const Ast *code) {
    Host *host = inquiry->L->unit->host;
    const Ast *generic = code->count ? code->arguments[0].value : NULL;
    if (!generic || generic->kind != AST_STRING || !generic->text || scope->owner->frame)
        return give_up(inquiry);
    for (const char *const *name =
             host->list_methods(host, scope->owner->environment, generic->text);
         *name; name++)
        consider_name(inquiry, &(Scope){.owner = scope->owner, .is_detached = true}, *name, true,
                      false);
}

/* `<<-` may reach a variable of an enclosing function that R runs too, or, from a function written
 * in the code, one that is read back afterwards. */
static void consider_super_assignment(Inquiry *inquiry, const Scope *scope, const Ast *code) {
    const char *name = assigned_name(code);
    if (name && scope->outer && (scope->is_detached || scope->outer->outer) &&
        binds(scope->outer, name))
        return;
    Lowering *L = inquiry->L;
    int variable = name ? visible_variable(L, scope->owner->frame, name) : -1;
    if (variable < 0 || !scope->outer || scope->is_detached ||
        !is_true(L->state.items[variable]->present))
        give_up(inquiry);
}

static void walk_call(Inquiry *inquiry, const Scope *scope, const Ast *code, bool is_data) {
    Host *host = inquiry->L->unit->host;
    const char *name = code->callee->kind == AST_SYMBOL ? code->callee->text : "";
    if (!strcmp(name, "::")) {
        const Ast *package = code->count == 2 ? code->arguments[0].value : NULL;
        const char *member = package ? code->arguments[1].value->text : NULL;
        if (!member || !package->text || needs_real_frame(member)) return give_up(inquiry);
        return consider_binding(inquiry, host->find_exported(host, package->text, member), member);
    }
    if (!strcmp(name, "declare")) return;
    if (!strcmp(name, "UseMethod")) return consider_methods(inquiry, scope, code);
    if (!strcmp(name, "NextMethod") && scope->is_detached) name = "list";
    if (!strcmp(name, "<<-")) consider_super_assignment(inquiry, scope, code);
    const Ast *target =
        is_among_words(name, " <- = <<- ") && code->count ? code->arguments[0].value : code;
    inquiry->sets_fields |=
        target != code && (is_call_of(target, "$") || is_call_of(target, "[[") ||
                           (target->kind == AST_CALL && target->count &&
                            target->arguments[0].value->kind == AST_CALL));
    if (*name) consider_name(inquiry, scope, name, true, false);
    if (!*name) walk(inquiry, scope, code->callee, false);
    if (!strcmp(name, "try") && !is_silent_try(code)) inquiry->flags |= BUILTIN_PRINTS;
    /* A column may share its name with a function, such as `time`. */
    is_data =
        is_among_words(name, " ~ + - * / ^ %% %/% == != < <= > >= & | ! : [ [[ log exp sqrt sum "
                             "mean min max cbind ifelse is.na ");
    for (int i = 0; i < (strcmp(name, "$") ? code->count : code->count > 0); i++)
        walk(inquiry, scope, code->arguments[i].value, is_data);
}

static void walk(Inquiry *inquiry, const Scope *scope, const Ast *code, bool is_data) {
    if (code->kind == AST_SYMBOL) consider_name(inquiry, scope, code->text, false, is_data);
    if (code->kind == AST_CALL) walk_call(inquiry, scope, code, is_data);
    if (code->kind == AST_FUNCTION)
        walk_function(inquiry, (Scope){scope, {0}, scope->owner, scope->is_detached}, code);
}

static unsigned verdict_of(const Inquiry *inquiry) {
    const unsigned lasting = BUILTIN_PRINTS | BUILTIN_UNREPEATABLE | BUILTIN_PLOTS;
    if (inquiry->sets_fields && inquiry->meets_objects) return BUILTIN_UNREPEATABLE;
    return inquiry->flags & lasting ? BUILTIN_UNREPEATABLE : inquiry->flags & BUILTIN_DRAWS;
}

/* 0, BUILTIN_DRAWS, or BUILTIN_UNREPEATABLE for code that is not plain. */
unsigned effects_of_code(Lowering *L, const Ast *code) {
    if (has_jump(code, true) || L->frame->function->prelude) return BUILTIN_UNREPEATABLE;
    Inquiry inquiry = {.L = L};
    Scope scope = {.owner = &(Callable){.frame = L->frame}};
    collect_assigned(L->arena, code, &scope.names);
    walk(&inquiry, &scope, code, false);
    /* A closure that R is handed has copies of its variables, which would go stale. */
    Names changed = {0};
    collect_assigned(L->arena, code, &changed);
    collect_super_assigned(L->arena, code, &changed);
    for (int i = 0; i < changed.count; i++)
        if (name_index(&inquiry.captured, changed.items[i]) >= 0) give_up(&inquiry);
    return verdict_of(&inquiry);
}

unsigned effects_of_function(Lowering *L, const Callable *function) {
    Inquiry inquiry = {.L = L};
    consider_function(&inquiry, function);
    return verdict_of(&inquiry);
}

/* Whether R could evaluate the code a second time, with no effect at all. */
bool is_plain_code(Lowering *L, const Ast *code) {
    Names assigned = {0};
    collect_assigned(L->arena, code, &assigned);
    collect_super_assigned(L->arena, code, &assigned);
    return !assigned.count && !L->speculating && !L->hush && !effects_of_code(L, code);
}

static int count_assignments(const Ast *code, const char *name, int weight) {
    if (code->kind != AST_CALL) return 0;
    bool loops = is_call_of(code, "for") || is_call_of(code, "while") || is_call_of(code, "repeat");
    bool assigns = is_call_of(code, "<-") || is_call_of(code, "=") || is_call_of(code, "for");
    if (loops) weight = 2;
    const char *target = assigns ? assigned_name(code) : NULL;
    int count = target && !strcmp(target, name) ? weight : 0;
    for (int i = 0; i < code->count; i++)
        count += count_assignments(code->arguments[i].value, name, weight);
    return count;
}

/* Whether the variables that a closure reads keep their values from now on, so that a copy of it
 * may outlive the call that it is handed to. */
bool has_fixed_captures(Lowering *L, const Callable *function) {
    Inquiry inquiry = {.L = L};
    consider_function(&inquiry, function);
    for (int i = 0; i < inquiry.captured.count; i++) {
        const char *name = inquiry.captured.items[i];
        if (name_index(&L->super_assigned, name) >= 0) return false;
        for (const Frame *frame = function->frame; frame; frame = frame->function->frame) {
            const Ast *owner = frame->function->code;
            int variable = variable_in(L, frame, name);
            bool is_formal = name_index(frame->names, name) < owner->count;
            if (variable >= 0 && (!is_true(L->state.items[variable]->present) ||
                                  count_assignments(owner->body, name, 1) + is_formal > 1))
                return false;
        }
    }
    return true;
}
