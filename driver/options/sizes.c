#include "driver/options/sizes.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIMENSIONS = 3 };

// Reads ":16x8". Returns how many numbers there were, or 0 if one is not from `least` to 2^31 - 1.
static int read_numbers(const char **cursor, int64_t least, int64_t numbers[MOST_DIMENSIONS]) {
    int count = 0;
    for (; count < MOST_DIMENSIONS && **cursor == (count ? 'x' : ':'); count++) {
        char *end = NULL;
        numbers[count] = strtoll(*cursor + 1, &end, 10);
        if (!isdigit((unsigned char)(*cursor)[1]) || numbers[count] < least ||
            numbers[count] > INT32_MAX)
            return 0;
        *cursor = end;
    }
    return count;
}

LaunchHint sizes_parse(Context *cx, const char *text, Location location) {
    const char *cursor = text + strcspn(text, ":");
    LaunchHint hint = {string_copy(cx, text, (size_t)(cursor - text)), .global = {1, 1, 1}};
    hint.dimensions = read_numbers(&cursor, 1, hint.global);
    bool is_valid = *hint.kernel && hint.dimensions;
    if (is_valid && *cursor)
        is_valid = read_numbers(&cursor, 0, hint.local) == hint.dimensions;
    if (is_valid && *cursor)
        is_valid = read_numbers(&cursor, 0, hint.global_step) == hint.dimensions;
    for (int d = 1; d < MOST_DIMENSIONS; d++) {
        is_valid &= d >= hint.dimensions || !hint.local[d] == !hint.local[0];
        hint.local[d] = d < hint.dimensions ? hint.local[d] : hint.local[0] != 0;
    }
    if (!is_valid || *cursor)
        context_fail(cx, location,
                     "--sizes takes a kernel, its global size and perhaps its local size, as in "
                     "blur:1920x1080:16x8, not '%s'",
                     text);
    return hint;
}

const char *sizes_spell(Context *cx, const LaunchHint *hint) {
    const int64_t *const parts[] = {hint->global, hint->local, hint->global_step};
    const int64_t *step = hint->global_step;
    const size_t count = step[0] || step[1] || step[2] ? 3 : hint->local[0] ? 2 : 1;
    Text text = {0};
    text_put(cx, &text, hint->kernel);
    for (size_t i = 0; i < count; i++)
        for (int d = 0; d < hint->dimensions; d++)
            text_printf(cx, &text, "%c%" PRId64, d ? 'x' : ':', parts[i][d]);
    return text_string(&text);
}
