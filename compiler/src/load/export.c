/* Nothing can be compiled on demand in exported code, so it gets the likely variants at once:
 * plain arguments, arguments with attributes, and computed defaults left out. */
#include "load/export.h"

#include "host/glue.h"
#include "host/scope.h"
#include "host/survey.h"
#include "support/text.h"

#include <string.h>

/* The versions of R 4 that the prelude tells apart. */
enum { OLDEST_MINOR = 2, NEWEST_MINOR = 5 };

typedef struct Export {
    Compilation *compilation;
    const char *prefix;
    Text kernels, tables, rows;
    int shape_count;
    bool uses_lanes, may_be_invisible;
    SEXP sources; /* a keeper, so the latest comes first */
} Export;

static const char *shape_in_c(Export *export, const Shape *shape);

static const char *shapes_in_c(Export *export, const Shape *const *shapes, int count) {
    Text list = {.arena = export->tables.arena};
    for (int i = 0; i < count; i++)
        text_format(&list, "%s, ", shape_in_c(export, shapes ? shapes[i] : NULL));
    return arena_format(list.arena, "(const Shape *const[]){%sNULL}", text_chars(&list));
}

/* Defines the shape among the tables, and gives its address. */
static const char *shape_in_c(Export *export, const Shape *shape) {
    if (!shape) return "NULL";
    if (shape->function) call_package("refuse_function_in_data", 0);
    Arena *arena = export->tables.arena;
    Text parts = {.arena = arena};
    text_format(&parts, ".kind = %d, .element = %d, .rank = %d, .attributed = %d", shape->kind,
                shape->element, shape->rank, shape->attributed);
    if (shape->data_frame) text_add(&parts, ", .data_frame = 1");
    if (shape->maybe_null) text_add(&parts, ", .maybe_null = 1");
    if (shape->item) text_format(&parts, ", .item = %s", shape_in_c(export, shape->item));
    if (shape->field_count) {
        text_format(&parts, ",\n    .field_count = %d, .fields = %s,\n", shape->field_count,
                    shapes_in_c(export, shape->fields, shape->field_count));
        text_add(&parts, "    .field_names = (const char *const[]){");
        for (int i = 0; i < shape->field_count; i++)
            text_format(&parts, "%s, ", quoted_for_c(arena, shape->field_names[i]));
        text_add(&parts, "}");
    }
    const char *name = arena_format(arena, "%s_shape%d", export->prefix, export->shape_count++);
    text_format(&export->tables, "static const Shape %s = {%s};\n", name, parts.chars);
    return arena_format(arena, "&%s", name);
}

static SEXP source_in_r(const Input *input) {
    bool is_named = input->kind != INPUT_OBJECT;
    SEXP environment = is_named ? environment_of(input->environment) : R_NilValue;
    SEXP symbol = is_named ? symbol_named(input->name) : R_NilValue;
    SEXP object = is_named ? NULL : (SEXP)input->object;
    if (input->kind == INPUT_CONSTANT) object = variable_value(symbol, environment);
    SEXP parts = object ? Rf_list3(environment, symbol, object) : Rf_list2(environment, symbol);
    PROTECT(parts);
    SEXP list = Rf_PairToVectorList(parts);
    UNPROTECT(1);
    return list;
}

static void add_row(Export *export, const Module *module, const char *symbol,
                    const Shape *const *signature, const char *condition) {
    Text *row = &export->rows;
    text_format(row, "    {&%s, %s, {false, %d, %d, (const bool[]){", symbol, condition,
                module->declared.count, module->inputs.count);
    for (int i = 0; i < module->declared.count; i++)
        text_format(row, "%d, ", module->declared.items[i]);
    text_format(row, "0},\n        %s,\n        (Source[]){",
                shapes_in_c(export, signature, module->declared.count));
    for (int i = 0; i < module->inputs.count; i++) {
        const Input *input = &module->inputs.items[i];
        text_format(row, "{.kind = %d, .shape = %s}, ", input->kind,
                    shape_in_c(export, input->kind == INPUT_VARIABLE ? input->shape : NULL));
        keep(export->sources, source_in_r(input));
    }
    text_add(row, "{0}}}, NULL},\n");
}

/* Only the first variant, which has no signature, must compile. */
static const Module *compile_for_r(Export *export, const Shape *const *signature,
                                   const char *symbol, int minor) {
    Options options = options_of(export->compilation->spec, true);
    options.symbol = symbol;
    export->compilation->host.r_version = 40000 + 100 * minor;
    return (signature ? compile_module : compile_or_refuse)(export->compilation, signature,
                                                            options);
}

static void add_kernel(Export *export, const Module *module, const char *symbol,
                       const Shape *const *signature, const char *condition) {
    text_format(&export->kernels, "%s\n", module->code);
    add_row(export, module, symbol, signature, condition);
    export->uses_lanes |= module->uses_lanes;
    export->may_be_invisible |= module->may_be_invisible;
}

