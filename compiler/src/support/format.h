/* vsnprintf(), quicker for the conversions that generated text is made of. */
#ifndef TCCQ_FORMAT_H
#define TCCQ_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

/* Gives the length of the whole text. The buffer holds it only if that is less than `size`. */
size_t format_into(char *buffer, size_t size, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

#endif
