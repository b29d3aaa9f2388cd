/* The libtcc backend. A kernel on its own is compiled with no system header or library, which is
 * quickest; every function that it calls is handed over by address. */
#include "load/tinycc.h"

#include "host/glue.h"

#ifdef TCCQ_HAVE_LIBTCC

#include "load/shared.h"
#include "support/text.h"

#include <ctype.h>
#include <libtcc.h>
#include <string.h>

/* Debian's libtcc.a is not position-independent, so it cannot reach libc's variables from a shared
 * library. The linker's --wrap points it at these copies. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
extern void *__real_stdout, *__real_stderr, *__real_environ;
__attribute__((visibility("hidden"))) void *__wrap_stdout, *__wrap_stderr, *__wrap_environ;

static void copy_libc_variables(void) {
    __wrap_stdout = __real_stdout;
    __wrap_stderr = __real_stderr;
    __wrap_environ = __real_environ;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* tcc calls these for unsigned 64-bit conversions. */
static double unsigned_to_double(unsigned long long value) {
    return (double)value;
}

static unsigned long long double_to_unsigned(double value) {
    return (unsigned long long)value;
}

static void note_message(void *messages, const char *message) {
    text_format(messages, "%s\n", message);
}

static void add_function(TCCState *state, const char *name, void (*function)(void)) {
    void *address;
    memcpy(&address, &function, sizeof address);
    tcc_add_symbol(state, name, address);
}

static void add_symbol(TCCState *state, const char *name) {
    void *address = find_own_symbol(name);
    if (address) tcc_add_symbol(state, name, address);
}

static void add_compiler_support(TCCState *state) {
    static const char *const copiers[] = {"memset", "memcpy", "memmove"};
    for (int i = 0; i < COUNT_OF(copiers); i++) add_symbol(state, copiers[i]);
    add_function(state, "__floatundidf", (void (*)(void))unsigned_to_double);
    add_function(state, "__fixunsdfdi", (void (*)(void))double_to_unsigned);
}

/* Tries `step` on each string of a field of the libraries; false if it fails on any. */
static bool for_each(SEXP libraries, const char *field, int (*step)(TCCState *, const char *),
                     TCCState *state, Text *messages) {
    SEXP strings = list_field(libraries, field);
    for (int i = 0; i < Rf_length(strings); i++) {
        if (step(state, CHAR(STRING_ELT(strings, i))) >= 0) continue;
        text_format(messages, "could not use '%s'\n", CHAR(STRING_ELT(strings, i)));
        return false;
    }
    return true;
}

static bool compile_alone(TCCState *state, const char *text) {
    tcc_set_options(state, "-nostdlib -nostdinc -Werror");
    tcc_set_output_type(state, TCC_OUTPUT_MEMORY);
    if (tcc_compile_string(state, text) < 0) return false;
    add_compiler_support(state);
    return true;
}

static bool compile_with(SEXP libraries, TCCState *state, const char *text, Text *messages) {
    tcc_set_output_type(state, TCC_OUTPUT_MEMORY);
    return for_each(libraries, "include_paths", tcc_add_include_path, state, messages) &&
           for_each(libraries, "library_paths", tcc_add_library_path, state, messages) &&
           tcc_compile_string(state, text) >= 0 &&
           for_each(libraries, "files", tcc_add_file, state, messages) &&
           for_each(libraries, "libraries", tcc_add_library, state, messages);
}

static bool is_called(const Module *module, const char *prototype) {
    const char *end = strchr(prototype, '('), *name = end;
    while (name[-1] != ' ' && name[-1] != '*') name--;
    for (int i = 0; i < module->symbols.count; i++) {
        const char *symbol = module->symbols.items[i];
        if (!strncmp(symbol, name, (size_t)(end - name)) && !symbol[end - name]) return true;
    }
    return false;
}

/* Parsing the prototypes that a kernel does not call would take a fifth of its compile time. */
static void add_needed_part(Text *text, const char *header, const Module *module) {
    while (*header) {
        size_t length = strcspn(header, "\n") + 1;
        bool is_prototype = isalpha((unsigned char)*header) && memchr(header, '(', length) &&
                            !memchr(header, '{', length);
        if (is_prototype) length = (size_t)(strchr(strstr(header, ");"), '\n') + 1 - header);
        if (!is_prototype || is_called(module, header))
            text_format(text, "%.*s", (int)length, header);
        header += length;
    }
}

bool has_tinycc(void) {
    return true;
}

const void *build_with_tinycc(Compilation *compilation, const Module *module, TCCState **state) {
    SEXP libraries = list_field(compilation->spec, "libraries");
    SEXP preamble = keep(compilation->keeper, call_package("kernel_preamble", 1, libraries));
    Text text = {.arena = &compilation->arena}, messages = {.arena = &compilation->arena};
    if (libraries == R_NilValue)
        add_needed_part(&text, CHAR(STRING_ELT(preamble, 0)), module);
    else
        text_add(&text, CHAR(STRING_ELT(preamble, 0)));
    text_add(&text, module->code);

    copy_libc_variables();
    *state = tcc_new();
    if (!*state) Rf_error("libtcc could not start");
    tcc_set_error_func(*state, &messages, note_message);
    bool built = libraries == R_NilValue ? compile_alone(*state, text.chars)
                                         : compile_with(libraries, *state, text.chars, &messages);
    /* With libraries, tcc finds the global symbols itself, unless the user's code has that name. */
    for (int i = 0; built && i < module->symbols.count; i++)
        if (libraries == R_NilValue || !is_global_symbol(module->symbols.items[i]))
            add_symbol(*state, module->symbols.items[i]);
    built = built && tcc_relocate(*state, TCC_RELOCATE_AUTO) >= 0;
    const void *kernel = built ? tcc_get_symbol(*state, KERNEL_SYMBOL) : NULL;
    if (!kernel)
        call_package("fail_build", 1,
                     keep(compilation->keeper, Rf_mkString(text_chars(&messages))));
    return kernel;
}

void free_tinycc(TCCState *state) {
    if (state) tcc_delete(state);
}

#else

bool has_tinycc(void) {
    return false;
}

const void *build_with_tinycc(Compilation *compilation, const Module *module, TCCState **state) {
    (void)compilation, (void)module, (void)state;
    call_package("fail_without_tinycc", 0);
    return NULL;
}

void free_tinycc(TCCState *state) {
    (void)state;
}

#endif