/* A few builtins changed between versions of R, so a variant has a kernel for each run of versions
 * that give the same code. */
static const Module *add_variant(Export *export, const Shape *const *signature,
                                 const char *suffix) {
    Arena *arena = export->tables.arena;
    const char *symbol = arena_format(arena, "%s_%s", export->prefix, suffix);
    const char *condition = "true";
    const Module *module = compile_for_r(export, signature, symbol, NEWEST_MINOR);
    for (int minor = NEWEST_MINOR - 1; minor >= OLDEST_MINOR && module->asked_r_version; minor--) {
        const Module *older = compile_for_r(export, signature, symbol, minor);
        if (!older->refusal && !strcmp(older->code, module->code)) continue;
        const char *boundary = arena_format(arena, "R_Version(4, %d, 0)", minor + 1);
        add_kernel(export, module, symbol, signature,
                   arena_format(arena, "%s && R_VERSION >= %s", condition, boundary));
        condition = arena_format(arena, "R_VERSION < %s", boundary);
        symbol = arena_format(arena, "%s_%s_r4%d", export->prefix, suffix, minor);
        module = compile_for_r(export, signature, symbol, minor);
    }
    if (!module->refusal) add_kernel(export, module, symbol, signature, condition);
    return module;
}

static void add_attributed_variant(Export *export, const Module *plain) {
    Arena *arena = export->tables.arena;
    const Shape **signature = NEW_ARRAY(arena, const Shape *, plain->declared.count);
    bool differs = false;
    for (int i = 0; i < plain->declared.count; i++) {
        if (!plain->declared.items[i]) continue;
        Shape *shape = arena_copy(arena, plain->signature.items[i], sizeof *shape);
        shape->attributed = differs = true;
        signature[i] = shape;
    }
    if (differs) add_variant(export, signature, "attributed");
}

static void add_defaults_variant(Export *export, const Survey *survey) {
    static const Shape missing = {.kind = SHAPE_MISSING};
    const Ast *function = kernel_binding(export->compilation).code;
    const Shape **signature = NEW_ARRAY(export->tables.arena, const Shape *, function->count);
    bool differs = false;
    for (int i = 0; i < function->count; i++) {
        AstKind kind = function->arguments[i].value->kind;
        bool is_computed = kind == AST_SYMBOL || kind == AST_CALL || kind == AST_FUNCTION;
        if (!is_computed && (kind == AST_EMPTY || !survey->absence_matters)) continue;
        signature[i] = &missing;
        differs = true;
    }
    if (differs) add_variant(export, signature, "defaults");
}

static SEXP collect_export(Compilation *compilation, void *prefix) {
    Text empty = {.arena = &compilation->arena};
    Export export = {compilation, prefix, .kernels = empty, .tables = empty, .rows = empty};
    export.sources = keep(compilation->keeper, new_keeper());
    compilation->pinning = true;
    Survey survey = survey_kernel(compilation);
    const Module *plain = add_variant(&export, NULL, "plain");
    add_attributed_variant(&export, plain);
    add_defaults_variant(&export, &survey);
    text_format(&export.tables, "static StandaloneVariant %s_variants[] = {\n%s};\n", export.prefix,
                export.rows.chars);

    const char *names[] = {"kernels",          "tables",  "sources", "uses_lanes",
                           "may_be_invisible", "formals", ""};
    SEXP result = PROTECT(Rf_mkNamed(VECSXP, names));
    SET_VECTOR_ELT(result, 0, utf8_scalar(export.kernels.chars));
    SET_VECTOR_ELT(result, 1, utf8_scalar(export.tables.chars));
    SET_VECTOR_ELT(result, 2, CDR(export.sources));
    SET_VECTOR_ELT(result, 3, Rf_ScalarLogical(export.uses_lanes));
    SET_VECTOR_ELT(result, 4, Rf_ScalarLogical(export.may_be_invisible));
    SET_VECTOR_ELT(result, 5, describe_formals(&survey, plain));
    UNPROTECT(1);
    return result;
}

SEXP export_function(SEXP spec, SEXP prefix) {
    return with_compilation(spec, collect_export, (void *)CHAR(STRING_ELT(prefix, 0)));
}

static SEXP quote_strings(Compilation *compilation, void *strings) {
    Arena *arena = &compilation->arena;
    SEXP quoted = PROTECT(Rf_allocVector(STRSXP, LENGTH(strings)));
    for (int i = 0; i < LENGTH(quoted); i++)
        SET_STRING_ELT(quoted, i,
                       Rf_mkChar(quoted_for_c(arena, utf8_text(arena, STRING_ELT(strings, i)))));
    UNPROTECT(1);
    return quoted;
}

SEXP c_string(SEXP strings) {
    return with_compilation(R_NilValue, quote_strings, strings);
}
