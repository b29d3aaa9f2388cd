/* Reading and building ASCII strings, for code that works on text character by character. */
#include "call.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

/* One preserved vector: the strings of one character, then long strings found to be ASCII, so
 * that a loop over a string's characters does not scan it each time. */
enum { ASCII_CODES = 128, REMEMBERED_STRINGS = 4, SHORT_STRING = 32 };
static const SEXP *known_strings;
static SEXP known_string_vector;

static void make_known_strings(void) {
    SEXP vector = PROTECT(Rf_allocVector(STRSXP, ASCII_CODES + REMEMBERED_STRINGS));
    for (int code = 1; code < ASCII_CODES; code++)
        SET_STRING_ELT(vector, code, Rf_mkCharLen(&(char){(char)code}, 1));
    R_PreserveObject(vector);
    UNPROTECT(1);
    known_string_vector = vector;
    known_strings = STRING_PTR_RO(vector);
}

int tq_known_ascii(tq_string string) {
    if (known_strings)
        for (int i = 0; i < REMEMBERED_STRINGS; i++)
            if (known_strings[ASCII_CODES + i] == string) return 1;
    int count = LENGTH(string), ascii = tq_is_ascii(string);
    if (ascii && count > SHORT_STRING) {
        static unsigned turn;
        if (!known_strings) make_known_strings();
        SET_STRING_ELT(known_string_vector, ASCII_CODES + turn++ % REMEMBERED_STRINGS, string);
    }
    return ascii;
}

int tq_byte_count(tq_string string) {
    return LENGTH(string);
}

int tq_byte(tq_string string, int position) {
    return position >= 1 && position <= LENGTH(string) ? (unsigned char)CHAR(string)[position - 1]
                                                       : 0;
}

int tq_is_literal(tq_string pattern) {
    return !strpbrk(CHAR(pattern), ".\\|()[]{}^$*+?");
}

int tq_find(tq_string string, tq_string part, int start) {
    if (start < 1 || start > LENGTH(string)) return 0;
    const char *found = strstr(CHAR(string) + start - 1, CHAR(part));
    return found ? (int)(found - CHAR(string)) + 1 : 0;
}

int tq_digits_value(tq_string string, int base) {
    if (string == NA_STRING || LENGTH(string) == 0) return TQ_NA;
    tq_int value = 0;
    for (const char *at = CHAR(string); *at; at++) {
        int digit = *at >= '0' && *at <= '9'   ? *at - '0'
                    : *at >= 'a' && *at <= 'z' ? *at - 'a' + 10
                                               : base;
        value = value * base + digit;
        if (digit >= base || value > TQ_INT_MAX) return TQ_NA;
    }
    return (int)value;
}

void tq_order_strings(tq_call *call, int *positions, tq_ref *boxed) {
    (void)call;
    int count = (int)tq_length_of(boxed);
    R_orderVector1(positions, count, tq_object_of(boxed), TRUE, FALSE);
    for (int i = 0; i < count; i++) positions[i]++;
}

int tq_has_english_case(void) {
    return towupper('i') == 'I' && towlower('I') == 'i';
}

static tq_string string_of_bytes(tq_call *call, const char *bytes, int count) {
    if (count <= 0) return R_BlankString;
    if (count > 1 || (unsigned char)bytes[0] >= ASCII_CODES) {
        SEXP string = PROTECT(Rf_mkCharLen(bytes, count));
        tq_keep_string(call, string);
        UNPROTECT(1);
        return string;
    }
    if (!known_strings) make_known_strings();
    return known_strings[(int)bytes[0]];
}

tq_string tq_substring(tq_call *call, tq_string string, int first, int last) {
    int count = LENGTH(string);
    if (first < 1) first = 1;
    if (last > count) last = count;
    if (first > last) return R_BlankString;
    return string_of_bytes(call, CHAR(string) + first - 1, last - first + 1);
}

/* ---- The text being built. No R code runs between its start and its finish. */

static struct {
    char *bytes;
    size_t count, capacity;
} draft;

static char *extend_draft(size_t count) {
    size_t needed = draft.count + count;
    if (needed >= draft.capacity) {
        if (needed > TQ_INT_MAX) Rf_error("result would exceed 2^31-1 bytes");
        char *grown = realloc(draft.bytes, 2 * needed + 64);
        if (!grown) Rf_error("cannot allocate a string of %zu bytes", needed);
        draft.bytes = grown;
        draft.capacity = 2 * needed + 64;
    }
    draft.count = needed;
    return draft.bytes + needed - count;
}

static int add_to_draft(const char *bytes, size_t count) {
    memcpy(extend_draft(count), bytes, count);
    return 1;
}

int tq_text_start(void) {
    draft.count = 0;
    return 1;
}

int tq_text_add(tq_string string) {
    return add_to_draft(CHAR(string), LENGTH(string));
}

int tq_text_add_bytes(tq_string string, int first, int last) {
    return first >= 1 && first <= last && last <= LENGTH(string) &&
           add_to_draft(CHAR(string) + first - 1, last - first + 1);
}

