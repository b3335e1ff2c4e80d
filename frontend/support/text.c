#include "frontend/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void text_append(Context *cx, Text *text, const char *bytes, size_t length) {
    text->bytes = vector_reserve(cx, text->bytes, &text->capacity, text->length + length + 1, 1);
    if (length)
        memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_put(Context *cx, Text *text, const char *string) {
    text_append(cx, text, string, strlen(string));
}

void text_printf(Context *cx, Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_put(cx, text, string_format_list(cx, format, arguments));
    va_end(arguments);
}

void text_truncate(Text *text, size_t length) {
    text->length = length;
    if (text->bytes)
        text->bytes[length] = '\0';
}

const char *text_string(const Text *text) {
    return text->bytes ? text->bytes : "";
}

char *string_copy(Context *cx, const char *bytes, size_t length) {
    char *copy = context_allocate(cx, length + 1);
    if (length)
        memcpy(copy, bytes, length);
    return copy;
}

char *string_duplicate(Context *cx, const char *string) {
    return string_copy(cx, string, strlen(string));
}

char *string_format_list(Context *cx, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    const int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    const size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *string = context_allocate(cx, size);
    vsnprintf(string, size, format, arguments);
    return string;
}

char *string_format(Context *cx, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = string_format_list(cx, format, arguments);
    va_end(arguments);
    return string;
}

char *string_join(Context *cx, const Strings *strings, const char *separator) {
    Text joined = {0};
    text_put(cx, &joined, "");
    for (size_t i = 0; i < strings->count; i++) {
        text_put(cx, &joined, i ? separator : "");
        text_put(cx, &joined, strings->items[i]);
    }
    return joined.bytes;
}

const char *string_count(Context *cx, int64_t count, const char *noun) {
    return string_format(cx, "%" PRId64 " %s%s", count, noun, count == 1 ? "" : "s");
}

bool string_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

enum { LONGEST_WORD = 40 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// The number of letters to insert, delete, change or exchange, case aside.
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const bool differ =
                tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] =
                smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *string_suggestion(Context *cx, const char *word, const Strings *candidates) {
    const char *best = NULL;
    size_t too_far = smaller(strlen(word) / 3, 3) + 1;
    FOR_EACH (candidate, candidates) {
        const size_t distance = edit_distance(word, *candidate);
        if (distance < too_far) {
            too_far = distance;
            best = *candidate;
        }
    }
    return best ? string_format(cx, " (did you mean '%s'?)", best) : "";
}
