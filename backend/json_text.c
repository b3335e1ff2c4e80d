// Moves what jansson writes into the arena.
#include "backend/json_text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// 0.1 is to be written so, and not as 0.10000000000000001, unless some number needs every digit.
static char *dump(const json_t *value) {
    const size_t flags = JSON_INDENT(2) | JSON_ENCODE_ANY;
    char *brief = json_dumps(value, flags | JSON_REAL_PRECISION(DBL_DIG));
    json_t *reread = brief ? json_loads(brief, JSON_DECODE_ANY, NULL) : NULL;
    bool is_exact = json_equal(value, reread);
    json_decref(reread);
    if (is_exact)
        return brief;
    free(brief);
    return json_dumps(value, flags);
}

typedef struct Copy {
    char *dumped;
    Text text;
} Copy;

static void copy_dump(Context *cx, void *data) {
    Copy *copy = data;
    text_printf(cx, &copy->text, "%s\n", copy->dumped);
}

Text json_text(Context *cx, json_t *value) {
    Copy copy = {.dumped = value ? dump(value) : NULL};
    json_decref(value);
    if (!copy.dumped)
        context_fail(cx, 0, "cannot write JSON: memory is short, or a text is not Unicode");
    bool is_copied = context_try(cx, copy_dump, &copy);
    free(copy.dumped);
    if (!is_copied)
        context_unwind(cx);
    return copy.text;
}

static json_t *unless_failed(json_t *container, int error) {
    if (!error)
        return container;
    json_decref(container);
    return NULL;
}

json_t *json_append(json_t *list, json_t *item) {
    return unless_failed(list, json_array_append_new(list, item));
}

json_t *json_put(json_t *object, const char *key, json_t *member) {
    return unless_failed(object, json_object_set_new(object, key, member));
}

json_t *json_strings(Context *cx, const Strings *strings) {
    json_t *list = json_array();
    FOR_EACH (string, strings)
        list = json_append(list, json_string(utf8_string(cx, *string)));
    return list;
}

json_t *json_rounded(double figure) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", figure);
    return isfinite(figure) ? json_real(strtod(digits, NULL)) : json_null();
}
