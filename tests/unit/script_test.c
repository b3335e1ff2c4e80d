// A script that clopt writes gives back the request that it was written from.
#include "driver/options/script.h"
#include "tests/unit/support.h"

TEST(a_written_script_reads_back) {
    const char *words[] = {"-DTEXT=\"a # b\"",
                           "-DLETTER='\\n'",
                           "-I",
                           "my folder",
                           "-include",
                           "#odd.h",
                           "--keep=N",
                           "--assume=ulp",
                           "--assume=noalias",
                           "--relaunch=replace",
                           "--target=dsp",
                           "--pretty",
                           "--bundle",
                           "-pO1,unroll:factor=2@blur@7"};
    Invocation given = {0}, read = {0};
    invocation_parse(cx, &given, &(Strings){.items = words, .count = LENGTH_OF(words)}, NULL,
                     SCOPE_REWRITE);
    const char *script = script_spell(cx, &given.request);
    script_parse(cx, &read, source_add(cx, "s.clopt", script, strlen(script)));

    const RewriteRequest *request = &read.request;
    ck_assert_str_eq(string_join(cx, &request->options.words, "|"),
                     "-DTEXT=\"a # b\"|-DLETTER='\\n'|-Imy folder|-include|#odd.h");
    ck_assert_str_eq(string_join(cx, &request->options.kept_macros, "|"), "N");
    ck_assert_str_eq(pipeline_spell(cx, &request->steps, ","), "O1,unroll:factor=2@blur@7");
    ck_assert_str_eq(request->settings.target->name, "dsp");
    ck_assert_int_eq(request->settings.relaunch, RELAUNCH_REPLACE);
    ck_assert(request->settings.assume_ulp && request->settings.assume_noalias);
    ck_assert(request->pretty && request->bundle);
}

SUITE("script", a_written_script_reads_back)
