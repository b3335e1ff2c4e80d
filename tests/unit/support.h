// What the unit suites share. Each test gets a fresh context in `cx`; an error that the test does
// not catch with context_try() fails it with the error's message.
//
//     TEST(folds) { Node *f = translate("void f(void) {}"); ... }
//     SUITE("name", folds, ...)
#ifndef CLOPT_TESTS_UNIT_SUPPORT_H
#define CLOPT_TESTS_UNIT_SUPPORT_H

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "frontend/frontend.h"
#include "frontend/tree/node.h"

static Context *cx;
static Context *first_cx; // in which the test's body is being tried

// A context translates one source, so a test of several takes a new one for each.
static inline void renew_context(void) {
    if (cx != first_cx)
        context_destroy(cx);
    cx = context_create();
}

static inline const char *last_message(void) {
    return cx->diagnostics.count ? VECTOR_LAST(&cx->diagnostics).message : "";
}

// Returns the last declaration or function of the unit.
static inline Node *translate_with(const char *options, const char *text) {
    BuildOptions *parsed = NEW(cx, BuildOptions);
    options_take_string(cx, parsed, options, 0);
    frontend_translate(cx, parsed, source_add(cx, "test.cl", text, strlen(text)));
    return cx->unit->count ? cx->unit->children[cx->unit->count - 1] : NULL;
}

static inline Node *translate(const char *text) {
    return translate_with("", text);
}

// The node of a kind that comes `index`-th in preorder.
static inline Node *nth_node(const Node *root, NodeKind kind, size_t index) {
    const Nodes found = node_collect(cx, root, kind);
    ck_assert_uint_lt(index, found.count);
    return found.items[index];
}

static inline void run_test_body(Context *context, void *body) {
    (void)context;
    (*(void (**)(void))body)();
}

static inline void run_in_context(void (*body)(void)) {
    cx = first_cx = context_create();
    const bool finished = context_try(cx, run_test_body, &body);
    ck_assert_msg(finished, "%s", last_message());
    if (cx != first_cx)
        context_destroy(cx);
    context_destroy(first_cx);
}

#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    START_TEST(name) {                                                                             \
        run_in_context(name##_body);                                                               \
    }                                                                                              \
    END_TEST                                                                                       \
    static void name##_body(void)

static inline int run_suite(const char *title, const TTest *const *tests, size_t count) {
    Suite *suite = suite_create(title);
    TCase *group = tcase_create(title);
    tcase_set_timeout(group, 120);
    for (size_t i = 0; i < count; i++)
        tcase_add_test(group, tests[i]);
    suite_add_tcase(suite, group);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

#define SUITE(title, ...)                                                                          \
    int main(void) {                                                                               \
        const TTest *const tests[] = {__VA_ARGS__};                                                \
        return run_suite(title, tests, LENGTH_OF(tests));                                          \
    }

#endif
