// The preprocessor: expansion, conditions, the places of tokens, and bad input.
#include <stdio.h>

#include "backend/preprocessed.h"
#include "frontend/preprocess/history.h"
#include "frontend/preprocess/predefined.h"
#include "tests/unit/support.h"

typedef struct Input {
    const char *options, *text;
} Input;

static void run(Context *context, void *data) {
    const Input *input = data;
    BuildOptions *options = NEW(context, BuildOptions);
    options_take_string(context, options, input->options, 0);
    context->options = options;
    preprocess(context, source_add(context, "test.cl", input->text, strlen(input->text)));
}

// Names remember their macros, so each input gets a context of its own.
static bool try_input(const char *options, const char *text) {
    jmp_buf *recovery = cx->recovery;
    renew_context();
    cx->recovery = recovery;
    return context_try(cx, run, &(Input){options, text});
}

static const TokenStream *stream_of(const char *options, const char *text) {
    bool is_accepted = try_input(options, text);
    ck_assert_msg(is_accepted, "%s: %s", text, last_message());
    return cx->tokens;
}

static void expect_with(const char *options, const char *text, const char *expected) {
    const TokenStream *stream = stream_of(options, text);
    Strings spellings = {0};
    for (size_t i = 1; i + 1 < stream->tokens.count; i++)
        VECTOR_PUSH(cx, &spellings, stream->tokens.items[i].name->text);
    const char *joined = string_join(cx, &spellings, " ");
    ck_assert_str_eq(joined, expected);
}

static void expect(const char *text, const char *expected) {
    expect_with("", text, expected);
}

static void expect_error(const char *text, const char *message) {
    ck_assert_msg(!try_input("", text), "accepted: %s", text);
    ck_assert_msg(strstr(last_message(), message), "%s: %s", text, last_message());
    ck_assert_uint_ne(VECTOR_LAST(&cx->diagnostics).location, 0);
}

static void expect_text(Location begin, Location end, const char *expected) {
    const Source *source = cx->tokens->main;
    const char *text = string_copy(cx, source->bytes + (begin - source->base), end - begin);
    ck_assert_str_eq(text, expected);
}

static void expect_site(uint32_t token, const char *expected) {
    const Site *site = &cx->tokens->sites.items[cx->tokens->tokens.items[token].site];
    expect_text(site->begin, site->end, expected);
}

TEST(scans_every_kind_of_token) {
    expect("a+++b>>=1.e+3f ...0x1p-2 'a' '\\'' \"/*\" $1",
           "a ++ + b >>= 1.e+3f ... 0x1p-2 'a' '\\'' \"/*\" $1");
    expect("<: :> <% %> ?\?( ?\?-", "[ ] { } [ ~");
    expect("a/**/b// c\\\nd\ne", "a b e");
    expect("\xEF\xBB\xBF#\xC2\xA0"
           "define\xC2\xA0N\xA0"
           "1\rN gr\xC3\xB6\xC3\x9F"
           "e",
           "1 gr\xC3\xB6\xC3\x9F"
           "e");
    expect("caf\\u00e9 \\U00004E2D \\u0028", "caf\xC3\xA9 \xE4\xB8\xAD \\u0028");
    expect("", "");
}

TEST(locates_spliced_tokens) {
    const Token *tokens = stream_of("", "\\\nto\\ \r\ntal\\\n?\?( x")->tokens.items;
    ck_assert_str_eq(tokens[1].name->text, "total");
    expect_text(tokens[1].location, tokens[1].location + tokens[1].length, "to\\ \r\ntal");
    expect_text(tokens[2].location, tokens[2].location + tokens[2].length, "?\?(");
    expect_text(tokens[3].location, tokens[3].location + tokens[3].length, "x");
}

TEST(rescans_without_recursing) {
    expect("#define x 2\n#define f(a) f(x * (a))\n#define z z[0]\nf(f(z))",
           "f ( 2 * ( f ( 2 * ( z [ 0 ] ) ) ) )");
    expect("#define a b\n#define b a\na b", "a b");
    expect("#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g");
    expect("#define id(a) a\n#define open id(open\nopen)", "open");
    expect("#define f(a) 1\nf + f\n(\n#ifdef X\n,\n#endif\n)", "f + 1");
}

TEST(pastes_and_stringizes) {
    expect("#define t(x,y,z) x##y##z\nt(1,2,3) t(,4,5) t(6,,7) t(,,8) t(,,) t(<,<,=)",
           "123 45 67 8 <<=");
    expect("#define s(x) #x\n#define e(x) s(x)\n#define N 1\ns( a  \"b\\n\"\nN) e(N+N) s()",
           "\"a \\\"b\\\\n\\\" N\" \"1+1\" \"\"");
    expect("#define ab 1\n#define c(x,y) x##y\n#define b 2\nc(a,b)", "1");
}

