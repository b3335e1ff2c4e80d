// All JSON is built with jansson and written here. jansson gives NULL where memory is short and
// passes a NULL part on as a NULL whole, so only json_text() has to check.
#ifndef CLOPT_BACKEND_JSON_TEXT_H
#define CLOPT_BACKEND_JSON_TEXT_H

#include <jansson.h>

#include "backend/utf8.h"

// Takes over the value. The text is indented, and ends in a newline.
Text json_text(Context *cx, json_t *value);

// Each takes over its values, and returns the container, or NULL if one of them is NULL.
json_t *json_append(json_t *list, json_t *item);
json_t *json_put(json_t *object, const char *key, json_t *member);

// A list of strings in any encoding.
json_t *json_strings(Context *cx, const Strings *strings);
// A measured figure, to six digits; null if it is not finite.
json_t *json_rounded(double figure);

#endif
