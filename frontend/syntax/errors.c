// Explaining syntax errors. Most in real use are not slips of the pen, but a missing -D or a file
// in another language, so those are looked for first.
#include "frontend/syntax/parser.h"

#include "frontend/options.h"

static Location location_of(const Parser *p, uint32_t token) {
    return p->is_template ? 0 : token_location(p->cx->tokens, token);
}

void parser_fail(Parser *p, uint32_t token, const char *message) {
    context_fail(p->cx, location_of(p, token), "%s%s", p->is_template ? "in a template: " : "",
                 message);
}

void parse_fail_unknown_type(Context *cx, Location location, const Name *name) {
    if (options_standard(cx->options) < 200 && (name_is(name, "generic") || name_is(name, "pipe")))
        context_fail(cx, location, "'%s' is a word of OpenCL C 2.0; pass -cl-std=CL2.0 or CL3.0",
                     name->text);
    context_fail(cx, location, "unknown type name '%s'; if the host defines it, pass -D%s=...",
                 name->text, name->text);
}

static bool is_undeclared(const Parser *p, uint32_t index) {
    return index > 0 && p->tokens[index].kind == TOKEN_IDENTIFIER &&
           !p->tokens[index].name->meaning;
}

static bool is_word(const Parser *p, uint32_t index) {
    return p->tokens[index].kind == TOKEN_IDENTIFIER;
}

typedef struct Hallmark {
    const char *word;
    const char *next; // NULL for anything, "" for any word
    const char *language;
} Hallmark;

static const char cuda[] = "CUDA", cpp[] = "C++";

static const Hallmark hallmarks[] = {
    {"__global__", NULL, cuda},
    {"__device__", NULL, cuda},
    {"__shared__", NULL, cuda},
    {"__constant__", NULL, cuda},
    {"__host__", NULL, cuda},
    {"threadIdx", ".", cuda},
    {"template", "<", cpp},
    {"namespace", "", cpp},
    {"namespace", "{", cpp},
    {"class", "", cpp},
    {"using", "", cpp},
    {"constexpr", "", cpp},
    {"static_cast", "<", cpp},
    {"reinterpret_cast", "<", cpp},
    {"addrspace_cast", "<", cpp},
    {"public", ":", cpp},
    {"std", ":", cpp},
};

static const Hallmark *hallmark_at(const Parser *p, uint32_t index) {
    for (size_t i = 0; is_undeclared(p, index) && i < LENGTH_OF(hallmarks); i++) {
        const Hallmark *hallmark = &hallmarks[i];
        const char *next = hallmark->next;
        if (name_is(p->tokens[index].name, hallmark->word) &&
            (!next || (*next ? name_is(p->tokens[index + 1].name, next) : is_word(p, index + 1))))
            return hallmark;
    }
    return NULL;
}

// CUDA is mostly written in C++, so a sign of it anywhere outweighs those of C++.
static void reject_other_language(Parser *p) {
    const Hallmark *found = NULL;
    uint32_t place = 0;
    for (uint32_t i = 1; p->tokens[i].kind != TOKEN_END; i++) {
        const Hallmark *hallmark = hallmark_at(p, i);
        if (hallmark && (!found || (hallmark->language == cuda && found->language != cuda))) {
            found = hallmark;
            place = i;
        }
    }
    if (found)
        parser_fail(p, place,
                    string_format(p->cx, "'%s' marks this as %s; clopt reads only OpenCL C",
                                  found->word, found->language));
}

// Hosts often keep a kernel in a file that they #include as a string. A rewrite and lint look into
// raw ones, and other commands do not.
static void reject_host_string(Parser *p) {
    const Token *first = &p->tokens[1];
    const bool is_raw = name_is(first->name, "R") && first[1].name->text[0] == '"';
    if (is_raw || first->kind == TOKEN_STRING)
        parser_fail(p, 1, "this is a string for a host program; give clopt the code inside it");
}

// A generator's templates hold the body of a kernel, and leave its head to the host.
static void reject_fragment(Parser *p, uint32_t rejected) {
    int depth = 0;
    for (uint32_t i = 1; i < rejected; i++)
        depth += name_is(p->tokens[i].name, "{") - name_is(p->tokens[i].name, "}");
    const int token = lexer_classify(p, rejected);
    const bool starts_statement = token == T_IF || token == T_FOR || token == T_WHILE ||
                                  token == T_DO || token == T_SWITCH || token == T_RETURN;
    const bool assigns_to_name = depth == 0 && is_undeclared(p, rejected) &&
                                 (rejected == 1 || name_is(p->tokens[rejected - 1].name, ";")) &&
                                 strchr("=[.", p->tokens[rejected + 1].name->text[0]) &&
                                 p->tokens[rejected + 1].kind != TOKEN_END;
    if (depth == 0 && (starts_statement || assigns_to_name))
        parser_fail(p, rejected,
                    "this statement stands outside any function, so the file is a fragment; give "
                    "clopt the whole program, as the host builds it");
}