TEST(takes_variable_arguments) {
    expect("#define p(f, ...) g(f, ## __VA_ARGS__)\np(1) p(1, 2, 3)", "g ( 1 ) g ( 1 , 2 , 3 )");
    expect("#define n(all...) [all] #all\nn() n(1, 2)", "[ ] \"\" [ 1 , 2 ] \"1, 2\"");
}

TEST(takes_optional_tokens) {
    expect("#define E\n#define o(f, ...) f(0 __VA_OPT__(, (f)) __VA_ARGS__)\no(a) o(b, E) o(c, 1)",
           "a ( 0 ) b ( 0 ) c ( 0 , ( c ) 1 )");
    expect("#define j(...) a ## __VA_OPT__(b) ## c\nj() j(1)", "ac abc");
    expect_error("#define o(...) __VA_OPT__(\no()", "malformed");
}

TEST(evaluates_conditions) {
    static const char *const truths[] = {
        "1 + 2 * 3 == 7 && (1 | 2 ^ 3 & 4) == 3",
        "-1 < 0 && -1 > 0u && (0 ? 1u : -1) > 0",
        "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 1 << 40 > 0",
        "1 || 1 / 0",
        "0 ? 1 % 0 : 2 >= 2",
        "010 == 8 && 0x10UL == 16 && 0b11 == 3 && 'a' == 97 && '\\n' == 10 && '\\xff' < 0",
        "!NOWHERE && true && !false && ~0 == -1 && 1 != 2 && 1 <= 1",
        "defined FLT_MAX && INT_MIN < 0 && UINT_MAX > INT_MAX && !defined(CLK_sRGB)",
        "'ab' == 0x6162 && L'\\xff' == 255 && '\\e' == 27 && '\\101' == 'A' && 1llu == (0, 1)",
        "(-9223372036854775807 - 1) / -1 != 0",
        "defined __has_include && !__has_include(<no/such.h>)",
    };
    for (size_t i = 0; i < LENGTH_OF(truths); i++) {
        char text[200];
        snprintf(text, sizeof text, "#if %s\nyes\n#else\nno\n#endif", truths[i]);
        expect(text, "yes");
    }
    expect("#if 0\n#if 1/0\n#bad\n#else\ndon't\n#endif\n#elif 1\na\n#elif 1/0\nb\n#endif", "a");
}

TEST(follows_the_options) {
    expect_with("-DA -D B=2 -DF(x)=#x -DC=1 -UC -DE=", "A B F(a) C E", "1 2 \"a\" C");
    expect_with("-cl-std=CL2.0 -cl-fast-relaxed-math",
                "__OPENCL_C_VERSION__ __FAST_RELAXED_MATH__ cl_khr_subgroups", "200 1 1");
    expect("__OPENCL_C_VERSION__ __FAST_RELAXED_MATH__ FLT_MAX",
           "120 __FAST_RELAXED_MATH__ FLT_MAX");
}

TEST(computes_positions) {
    expect("#define L __LINE__\n\nL __COUNTER__ __COUNTER__ __FILE__\n#line 40 \"x\"\nL __FILE__",
           "3 0 1 \"test.cl\" 40 \"x\"");
}

TEST(restores_pushed_macros) {
    expect("#define N 1\n#pragma push_macro(\"N\")\n#undef N\nN\n#pragma pop_macro(\"N\")\nN",
           "N 1");
}

TEST(nests_sites_as_they_are_written) {
    const TokenStream *stream =
        stream_of("", "#define N 4\n#define G(a) -a\n#define F(a, b) G(a) b\nF(N, x) y");
    expect_site(1, "F(N, x)");
    expect_site(2, "N");
    expect_site(3, "F(N, x)");
    ck_assert_uint_eq(token_outer_site(stream, 2), stream->tokens.items[1].site);
    ck_assert_uint_eq(token_outer_site(stream, 4), 0);
    expect_text(token_location(stream, 3), token_extent(stream, 3).end, "x)");
    expect_text(token_location(stream, 2), token_extent(stream, 2).end, "N, x)");
    ck_assert(!stream->sites.items[1].uses_spelling);
}

TEST(grows_a_site_over_what_it_takes) {
    stream_of("", "#define G(a) -a\n#define ALIAS G\n#define ID(a) a\nID(ALIAS) (1) x");
    expect_site(1, "ID(ALIAS) (1)");
    expect_site(2, "ID(ALIAS) (1)");
}

TEST(notes_uses_of_spelling) {
    const TokenStream *stream = stream_of(
        "", "#define C(a, b) a##b\n#define X(a) C(a, 1)\n#define Y(a) C(p, q) a\nX(v) Y(w)");
    ck_assert(stream->sites.items[1].uses_spelling);
    ck_assert(!stream->sites.items[2].uses_spelling);
}

