// Parses the output in a second context, and walks the two trees side by side.
#include "backend/print/reread.h"

#include "frontend/frontend.h"
#include "frontend/tree/node.h"

typedef struct Rereading {
    Context *original, *second;
    const Text *text;
    RereadUse use;
    void *data;
    const char *error;
} Rereading;

static void parse_and_use(Context *second, void *data) {
    const Rereading *rereading = data;
    const Context *original = rereading->original;
    Source *source = source_add(second, original->tokens->main->path, rereading->text->bytes,
                                rereading->text->length);
    frontend_parse(second, original->options, source);
    rereading->use(rereading->original, second, rereading->data);
}

// An error in either context must not leak the second one, so both have a landing place here.
static void guard(Context *cx, void *data) {
    Rereading *rereading = data;
    Context *second = rereading->second;
    if (second && context_try(second, parse_and_use, rereading))
        return;
    if (!second || second->out_of_memory) {
        cx->out_of_memory = true;
        context_unwind(cx);
    }
    rereading->error = string_duplicate(cx, VECTOR_LAST(&second->diagnostics).message);
}

const char *reread(Context *cx, const Text *text, RereadUse use, void *data) {
    Rereading rereading = {cx, context_create(), text, use, data, NULL};
    const bool finished = context_try(cx, guard, &rereading);
    context_destroy(rereading.second);
    if (!finished)
        context_unwind(cx);
    return rereading.error;
}

static bool same_name(const Name *left, const Name *right) {
    if (!left || !right)
        return left == right;
    return left->length == right->length && memcmp(left->text, right->text, left->length) == 0;
}

// `(float4)x` reads back as a vector literal once x has parentheses.
static NodeKind plain_kind(const Node *node) {
    return node->kind == NODE_VECTOR && node->count == 2 ? NODE_CAST : node->kind;
}

// The printer adds parentheses and braces, so those of the printed tree may be extra.
static void compare(Context *second, const Node *meant, const Node *printed) {
    meant = node_strip(meant);
    printed = node_strip(printed);
    if (!meant && !printed)
        return;
    if (meant && meant->kind != NODE_BLOCK && node_is(printed, NODE_BLOCK) && printed->count == 1)
        printed = printed->children[0];
    if (!meant || !printed || plain_kind(meant) != plain_kind(printed) ||
        meant->op != printed->op || meant->count != printed->count ||
        !same_name(meant->name, printed->name))
        context_fail(second, 0, "a macro or a directive would change its meaning");
    for (uint32_t i = 0; i < meant->count; i++)
        compare(second, meant->children[i], printed->children[i]);
}

static void compare_units(Context *cx, Context *second, void *data) {
    (void)data;
    compare(second, cx->unit, second->unit);
}

const char *reread_check(Context *cx, const Text *text) {
    return reread(cx, text, compare_units, NULL);
}
