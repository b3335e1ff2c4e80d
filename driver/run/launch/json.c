// Reads JSON with jansson, then walks its values and the text side by side to copy them into the
// arena with their locations. Numbers keep their spelling, so that every ulong stays exact.
#include "driver/run/launch/json.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    const Source *source;
    const char *text; // valid JSON, at the same offsets as in the source
    size_t offset;
    json_t *parsed;
    Json *result;
} Reader;

// The length of the string at `text`, quotes included.
static size_t string_length(const char *text) {
    size_t length = 1;
    while (text[length] && text[length] != '"')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

// Turns the byte order mark, and no-break spaces between values, into as many blanks.
static const char *blank_out(Context *cx, const Source *source) {
    char *text = string_copy(cx, source->bytes, source->length);
    memset(text, ' ', source->start);
    for (size_t i = 0; i < source->length; i++) {
        if (text[i] == '"')
            i += string_length(text + i) - 1;
        else if (text[i] == '\xC2' && text[i + 1] == '\xA0')
            memset(text + i, ' ', 2);
    }
    return text;
}

// Steps over the next scalar or opening bracket, and returns its offset.
static size_t next_token(Reader *reader) {
    static const char separators[] = " \t\r\n,:]}";
    size_t start = reader->offset + strspn(reader->text + reader->offset, separators);
    const char *token = reader->text + start;
    if (*token == '"')
        reader->offset = start + string_length(token);
    else
        reader->offset = start + (*token == '[' || *token == '{' ? 1 : strcspn(token, separators));
    return start;
}

static Json *convert(Context *cx, Reader *reader, json_t *parsed) {
    size_t start = next_token(reader);
    Json *value = NEW(cx, Json);
    value->location = reader->source->base + (Location)start;
    if (json_is_object(parsed)) {
        value->kind = VALUE_OBJECT;
        for (void *at = json_object_iter(parsed); at; at = json_object_iter_next(parsed, at)) {
            Location key_location = reader->source->base + (Location)next_token(reader);
            Json *member = convert(cx, reader, json_object_iter_value(at));
            member->key = string_duplicate(cx, json_object_iter_key(at));
            member->key_location = key_location;
            VECTOR_PUSH(cx, &value->items, member);
        }
    } else if (json_is_array(parsed)) {
        value->kind = VALUE_LIST;
        for (size_t i = 0; i < json_array_size(parsed); i++) {
            Json *item = convert(cx, reader, json_array_get(parsed, i));
            VECTOR_PUSH(cx, &value->items, item);
        }
    } else if (json_is_string(parsed)) {
        value->kind = VALUE_STRING;
        value->text = string_copy(cx, json_string_value(parsed), json_string_length(parsed));
    } else {
        value->kind = json_is_number(parsed) ? VALUE_NUMBER
                      : json_is_null(parsed) ? VALUE_NULL
                                             : VALUE_BOOLEAN;
        value->text = string_copy(cx, reader->text + start, reader->offset - start);
    }
    return value;
}

static void convert_all(Context *cx, void *data) {
    Reader *reader = data;
    reader->result = convert(cx, reader, reader->parsed);
}

static bool follows_comma(const char *text, size_t *offset) {
    size_t at = *offset;
    while (at > 0 && strchr(" \t\r\n", text[at - 1]))
        at--;
    if (at == 0 || text[at - 1] != ',')
        return false;
    *offset = at - 1;
    return true;
}

// Names what people write by habit from other languages, of which jansson sees only a stray token.
static _Noreturn void fail_to_parse(Context *cx, const Reader *reader, const json_error_t *error) {
    size_t offset = error->position > 0 ? (size_t)error->position - 1 : 0;
    const char *stray = reader->text + offset, *problem = error->text;
    if (string_starts_with(stray, "//") || string_starts_with(stray, "/*") || *stray == '#')
        problem = "it cannot hold comments; remove this one";
    else if (*stray == '\'' || strstr(problem, "near '\u201c'"))
        problem = "strings and keys need plain double quotes";
    else if (strstr(problem, "near 'NaN'") || strstr(problem, "near 'Infinity'") ||
             string_starts_with(stray, "-Infinity"))
        problem = "it has no such number; write \"nan\", \"inf\" or \"-inf\", with the quotes";
    else if (*stray == '`')
        problem = "remove the Markdown fence around it";
    else if (json_error_code(error) == json_error_null_character)
        problem = "a string holds a NUL character";
    else if (!reader->text[strspn(reader->text, " \t\r\n")])
        problem = "the file is empty";
    else if ((*stray == ']' || *stray == '}') && follows_comma(reader->text, &offset))
        problem = "it allows no trailing comma; remove this one";
    context_fail(cx, reader->source->base + (Location)offset, "bad JSON: %s", problem);
}

Json *json_read(Context *cx, const Source *source) {
    Reader reader = {.source = source, .text = blank_out(cx, source)};
    const char *nul = memchr(source->bytes, 0, source->length);
    if (nul)
        context_fail(cx, source->base + (Location)(nul - source->bytes), "bad JSON: a NUL byte");

    json_error_t error;
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY;
    reader.parsed = json_loadb(reader.text, source->length, flags, &error);
    if (!reader.parsed)
        fail_to_parse(cx, &reader, &error);
    bool converted = context_try(cx, convert_all, &reader);
    json_decref(reader.parsed);
    if (!converted)
        context_unwind(cx);
    return reader.result;
}

Json *json_member(const Json *object, const char *key) {
    FOR_EACH (member, &object->items)
        if (strcmp((*member)->key, key) == 0)
            return *member;
    return NULL;
}

Json *json_make(Context *cx, JsonKind kind, const char *text) {
    Json *value = NEW(cx, Json);
    *value = (Json){.kind = kind, .text = text};
    return value;
}

Json *json_make_integer(Context *cx, int64_t value) {
    return json_make(cx, VALUE_NUMBER, string_format(cx, "%" PRId64, value));
}

Json *json_with(Context *cx, const Json *object, const char *key, const Json *value) {
    Json *copy = json_make(cx, VALUE_OBJECT, NULL), *member = NEW(cx, Json);
    const Json *replaced = json_member(object, key);
    copy->location = object->location;
    *member = *value;
    member->key = key;
    FOR_EACH (old, &object->items)
        VECTOR_PUSH(cx, &copy->items, *old == replaced ? member : *old);
    if (!replaced)
        VECTOR_PUSH(cx, &copy->items, member);
    return copy;
}

static json_t *export_number(const char *spelling) {
    char *end = NULL;
    errno = 0;
    json_int_t integer = strtoll(spelling, &end, 10);
    if (*end || strcmp(spelling, "-0") == 0)
        return json_real(strtod(spelling, NULL));
    return errno ? json_string(spelling) : json_integer(integer);
}

json_t *json_export(Context *cx, const Json *value) {
    switch (value->kind) {
    case VALUE_NULL:
        return json_null();
    case VALUE_BOOLEAN:
        return json_boolean(strcmp(value->text, "true") == 0);
    case VALUE_NUMBER:
        return export_number(value->text);
    case VALUE_STRING:
        return json_string(utf8_string(cx, value->text));
    case VALUE_LIST:
    case VALUE_OBJECT:
        break;
    }
    const bool is_list = value->kind == VALUE_LIST;
    json_t *container = is_list ? json_array() : json_object();
    FOR_EACH (item, &value->items) {
        json_t *part = json_export(cx, *item);
        container =
            is_list ? json_append(container, part) : json_put(container, (*item)->key, part);
    }
    return container;
}

void json_expect_keys(Context *cx, const char *owner, const Json *object, const char *const *keys) {
    FOR_EACH (member, &object->items) {
        const char *const *key = keys;
        while (*key && strcmp(*key, (*member)->key) != 0)
            key++;
        if (*key)
            continue;
        Strings valid = {0};
        for (key = keys; *key; key++)
            VECTOR_PUSH(cx, &valid, *key);
        context_fail(cx, (*member)->key_location, "%sunknown key '%s'%s; the keys here are %s",
                     owner, (*member)->key, string_suggestion(cx, (*member)->key, &valid),
                     string_join(cx, &valid, ", "));
    }
}

const Json *json_expect_member(Context *cx, const char *owner, const Json *object,
                               const char *key) {
    const Json *member = json_member(object, key);
    if (!member)
        context_fail(cx, object->location, "%s'%s' is missing", owner, key);
    return member;
}

void json_refuse_placeholder(Context *cx, const char *owner, const char *name, const Json *value) {
    if (value->kind == VALUE_STRING && strcmp(value->text, JSON_PLACEHOLDER) == 0)
        context_fail(cx, value->location, "%s'%s' is still a placeholder; put in the host's value",
                     owner, name);
}

const char *json_expect_string(Context *cx, const char *owner, const Json *value) {
    json_refuse_placeholder(cx, owner, value->key, value);
    if (value->kind != VALUE_STRING)
        context_fail(cx, value->location, "%s'%s' must be a string", owner, value->key);
    return value->text;
}

bool json_flag(Context *cx, const char *owner, const Json *object, const char *key) {
    const Json *flag = json_member(object, key);
    if (flag && flag->kind != VALUE_BOOLEAN)
        context_fail(cx, flag->location, "%s'%s' must be true or false", owner, key);
    return flag && strcmp(flag->text, "true") == 0;
}

int64_t json_expect_integer(Context *cx, const char *owner, const char *name, const Json *value,
                            int64_t least, int64_t most) {
    json_refuse_placeholder(cx, owner, name, value);
    double number = value->kind == VALUE_NUMBER ? strtod(value->text, NULL) : (double)least - 1;
    if (number < (double)least || number > (double)most || number != (double)(int64_t)number)
        context_fail(cx, value->location,
                     "%s'%s' must be a whole number from %" PRId64 " to %" PRId64 "%s", owner, name,
                     least, most, value->kind == VALUE_STRING ? ", without quotes" : "");
    return (int64_t)number;
}
