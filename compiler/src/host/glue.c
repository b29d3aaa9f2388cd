/* Small conversions between C and R, and calls of the package's own R functions. */
#include "host/glue.h"

#include <stdarg.h>
#include <string.h>

SEXP package_namespace(void) {
    SEXP name = PROTECT(Rf_mkString("tccq"));
    SEXP namespace = R_FindNamespace(name);
    UNPROTECT(1);
    return namespace;
}

SEXP call_package(const char *name, int count, ...) {
    SEXP call = PROTECT(Rf_lcons(Rf_install(name), R_NilValue));
    va_list values;
    va_start(values, count);
    for (SEXP last = call; count > 0; count--, last = CDR(last)) {
        SEXP value = va_arg(values, SEXP);
        SETCDR(last, Rf_cons(value, R_NilValue));
        if (TYPEOF(value) == SYMSXP || TYPEOF(value) == LANGSXP)
            SETCADR(last, Rf_lang2(R_QuoteSymbol, value));
    }
    va_end(values);
    SEXP namespace = PROTECT(package_namespace());
    SEXP result = Rf_eval(call, namespace);
    UNPROTECT(2);
    return result;
}

SEXP list_field(SEXP list, const char *name) {
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (int i = 0; i < Rf_length(names); i++)
        if (!strcmp(CHAR(STRING_ELT(names, i)), name)) return VECTOR_ELT(list, i);
    return R_NilValue;
}

bool list_flag(SEXP list, const char *name) {
    return Rf_asLogical(list_field(list, name)) == TRUE;
}

const char *list_text(SEXP list, const char *name) {
    SEXP field = list_field(list, name);
    return Rf_isString(field) && Rf_length(field) == 1 ? CHAR(STRING_ELT(field, 0)) : NULL;
}

/* R writes what it cannot translate as <c3> or <U+00E9>, which would name something else. */
static const char *unless_escaped(const char *translated, const char *original) {
    return strchr(translated, '<') && !strchr(original, '<') ? original : translated;
}

const char *utf8_text(Arena *arena, SEXP string) {
    const char *text = CHAR(string);
    const void *mark = vmaxget();
    if (Rf_getCharCE(string) != CE_BYTES) text = unless_escaped(Rf_translateCharUTF8(string), text);
    text = arena_copy(arena, text, strlen(text) + 1);
    vmaxset(mark);
    return text;
}

SEXP utf8_string(const char *text) {
    return text ? Rf_mkCharCE(text, CE_UTF8) : NA_STRING;
}

SEXP utf8_scalar(const char *text) {
    return Rf_ScalarString(utf8_string(text));
}

SEXP symbol_named(const char *utf8_name) {
    SEXP string = PROTECT(utf8_string(utf8_name));
    SEXP symbol = Rf_install(unless_escaped(Rf_translateChar(string), utf8_name));
    UNPROTECT(1);
    return symbol;
}

SEXP new_keeper(void) {
    return Rf_cons(R_NilValue, R_NilValue);
}

SEXP keep(SEXP keeper, SEXP object) {
    SETCDR(keeper, Rf_cons(object, CDR(keeper)));
    return object;
}

SEXP attach_keeper(SEXP handle, R_CFinalizer_t release) {
    SEXP keeper = PROTECT(new_keeper());
    SEXP reference = R_MakeWeakRefC(handle, keeper, release, FALSE);
    UNPROTECT(1);
    return R_WeakRefValue(reference);
}