int tq_text_add_byte(int code) {
    return add_to_draft(&(char){(char)code}, 1);
}

int tq_text_add_integer(int value) {
    char digits[12], *end = digits + sizeof digits, *first = end;
    for (long long rest = llabs(value); rest > 0 || first == end; rest /= 10)
        *--first = (char)('0' + rest % 10);
    if (value < 0) *--first = '-';
    return add_to_draft(first, end - first);
}

int tq_text_add_double(double value) {
    static SEXP scipen;
    if (!scipen) scipen = Rf_install("scipen");
    /* Up to five digits are never longer than the scientific form. */
    if (fabs(value) < 1e5 && value == (int)value && Rf_asInteger(Rf_GetOption1(scipen)) >= 0)
        return tq_text_add_integer((int)value);
    SEXP number = PROTECT(Rf_ScalarReal(value));
    SEXP text = PROTECT(Rf_coerceVector(number, STRSXP));
    tq_text_add(STRING_ELT(text, 0));
    UNPROTECT(2);
    return 1;
}

/* Copies the format's plain text from `done` on, and gives the offset of its end or of a field. */
static int add_until_field(const char *format, int done) {
    for (; format[done] && (format[done] != '%' || format[done + 1] == '%'); done++) {
        done += format[done] == '%';
        add_to_draft(format + done, 1);
    }
    return done;
}

/* A field such as "%-8.2f", with at most two digits of width and of precision. */
typedef struct FormatField {
    char text[16], conversion;
    int end;
} FormatField;

static FormatField next_field(tq_string format, int done) {
    static const char digits[] = "0123456789";
    FormatField field = {.end = -1};
    if (done < 0) return field;
    const char *start = CHAR(format) + add_until_field(CHAR(format), done);
    if (!*start) return field;
    size_t flags = strspn(start + 1, "-+0"), width = strspn(start + 1 + flags, digits);
    const char *last = start + 1 + flags + width;
    size_t precision = *last == '.' ? 1 + strspn(last + 1, digits) : 0;
    last += precision;
    if (flags > 3 || width > 2 || precision > 3 || !*last) return field;
    memcpy(field.text, start, last - start + 1);
    field.conversion = *last;
    field.end = (int)(last + 1 - CHAR(format));
    return field;
}

int tq_text_format_string(tq_string format, int done, tq_string value) {
    FormatField field = next_field(format, done);
    if (field.conversion != 's' || strpbrk(field.text, "+0.")) return -1;
    int width = (int)strtol(field.text + 1, NULL, 10), padding = abs(width) - LENGTH(value);
    if (width < 0) tq_text_add(value);
    if (padding > 0) memset(extend_draft(padding), ' ', padding);
    if (width >= 0) tq_text_add(value);
    return field.text[1] == '-' && field.text[2] == '-' ? -1 : field.end;
}

int tq_text_format_number(tq_string format, int done, double value, int is_double) {
    FormatField field = next_field(format, done);
    char text[512];
    if (field.end < 0 || !isfinite(value)) return -1;
    if (field.conversion == 'd' && fabs(value) <= TQ_INT_MAX && value == (int)value)
        add_to_draft(text, snprintf(text, sizeof text, field.text, (int)value));
    else if (strchr("feg", field.conversion))
        add_to_draft(text, snprintf(text, sizeof text, field.text, value));
    else if (strcmp(field.text, "%s") == 0 && !is_double)
        tq_text_add_integer((int)value);
    else
        return -1;
    return field.end;
}

int tq_text_format_rest(tq_string format, int done) {
    enum { LONGEST_FORMAT_OF_R = 8192 };
    if (done < 0 || LENGTH(format) > LONGEST_FORMAT_OF_R) return 0;
    return add_until_field(CHAR(format), done) == LENGTH(format);
}

tq_string tq_text_finish(tq_call *call) {
    tq_string string = string_of_bytes(call, draft.bytes, (int)draft.count);
    if (draft.capacity > 1 << 20) {
        free(draft.bytes);
        memset(&draft, 0, sizeof draft);
    }
    return string;
}

tq_string tq_translate(tq_call *call, tq_string string, tq_string old, tq_string new) {
    if (string == NA_STRING) return string;
    char replacement[256] = {0};
    const char *from = CHAR(old), *to = CHAR(new), *bytes = CHAR(string);
    while (*from && *to) replacement[(unsigned char)*from++] = *to++;
    tq_text_start();
    for (char *out = extend_draft(LENGTH(string)); *bytes; bytes++) {
        char changed = replacement[(unsigned char)*bytes];
        *out++ = (char)(changed ? changed : *bytes);
    }
    return tq_text_finish(call);
}

tq_string tq_percent(tq_call *call, double probability) {
    int usual_mark = strcmp(CHAR(Rf_asChar(Rf_GetOption1(Rf_install("OutDec")))), ".") == 0;
    if (!usual_mark || !(probability == 0 || (probability >= 1e-5 && probability <= 1)))
        return NA_STRING;
    char label[32];
    int count = snprintf(label, sizeof label, "%.7g%%", fabs(100 * probability));
    return string_of_bytes(call, label, count);
}
