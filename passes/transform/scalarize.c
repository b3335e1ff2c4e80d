// scalarize: a small private array becomes one variable for each element.
//
//     float taps[3] = {0.25f, 0.5f};          float taps0 = 0.25f;
//     taps[2] = x;                      ->    float taps1 = 0.5f;
//     return taps[0] + taps[1] * taps[2];     float taps2 = 0;  ...
//
// Every use must select one element by constant indices within the bounds, and must not take its
// address. The initializer must give the elements in order, without designators.
#include <inttypes.h>

#include "frontend/support/map.h"
#include "passes/analysis/effects.h"
#include "passes/framework/pass.h"
#include "passes/rewrite/declaration.h"

typedef struct Array {
    Node *variable;
    const Type *element;
    int64_t length; // over all dimensions
    Node **initial; // for each element, or NULL
    bool *is_used;
} Array;

// Returns the number of elements; 0 if it is not known or is past all limits.
static int64_t flat_length(const Type *type) {
    int64_t length = 1;
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        if (type->length <= 0 || type->length > INT32_MAX / length)
            return 0;
        length *= type->length;
    }
    return length;
}

static bool find_array(PassRun *run, Node *variable, Array *array) {
    const Symbol *symbol = variable->symbol;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || symbol->is_file_scope ||
        symbol->type->kind != TYPE_ARRAY || symbol->type->space != SPACE_PRIVATE)
        return false;
    *array = (Array){variable, type_innermost(symbol->type), .length = flat_length(symbol->type)};
    return array->length && pass_selects(run, variable);
}

// The expression that selects one element from this use of the array, with its flat index; NULL if
// the indices are not constants within the bounds.
static Node *selection_of(Node *use, int64_t *index) {
    *index = 0;
    for (const Type *type = use->symbol->type; type->kind == TYPE_ARRAY; type = type->element) {
        Node *user = expression_subscript(use);
        int64_t value = 0;
        if (!user || !constant_integer(user->children[INDEX_VALUE], &value) || value < 0 ||
            value >= type->length)
            return NULL;
        *index = *index * type->length + value;
        use = user;
    }
    return use;
}

static bool check_uses(PassRun *run, Array *array) {
    const char *name = array->variable->name->text;
    FOR_EACH (use, &array->variable->symbol->uses) {
        int64_t index;
        const Node *selection = selection_of(*use, &index);
        if (!selection)
            return pass_declined(run, *use, "'%s' is used here without constant indices%s", name,
                                 node_is(node_user(*use), NODE_INDEX) ? "; unroll may provide them"
                                                                      : "");
        if (effects_use(selection) & USE_ADDRESS)
            return pass_declined(run, *use, "an address within '%s' is taken", name);
        if (!pass_may_edit(run, selection))
            return pass_declined(run, *use, "'%s' is used in code that must stay as it is", name);
        array->is_used[index] = true;
    }
    return true;
}

static bool spread_initializer(const Node *list, const Type *type, Node **initial) {
    if (list->kind != NODE_INITIALIZERS || list->count > type->length)
        return false;
    const int64_t stride = flat_length(type->element);
    for (uint32_t i = 0; i < list->count; i++) {
        Node *item = list->children[i];
        int64_t value = 0;
        if (type->element->kind == TYPE_ARRAY) {
            const bool is_all_zero = list->count == 1 && node_is_expression(item) &&
                                     constant_integer(item, &value) && !value;
            if (!is_all_zero && !spread_initializer(item, type->element, initial + i * stride))
                return false;
        } else if (initializer_gives_one(item, type->element)) {
            initial[i] = item;
        } else {
            return false;
        }
    }
    return true;
}

