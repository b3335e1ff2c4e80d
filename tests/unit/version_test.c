// Versioning, driven by a pass that guards the first `for` loop with the test that its key spells;
// and the two passes that take their values from a launch file.
#include "driver/rewrite.h"
#include "passes/rewrite/version.h"
#include "tests/unit/support.h"

// Of the variable that the key names, of what that points to, or else of the local id.
static Node *build_test(const PassRun *run, const Node *place) {
    Symbol *tested = sema_lookup(cx, place, name_of(cx, step_text(run->step, "test")));
    if (!tested)
        return quote_expression(cx, "get_local_id(0) > 0");
    return quote_expression(cx, type_is_address(tested->type) ? "$1[0] > 0" : "$1 > 0",
                            build_reference(cx, tested));
}

static void guard_first_loop(PassRun *run) {
    Node *loop = nth_node(run->function, NODE_FOR, 0);
    const Stretch stretch = {node_index(loop) ? loop->parent->children[node_index(loop) - 1] : loop,
                             loop};
    Node *test = build_test(run, stretch.first);
    const char *obstacle = version_obstacle(run, stretch, test);
    if (obstacle) {
        pass_declined(run, loop, "%s", obstacle);
        return;
    }
    Nodes tracked = {0};
    VECTOR_PUSH(cx, &tracked, loop_condition(loop));
    const Node *fast = version_split(run, stretch, test, &tracked);
    ck_assert(node_contains(fast, tracked.items[0]));
    ck_assert(node_equal(tracked.items[0], loop_condition(loop)));
    pass_applied(run, fast, "guarded");
}

static const Pass GUARD = {
    .name = "guard", .run = guard_first_loop, .keys = {{.name = "test", .kind = KEY_TEXT}}};

static RewriteRequest *request_for(const char *pipeline, const char *tested) {
    RewriteRequest *request = NEW(cx, RewriteRequest);
    request->settings.target = target_at(0);
    if (pipeline)
        pipeline_parse(cx, &request->steps, pipeline, 0);
    if (tested) {
        Step step = {.pass = &GUARD};
        VECTOR_PUSH(cx, &step.arguments, (StepArgument){"test", tested});
        VECTOR_PUSH(cx, &request->steps, step);
    }
    return request;
}

static Rewrite rewrite(const RewriteRequest *request, const char *body) {
    const char *text = string_format(cx,
                                     "__kernel void k(__global int *p, int n, int m) {\n"
                                     "int id = get_global_id(0);\n%s\n}\n",
                                     body);
    return rewrite_source(cx, request, source_add(cx, "test.cl", text, strlen(text)));
}

static int count_in(const Rewrite *result, const char *part) {
    int count = 0;
    for (const char *at = text_string(&result->text); (at = strstr(at, part)); at++)
        count++;
    return count;
}

static void expect_obstacle(const char *tested, const char *body, const char *reason) {
    renew_context();
    const Rewrite result = rewrite(request_for(NULL, tested), body);
    ck_assert_uint_eq(result.remarks.count, 1);
    ck_assert_msg(strstr(result.remarks.items[0].message, reason), "%s",
                  result.remarks.items[0].message);
}

#define LOOP "for (int i = 0; i < n; i++) p[id] += m;"

TEST(joins_a_test_that_can_move_up) {
    const Rewrite result =
        rewrite(request_for("specialize:n=4", "m"), "p[id] = 0;" LOOP "p[id]++;");
    ck_assert_int_eq(count_in(&result, "if (n == 4 && m > 0)"), 1);
    ck_assert_int_eq(count_in(&result, "for ("), 2);
}

TEST(nests_a_test_that_cannot) {
    const Rewrite result = rewrite(request_for("specialize:n=4", "m"), "m -= 2; p[id] = 0;" LOOP);
    ck_assert_int_eq(count_in(&result, "if (n == 4)"), 1);
    ck_assert_int_eq(count_in(&result, "for ("), 3);
}

static void expect_not_joined(const char *tested, const char *body) {
    renew_context();
    const Rewrite result = rewrite(request_for("specialize:n=4", tested), body);
    ck_assert_msg(count_in(&result, "if (n == 4) {") == 1, "%s", text_string(&result.text));
    ck_assert_int_eq(VECTOR_LAST(&result.remarks).status, REMARK_APPLIED);
}

