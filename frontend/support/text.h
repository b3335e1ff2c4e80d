// Strings in a context's arena.
#ifndef CLOPT_FRONTEND_SUPPORT_TEXT_H
#define CLOPT_FRONTEND_SUPPORT_TEXT_H

#include <stdarg.h>

#include "frontend/support/context.h"

// A growing string; a zeroed one is empty. It may hold NUL bytes, and one follows its end.
typedef struct Text {
    char *bytes;
    size_t length, capacity;
} Text;

typedef VECTOR(const char *) Strings;

void text_append(Context *cx, Text *text, const char *bytes, size_t length);
void text_put(Context *cx, Text *text, const char *string);
void text_printf(Context *cx, Text *text, const char *format, ...) PRINTF_LIKE(3);
void text_truncate(Text *text, size_t length);
// Never NULL.
const char *text_string(const Text *text);

char *string_copy(Context *cx, const char *bytes, size_t length);
char *string_duplicate(Context *cx, const char *string);
char *string_format(Context *cx, const char *format, ...) PRINTF_LIKE(2);
char *string_format_list(Context *cx, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
char *string_join(Context *cx, const Strings *strings, const char *separator);
// "1 trip", "2 trips".
const char *string_count(Context *cx, int64_t count, const char *noun);
bool string_starts_with(const char *string, const char *prefix);

// " (did you mean 'x'?)" for the candidate that `word` is a likely misspelling of, or "".
const char *string_suggestion(Context *cx, const char *word, const Strings *candidates);

#endif
