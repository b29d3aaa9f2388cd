/* Variables. A frame's slots are known from its code, and sit on one stack with its callers'. */
#include "diagnose/marks.h"
#include "lower/lower.h"

#include <string.h>

enum { MOST_INLINED_CALLS = 50000 };

typedef struct Scanned {
    const Ast *function;
    Names names;
} Scanned;

static const Names *names_in(Lowering *L, const Callable *function) {
    const Ast *code = function->code;
    for (int i = 0; i < L->scanned.count; i++)
        if (L->scanned.items[i]->function == code) return &L->scanned.items[i]->names;
    Scanned *scanned = NEW(L->arena, Scanned);
    scanned->function = code;
    for (int i = 0; i < code->count; i++) PUSH(L->arena, scanned->names, code->arguments[i].name);
    for (int i = 0; i < code->count; i++)
        collect_assigned(L->arena, code->arguments[i].value, &scanned->names);
    collect_assigned(L->arena, code->body, &scanned->names);
    collect_super_assigned(L->arena, code, &L->super_assigned);
    PUSH(L->arena, L->scanned, scanned);
    return &scanned->names;
}

Frame *push_frame(Lowering *L, const Callable *function, const Ast *site) {
    if (!function->prelude && ++L->inlined_calls > MOST_INLINED_CALLS)
        reject(L, "limit", "the function is too large once its calls are inlined",
               "Replace repeated calls by a loop, or compile the parts separately.");
    Frame *frame = NEW(L->arena, Frame);
    *frame =
        (Frame){.function = function,
                .caller = L->frame,
                .names = names_in(L, function),
                .base = L->state.count,
                .path = ((L->frame ? L->frame->path : 0) ^ (uintptr_t)site) * 0x100000001b3ULL +
                        (uint64_t)L->state.count};
    Slot *slots = NEW_ARRAY(L->arena, Slot, 2);
    slots[0].frame = frame;
    slots[0].present = slots[1].present = bool_const(L->b, false);
    for (int i = 0; i <= frame->names->count; i++) PUSH(L->arena, L->state, &slots[i > 0]);
    return frame;
}

bool needs_frame(const Value *value, int base) {
    for (int i = 0; i < value->field_count; i++)
        if (needs_frame(value->fields[i], base)) return true;
    const Callable *function = value->callable;
    for (int i = 0; function && i < function->choices.count; i++)
        if (function->choices.items[i]->frame && function->choices.items[i]->frame->base >= base)
            return true;
    return function && function->frame && function->frame->base >= base;
}

void pop_frame(Lowering *L, Frame *frame, const Value *result) {
    if (!needs_frame(result, frame->base) && L->state.count > frame->base)
        L->state.count = frame->base;
}

static size_t page_bytes(int count, int first) {
    return sizeof(Slot *) * (size_t)(count - first < PAGE_SLOTS ? count - first : PAGE_SLOTS);
}

State snapshot(Lowering *L) {
    State last = L->last_snapshot;
    int count = L->state.count;
    State state = {NEW_ARRAY(L->arena, const Slot *const *, count / PAGE_SLOTS + 1), count};
    for (int first = 0, page = 0; first < count; first += PAGE_SLOTS, page++) {
        const Slot *const *slots = L->state.items + first;
        size_t bytes = page_bytes(count, first);
        bool is_same = first < last.count && page_bytes(last.count, first) >= bytes &&
                       !memcmp(last.pages[page], slots, bytes);
        state.pages[page] = is_same ? last.pages[page] : arena_copy(L->arena, slots, bytes);
    }
    return L->last_snapshot = state;
}

void restore(Lowering *L, State state) {
    if (L->state.capacity < state.count) {
        L->state.items = NEW_ARRAY(L->arena, const Slot *, state.count);
        L->state.capacity = state.count;
    }
    L->state.count = state.count;
    for (int first = 0; first < state.count; first += PAGE_SLOTS)
        memcpy(L->state.items + first, state.pages[first / PAGE_SLOTS],
               page_bytes(state.count, first));
    L->last_snapshot = state;
}