static bool continues_declaration(int token) {
    return token == T_IDENTIFIER || token == T_TYPEDEF_NAME || token == T_BASIC_TYPE ||
           token == T_QUALIFIER || token == T_STORAGE || token == T_TAG || token == T_ENUM ||
           token == T_STAR;
}

static bool on_one_line(const Parser *p, uint32_t first, uint32_t second) {
    return source_position(p->cx, location_of(p, first)).line ==
           source_position(p->cx, location_of(p, second)).line;
}

// The undeclared name, at or before the rejected token, that would fit as a type; 0 if none.
static uint32_t find_unknown_type(const Parser *p, uint32_t index, const char *const *expected) {
    const int token = lexer_classify(p, index);
    // `real x` or `real *p`, after the parser took `real` for a value or for the declared name
    if (is_undeclared(p, index - 1) && continues_declaration(token) &&
        on_one_line(p, index - 1, index))
        return index - 1;
    if (is_undeclared(p, index) && expected[T_BASIC_TYPE])
        return index;
    // The casts `(real)x` and `(real *)p`
    uint32_t before = index - 1;
    if (before > 0 && lexer_classify(p, before) == T_RIGHT_PAREN)
        before -= token >= T_IDENTIFIER && token <= T_CHARACTER;
    else if (token == T_RIGHT_PAREN)
        while (before > 0 && lexer_classify(p, before) == T_STAR)
            before--;
    const bool is_cast = before + 1 < index && is_undeclared(p, before) &&
                         lexer_classify(p, before - 1) == T_LEFT_PAREN &&
                         lexer_classify(p, before - 2) != T_IDENTIFIER;
    return is_cast ? before : 0;
}

// The likeliest of the tokens that could have come: what would close the construct at hand.
static const char *describe_expected(Context *cx, const char *const *expected) {
    static const int closers[] = {T_SEMICOLON,   T_RIGHT_PAREN, T_RIGHT_BRACKET,
                                  T_RIGHT_BRACE, T_COLON,       T_LEFT_PAREN,
                                  T_LEFT_BRACE,  T_WHILE,       T_ASSIGN};
    if (expected[T_RETURN])
        return expected[T_RIGHT_BRACE] ? "a statement or '}'" : "a statement";
    if (expected[T_NUMBER])
        return "an expression";
    if (expected[T_IDENTIFIER])
        return "a name";
    if (expected[T_BASIC_TYPE] && !expected[T_STAR])
        return "a declaration";
    if (expected[T_PRAGMA_END])
        return "the end of the pragma";
    for (size_t i = 0; i < LENGTH_OF(closers); i++)
        if (expected[closers[i]])
            return string_format(cx, "'%s'", expected[closers[i]]);
    return "something else";
}

static const char *describe_stray(Context *cx, const Name *name) {
    const unsigned char first = (unsigned char)name->text[0];
    if (first == '"' || first == '\'')
        return string_format(cx, "missing terminating %c character", first);
    if (name->length > 1 && first > '~')
        return string_format(cx, "'%s' is no ASCII character; was it pasted from a document?",
                             name->text);
    if (first <= ' ' || first > '~')
        return string_format(cx, "stray byte 0x%02X in the program", first);
    return string_format(cx, "stray '%s' in the program", name->text);
}

void parser_reject(Parser *p, uint32_t token, const char *const *expected) {
    Context *cx = p->cx;
    const Token *rejected = &p->tokens[token];
    if (!p->is_template) {
        reject_host_string(p);
        reject_other_language(p);
        reject_fragment(p, token);
        const uint32_t unknown = find_unknown_type(p, token, expected);
        if (unknown)
            parse_fail_unknown_type(cx, location_of(p, unknown), p->tokens[unknown].name);
    }
    if (lexer_classify(p, token) == T_GRAMMAR_UNDEF)
        parser_fail(p, token, describe_stray(cx, rejected->name));
    const char *found = rejected->kind == TOKEN_END ? "the end of the file"
                        : rejected->kind == TOKEN_PRAGMA_END
                            ? "the end of the pragma"
                            : string_format(cx, "'%.60s'", rejected->name->text);
    parser_fail(p, token,
                string_format(cx, "expected %s before %s", describe_expected(cx, expected), found));
}
