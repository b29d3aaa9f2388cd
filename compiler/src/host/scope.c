/* Answers the compiler's questions about names, by R's scoping rules.
 *
 * A pin is list(environment, symbol, as_variable, target). Its target is a closure, or the
 * c(package, name) of a function that ships with R, so that it means the same in another session.
 */
#include "host/scope.h"

#include "host/glue.h"
#include "host/shape.h"
#include "read/reader.h"

#include <string.h>

enum { PIN_ENVIRONMENT, PIN_SYMBOL, PIN_AS_VARIABLE, PIN_TARGET, PIN_PARTS };

SEXP environment_of(HostObject handle) {
    return handle ? (SEXP)handle : R_BaseNamespace;
}

static bool is_base_value(SEXP value, SEXP symbol) {
    return variable_value(symbol, R_BaseEnv) == value;
}

static SEXP pinned_function(SEXP pin) {
    SEXP target = VECTOR_ELT(pin, PIN_TARGET);
    if (!Rf_isString(target)) return target;
    if (!strcmp(CHAR(STRING_ELT(target, 0)), "base")) {
        SEXP function = function_value(Rf_installChar(STRING_ELT(target, 1)), R_BaseEnv);
        if (function) return function;
    }
    return call_package("library_function", 1, target);
}

static SEXP find_pin(SEXP spec, SEXP environment, SEXP symbol, bool as_variable) {
    for (SEXP cell = CDR(list_field(spec, "pins")); cell != R_NilValue; cell = CDR(cell)) {
        SEXP pin = CAR(cell);
        if (VECTOR_ELT(pin, PIN_SYMBOL) == symbol &&
            VECTOR_ELT(pin, PIN_ENVIRONMENT) == environment &&
            Rf_asLogical(VECTOR_ELT(pin, PIN_AS_VARIABLE)) == as_variable)
            return pin;
    }
    return NULL;
}

static void add_pin(SEXP spec, const Lookup *lookup, SEXP symbol) {
    SEXP pin = PROTECT(Rf_allocVector(VECSXP, PIN_PARTS));
    SET_VECTOR_ELT(pin, PIN_ENVIRONMENT, lookup->environment);
    SET_VECTOR_ELT(pin, PIN_SYMBOL, symbol);
    SET_VECTOR_ELT(pin, PIN_AS_VARIABLE, Rf_ScalarLogical(lookup->as_variable));
    SET_VECTOR_ELT(pin, PIN_TARGET, (SEXP)lookup->binding.function);
    if (lookup->binding.kind == BINDING_LIBRARY) {
        SEXP home = SET_VECTOR_ELT(pin, PIN_TARGET, Rf_allocVector(STRSXP, 2));
        SET_STRING_ELT(home, 0, utf8_string(lookup->binding.package));
        SET_STRING_ELT(home, 1, utf8_string(lookup->binding.name));
    }
    keep(list_field(spec, "pins"), pin);
    UNPROTECT(1);
}

static SEXP current_value(SEXP environment, SEXP symbol, bool as_variable) {
    return as_variable ? variable_value(symbol, environment) : function_value(symbol, environment);
}

SEXP moved_pins(SEXP spec) {
    SEXP moved = PROTECT(new_keeper());
    for (SEXP cell = CDR(list_field(spec, "pins")); cell != R_NilValue; cell = CDR(cell)) {
        SEXP pin = CAR(cell);
        SEXP function = PROTECT(pinned_function(pin));
        if (function != current_value(VECTOR_ELT(pin, PIN_ENVIRONMENT), VECTOR_ELT(pin, PIN_SYMBOL),
                                      Rf_asLogical(VECTOR_ELT(pin, PIN_AS_VARIABLE))))
            keep(moved, pin);
        UNPROTECT(1);
    }
    UNPROTECT(1);
    return CDR(moved);
}

static const Ast *code_of(Compilation *compilation, SEXP closure) {
    for (int i = 0; i < compilation->closures.count; i++)
        if (compilation->closures.items[i]->source == closure)
            return compilation->closures.items[i];
    const Ast *code = read_closure(&compilation->arena, closure);
    PUSH(&compilation->arena, compilation->closures, code);
    return code;
}

Binding closure_binding(Compilation *compilation, SEXP closure) {
    return (Binding){
        .kind = BINDING_CLOSURE,
        .shape = shape_of_value(&compilation->arena, closure, false),
        .code = code_of(compilation, closure),
        .environment = R_ClosureEnv(closure),
        .function = closure,
    };
}

/* `symbol` is the name it was found under, or R's NULL. */
static Binding function_binding(Compilation *compilation, SEXP function, SEXP symbol) {
    Arena *arena = &compilation->arena;
    keep(compilation->keeper, function);
    if (Rf_inherits(function, "tccq_function"))
        function = keep(compilation->keeper, call_package("original_function", 1, function));
    Binding binding = {.kind = BINDING_LIBRARY, .function = function};
    binding.shape = shape_of_value(arena, function, false);
    if (symbol != R_NilValue && is_base_value(function, symbol)) {
        binding.package = "base";
        binding.name = utf8_text(arena, PRINTNAME(symbol));
        return binding;
    }
    SEXP home = keep(compilation->keeper, call_package("library_home", 2, function, symbol));
    if (home == R_NilValue) return closure_binding(compilation, function);
    binding.package = utf8_text(arena, STRING_ELT(home, 0));
    binding.name = utf8_text(arena, STRING_ELT(home, 1));
    return binding;
}

