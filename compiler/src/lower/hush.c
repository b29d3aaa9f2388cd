/* Hushed code: where it would warn or fail it bails out instead, because R might catch the
 * condition, or might never have run that code. */
#include "lower/lower.h"

Action hushed_action(const Lowering *L, Action action) {
    const Hush *hush = L->hush;
    if (action.kind == ACTION_WARN && hush->lets_warnings_pass) return action;
    if (action.kind != ACTION_BAIL) action = (Action){ACTION_BAIL, "condition", hush->reason, NULL};
    if (!action.site) action.site = hush->site;
    return action;
}

/* For code that raises its conditions by itself, such as R's C function for a density. */
void note_signal(Lowering *L, bool only_warns) {
    if (L->hush && !(only_warns && L->hush->lets_warnings_pass)) L->hush->broken = true;
}

const Value *lower_hushed(Lowering *L, Hush hush, Step *step, const void *data) {
    Hush *outer = L->hush;
    if (outer) hush.lets_warnings_pass &= outer->lets_warnings_pass;
    if (outer && !hush.site) hush.site = outer->site;
    State before = snapshot(L);
    Node *trial = begin_block(L->b);
    L->hush = arena_copy(L->arena, &hush, sizeof hush);
    const Value *value = step(L, data);
    bool broken = L->hush->broken;
    L->hush = outer;
    if (value && !broken) {
        dissolve(L->b, trial);
        return value;
    }
    drop(L->b, trial);
    restore(L, before);
    return NULL;
}

static const Value *speculate_on(Lowering *L, const void *data) {
    const Promise *promise = data;
    return lower_speculatively(L, promise->frame, promise->code);
}

/* Evaluates code that R may not reach, if it has no effect. */
const Value *lower_quietly(Lowering *L, Frame *frame, const Ast *code) {
    Hush hush = {.reason = "an argument that R may not reach would have warned or failed"};
    return lower_hushed(L, hush, speculate_on, &(Promise){code, frame, false});
}

/* An argument that R may never need. Code that recurses cannot be hushed, and is taken as it is. */
const Value *lower_early(Lowering *L, Frame *frame, const Ast *code) {
    const Value *value = lower_quietly(L, frame, code);
    return value ? value : lower_speculatively(L, frame, code);
}
