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

// The last statement of a function in OpenCL C 2.0, which may use `more` from before it.
static Node *last_statement(const char *more, const char *statements) {
    renew_context();
    const char *text =
        string_format(cx, "%s void f(__global int *g, int n) { %s }", more, statements);
    return last_of(translate_with("-cl-std=CL2.0", text)->children[FUNCTION_BODY]);
}

TEST(one_effect_of_each_rarer_form) {
    static const struct {
        const char *before, *statements;
        Effects effect;
        bool has_it;
    } CASES[] = {
        {"", "int4 v; v[n] = 1;", EFFECT_WRITES_VARIABLE, true},
        {"struct S { int m; };", "__global struct S *p; p->m = 1;", EFFECT_WRITES_GLOBAL, true},
        {"", "int a[2]; a;", EFFECTS_READ, false},
        {"", "HOSTS = 1;", EFFECT_WRITES_VARIABLE, true},
        {"", "HOSTS[0] = 1;", EFFECT_WRITES_GLOBAL, true},
        {"", "vstore2((int2)n, 0, HOSTS);", EFFECT_WRITES_LOCAL, true},
        {"", "int a[2]; a[1];", EFFECT_MAY_TRAP, false},
        {"", "int a[2]; a[n];", EFFECT_MAY_TRAP, true},
        {"", "int a[2]; a[-1];", EFFECT_MAY_TRAP, true},
        {"", "int a[2]; a[2];", EFFECT_MAY_TRAP, true},
        {"", "n / -1;", EFFECT_MAY_TRAP, true},
        {"", "volatile __global int *v; vload2(0, v);", EFFECT_VOLATILE, true},
        {"", "frexp(1.0f, g);", EFFECT_WRITES_GLOBAL, true},
        {"", "__global atomic_int *a; atomic_compare_exchange_strong(a, &n, 1);",
         EFFECT_WRITES_PRIVATE, true},
        {"", "intel_sub_group_block_write(g, n);", EFFECT_WRITES_GLOBAL, true},
        {"", "get_global_linear_id();", EFFECT_GLOBAL_ID, true},
        {"", "get_local_linear_id();", EFFECT_LOCAL_ID, true},
        {"", "get_work_dim();", EFFECT_GLOBAL_SIZE, true},
        {"__global int all;", "all;", EFFECT_STRAY, true},
        {"__constant int one = 1;", "one;", EFFECT_STRAY, false},
        {"__global int all; __global int *__constant p = &all;", "*p;", EFFECT_STRAY, true},
        {"void h(ulong at) { *(__private int *)at = 0; }", "h(0);", EFFECT_WRITES_PRIVATE, true},
        {"struct S { int *p[2]; }; void h(struct S s) { *s.p[0] = 0; }", "struct S s; h(s);",
         EFFECT_WRITES_PRIVATE, true},
        {"union U { int *p; }; void h(union U u) { *u.p = 0; }", "union U u; h(u);",
         EFFECT_WRITES_PRIVATE, true},
    };
    for (size_t i = 0; i < LENGTH_OF(CASES); i++) {
        Effects effects = effects_of(last_statement(CASES[i].before, CASES[i].statements));
        ck_assert_msg(!!(effects & CASES[i].effect) == CASES[i].has_it, "%s", CASES[i].statements);
    }
}

TEST(what_is_not_known_may_hold_a_pointer) {
    const Node *use = last_statement("struct Hidden;", "struct Hidden *p; p;");
    ck_assert(type_may_hold_pointer(use->children[OPERAND]->type->element));
    ck_assert(type_may_hold_pointer(type_basic(TYPE_UNKNOWN)));
}

TEST(variables_that_are_not_fixed) {
    static const char *const BODIES[] = {
        "int x; x += 1; x;",       "int x; n && (x = 1); x;",
        "int x; { x = 1; } x;",    "int x; for (; n; x = 1) n = x; x;",
        "int x; x = 1; x = 2; x;", "int x = 1; x = 2; x;",
        "int x; x = x + 1; x;",    "volatile int x = 1; x;",
        "int x = 1, *p = &x; x;",  "shaky;",
    };
    for (size_t i = 0; i < LENGTH_OF(BODIES); i++) {
        const Node *use = last_statement("volatile __constant int shaky = 1;", BODIES[i]);
        const Symbol *variable = use->children[OPERAND]->symbol;
        ck_assert_msg(!effects_is_fixed(variable) && !effects_sole_value(variable), "%s",
                      BODIES[i]);
    }
    const Node *use = last_statement("", "int x = {1}; x;");
    ck_assert_ptr_null(effects_sole_value(use->children[OPERAND]->symbol));
}

TEST(a_volatile_variable_changes_by_itself) {
    const Node *body = body_of("volatile int x; x; n;");
    ck_assert(effects_writes(last_of(body), variable_of(body, 0)));
    ck_assert(!effects_is_invariant(body->children[1]->children[OPERAND], last_of(body)));
}

// From the argument of see() to the statement `here();`.
TEST(where_an_expression_does_not_hold) {
    static const char *const BODIES[] = {
        "see(*g); *g = 1; here();",
        "see(atomic_inc(g)); here();",
        "see(get_sub_group_id()); here();",
        "n++; see(n); again: ; here(); goto again;",
        "if (see(n)) { n++; here(); }",
        "see(n); while (1) { here(); n++; }",
        "here(); n++; see(n);",
        "for (see(n); ({ here(); 1; }); n++);",
        "see((T)n); { typedef char T; here(); }",
        "see(FLT_MAX + HOSTS); { int HOSTS; here(); }",
        "{ int x = n; see(x); } here();",
    };
    for (size_t i = 0; i < LENGTH_OF(BODIES); i++) {
        const Node *body =
            last_statement("typedef int T; int see(int); void here(void) {}", BODIES[i])->parent;
        const Node *expression = NULL, *place = NULL;
        FOR_EACH_NODE (node, body) {
            if (node->kind == NODE_NAME && name_is(node->name, "see"))
                expression = node->parent->children[1];
            if (node->kind == NODE_NAME && name_is(node->name, "here"))
                place = node_statement(node);
        }
        ck_assert_msg(!effects_same_at(cx, expression, place), "%s", BODIES[i]);
    }
    renew_context();
    const Node *body = body_of("n++; n + 1; again: n++; goto again;");
    ck_assert(!effects_same_at(cx, body->children[1]->children[OPERAND], body->children[2]));
}

SUITE("effects", statements_have_exactly_their_effects, a_function_without_a_body_may_do_anything,
      jumps_count_only_where_they_leave, a_store_through_a_pointer_changes_only_escaped_variables,
      invariance_heeds_stores_barriers_and_declarations, sole_values,
      an_expression_holds_until_an_operand_changes_or_is_hidden, one_effect_of_each_rarer_form,
      what_is_not_known_may_hold_a_pointer, variables_that_are_not_fixed,
      a_volatile_variable_changes_by_itself, where_an_expression_does_not_hold)
