// Strides across work-items, and the bounds guards that are written from polynomials.
#include "passes/analysis/bounds.h"
#include "passes/analysis/stride.h"
#include "tests/unit/support.h"

#include "frontend/support/text.h"

static const Node *function;

// Returns the operand of the body's cast to void.
static const Node *seen_in(const char *body) {
    renew_context();
    function =
        translate(string_format(cx,
                                "kernel void k(global float *p, int n, int w, uint u, long far) {"
                                "int x = get_global_id(0), y = get_global_id(1); %s }",
                                body));
    FOR_EACH_NODE (node, function)
        if (node->kind == NODE_CAST && node->type->kind == TYPE_VOID)
            return node_strip(node->children[CAST_OPERAND]);
    ck_abort_msg("nothing to see");
}

static Stride stride_along_x(const char *body) {
    const Node *seen = seen_in(body);
    Strides *strides = strides_create(cx, function, uniformity_analyze(cx, function));
    return seen->kind == NODE_INDEX ? stride_of_address(strides, seen, 0)
                                    : stride_of(strides, seen, seen->type, 0);
}

TEST(finds_the_step_and_where_it_wraps) {
    static const struct {
        const char *body;
        int64_t step;
        Wrap wrap;
    } CASES[] = {
        {"(void)(y * w + 3 * x);", 3, WRAP_NEVER},
        {"(void)p[n - x];", -4, WRAP_NEVER},
        {"(void)((uint)x + 8);", 1, WRAP_NEVER},
        {"(void)(x + u);", 1, WRAP_AT_32_BITS},
        {"(void)(x << 2);", 4, WRAP_AT_32_BITS},
        {"long wide = x + u; (void)wide;", 1, WRAP_AT_32_BITS},
        {"(void)(get_global_id(0) * 4);", 4, WRAP_AT_ADDRESS},
        {"for (int i = x; i < n; i += w) (void)i;", 1, WRAP_NEVER},
        {"for (int i = x; i < n; i += get_global_size(0)) (void)i;", 1, WRAP_AT_32_BITS},
        {"p += y * w; p += x; (void)p[0];", 4, WRAP_NEVER},
        {"(void)(n ? x : x + w);", 1, WRAP_NEVER},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        const Stride stride = stride_along_x(CASES[i].body);
        ck_assert_msg(polynomial_equal(stride.step, polynomial_constant(CASES[i].step)) &&
                          stride.wrap == CASES[i].wrap,
                      "%s", CASES[i].body);
    }
}

TEST(finds_none_where_the_items_part) {
    static const char *const BODIES[] = {
        "(void)(x * x);",
        "(void)(x / 2);",
        "(void)mul24(x, 3);",
        "(void)(uchar)x;",
        "int i = x; if (p[x] > 0) i += 4; (void)i;",
        "int i = x; while (p[n] > 0) i *= 2; (void)i;",
        "int own = x; int *at = &own; (void)at;",
    };
    for (size_t i = 0; i < LENGTH_OF(BODIES); i++)
        ck_assert_msg(!stride_along_x(BODIES[i]).step.is_valid, "%s", BODIES[i]);
}

// The body sees `slack, slack, ..., test`; the test is 0 if none can be written.
static void check_guard(const char *body) {
    const Nodes parts = expression_comma_operands(first_cx, seen_in(body));
    Bounds bounds = {cx, ranges_create(cx, function), .place = parts.items[0]};
    bool is_written = true;
    for (size_t i = 0; i + 1 < parts.count; i++)
        is_written &= bounds_require(&bounds, polynomial_of(cx, parts.items[i], 0), NULL);
    const Node *expected = VECTOR_LAST(&parts);
    ck_assert_msg(is_written ? node_equal(bounds_build(&bounds), expected)
                             : expected->kind == NODE_NUMBER,
                  "%s", body);
}

TEST(writes_guards_that_cannot_overflow) {
    check_guard("(void)(x - 1, x - 3, x + 2, x >= 3);");
    check_guard("(void)(n - x - 2, (long)x + 1 < n);");
    check_guard("if (x < n) (void)(n - x - 2, x + 1 < n);");
    check_guard("(void)(n - w - x - 1, (long)w + x < n);");
    check_guard("(void)(n - x - 1, 2147483646L - x, x < n);");
    check_guard("(void)(far - x, 0);");
    check_guard("(void)(n * w * x * y - 1, 0);");
    check_guard("(void)(-1 - x, 0);");
}

TEST(takes_a_bound_to_the_corners) {
    const Nodes parts = expression_comma_operands(
        first_cx,
        seen_in(
            "int k = p[0]; (void)(k, x - 2 * k, x + k * w, x - 2 * n, k * k, w >= 0 && x >= 0);"));
    AtomRanges counters = {0};
    const Polynomial n = polynomial_of(cx, parts.items[3]->children[RIGHT]->children[RIGHT], 0);
    VECTOR_PUSH(cx, &counters, (AtomRange){atom_of(parts.items[0]), polynomial_constant(0), n});
    const Polynomial falling = bounds_least(cx, polynomial_of(cx, parts.items[1], 0), &counters);
    ck_assert(polynomial_equal(falling, polynomial_of(cx, parts.items[3], 0)));
    ck_assert(!bounds_least(cx, polynomial_of(cx, parts.items[4], 0), &counters).is_valid);

    // The least of x + k * w is x, given that w >= 0.
    Bounds bounds = {.cx = cx};
    ck_assert(bounds_require(&bounds, polynomial_of(cx, parts.items[2], 0), &counters));
    ck_assert(node_equal(bounds_build(&bounds), parts.items[5]));
}

SUITE("stride", finds_the_step_and_where_it_wraps, finds_none_where_the_items_part,
      writes_guards_that_cannot_overflow, takes_a_bound_to_the_corners)
