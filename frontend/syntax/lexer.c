// Hands the preprocessor's tokens to the grammar. Keywords, punctuators and declared names all
// carry their meaning, so classifying a token takes no lookup.
#include "frontend/syntax/parser.h"

#include "frontend/options.h"

typedef struct Spellings {
    const char *words; // separated by blanks
    Meaning meaning;
} Spellings;

static const Spellings keywords[] = {
    {"void bool _Bool char short int long half __fp16 _Float16 float double signed __signed "
     "__signed__ unsigned __auto_type __int128 __int128_t __uint128_t __float128 _Complex "
     "__complex __complex__ "
     "__builtin_va_list",
     {.token = T_BASIC_TYPE}},
    {"const __const __const__ volatile __volatile __volatile__ restrict __restrict __restrict__ "
     "global __global local __local constant __constant private __private __generic read_only "
     "__read_only write_only __write_only read_write __read_write _Nonnull _Nullable "
     "_Null_unspecified "
     "__cdecl __stdcall __fastcall __vectorcall __regcall",
     {.token = T_QUALIFIER}},
    {"typedef extern static auto register inline __inline __inline__ kernel __kernel _Noreturn "
     "__private_extern__",
     {.token = T_STORAGE}},
    {"struct union", {.token = T_TAG}},
    {"enum", {.token = T_ENUM}},
    {"__typeof __typeof__", {.token = T_TYPEOF}},
    {"typeof", {.token = T_TYPEOF, .is_contextual = true}},
    {"__asm __asm__", {.token = T_ASM}},
    {"asm", {.token = T_ASM, .is_contextual = true}},
    {"sizeof vec_step _Alignof __alignof __alignof__", {.token = T_SIZEOF}},
    {"_Generic __builtin_offsetof __builtin_astype __builtin_convertvector __builtin_choose_expr "
     "__builtin_types_compatible_p __builtin_va_arg __builtin_bit_cast __builtin_available "
     "__builtin_omp_required_simd_align",
     {.token = T_INTRINSIC}},
    {"__attribute __attribute__", {.token = T_ATTRIBUTE}},
    {"__extension__", {.token = T_EXTENSION}},
    {"_Alignas _BitInt _ExtInt", {.token = T_MODIFIER_CALL}},
    {"__real __real__ __imag __imag__", {.token = T_COMPLEX_PART}},
    {"__label__", {.token = T_LOCAL_LABELS}},
    {"_Static_assert", {.token = T_STATIC_ASSERT}},
    {"*=", {.token = T_UPDATE, .op = OP_MULTIPLY}},
    {"/=", {.token = T_UPDATE, .op = OP_DIVIDE}},
    {"%=", {.token = T_UPDATE, .op = OP_REMAINDER}},
    {"+=", {.token = T_UPDATE, .op = OP_ADD}},
    {"-=", {.token = T_UPDATE, .op = OP_SUBTRACT}},
    {"<<=", {.token = T_UPDATE, .op = OP_SHIFT_LEFT}},
    {">>=", {.token = T_UPDATE, .op = OP_SHIFT_RIGHT}},
    {"&=", {.token = T_UPDATE, .op = OP_BIT_AND}},
    {"^=", {.token = T_UPDATE, .op = OP_BIT_XOR}},
    {"|=", {.token = T_UPDATE, .op = OP_BIT_OR}},
};

static const Spellings keywords_since_2_0 = {"generic pipe", {.token = T_QUALIFIER}};

// The tokens with one spelling.
static const char *const spellings[] = {
    [T_IF] = "if",
    [T_ELSE] = "else",
    [T_SWITCH] = "switch",
    [T_CASE] = "case",
    [T_DEFAULT] = "default",
    [T_FOR] = "for",
    [T_WHILE] = "while",
    [T_DO] = "do",
    [T_GOTO] = "goto",
    [T_BREAK] = "break",
    [T_CONTINUE] = "continue",
    [T_RETURN] = "return",
    [T_ARROW] = "->",
    [T_INCREMENT] = "++",
    [T_DECREMENT] = "--",
    [T_ELLIPSIS] = "...",
    [T_SHIFT_LEFT] = "<<",
    [T_SHIFT_RIGHT] = ">>",
    [T_LESS_EQUAL] = "<=",
    [T_GREATER_EQUAL] = ">=",
    [T_EQUAL] = "==",
    [T_NOT_EQUAL] = "!=",
    [T_AND] = "&&",
    [T_OR] = "||",
    [T_LEFT_PAREN] = "(",
    [T_RIGHT_PAREN] = ")",
    [T_LEFT_BRACKET] = "[",
    [T_RIGHT_BRACKET] = "]",
    [T_LEFT_BRACE] = "{",
    [T_RIGHT_BRACE] = "}",
    [T_DOT] = ".",
    [T_COMMA] = ",",
    [T_COLON] = ":",
    [T_SEMICOLON] = ";",
    [T_QUESTION] = "?",
    [T_ASSIGN] = "=",
    [T_LESS] = "<",
    [T_GREATER] = ">",
    [T_PLUS] = "+",
    [T_MINUS] = "-",
    [T_STAR] = "*",
    [T_SLASH] = "/",
    [T_PERCENT] = "%",
    [T_AMPERSAND] = "&",
    [T_CARET] = "^",
    [T_BAR] = "|",
    [T_TILDE] = "~",
    [T_BANG] = "!",
};

