// What effects.h says of statements, expressions and variables.
#include "passes/analysis/effects.h"

#include "frontend/support/text.h"
#include "tests/unit/support.h"

static const char PRELUDE[] =
    "int twice(int x) { int y[1] = {x}; int *p = y; *p *= 2; return y[0]; }\n"
    "void put(__local int *p) { *p = 1; }\n"
    "void sync(void) { barrier(CLK_LOCAL_MEM_FENCE); }\n"
    "void indirect(void) { sync(); }\n"
    "void declared(void);\n"
    "void f(__global int *g, __local int *l, __constant int *c, volatile __global int *v, int n)";

static Node *body_of(const char *statements) {
    return translate(string_format(cx, "%s { %s }", PRELUDE, statements))->children[FUNCTION_BODY];
}

static Node *last_of(const Node *block) {
    return block->children[block->count - 1];
}

static Symbol *variable_of(const Node *body, size_t index) {
    return nth_node(body, NODE_VARIABLE, index)->symbol;
}

TEST(statements_have_exactly_their_effects) {
    static const struct {
        const char *statement;
        Effects effects;
    } CASES[] = {
        {"n + 1;", 0},
        {"n++;", EFFECT_WRITES_VARIABLE},
        {"g[0] = c[1];", EFFECT_WRITES_GLOBAL | EFFECT_READS_CONSTANT | EFFECT_MAY_TRAP},
        {"*l += 1;", EFFECT_READS_LOCAL | EFFECT_WRITES_LOCAL | EFFECT_MAY_TRAP},
        {"&g[n];", 0},
        {"sizeof(g[n++]);", 0},
        {"*v;", EFFECT_READS_GLOBAL | EFFECT_VOLATILE | EFFECT_MAY_TRAP},
        {"n / 2 + 1.0f / n;", 0},
        {"2 % n;", EFFECT_MAY_TRAP},
        {"vstore2(vload2(0, g), 0, l);",
         EFFECT_READS_GLOBAL | EFFECT_WRITES_LOCAL | EFFECT_MAY_TRAP},
        {"get_local_id(0) + get_group_id(0);", EFFECT_LOCAL_ID | EFFECT_GROUP},
        {"twice(n);", EFFECT_MAY_TRAP},
        {"put(l);", EFFECT_WRITES_LOCAL | EFFECT_MAY_TRAP},
        {"indirect();", EFFECT_BARRIER},
        {"while (n) break;", EFFECT_MAY_TRAP},
        {"switch (n) { case 0: return; }", EFFECT_RETURNS},
    };
    Text statements = {0};
    for (size_t i = 0; i < LENGTH_OF(CASES); i++)
        text_put(cx, &statements, CASES[i].statement);
    const Node *body = body_of(text_string(&statements));
    for (size_t i = 0; i < LENGTH_OF(CASES); i++)
        ck_assert_msg(effects_of(body->children[i]) == CASES[i].effects, "%s has effects %#x",
                      CASES[i].statement, effects_of(body->children[i]));
}

TEST(a_function_without_a_body_may_do_anything) {
    Effects effects = effects_of(body_of("declared();"));
    ck_assert(effects & EFFECT_UNKNOWN);
    ck_assert_uint_eq(effects & EFFECTS_WRITE, EFFECTS_WRITE);
}

TEST(jumps_count_only_where_they_leave) {
    const Node *body = body_of("while (n) switch (n) { case 0: break; default: continue; }");
    const Node *choice = nth_node(body, NODE_SWITCH, 0);
    ck_assert_uint_eq(effects_of(choice), EFFECT_CONTINUES);
    ck_assert_uint_eq(effects_of(choice->children[SWITCH_BODY]),
                      EFFECT_CONTINUES | EFFECT_BREAKS | EFFECT_CASE);
}

TEST(a_store_through_a_pointer_changes_only_escaped_variables) {
    const Node *body = body_of("int a = 0, b = 0; int *p = &a; *p = b;");
    ck_assert(effects_writes(last_of(body), variable_of(body, 0)));
    ck_assert(!effects_writes(last_of(body), variable_of(body, 1)));
}

TEST(invariance_heeds_stores_barriers_and_declarations) {
    const Node *body = body_of("g[0]; l[0]; c[n]; { *g = 1; } { sync(); } { n++; }");
    static const bool EXPECTED[3][3] = {
        {false, false, true}, {true, false, true}, {true, true, false}};
    for (int read = 0; read < 3; read++)
        for (int region = 0; region < 3; region++)
            ck_assert_int_eq(effects_is_invariant(body->children[read]->children[OPERAND],
                                                  body->children[3 + region]),
                             EXPECTED[read][region]);
}

TEST(sole_values) {
    const Node *body =
        body_of("int a = 1, b, d, e = 1, h = 1; b = 2; if (n) d = 3; e++; int *p = &h;");
    ck_assert_str_eq(effects_sole_value(variable_of(body, 0))->name->text, "1");
    ck_assert_str_eq(effects_sole_value(variable_of(body, 1))->name->text, "2");
    for (size_t i = 2; i <= 4; i++)
        ck_assert_ptr_null(effects_sole_value(variable_of(body, i)));
}

TEST(an_expression_holds_until_an_operand_changes_or_is_hidden) {
    const Node *body = body_of("n + 1; *l = 0; { int n = 0; *g = n; } n++; *g = 0;");
    const Node *sum = body->children[0]->children[OPERAND];
    ck_assert(effects_same_at(cx, sum, body->children[1]));
    ck_assert(!effects_same_at(cx, sum, last_of(body->children[2])));
    ck_assert(effects_same_at(cx, sum, body->children[3]));
    ck_assert(!effects_same_at(cx, sum, body->children[4]));
}

SUITE("effects", statements_have_exactly_their_effects, a_function_without_a_body_may_do_anything,
      jumps_count_only_where_they_leave, a_store_through_a_pointer_changes_only_escaped_variables,
      invariance_heeds_stores_barriers_and_declarations, sole_values,
      an_expression_holds_until_an_operand_changes_or_is_hidden)
