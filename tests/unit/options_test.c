// Build options: splitting, reading and writing them again.
#include "tests/unit/support.h"

static BuildOptions read_options(const char *string) {
    BuildOptions options = {0};
    options_take_string(cx, &options, string, 0);
    return options;
}

static void read_in_context(Context *context, void *string) {
    (void)context;
    read_options(*(const char **)string);
}

TEST(splits_at_blanks_outside_quotes) {
    Strings words =
        options_split(cx, " -I \"a b\"\t-DT='x y'\xC2\xA0-DS=\\\"s\\\" -IC:\\dir -DQ=\"");
    const char *joined = string_join(cx, &words, "|");
    ck_assert_str_eq(joined, "-I|a b|-DT=x y|-DS=\"s\"|-IC:\\dir|-DQ=\"");
}

TEST(takes_joined_and_separate_values) {
    BuildOptions options = read_options("-DA=1 -D B -U A -Ix -I y -include z.h -cl-std=CL2.0 -w");
    ck_assert_uint_eq(options.macros.count, 3);
    ck_assert(options.macros.items[2].undefine);
    ck_assert_str_eq(options.include_folders.items[1], "y");
    ck_assert_str_eq(options.forced_includes.items[0], "z.h");
    ck_assert_int_eq(options_standard(&options), 200);
    ck_assert(options.no_warnings);
}

TEST(sets_implied_flags) {
    BuildOptions fast = read_options("-cl-fast-relaxed-math");
    ck_assert(fast.finite_math && fast.unsafe_math && fast.no_signed_zeros && fast.mad_enable);
    BuildOptions unsafe = read_options("-cl-unsafe-math-optimizations");
    ck_assert(unsafe.no_signed_zeros && unsafe.mad_enable && !unsafe.finite_math);
}

TEST(writes_a_string_for_the_driver) {
    BuildOptions options = read_options("-D N=1 -I 'a b' \"-DT=unsigned int\" -cl-nv-verbose");
    const char *string = options_to_string(cx, &options);
    ck_assert_str_eq(string, "-DN=1 -I\"a b\" -DT=\"unsigned int\" -cl-nv-verbose");
}

TEST(leaves_out_what_only_a_driver_reads) {
    BuildOptions options = read_options("-O3 -save-temps=x -DA -fno-bin-llvmir");
    ck_assert_str_eq(options_to_string(cx, &options), "-DA");
}

TEST(refuses_malformed_options) {
    const char *cases[][2] = {
        {"-D", "needs a value"},
        {"-D1=2", "name of a macro"},
        {"-UA=1", "name of a macro"},
        {"-cl-std=CL9", "use CL1.0"},
        {"-cl-std=CLC++2021", "C++ for OpenCL"},
        {"-cl-mad-enabel", "-cl-mad-enable"},
        {"-fwrapv", "not an OpenCL build option"},
        {"file.cl", "not an OpenCL build option"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        ck_assert(!context_try(cx, read_in_context, &cases[i][0]));
        ck_assert_msg(strstr(last_message(), cases[i][1]), "%s", last_message());
    }
}

SUITE("options", splits_at_blanks_outside_quotes, takes_joined_and_separate_values,
      sets_implied_flags, writes_a_string_for_the_driver, leaves_out_what_only_a_driver_reads,
      refuses_malformed_options)