TEST(joins_no_test_that_would_do_harm_further_up) {
    expect_not_joined("p", "int sum = 0; if (m) { sum++; for (int i = 0; i < n; i++) sum += i; }");
    expect_not_joined("m", "{ enum { m = 1 }; p[id] = 0;" LOOP "}");
}

TEST(joins_a_test_once) {
    const Rewrite result =
        rewrite(request_for("specialize:m=1,specialize:n=4,specialize:m=1", NULL), LOOP);
    ck_assert_int_eq(count_in(&result, "if (m == 1 && n == 4) {"), 1);
}

TEST(takes_the_authors_else_for_no_fallback) {
    const Rewrite result = rewrite(request_for(NULL, "m"), "if (n) {" LOOP "} else { p[id] = 1; }");
    ck_assert_int_eq(count_in(&result, "for ("), 2);
}

TEST(keeps_barriers_from_a_varying_test) {
    expect_obstacle("id", "barrier(CLK_GLOBAL_MEM_FENCE);" LOOP, "may differ within a group");
    expect_obstacle("n", "n += id; barrier(CLK_GLOBAL_MEM_FENCE);" LOOP, "may differ within");
}

TEST(keeps_declarations_visible) {
    expect_obstacle("n", "int kept = p[0];" LOOP "p[id] += kept;", "later code may use");
    expect_obstacle("n",
                    "int *q; int kept[1];"
                    "for (;;) { q = kept; break; } p[id] = *q;",
                    "later code may use");
    expect_obstacle("n", "typedef int Kept;" LOOP "p[id] += (Kept)1;", "later code may use");
    expect_obstacle("n", "enum { KEPT };" LOOP "p[id] += KEPT;", "it declares a type");
}

TEST(refuses_a_jump_into_the_copy) {
    expect_obstacle("n", "if (m) goto in; in: p[id] = 0;" LOOP, "a goto leads into it");
}

TEST(refuses_a_case_in_the_copy) {
    expect_obstacle("n", "switch (m) { case 0: p[0] = 1; case 1: p[id] = 0;" LOOP "}",
                    "a case label");
}

TEST(does_not_move_local_memory_past_its_size) {
    const Rewrite result = rewrite(request_for("specialize:n=4", NULL),
                                   "enum { N = 4 }; __local int tile[N]; tile[id] = n;");
    ck_assert_ptr_nonnull(strstr(result.remarks.items[0].message, "depends on 'N'"));
}

static RewriteRequest *request_with_launch(const char *pipeline) {
    RewriteRequest *request = request_for(pipeline, NULL);
    LaunchHint hint = {"k", 1, {64, 1, 1}, .local = {32, 1, 1}};
    VECTOR_PUSH(cx, &hint.arguments, (ArgumentHint){"n", true, .value = 5});
    VECTOR_PUSH(cx, &hint.arguments, (ArgumentHint){"m", true, .value = 7});
    VECTOR_PUSH(cx, &request->settings.hints, hint);
    request->settings.relaunch = RELAUNCH_REPLACE;
    return request;
}

TEST(specializes_the_loop_bounds_of_a_launch) {
    const Rewrite result =
        rewrite(request_with_launch("specialize"),
                "int taps = 2 * n + 1; for (int i = 0; i < taps; i++) p[id] += m;");
    ck_assert_int_eq(count_in(&result, "if (n == 5)"), 1);
    ck_assert_int_eq(count_in(&result, "i < 11"), 1);
}

TEST(takes_no_value_from_a_launch_that_the_argument_cannot_hold) {
    const char *body = "} __kernel void other(__global int *p, uchar n, float m, int absent) {"
                       "for (int i = 0; i < n + m + absent; i++) p[i]++;";
    RewriteRequest *request = request_for("specialize@other", NULL);
    LaunchHint hint = {"other", 1, {64, 1, 1}, .local = {32, 1, 1}};
    VECTOR_PUSH(cx, &hint.arguments, (ArgumentHint){"n", true, .value = 300});
    VECTOR_PUSH(cx, &hint.arguments, (ArgumentHint){"m", true, .value = 7});
    VECTOR_PUSH(cx, &hint.arguments, (ArgumentHint){"absent", false, .value = 0});
    VECTOR_PUSH(cx, &hint.arguments, (ArgumentHint){"unknown", true, .value = 1});
    VECTOR_PUSH(cx, &request->settings.hints, hint);
    const Rewrite result = rewrite(request, body);
    ck_assert_ptr_nonnull(strstr(result.remarks.items[0].message, "no argument with one value"));
}

