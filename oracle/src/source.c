/* R values as R source. deparse() will not do: it loses the sign of zero, a string's encoding and
 * whether a sequence is compact, and each of those can be what a failure depends on. */
#include "source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_double(FILE *file, double value) {
    if (R_IsNA(value)) {
        fputs("NA_real_", file);
    } else if (isnan(value)) {
        fputs("NaN", file);
    } else if (isinf(value)) {
        fputs(value < 0 ? "-Inf" : "Inf", file);
    } else if (value == 0) {
        fputs(signbit(value) ? "-0" : "0", file);
    } else {
        /* R's parser does not round correctly, so it is asked what it would read. */
        char digits[40];
        for (int precision = 15; precision <= 17; precision++) {
            SET_TEXT(digits, "%.*g", precision, value);
            if (R_strtod(digits, NULL) == value) {
                fputs(digits, file);
                return;
            }
        }
        int exponent;
        double fraction = frexp(value, &exponent);
        fprintf(file, "%a * 2^%d", 2 * fraction, exponent - 1);
    }
}

static void write_string(FILE *file, SEXP string) {
    if (string == NA_STRING) {
        fputs("NA_character_", file);
        return;
    }
    SEXP points = r_call("function(x) if (validEnc(x) && Encoding(x) != 'bytes')"
                         "  utf8ToInt(enc2utf8(x)) else -as.integer(charToRaw(x))",
                         1, Rf_ScalarString(string));
    bool latin1 = Rf_getCharCE(string) == CE_LATIN1;
    fputs(latin1 ? "iconv(\"" : "\"", file);
    for (int i = 0; i < Rf_length(points); i++) {
        int point = INTEGER(points)[i];
        if (point < 0)
            fprintf(file, "\\x%02x", (unsigned)-point);
        else if (point == '"' || point == '\\')
            fprintf(file, "\\%c", point);
        else if (point == '\n')
            fputs("\\n", file);
        else if (point >= ' ' && point <= '~')
            fputc(point, file);
        else
            fprintf(file, point > 0xffff ? "\\U%08x" : "\\u%04x", (unsigned)point);
    }
    fputs(latin1 ? "\", \"UTF-8\", \"latin1\")" : "\"", file);
}

static void write_name(FILE *file, SEXP name) {
    const char *text = CHAR(name);
    if (!*text) return;
    SEXP syntactic =
        r_call("function(x) x == make.names(x) && !grepl('[^ -~]', x)", 1, Rf_ScalarString(name));
    if (Rf_asLogical(syntactic) == TRUE)
        fputs(text, file);
    else
        write_string(file, name);
    fputs(" = ", file);
}

static void write_element(FILE *file, SEXP vector, R_xlen_t i) {
    switch (TYPEOF(vector)) {
    case LGLSXP: {
        int flag = LOGICAL_ELT(vector, i);
        fputs(flag == NA_LOGICAL ? "NA" : flag ? "TRUE" : "FALSE", file);
        break;
    }
    case INTSXP:
        if (INTEGER_ELT(vector, i) == NA_INTEGER)
            fputs("NA_integer_", file);
        else
            fprintf(file, "%dL", INTEGER_ELT(vector, i));
        break;
    case REALSXP: write_double(file, REAL_ELT(vector, i)); break;
    case CPLXSXP:
        fputs("complex(real = ", file);
        write_double(file, COMPLEX_ELT(vector, i).r);
        fputs(", imaginary = ", file);
        write_double(file, COMPLEX_ELT(vector, i).i);
        fputs(")", file);
        break;
    case RAWSXP: fprintf(file, "as.raw(%d)", RAW_ELT(vector, i)); break;
    case STRSXP: write_string(file, STRING_ELT(vector, i)); break;
    default: write_value(file, VECTOR_ELT(vector, i));
    }
}

/* `tags` may be R_NilValue. Stops early once a description's buffer is full. */
static void write_items(FILE *file, SEXP vector, SEXP tags) {
    for (R_xlen_t i = 0; i < XLENGTH(vector) && !ferror(file); i++) {
        if (i) fputs(", ", file);
        if (tags != R_NilValue) write_name(file, STRING_ELT(tags, i));
        write_element(file, vector, i);
    }
}

static void write_vector(FILE *file, SEXP vector, SEXP tags) {
    R_xlen_t length = XLENGTH(vector);
    bool is_list = TYPEOF(vector) == VECSXP;
    if (is_compact(vector)) {
        fprintf(file, "%d:%d", INTEGER_ELT(vector, 0), INTEGER_ELT(vector, length - 1));
    } else if (!is_list && length == 0) {
        fprintf(file, "%s(0)", Rf_type2char(TYPEOF(vector)));
    } else if (!is_list && length == 1 && tags == R_NilValue) {
        write_element(file, vector, 0);
    } else {
        fputs(is_list ? "list(" : "c(", file);
        write_items(file, vector, tags);
        fputs(")", file);
    }
}

void write_value(FILE *file, SEXP value) {
    if (!Rf_isVectorAtomic(value) && TYPEOF(value) != VECSXP) {
        fputs(first_string(r_call("function(x) deparse1(x, '\\n', control = 'exact')", 1, value)),
              file);
        return;
    }
    /* Names become tags where that reads back the same; the rest goes through structure(). */
    SEXP parts = PROTECT(r_call("function(x) {"
                                "  rest <- attributes(x);"
                                "  tags <- rest[['names']];"
                                "  if (anyNA(tags) || !any(nzchar(tags)) ||"
                                "      any(tags %in% c('recursive', 'use.names')) ||"
                                "      any(grepl('[^ -~]', tags))) return(list(NULL, rest));"
                                "  list(tags, rest[names(rest) != 'names'])"
                                "}",
                                1, value));
    SEXP rest = VECTOR_ELT(parts, 1);
    if (Rf_length(rest)) fputs("structure(", file);
    write_vector(file, value, VECTOR_ELT(parts, 0));
    if (Rf_length(rest)) {
        fputs(", ", file);
        SEXP tags = PROTECT(Rf_getAttrib(rest, R_NamesSymbol));
        write_items(file, rest, tags);
        UNPROTECT(1);
        fputs(")", file);
    }
    UNPROTECT(1);
}

void describe_value(char *text, size_t size, SEXP value) {
    memset(text, 0, size);
    FILE *file = fmemopen(text, size - 1, "w");
    if (!file) Rf_error("out of memory");
    setvbuf(file, NULL, _IONBF, 0);
    PROTECT(value);
    write_value(file, value);
    UNPROTECT(1);
    bool cut_short = ferror(file);
    fclose(file);
    if (cut_short) memcpy(text + size - 5, "...", 4);
}

typedef struct Writing {
    FILE *file;
    SEXP value;
} Writing;

static void write_guarded(void *data) {
    Writing *writing = data;
    write_value(writing->file, writing->value);
}

char *oracle_value_source(SEXP value) {
    char *text = NULL;
    size_t size;
    Writing writing = {open_memstream(&text, &size), value};
    if (!writing.file) return NULL;
    bool written = guarded(write_guarded, &writing);
    fclose(writing.file);
    if (written) return text;
    free(text);
    return NULL;
}
