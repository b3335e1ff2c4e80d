// The keys of a step.
#include <inttypes.h>
#include <stdlib.h>

#include "passes/framework/step.h"

const PassKey *pass_key(const Pass *pass, const char *name) {
    static const PassKey common[] = {{"keep-macros", .kind = KEY_INTEGER, .most = 1},
                                     {"extra-care", .kind = KEY_INTEGER, .most = 1}};
    const PassKey *any = NULL;
    for (size_t i = 0; i < LENGTH_OF(common); i++)
        if (strcmp(name, common[i].name) == 0)
            return &common[i];
    for (const PassKey *key = pass->keys; key < pass->keys + PASS_MAX_KEYS && key->name; key++) {
        if (key->kind == KEY_ANY_NAME)
            any = key;
        else if (strcmp(key->name, name) == 0)
            return key;
    }
    return any;
}

const char *step_text(const Step *step, const char *key) {
    FOR_EACH (argument, &step->arguments)
        if (strcmp(argument->key, key) == 0)
            return argument->value;
    return NULL;
}

int64_t step_integer(const Step *step, const char *key) {
    const char *text = step_text(step, key);
    const PassKey *known = pass_key(step->pass, key);
    return text ? strtoll(text, NULL, 10) : known ? known->default_value : 0;
}

bool step_key_is_free(const Step *step, const char *key) {
    return pass_key(step->pass, key)->kind == KEY_ANY_NAME;
}

bool step_keeps_macros(const Step *step) {
    return step_integer(step, "keep-macros");
}

bool step_takes_extra_care(const Step *step) {
    return step_integer(step, "extra-care");
}

// Copies of a step share its arguments, so this makes a new list.
void step_set_text(Context *cx, Step *step, const char *key, const char *value) {
    const Step old = *step;
    const StepArgument fresh = {key, value};
    memset(&step->arguments, 0, sizeof step->arguments);
    FOR_EACH (argument, &old.arguments)
        if (value || strcmp(argument->key, key) != 0)
            VECTOR_PUSH(cx, &step->arguments, strcmp(argument->key, key) == 0 ? fresh : *argument);
    if (value && !step_text(&old, key))
        VECTOR_PUSH(cx, &step->arguments, fresh);
}

void step_set(Context *cx, Step *step, const char *key, int64_t value) {
    step_set_text(cx, step, key, string_format(cx, "%" PRId64, value));
}

const char *step_spell(Context *cx, const Step *step) {
    Text text = {0};
    text_put(cx, &text, step->pass ? step->pass->name : step->preset);
    FOR_EACH (argument, &step->arguments)
        text_printf(cx, &text, ":%s=%s", argument->key, argument->value);
    if (step->function)
        text_printf(cx, &text, "@%s", step->function);
    if (step->line)
        text_printf(cx, &text, "@%" PRIu32, step->line);
    return text_string(&text);
}