TEST(takes_no_enum_from_a_launch) {
    RewriteRequest *request = request_with_launch("specialize@other");
    request->settings.hints.items[0].kernel = "other";
    const Rewrite result = rewrite(request, "} enum Taps { FEW = 5 };"
                                            "__kernel void other(__global int *p, enum Taps n) {"
                                            "for (int i = 0; i < n; i++) p[i]++;");
    ck_assert_ptr_nonnull(strstr(result.remarks.items[0].message, "no argument with one value"));
}

TEST(does_not_specialize_a_half) {
    const Rewrite result = rewrite(request_for("specialize:h=0.1@other", NULL),
                                   "}\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                   "__kernel void other(__global float *p, half h) { p[0] = h;");
    ck_assert_ptr_nonnull(strstr(result.remarks.items[0].message, "'h' is not an integer"));
}

TEST(fixes_no_group_size_that_a_merge_cannot_divide) {
    RewriteRequest *request = request_with_launch("coarsen:x=4,wgsize");
    request->settings.hints.items[0].local[0] = 2;
    const Rewrite result = rewrite(request, "p[id] = get_local_id(0);");
    ck_assert_ptr_nonnull(strstr(VECTOR_LAST(&result.remarks).message, "does not suit"));
}

TEST(fixes_the_group_size_of_a_launch) {
    const Rewrite result = rewrite(request_with_launch("wgsize"), "p[id] = get_local_size(0);");
    ck_assert_int_eq(count_in(&result, "p[id] = 32;"), 1);
    ck_assert_int_eq(result.rules.items[0].required_local[0], 32);
    ck_assert(!result.rules.items[0].any_local_size);
}

TEST(frees_the_group_size_of_a_kernel_that_cannot_tell) {
    const Rewrite result = rewrite(request_with_launch("wgsize:x=8"), "p[id] = n;");
    ck_assert_int_eq(result.rules.items[0].required_local[0], 8);
    ck_assert(result.rules.items[0].any_local_size);
}

TEST(does_not_free_a_group_size_that_a_merge_relied_on) {
    const Rewrite result = rewrite(request_with_launch("widen:width=4,fold,wgsize:x=8"),
                                   "p[id] = n; if (0) barrier(CLK_LOCAL_MEM_FENCE);");
    ck_assert_int_eq(count_in(&result, "barrier"), 0);
    ck_assert_int_eq(result.rules.items[0].required_local[0], 32);
    ck_assert(!result.rules.items[0].any_local_size);
}

TEST(does_not_fold_the_size_of_a_group_that_may_be_partial) {
    RewriteRequest *request = request_with_launch("wgsize");
    options_take_string(cx, &request->options, "-cl-std=CL2.0", 0);
    const Rewrite result =
        rewrite(request, "p[id] = get_local_size(0) + get_enqueued_local_size(0);");
    ck_assert_int_eq(count_in(&result, "get_local_size(0) + 32;"), 1);
}

SUITE("version", joins_a_test_that_can_move_up, nests_a_test_that_cannot,
      joins_no_test_that_would_do_harm_further_up, joins_a_test_once,
      takes_the_authors_else_for_no_fallback,
      takes_no_value_from_a_launch_that_the_argument_cannot_hold, takes_no_enum_from_a_launch,
      does_not_specialize_a_half, does_not_free_a_group_size_that_a_merge_relied_on,
      fixes_no_group_size_that_a_merge_cannot_divide, keeps_barriers_from_a_varying_test,
      keeps_declarations_visible, refuses_a_jump_into_the_copy, refuses_a_case_in_the_copy,
      does_not_move_local_memory_past_its_size, specializes_the_loop_bounds_of_a_launch,
      fixes_the_group_size_of_a_launch, frees_the_group_size_of_a_kernel_that_cannot_tell,
      does_not_fold_the_size_of_a_group_that_may_be_partial)
