/* A whole translation unit: prototypes, functions, and the tq_kernel that describes them. */
#include "emit/emit.h"

#include <string.h>

void line(Emitter *e, const char *format, ...) {
    enum { DEEPEST_INDENT = 30 };
    text_format(e->out, "%*s", 4 * (e->indent < DEEPEST_INDENT ? e->indent : DEEPEST_INDENT), "");
    va_list arguments;
    va_start(arguments, format);
    text_vformat(e->out, format, arguments);
    va_end(arguments);
    text_add(e->out, "\n");
}

void open_brace(Emitter *e, const char *header) {
    line(e, "%s%s{", header ? header : "", header ? " " : "");
    e->indent++;
}

void close_brace(Emitter *e) {
    e->indent--;
    line(e, "}");
}

const char *use_symbol(Emitter *e, const char *name) {
    Module *module = e->unit->module;
    for (int i = 0; i < module->symbols.count; i++)
        if (module->symbols.items[i] == name || !strcmp(module->symbols.items[i], name))
            return name;
    PUSH(e->arena, module->symbols, name);
    return name;
}

const char *function_name(Emitter *e, const Function *function) {
    return C(e, "%s_%s", e->prefix,
             function->id ? identifier(e, function->name, "f", function->id) : "entry");
}

static const char *header_of(Emitter *e, const Function *function) {
    Text text = {.arena = e->arena};
    text_format(&text, "static %s%s(tq_call *call, tq_ref *const *inputs",
                function->id ? "void " : "tq_ref *", function_name(e, function));
    for (int i = 0; i < function->parameters.count; i++)
        text_format(&text, ", %sp%d", c_type(function->parameters.items[i]), i);
    for (int i = 0; i < function->results.count; i++)
        text_format(&text, ", %s*r%d", c_type(function->results.items[i]), i);
    text_add(&text, ")");
    return text.chars;
}

static void emit_function(Emitter *e, Function *function) {
    e->function = function;
    prepare_spellings(e, function);
    if (function->id) text_format(&e->declarations, "%s;\n", header_of(e, function));
    open_brace(e, header_of(e, function));
    line(e, "tq_int fuel = TQ_FUEL;");
    line(e, "(void)call, (void)inputs, (void)fuel;");
    emit_region(e, function->body);
    const Node *last = function->body->last;
    if (!function->id && (!last || last->op != OP_RETURN)) line(e, "return 0;");
    close_brace(e);
    text_add(e->out, "\n");
}

static void emit_descriptor(Emitter *e) {
    const Unit *unit = e->unit;
    open_brace(e, C(e, "static const char *const %s_sources[] =", e->prefix));
    for (int i = 0; i < unit->sources.count; i++)
        line(e, "%s,", quoted_for_c(e->arena, unit->sources.items[i]));
    line(e, "0};");
    e->indent--;
    line(e, "const tq_kernel %s = {%s_entry, %d, %d, %d, %s_sources};", e->prefix, e->prefix,
         unit->module->signature.count + unit->module->inputs.count,
         (unit->draws ? TQ_DRAWS : 0) | (e->may_bail ? TQ_MAY_BAIL : 0), unit->sources.count,
         e->prefix);
}

void emit_module(Unit *unit) {
    Text functions = {.arena = unit->arena};
    Emitter emitter = {.unit = unit,
                       .arena = unit->arena,
                       .prefix = unit->options.symbol ? unit->options.symbol : "tq_main",
                       .out = &functions,
                       .declarations = {.arena = unit->arena},
                       .tasks = {.arena = unit->arena}};
    for (int i = 0; i < unit->functions.count; i++)
        emit_function(&emitter, unit->functions.items[i]);
    emit_descriptor(&emitter);
    unit->module->code = C(&emitter, "%s\n%s%s", text_chars(&emitter.declarations),
                           text_chars(&emitter.tasks), functions.chars);
}
