/* Makes variants from what the compiler gave, and frees them. */
#include "load/variant.h"

#include "host/glue.h"
#include "host/scope.h"
#include "host/shape.h"
#include "load/shared.h"

#include <R_ext/RS.h>

static void release_variant(SEXP handle) {
    Variant *variant = R_ExternalPtrAddr(handle);
    if (!variant) return;
    R_ClearExternalPtr(handle);
    if (variant->loaded) tq_unload(variant->loaded);
    free_tinycc(variant->tinycc);
    arena_free(&variant->arena);
    R_Free(variant);
}

static Source lasting_source(Variant *variant, const Input *input) {
    Source source = {.kind = input->kind};
    if (input->kind == INPUT_OBJECT) {
        source.object = keep(variant->keeper, (SEXP)input->object);
        return source;
    }
    source.environment = keep(variant->keeper, environment_of(input->environment));
    source.symbol = symbol_named(input->name);
    if (input->kind == INPUT_VARIABLE) {
        source.shape = lasting_shape(&variant->arena, input->shape, variant->keeper);
    } else {
        source.object = variable_value(source.symbol, source.environment);
        if (source.object) keep(variant->keeper, source.object);
    }
    return source;
}

static void copy_interface(Variant *variant, const Module *module, const Shape *const *signature) {
    Arena *arena = &variant->arena;
    int count = variant->guard.formal_count = module->declared.count;
    variant->guard.declared =
        arena_copy(arena, module->declared.items, (size_t)count * sizeof(bool));
    const Shape **shapes = NEW_ARRAY(arena, const Shape *, count);
    for (int i = 0; signature && i < count; i++)
        shapes[i] = lasting_shape(arena, signature[i], variant->keeper);
    variant->guard.signature = shapes;

    Source *sources = NEW_ARRAY(arena, Source, module->inputs.count);
    for (int i = 0; i < module->inputs.count; i++)
        sources[i] = lasting_source(variant, &module->inputs.items[i]);
    variant->guard.sources = sources;
    variant->guard.source_count = module->inputs.count;

    variant->observed = NEW_ARRAY(arena, SEXP, module->observed.count);
    for (int i = 0; i < module->observed.count; i++)
        variant->observed[i] = keep(variant->keeper, (SEXP)module->observed.items[i]);
    variant->sites = NEW_ARRAY(arena, SEXP, module->sites.count);
    for (int i = 0; i < module->sites.count; i++)
        variant->sites[i] = keep(variant->keeper, (SEXP)module->sites.items[i]);
}

SEXP new_variant(Compilation *compilation, const Module *module, const Shape *const *signature,
                 bool tuned) {
    SEXP handle = PROTECT(R_MakeExternalPtr(NULL, R_NilValue, R_NilValue));
    SEXP keeper = attach_keeper(handle, release_variant);
    Variant *variant = R_Calloc(1, Variant);
    R_SetExternalPtrAddr(handle, variant);
    *variant = (Variant){.handle = handle, .keeper = keeper, .tuned = tuned};
    variant->general = compilation->general;
    variant->guard.tight = !variant->general;
    copy_interface(variant, module, signature);
    if (tuned) {
        SEXP code = PROTECT(utf8_scalar(module->code));
        SEXP lanes = PROTECT(Rf_ScalarLogical(module->uses_lanes));
        variant->build =
            keep(keeper, call_package("start_build", 3, compilation->spec, code, lanes));
        UNPROTECT(2);
    } else {
        variant->loaded = tq_load(build_with_tinycc(compilation, module, &variant->tinycc));
    }
    UNPROTECT(1);
    return handle;
}

bool finish_variant(Variant *variant, bool wait) {
    if (variant->loaded) return true;
    SEXP library = call_package(wait ? "await_build" : "poll_build", 1, variant->build);
    if (library == R_NilValue) return false;
    variant->loaded = tq_load(library_symbol(keep(variant->keeper, library), KERNEL_SYMBOL));
    return true;
}
