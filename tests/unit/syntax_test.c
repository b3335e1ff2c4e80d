// The shape of parsed trees, and the promise to the printer that spans are exact.
#include "tests/unit/support.h"

#include "frontend/tree/operator.h"

static void write_shape(Text *text, const Node *node) {
    if (node->kind == NODE_TYPE_NAME || node->count == 0) {
        text_put(cx, text, node->name ? node->name->text : "type");
        return;
    }
    static const char *const heads[] = {
        [NODE_CAST] = "cast", [NODE_VECTOR] = "vector", [NODE_CONDITIONAL] = "?",
        [NODE_ASSIGN] = "=",  [NODE_PAREN] = "paren",   [NODE_OPAQUE] = NULL};
    text_printf(cx, text, "(%s",
                node->name          ? node->name->text
                : heads[node->kind] ? heads[node->kind]
                                    : operator_spelling(node->op));
    FOR_EACH_CHILD (child, node) {
        text_put(cx, text, " ");
        write_shape(text, child);
    }
    text_put(cx, text, ")");
}

TEST(expressions_group_as_in_clang) {
    static const char *const rows[][2] = {
        {"a = b += a - b - 1", "(= a (= b (- (- a b) 1)))"},
        {"a || b && a | b ^ a & b == a < b << a + b * -a",
         "(|| a (&& b (| a (^ b (& a (== b (< a (<< b (+ a (* b (- a)))))))))))"},
        {"a ? b, a : b ? 1 : 2", "(? a (, b a) (? b 1 2))"},
        {"sizeof(int) - 1", "(- (sizeof type) 1)"},
        {"(int)(v).x", "(cast type (x (paren v)))"},
        {"(int2)(v).x", "(x (vector type v))"},
        {"(int2)(a, (a, b)).yx.x", "(x (yx (vector type a (paren (, a b)))))"},
        {"(int2)(int)(a)", "(cast type (cast type (paren a)))"},
        {"(typeof(v))(a, b).y", "(y (vector type a b))"},
    };
    Text source = {0};
    for (size_t i = 0; i < LENGTH_OF(rows); i++)
        text_printf(cx, &source, "%s;\n", rows[i][0]);
    const Node *f =
        translate(string_format(cx, "void f(int a, int b, int2 v) { %s }", source.bytes));
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        Text shape = {0};
        write_shape(&shape, nth_node(f, NODE_EXPRESSION, i)->children[OPERAND]);
        ck_assert_str_eq(shape.bytes, rows[i][1]);
    }
}

static void expect_exact_spans(const char *options, const char *path) {
    translate_with(options, source_read(cx, path)->bytes);
    ck_assert_msg(cx->diagnostics.count == 0, "%s", last_message());
    FOR_EACH_NODE (node, cx->unit) {
        const uint32_t line = source_position(cx, node_location(cx, node)).line;
        ck_assert_msg(node->span.first > 0 && node->span.first <= node->span.last, "line %u", line);
        ck_assert_msg(!node_is_expression(node) || node->type, "untyped in line %u", line);
        uint32_t next = node->span.first;
        FOR_EACH_CHILD (child, node) {
            ck_assert_ptr_eq(child->parent, node);
            ck_assert_msg(child->span.first >= next && child->span.last <= node->span.last,
                          "line %u", line);
            next = child->span.last + 1;
        }
    }
}

static bool is_frozen(const char *name) {
    FOR_EACH_CHILD (item, cx->unit)
        if (name_is(item->name, name))
            return item->flags & NODE_FROZEN;
    ck_abort_msg("no %s", name);
    return false;
}

TEST(extensions_have_exact_spans) {
    expect_exact_spans("", "testdata/language/extensions.cl");
    ck_assert(is_frozen("opaque") && !is_frozen("statements"));
}

TEST(rarities_freeze_only_what_they_must) {
    expect_exact_spans("", "testdata/language/rarities.cl");
    FOR_EACH_CHILD (item, cx->unit)
        if (item->kind == NODE_FUNCTION)
            ck_assert_msg(is_frozen(item->name->text) ==
                              string_starts_with(item->name->text, "opaque"),
                          "%s", item->name->text);
}

TEST(version_2_0_has_exact_spans) {
    expect_exact_spans("-cl-std=CL2.0", "testdata/language/version_2_0.cl");
    ck_assert(is_frozen("blocks") && !is_frozen("pipes"));
}

TEST(hints_belong_to_their_loop) {
    const Node *f = translate("void f(int i) {\n#pragma unroll 1 + 1\n"
                              "__attribute__((opencl_unroll_hint)) do i++; while (i); }");
    const Node *loop = nth_node(f, NODE_DO, 0);
    const Node *hints = loop->children[LOOP_HINTS];
    ck_assert_uint_eq(hints->count, 2);
    ck_assert(node_is_binary(hints->children[0]->children[0], OP_ADD));
    ck_assert_ptr_nonnull(node_attribute(loop, "opencl_unroll_hint"));
    ck_assert_uint_eq(loop->span.first, hints->span.first);
}

SUITE("syntax", expressions_group_as_in_clang, extensions_have_exact_spans,
      rarities_freeze_only_what_they_must, version_2_0_has_exact_spans, hints_belong_to_their_loop)
