/* R loads libquadmath, whose printf hooks put each call of glibc's vsnprintf() on a slow path. That
 * was a tenth of the work of compiling a small kernel. */
#include "support/format.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool has_only_plain_conversions(const char *format) {
    while ((format = strchr(format, '%'))) {
        format++;
        if (*format != 's' && *format != 'd' && strncmp(format, ".*s", 3) != 0) return false;
    }
    return true;
}

/* Writes backwards from `end`, and gives the start. */
static const char *write_decimal(char *end, int number) {
    unsigned rest = number < 0 ? -(unsigned)number : (unsigned)number;
    do *--end = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0) *--end = '-';
    return end;
}

static size_t bounded_length(const char *chars, size_t most) {
    const char *end = memchr(chars, 0, most);
    return end ? (size_t)(end - chars) : most;
}

size_t format_into(char *buffer, size_t size, const char *format, va_list arguments) {
    if (!has_only_plain_conversions(format))
        return (size_t)vsnprintf(buffer, size, format, arguments);
    size_t total = 0;
    while (*format) {
        char digits[sizeof "-2147483648"] = "";
        const char *piece = format;
        size_t length = 0;
        if (*format != '%') {
            format += length = strcspn(format, "%");
        } else if (format[1] == '.') {
            int most = va_arg(arguments, int);
            piece = va_arg(arguments, const char *);
            length = most < 0 ? strlen(piece) : bounded_length(piece, (size_t)most);
            format += strlen("%.*s");
        } else {
            piece = format[1] == 's' ? va_arg(arguments, const char *) : NULL;
            if (format[1] == 'd')
                piece = write_decimal(digits + sizeof digits - 1, va_arg(arguments, int));
            if (!piece) piece = "(null)";
            length = strlen(piece);
            format += strlen("%s");
        }
        if (total + length < size) memcpy(buffer + total, piece, length);
        total += length;
    }
    if (total < size) buffer[total] = '\0';
    return total;
}
