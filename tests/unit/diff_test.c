// The line diff, the unified format and the names in hunk headings.
#include "backend/diff/diff.h"
#include "backend/diff/lines.h"
#include "tests/unit/support.h"

static Text text_of(const char *string) {
    Text text = {0};
    text_put(cx, &text, string);
    return text;
}

static const char *diff_of(const char *path, const char *before, const char *after, bool color) {
    Text out = {0}, old_text = text_of(before), new_text = text_of(after);
    diff_append(cx, path, &old_text, &new_text, color, &out);
    return text_string(&out);
}

static Text random_lines(uint32_t *seed, size_t count, uint32_t kinds) {
    Text text = {0};
    for (size_t i = 0; i < count; i++) {
        *seed = *seed * 1664525 + 1013904223;
        text_printf(cx, &text, "%u\n", (*seed >> 16) % kinds);
    }
    return text;
}

static void append_lines(Text *text, const Lines *lines, LineRange range) {
    for (size_t i = range.begin; i < range.end; i++)
        text_append(cx, text, lines->items[i].bytes, lines->items[i].length);
}

static void check_changes_rebuild(const Text *before, const Text *after) {
    LineDiff diff = lines_compare(cx, before, after);
    Text rebuilt = {0};
    size_t next = 0;
    FOR_EACH (change, &diff.changes) {
        append_lines(&rebuilt, &diff.before, (LineRange){next, change->before.begin});
        append_lines(&rebuilt, &diff.after, change->after);
        next = change->before.end;
    }
    append_lines(&rebuilt, &diff.before, (LineRange){next, diff.before.count});
    ck_assert(strcmp(text_string(&rebuilt), text_string(after)) == 0);
}

TEST(changes_turn_one_text_into_the_other) {
    uint32_t seed = 1;
    for (uint32_t round = 0; round < 2000; round++) {
        Text before = random_lines(&seed, round % 23, 1 + round % 29);
        Text after = random_lines(&seed, round % 19, 1 + round % 29);
        check_changes_rebuild(&before, &after);
    }
}

TEST(search_restarts_past_its_limit) {
    uint32_t seed = 2;
    Text before = random_lines(&seed, 9000, 40), after = random_lines(&seed, 7000, 40);
    check_changes_rebuild(&before, &after);
}

TEST(repeated_lines_are_matched_without_anchors) {
    Text before = text_of("a\nb\nc\na\nb\nb\na\nc\n"), after = text_of("c\nb\na\nb\na\nc\nc\n");
    LineDiff diff = lines_compare(cx, &before, &after);
    size_t edits = 0;
    FOR_EACH (change, &diff.changes)
        edits +=
            change->before.end - change->before.begin + change->after.end - change->after.begin;
    ck_assert_uint_eq(edits, 5);
}

TEST(a_copy_after_its_original_is_one_insertion) {
    ck_assert_str_eq(diff_of("k.cl", "void f()\n{\n  a;\n}\n",
                             "void f()\n{\n  a;\n}\nvoid f_opt()\n{\n  a;\n}\n", false),
                     "--- a/k.cl\n+++ b/k.cl\n@@ -2,3 +2,7 @@ f_opt\n {\n   a;\n }\n"
                     "+void f_opt()\n+{\n+  a;\n+}\n");
}

TEST(equal_texts_give_nothing) {
    ck_assert_str_eq(diff_of("k.cl", "a\n", "a\n", false), "");
}

TEST(empty_sides_and_missing_newlines_are_marked) {
    ck_assert_str_eq(diff_of("k.cl", "", "a", false),
                     "--- a/k.cl\n+++ b/k.cl\n@@ -0,0 +1,1 @@\n+a\n\\ No newline at end of file\n");
}

TEST(color_ends_before_the_line_does) {
    ck_assert_ptr_nonnull(strstr(diff_of("k.cl", "a\r\n", "b\r\n", true),
                                 "\033[31m-a\033[m\r\n\033[32m+b\033[m\r\n"));
}

TEST(headings_see_through_comments_macros_and_attributes) {
    const char *start = "#define OPEN(x) { \\\r\n  (\n// g() {\nconstant int t[] = {f(1)};\n"
                        "  __kernel __attribute__((hint(4))) void\n  blur(int n) /* } */ {\n"
                        "    puts(\"}\");\n";
    const char *diff = diff_of("k.cl", string_format(cx, "%s    a;\n  }\n", start),
                               string_format(cx, "%s    b;\n  }\n", start), false);
    ck_assert_ptr_nonnull(strstr(diff, "@@ blur\n"));
}

SUITE("diff", changes_turn_one_text_into_the_other, search_restarts_past_its_limit,
      repeated_lines_are_matched_without_anchors, a_copy_after_its_original_is_one_insertion,
      equal_texts_give_nothing, empty_sides_and_missing_newlines_are_marked,
      color_ends_before_the_line_does, headings_see_through_comments_macros_and_attributes)