int next_difference(State one, State other, int from) {
    int common = one.count < other.count ? one.count : other.count, at = from;
    while (at < common) {
        if (one.pages[at / PAGE_SLOTS] == other.pages[at / PAGE_SLOTS])
            at += PAGE_SLOTS - at % PAGE_SLOTS;
        else if (slot_in(one, at) == slot_in(other, at))
            at++;
        else
            return at;
    }
    return from > common ? from : common;
}

int variable_in(Lowering *L, const Frame *frame, const char *name) {
    int index = name_index(frame->names, name);
    if (index < 0) return -1;
    if (frame->base + frame->names->count >= L->state.count ||
        L->state.items[frame->base]->frame != frame)
        reject(
            L, "closure",
            SAY(L, "`%s` belongs to a call that ended in a branch or an earlier iteration", name),
            "Make the closure outside the branch or loop, or pass the value as an argument.");
    return frame->base + 1 + index;
}

static bool is_unbound(const Slot *slot) {
    return !slot->value && !slot->promise && !slot->ambiguous && slot->supplied == SUPPLIED;
}

int visible_variable(Lowering *L, const Frame *frame, const char *name) {
    for (; frame; frame = frame->function->frame) {
        int variable = variable_in(L, frame, name);
        if (variable >= 0 && !is_unbound(L->state.items[variable])) return variable;
    }
    return -1;
}

const char *variable_name(const Lowering *L, int variable) {
    for (const Frame *frame = L->frame; frame; frame = frame->caller) {
        int index = variable - frame->base - 1;
        if (index >= 0 && index < frame->names->count &&
            L->state.items[frame->base]->frame == frame)
            return frame->names->items[index];
    }
    int base = variable; /* of a frame that a closure has kept alive */
    while (!L->state.items[base]->frame) base--;
    const Names *names = L->state.items[base]->frame->names;
    return variable - base <= names->count ? names->items[variable - base - 1] : "...";
}

void put_slot(Lowering *L, int variable, Slot slot) {
    if (!slot.present) slot.present = bool_const(L->b, slot.value);
    L->state.items[variable] = arena_copy(L->arena, &slot, sizeof slot);
}

void assign(Lowering *L, int variable, const Value *value, bool in_part) {
    const Slot *old = L->state.items[variable];
    if (L->speculating && variable < L->speculating->variables) note_effect(L);
    if (value->data && value->data->op != OP_CONST && !value->data->name)
        value->data->name = variable_name(L, variable);
    put_slot(L, variable,
             (Slot){visibly(L, value), .written = in_part || old->written,
                    .replaced = !in_part || old->replaced});
}

static void keep_forced(Lowering *L, int variable, const Value *value) {
    Slot slot = *L->state.items[variable];
    slot.value = visibly(L, value);
    slot.present = NULL;
    put_slot(L, variable, slot);
}

static void force_promise(Lowering *L, int variable) {
    const Slot *slot = L->state.items[variable];
    const Promise *promise = slot->promise;
    Join *join = slot->value ? open_branch(L, slot->present) : NULL;
    if (join) {
        keep_forced(L, variable, slot->value);
        otherwise(L, join, L->null);
    }
    /* A default that needs itself finds the variable missing. */
    put_slot(L, variable, (Slot){.supplied = NOT_SUPPLIED});
    const Value *value = lower_in(L, promise->frame, promise->code);
    L->state.items[variable] = slot;
    keep_forced(L, variable, value);
    if (join) close_branch(L, join, L->null);
}

const Value *force(Lowering *L, int variable) {
    const Slot *slot = L->state.items[variable];
    if (slot->ambiguous) return function_value(L, (Callable){0});
    if (is_true(slot->present)) return slot->value;
    if (slot->promise) {
        force_promise(L, variable);
        return is_unreachable(L->b) ? L->null : force(L, variable);
    }
    bail_if(L, negation(L->b, slot->present), "unassigned",
            SAY(L, "`%s` was read before it had a value", variable_name(L, variable)));
    return slot->value ? slot->value : L->null;
}