TEST(makes_tokens_of_loop_pragmas) {
    expect("#define N 4\n#define U _Pragma(\"nounroll\")\n #pragma unroll N // c\nU\n"
           "_Pragma(\"clang loop  unroll(full)\")\n#pragma pack(1)\nx",
           "unroll 4  nounroll  clang loop unroll(full)  x");
    expect_site(2, "#pragma unroll N");
    expect_site(4, "U");
    expect_site(6, "_Pragma(\"clang loop  unroll(full)\")");
    ck_assert_uint_eq(cx->tokens->pragmas.count, 1);
    ck_assert_uint_eq(cx->tokens->pragmas.items[0].before, 8);
    ck_assert_str_eq(cx->tokens->pragmas.items[0].text, "pack(1)");
    expect("#pragma ivdep\nint\n#pragma ivdep\nfor", "int ivdep  for");
    ck_assert_str_eq(cx->tokens->pragmas.items[0].text, "ivdep");
}

TEST(lists_directives) {
    const TokenStream *stream =
        stream_of("", "a\n  #if 0 /*\n*/\r\nb\n#define X\n #else\n#undef Y\n#endif");
    const Directive *directives = stream->directives.items;
    ck_assert_uint_eq(stream->directives.count, 4);
    expect_text(directives[0].begin, directives[0].end, "  #if 0 /*\n*/\r\n");
    expect_text(directives[0].end, directives[0].resume, "b\n#define X\n");
    ck_assert_int_eq(directives[2].kind, DIRECTIVE_DEFINE);
    expect_text(directives[3].begin, directives[3].resume, "#endif");
    ck_assert_uint_eq(directives[3].group, 0);
}

TEST(fences_tokens) {
    const Token *tokens =
        stream_of("", "#define M m\na // clopt off: tuned\nM /* clopt on */ b // clopt offers\nc")
            ->tokens.items;
    for (uint32_t i = 1; i <= 4; i++)
        ck_assert_int_eq((tokens[i].flags & TOKEN_FENCED) != 0, i == 2);
}

TEST(writes_tokens_that_stay_apart) {
    stream_of("",
              "#define ID(a) a\n-ID(-)1;\n  ID(a)ID(b)\n#pragma unroll 2\nx _Pragma(\"p q\") y");
    Text text = preprocessed_text(cx);
    ck_assert_str_eq(text_string(&text), "- - 1;\n  a b\n#pragma unroll 2\nx\n#pragma p q\n y\n");
}

TEST(refuses_bad_input) {
    static const char *const cases[][2] = {
        {"/* a", "unterminated comment"},
        {"#if 1\n", "no #endif"},
        {"#if 0\n", "no #endif"},
        {"#endif", "#endif without #if"},
        {"#if 1\n#else\n#elif 1\n#endif", "#elif after #else"},
        {"#if\n#endif", "expected a value"},
        {"#if 1 2\n#endif", "expected an operator"},
        {"#if (1\n#endif", "expected ')'"},
        {"#if 1.5\n#endif", "expected an integer"},
        {"#if 1 / 0\n#endif", "division by zero"},
        {"#if defined(\n#endif", "a name after 'defined'"},
        {"#ifdef\n#endif", "needs the name"},
        {"#define 1", "needs the name"},
        {"#define f(a", "missing ')'"},
        {"#define f(a, a)", "duplicate"},
        {"#define f(..., a)", "expected ')'"},
        {"#define f(a) #b", "not followed by a macro parameter"},
        {"#define f ## a", "a token on each side"},
        {"#define f(a) a ## +\nf(x)", "does not give one token"},
        {"#define f(a) a ## *\nf(/)", "does not give one token"},
        {"#define f(a)\nf(1, 2)", "takes 1 argument, but is given 2"},
        {"#define f(a)\nf(1", "missing ')'"},
        {"#define f(a)\nf(\n#include \"x\"\n)", "among a macro's arguments"},
        {"#include HEADER", "-DHEADER="},
        {"#include \"no such.h\"", "name its folder with -I"},
        {"#error two  words", "#error two words"},
        {"#frobnicate", "unknown directive"},
        {"#line x", "needs a line number"},
        {"_Pragma(1)", "needs a string"},
        {"#include <math.h>", "OpenCL C has no <math.h>"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++)
        expect_error(cases[i][0], cases[i][1]);
}

TEST(finds_every_predefined_constant) {
    for (size_t i = 0; i < predefined_constant_count; i++)
        ck_assert_ptr_eq(predefined_constant(predefined_constants[i].name, 300),
                         &predefined_constants[i]);
    ck_assert_ptr_null(predefined_constant("CLK_sRGB", 120));
}

SUITE("preprocess", scans_every_kind_of_token, locates_spliced_tokens, rescans_without_recursing,
      pastes_and_stringizes, takes_variable_arguments, takes_optional_tokens, evaluates_conditions,
      follows_the_options, computes_positions, restores_pushed_macros,
      nests_sites_as_they_are_written, grows_a_site_over_what_it_takes, notes_uses_of_spelling,
      makes_tokens_of_loop_pragmas, lists_directives, fences_tokens, writes_tokens_that_stay_apart,
      refuses_bad_input, finds_every_predefined_constant)
