// JSON values that live in the arena and know where they were written. jansson does the parsing;
// its own values have no locations, and would leak when an error unwinds.
#ifndef CLOPT_DRIVER_RUN_LAUNCH_JSON_H
#define CLOPT_DRIVER_RUN_LAUNCH_JSON_H

#include "backend/json_text.h"
#include "frontend/support/source.h"

typedef enum JsonKind {
    VALUE_NULL,
    VALUE_BOOLEAN,
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_LIST,
    VALUE_OBJECT,
} JsonKind;

typedef struct Json Json;
struct Json {
    JsonKind kind;
    const char *text; // a string's contents, or a number's or keyword's spelling
    VECTOR(Json *) items;
    Location location;
    const char *key; // of an object's member
    Location key_location;
};

// Takes a byte order mark and no-break spaces too. Fails on bad syntax and on duplicate keys.
Json *json_read(Context *cx, const Source *source);
// NULL if the object has no such key.
Json *json_member(const Json *object, const char *key);

Json *json_make(Context *cx, JsonKind kind, const char *text);
Json *json_make_integer(Context *cx, int64_t value);
// A copy of `object` in which `key` has `value`.
Json *json_with(Context *cx, const Json *object, const char *key, const Json *value);

// As jansson's, for writing. An integer that is too large for those becomes a string of digits.
json_t *json_export(Context *cx, const Json *value);

// Each of these fails with a message that starts with `owner`, such as "argument 'n': ".
void json_expect_keys(Context *cx, const char *owner, const Json *object, const char *const *keys);
const Json *json_expect_member(Context *cx, const char *owner, const Json *object, const char *key);
const char *json_expect_string(Context *cx, const char *owner, const Json *value);
// False if the object has no such key.
bool json_flag(Context *cx, const char *owner, const Json *object, const char *key);
// `name` is what to call the value.
int64_t json_expect_integer(Context *cx, const char *owner, const char *name, const Json *value,
                            int64_t least, int64_t most);
// Fails for what `clopt launch` writes where it cannot know a value.
void json_refuse_placeholder(Context *cx, const char *owner, const char *name, const Json *value);

#define JSON_PLACEHOLDER "?"

#endif