HostObject outer_environment(const Frame *frame) {
    while (frame->function->frame) frame = frame->function->frame;
    return frame->function->environment;
}

static const Value *read_free_variable(Lowering *L, const Frame *frame, const char *name) {
    const Value *builtin = frame->function->prelude ? prelude_name(L, name) : NULL;
    if (builtin) return builtin;
    Host *host = L->unit->host;
    Input input = {INPUT_CONSTANT, outer_environment(frame), NULL, name, NULL};
    Binding binding = host->find_variable(host, input.environment, name);
    if (binding.kind == BINDING_VALUE && !binding.constant) {
        input.kind = INPUT_VARIABLE;
        input.shape = binding.shape;
        return read_input(L, input);
    }
    if (binding.kind > BINDING_VALUE) return function_from(L, binding, name);
    if (!frame->function->prelude) read_input(L, input);
    if (binding.constant) return lower_constant(L, binding.constant);
    if (L->unit->diagnosis) return unknown_variable(L, frame, name);
    return bail(L, "unassigned", SAY(L, "`%s` was not found", name));
}

const Value *read_variable(Lowering *L, const Frame *frame, const char *name) {
    int variable = visible_variable(L, frame, name), own = frame ? variable_in(L, frame, name) : -1;
    if (own >= 0 && own != variable && frame->breaks)
        add_name(L->arena, &L->frame->read_from_outside, name);
    if (L->unit->diagnosis && variable >= 0)
        mark_unassigned(L, frame, name, negation(L->b, L->state.items[variable]->present));
    return variable >= 0 ? force(L, variable) : read_free_variable(L, frame, name);
}

/* Whether the promise has the same value whenever it is forced. */
bool is_steady(Lowering *L, const Promise *promise) {
    Names read = {0}, assigned = {0};
    collect_symbols(L->arena, promise->code, &read);
    collect_assigned(L->arena,
                     promise->is_default ? promise->frame->function->code->body : promise->code,
                     &assigned);
    for (int i = 0; i < read.count; i++) {
        const char *name = read.items[i];
        if (name_index(&L->super_assigned, name) >= 0 || name_index(&assigned, name) >= 0)
            return false;
        int variable = L->super_assigned.count ? visible_variable(L, promise->frame, name) : -1;
        const Value *value = variable >= 0 ? L->state.items[variable]->value : NULL;
        if (value && value->callable && promise->code->kind == AST_CALL) return false;
    }
    return true;
}

/* Forces a promise earlier than R would, if that cannot show. */
bool force_quietly(Lowering *L, int variable) {
    const Promise *promise = L->state.items[variable]->promise;
    if (L->state.items[variable]->value || !is_steady(L, promise)) return false;
    const Value *value = lower_quietly(L, promise->frame, promise->code);
    if (value) keep_forced(L, variable, value);
    return value;
}

/* A promise first forced inside a loop would be tested on every trip. */
void force_early(Lowering *L, const Ast *loop) {
    bool any = false;
    for (int i = 0; i < L->state.count && !any; i++)
        any = L->state.items[i]->promise && !L->state.items[i]->value;
    Names read = {0};
    if (any) collect_symbols(L->arena, loop, &read);
    for (int i = 0; i < read.count; i++) {
        int variable = visible_variable(L, L->frame, read.items[i]);
        const Slot *slot = variable >= 0 ? L->state.items[variable] : NULL;
        if (!slot || slot->value || !slot->promise) continue;
        if (slot->promise->frame->function->prelude && !slot->promise->is_default) {
            force(L, variable);
            continue;
        }
        if (!is_steady(L, slot->promise)) continue;
        const Value *value = lower_early(L, slot->promise->frame, slot->promise->code);
        if (value) keep_forced(L, variable, value);
    }
}