static void define(Context *cx, const Spellings *row) {
    Meaning *meaning = NEW(cx, Meaning);
    *meaning = row->meaning;
    for (const char *word = row->words; *word; word += *word == ' ') {
        const size_t length = strcspn(word, " ");
        name_intern(cx, word, length)->meaning = meaning;
        word += length;
    }
}

void lexer_define_keywords(Context *cx) {
    for (size_t i = 0; i < LENGTH_OF(keywords); i++)
        define(cx, &keywords[i]);
    if (cx->options->standard >= 200)
        define(cx, &keywords_since_2_0);
    for (int token = 0; token < (int)LENGTH_OF(spellings); token++)
        if (spellings[token])
            define(cx, &(Spellings){spellings[token], {.token = token}});
}

static bool starts_operand_of_keyword(const Token *token) {
    const Meaning *meaning = token->kind == TOKEN_END ? NULL : token->name->meaning;
    return meaning && (meaning->token == T_LEFT_PAREN || meaning->token == T_QUALIFIER);
}

int lexer_classify(const Parser *p, uint32_t index) {
    const Token *token = &p->tokens[index];
    switch (token->kind) {
    case TOKEN_IDENTIFIER: {
        const Meaning *meaning = token->name->meaning;
        if (!meaning || (meaning->is_contextual && !starts_operand_of_keyword(token + 1)))
            return T_IDENTIFIER;
        return meaning->token;
    }
    case TOKEN_PUNCTUATOR:
        return token->name->meaning ? token->name->meaning->token : T_GRAMMAR_UNDEF;
    case TOKEN_NUMBER:
        return T_NUMBER;
    case TOKEN_CHARACTER:
        return T_CHARACTER;
    case TOKEN_STRING:
        return T_STRING;
    case TOKEN_LOOP_PRAGMA:
        return T_LOOP_PRAGMA;
    case TOKEN_PRAGMA_END:
        return T_PRAGMA_END;
    case TOKEN_END:
        return T_END;
    default:
        return T_GRAMMAR_UNDEF;
    }
}

uint32_t lexer_find_closer(const Parser *p, uint32_t index, int closer) {
    for (int depth = 0;; index++) {
        const int token = lexer_classify(p, index);
        depth += token == T_LEFT_PAREN || token == T_LEFT_BRACE;
        depth -= token == T_RIGHT_PAREN || token == T_RIGHT_BRACE;
        if (token == T_END || depth < 0 || (token == closer && depth == 0))
            return index;
    }
}

uint32_t lexer_skip_through(Parser *p, int closer) {
    const uint32_t last = lexer_find_closer(p, p->next, closer);
    if (lexer_classify(p, last) != closer)
        parser_fail(p, p->next - 1,
                    closer == T_RIGHT_BRACE ? "expected an expression"
                    : closer == T_SEMICOLON ? "expected names and ';' after this"
                                            : "expected an operand in parentheses after this");
    p->next = last + 1;
    return last;
}

void lexer_skip_type(Parser *p) {
    const uint32_t first = p->next;
    while (lexer_classify(p, p->next) == T_BASIC_TYPE ||
           (p->next == first && lexer_classify(p, p->next) == T_TYPEDEF_NAME))
        p->next++;
    if (p->next == first)
        parser_fail(p, first, "expected an integer type");
}

// Whether attributes from `first` to `end` stand between a statement and a block or a call.
static bool precede_block_or_call(const Parser *p, uint32_t first, uint32_t end) {
    const int before = p->shadowed.count ? lexer_classify(p, first - 1) : T_END;
    if (before != T_SEMICOLON && before != T_LEFT_BRACE && before != T_ELSE && before != T_DO)
        return false;
    const int after = lexer_classify(p, end);
    return after == T_LEFT_BRACE ||
           (after == T_IDENTIFIER && lexer_classify(p, end + 1) == T_LEFT_PAREN);
}

// Attributes can start a declaration or a statement, and only what follows them all tells which.
static bool is_hint(Parser *p, uint32_t index) {
    if (index < p->attributes_end)
        return p->attributes_are_hints;
    uint32_t end = index;
    bool falls_through = false;
    while (lexer_classify(p, end) == T_ATTRIBUTE) {
        const uint32_t last = lexer_find_closer(p, end, T_RIGHT_PAREN);
        falls_through |= last == end + 5 && strstr(p->tokens[end + 3].name->text, "fallthrough");
        end = last + (lexer_classify(p, last) != T_END);
    }
    const int after = lexer_classify(p, end);
    p->attributes_end = end;
    p->attributes_are_hints = (after >= T_IF && after <= T_RETURN) || after == T_LOOP_PRAGMA ||
                              after == T_STATEMENT_HOLE || falls_through ||
                              precede_block_or_call(p, index, end) ||
                              (index > 1 && lexer_classify(p, index - 1) == T_COLON);
    return p->attributes_are_hints;
}

int lexer_next(Parser *p, Span *span) {
    int token = p->start;
    if (token) {
        p->start = 0;
        return token;
    }
    const uint32_t old_end = p->next == p->item ? old_style_find(p, p->next).last : 0;
    if (old_end) {
        *span = (Span){p->next, old_end};
        p->next = old_end + 1;
        return T_OLD_FUNCTION;
    }
    while ((token = lexer_classify(p, p->next)) == T_EXTENSION)
        p->next++;
    *span = (Span){p->next, p->next};
    if (token == T_ATTRIBUTE && is_hint(p, p->next))
        token = T_HINT_ATTRIBUTE;
    while (token == T_STRING && p->tokens[span->last + 1].kind == TOKEN_STRING)
        span->last++;
    p->next = span->last + (token != T_END);
    return token;
}
