// #pragma and _Pragma. A loop's pragma becomes tokens for the parser, the preprocessor's own are
// carried out, and the rest are listed with their places.
#include "frontend/preprocess/state.h"

// Those after the first two are clang's and the FPGA compilers'.
static const char *const loop_pragmas[] = {
    "unroll",
    "nounroll",
    "unroll_and_jam",
    "nounroll_and_jam",
    "ivdep",
    "ii",
    "loop_coalesce",
    "max_concurrency",
    "disable_loop_pipelining",
    "speculated_iterations",
};

bool pragma_is_for_loop(const Token *words, size_t count) {
    for (size_t i = 0; count > 0 && i < LENGTH_OF(loop_pragmas); i++)
        if (name_is(words[0].name, loop_pragmas[i]))
            return true;
    return count > 1 && ((name_is(words[0].name, "clang") && name_is(words[1].name, "loop")) ||
                         (name_is(words[0].name, "GCC") && name_is(words[1].name, "unroll")));
}

static void emit_loop_pragma(Preprocessor *pp, Token token, const Token *words, size_t count) {
    bool has_count = name_is(words[0].name, "unroll") || name_is(words[0].name, "nounroll");
    token.kind = TOKEN_LOOP_PRAGMA;
    token.name = has_count ? words[0].name : name_of(pp->cx, tokens_spell(pp->cx, words, count));
    preprocessor_emit(pp, token);

    // Every name in the pragma is expanded, even where only its text is kept, so that pins see it.
    Tokens *operands = list_borrow(pp);
    expand_list(pp, words + 1, count - 1, token.site, false, operands);
    for (size_t i = 0; has_count && i < operands->count; i++) {
        operands->items[i].site = token.site;
        preprocessor_emit(pp, operands->items[i]);
    }
    list_give_back(pp, operands);
    preprocessor_emit(
        pp, (Token){.name = name_of(pp->cx, ""), .site = token.site, .kind = TOKEN_PRAGMA_END});
}

// The NAME of push_macro("NAME") or pop_macro("NAME").
static Name *quoted_macro(Preprocessor *pp, const Token *words, size_t count) {
    if (count != 4 || !token_is(&words[1], '(') || words[2].kind != TOKEN_STRING)
        context_fail(pp->cx, pp->location, "#pragma %s needs (\"NAME\")", words[0].name->text);
    return name_intern(pp->cx, words[2].name->text + 1, words[2].name->length - 2);
}

void pragma_run(Preprocessor *pp, const Token *introducer, const Token *words, size_t count) {
    const Name *word = count > 0 ? words[0].name : NULL;
    if (introducer->site && pragma_is_for_loop(words, count)) {
        emit_loop_pragma(pp, *introducer, words, count);
    } else if (name_is(word, "once")) {
        if (pp->file->header)
            pp->file->header->is_once = true;
    } else if (name_is(word, "push_macro")) {
        macro_push(pp, quoted_macro(pp, words, count));
    } else if (name_is(word, "pop_macro")) {
        macro_pop(pp, quoted_macro(pp, words, count));
    } else {
        Pragma pragma = {(uint32_t)pp->stream->tokens.count, tokens_spell(pp->cx, words, count)};
        VECTOR_PUSH(pp->cx, &pp->stream->pragmas, pragma);
    }
}

static const char *unquote(Context *cx, const Name *literal) {
    Text text = {0};
    const char *end = literal->text + literal->length - 1;
    for (const char *at = literal->text + (literal->text[0] == 'L' ? 2 : 1); at < end; at++) {
        at += at[0] == '\\' && (at[1] == '\\' || at[1] == '"');
        text_append(cx, &text, at, 1);
    }
    return text_string(&text);
}

void pragma_run_operator(Preprocessor *pp, Token keyword) {
    if (!keyword.site)
        keyword.site = preprocessor_add_site(pp, SITE_PRAGMA, &keyword);
    uint32_t outer = keyword.site;
    while (pp->stream->sites.items[outer].parent)
        outer = pp->stream->sites.items[outer].parent;
    size_t first_inner = pp->stream->sites.count;

    Token open = expand_next(pp), literal = expand_next(pp), close = expand_next(pp);
    if (!token_is(&open, '(') || literal.kind != TOKEN_STRING || !token_is(&close, ')'))
        context_fail(pp->cx, pp->stream->sites.items[keyword.site].begin,
                     "_Pragma needs a string in parentheses");
    // File text that the operand takes, macros and all, becomes part of the site.
    Site *sites = pp->stream->sites.items;
    for (size_t inner = first_inner; inner < pp->stream->sites.count; inner++)
        if (!sites[inner].parent) {
            sites[inner].parent = outer;
            sites[outer].end = sites[inner].end;
        }
    if (!close.site)
        sites[outer].end = close.location + close.length;

    conditional_note_string(pp, &literal);
    Tokens words = scan_string(pp->cx, unquote(pp->cx, literal.name));
    preprocessor_spend(pp, words.count + literal.name->length / 4);
    pragma_run(pp, &keyword, words.items, words.count - 1);
}