static bool check_array(PassRun *run, Array *array) {
    const Node *variable = array->variable, *initializer = variable->children[VARIABLE_INITIALIZER];
    const char *name = variable->name->text;
    const Type *lane = type_lane(array->element);
    if (array->length > step_integer(run->step, "limit"))
        return pass_declined(run, variable, "'%s' has %" PRId64 " elements, more than the limit",
                             name, array->length);
    if (array->element->is_volatile || (!type_is_arithmetic(lane) && lane->kind != TYPE_POINTER))
        return pass_declined(run, variable,
                             "the elements of '%s' are volatile, or not numbers or pointers", name);
    if (variable->parent->parent->kind != NODE_BLOCK ||
        node_holds(variable->parent->children[SPECIFIERS], NODE_MEMBERS))
        return pass_declined(run, variable, "the declaration of '%s' cannot be split", name);
    array->initial = NEW_ARRAY(run->cx, Node *, array->length);
    array->is_used = NEW_ARRAY(run->cx, bool, array->length);
    if (initializer && (effects_mentions(initializer, variable->symbol) ||
                        !spread_initializer(initializer, variable->symbol->type, array->initial)))
        return pass_declined(run, variable, "the initializer of '%s' is not a plain list", name);
    return check_uses(run, array);
}

// `grid1_2` for grid[1][2].
static Name *element_name(PassRun *run, const Array *array, int64_t index) {
    Text name = {0};
    text_put(run->cx, &name, array->variable->name->text);
    for (const Type *type = array->variable->symbol->type; type->kind == TYPE_ARRAY;
         type = type->element) {
        const bool follows_digit = strchr("0123456789", name.bytes[name.length - 1]);
        text_printf(run->cx, &name, "%s%" PRId64, follows_digit ? "_" : "",
                    index / flat_length(type->element) % type->length);
    }
    return pass_fresh_name(run, name.bytes);
}

static void scalarize(PassRun *run, const Array *array) {
    Context *cx = run->cx;
    const bool is_initialized = array->variable->children[VARIABLE_INITIALIZER] != NULL;
    Name **names = NEW_ARRAY(cx, Name *, array->length);
    Nodes declarations = {0};
    for (int64_t i = 0; i < array->length; i++) {
        Node *initial = array->initial[i] || !is_initialized ? array->initial[i] : build_int(cx, 0);
        if (!array->is_used[i] && (!initial || effects_is_pure(initial)))
            continue;
        names[i] = element_name(run, array, i);
        VECTOR_PUSH(cx, &declarations, build_declaration(cx, array->element, names[i], initial));
    }
    FOR_EACH (use, &array->variable->symbol->uses) {
        int64_t index;
        Node *selection = selection_of(*use, &index);
        edit_replace(cx, selection, build_name(cx, names[index], array->element));
    }
    pass_applied(run, array->variable, "'%s' became %s", array->variable->name->text,
                 string_count(cx, (int64_t)declarations.count, "variable"));
    declaration_isolate(cx, array->variable);
    edit_splice(cx, array->variable->parent, build_block(cx, &declarations));
}

// Returns whether another round is needed: a rewrite copies the rest of its declaration, and an
// array there is found only once the function is typed again.
static bool scalarize_round(PassRun *run, Map *declined) {
    const Nodes variables =
        node_collect(run->cx, run->function->children[FUNCTION_BODY], NODE_VARIABLE);
    bool has_missed = false;
    FOR_EACH (variable, &variables) {
        Array array;
        if (map_has(declined, *variable) || !find_array(run, *variable, &array))
            continue;
        if (!node_is_live(*variable))
            has_missed = true;
        else if (check_array(run, &array))
            scalarize(run, &array);
        else
            map_add(run->cx, declined, *variable);
    }
    return has_missed;
}

static void run_scalarize(PassRun *run) {
    Map declined = {0};
    while (scalarize_round(run, &declined))
        pass_refresh(run);
}

const Pass pass_scalarize = {
    .name = "scalarize",
    .summary = "turns small private arrays into variables",
    .run = run_scalarize,
    .keys = {{"limit", "the most elements", KEY_INTEGER, 1, 1024, 64}},
};