Binding describe_function(Host *host, HostObject function) {
    return function_binding((Compilation *)host, (SEXP)function, R_NilValue);
}

static const Ast *literal_of(Arena *arena, SEXP value) {
    if (!Rf_isVectorAtomic(value)) return NULL;
    const Ast *literal = read_without_positions(arena, value);
    return literal->kind == AST_OBJECT ? NULL : literal;
}

static const Ast *constant_of(Arena *arena, SEXP value, const Shape *shape) {
    if (shape->kind != SHAPE_RECORD || shape->attributed) return literal_of(arena, value);
    AstArgument *fields = NEW_ARRAY(arena, AstArgument, shape->field_count);
    for (int i = 0; i < shape->field_count; i++) {
        fields[i] = (AstArgument){shape->field_names[i], literal_of(arena, VECTOR_ELT(value, i))};
        if (!fields[i].value) return NULL;
    }
    Ast call = {.kind = AST_CALL, .source = value, .count = shape->field_count};
    call.callee = read_without_positions(arena, Rf_install("list"));
    call.arguments = fields;
    return arena_copy(arena, &call, sizeof call);
}

static Binding binding_of(Compilation *compilation, SEXP value, SEXP symbol) {
    if (!value) return (Binding){.kind = BINDING_NONE};
    if (Rf_isFunction(value)) return function_binding(compilation, value, symbol);
    keep(compilation->keeper, value);
    bool is_base = is_base_value(value, symbol);
    Binding binding = {.kind = BINDING_VALUE};
    binding.shape = shape_of_value(&compilation->arena, value, compilation->general && !is_base);
    if (is_base) binding.constant = constant_of(&compilation->arena, value, binding.shape);
    return binding;
}

static Binding look_up(Compilation *compilation, SEXP environment, const char *name,
                       bool as_variable) {
    for (int i = 0; i < compilation->lookups.count; i++) {
        const Lookup *known = &compilation->lookups.items[i];
        if (known->environment == environment && known->as_variable == as_variable &&
            !strcmp(known->name, name))
            return known->binding;
    }
    if (!*name) return (Binding){.kind = BINDING_NONE};
    SEXP symbol = symbol_named(name);
    SEXP pin = find_pin(compilation->spec, environment, symbol, as_variable);
    SEXP scope = !as_variable && !strcmp(name, "declare") ? package_namespace() : environment;
    SEXP value = pin ? pinned_function(pin) : current_value(scope, symbol, as_variable);
    Lookup lookup = {.environment = environment, .as_variable = as_variable};
    lookup.binding = binding_of(compilation, value, symbol);
    lookup.name = arena_format(&compilation->arena, "%s", name);
    PUSH(&compilation->arena, compilation->lookups, lookup);
    if (compilation->pinning && !pin && lookup.binding.function)
        add_pin(compilation->spec, &lookup, symbol);
    return lookup.binding;
}

Binding find_variable(Host *host, HostObject environment, const char *name) {
    return look_up((Compilation *)host, environment_of(environment), name, true);
}

Binding find_function(Host *host, HostObject environment, const char *name) {
    return look_up((Compilation *)host, environment_of(environment), name, false);
}

Binding find_exported(Host *host, const char *package, const char *name) {
    if (!strcmp(package, "base")) {
        if (!strcmp(name, "declare")) return find_function(host, R_BaseEnv, name);
        return find_variable(host, R_BaseEnv, name);
    }
    SEXP package_name = PROTECT(utf8_scalar(package));
    SEXP symbol = symbol_named(name);
    SEXP found = PROTECT(call_package("exported_value", 2, package_name, symbol));
    Binding binding =
        binding_of((Compilation *)host, found == R_NilValue ? NULL : VECTOR_ELT(found, 0), symbol);
    UNPROTECT(2);
    return binding;
}

static const char *const *texts_of(Host *host, SEXP strings) {
    Arena *arena = &((Compilation *)host)->arena;
    PROTECT(strings);
    const char **texts = NEW_ARRAY(arena, const char *, LENGTH(strings) + 1);
    for (int i = 0; i < LENGTH(strings); i++) texts[i] = utf8_text(arena, STRING_ELT(strings, i));
    UNPROTECT(1);
    return texts;
}

const char *const *list_methods(Host *host, HostObject environment, const char *generic) {
    SEXP name = PROTECT(utf8_scalar(generic));
    SEXP found = call_package("users_methods", 2, name, environment_of(environment));
    UNPROTECT(1);
    return texts_of(host, found);
}

const char *const *list_private_dotted(Host *host, HostObject environment) {
    return texts_of(host, call_package("private_dotted_names", 1, environment_of(environment)));
}
