// Reads a directive's line and hands it to whoever carries it out.
#include <stdlib.h>
#include <string.h>

#include "frontend/preprocess/state.h"

void directive_record(Preprocessor *pp, DirectiveKind kind, Location begin) {
    if (pp->file->source != pp->stream->main)
        return;
    Location end = pp->file->scanner.line_end;
    bool is_conditional = kind == DIRECTIVE_IF || kind == DIRECTIVE_ELSE || kind == DIRECTIVE_ENDIF;
    uint32_t group = is_conditional ? VECTOR_LAST(&pp->groups).directive : 0;
    VECTOR_PUSH(pp->cx, &pp->stream->directives, (Directive){kind, begin, end, end, group});
}

// `#line 7 "file"`, or `# 7 "file"` as a preprocessor writes it.
static void run_line(Preprocessor *pp, const Tokens *line) {
    size_t skipped = line->items[0].kind == TOKEN_IDENTIFIER;
    Tokens *words = list_borrow(pp);
    expand_list(pp, line->items + skipped, line->count - skipped, 0, false, words);
    const Name *number = words->count ? words->items[0].name : NULL;
    if (!number || number->length > 10 || strspn(number->text, "0123456789") != number->length)
        context_fail(pp->cx, line->items[0].location, "#line needs a line number");
    File *file = pp->file;
    file->line_offset =
        strtoll(number->text, NULL, 10) - source_position(pp->cx, file->scanner.line_end).line;
    if (words->count > 1 && words->items[1].kind == TOKEN_STRING)
        file->presumed_path = words->items[1].name->text;
    list_give_back(pp, words);
}

static void run_other(Preprocessor *pp, const Token *hash, const Tokens *line) {
    const Token *word = &line->items[0];
    if (word->kind == TOKEN_NUMBER || name_is(word->name, "line"))
        run_line(pp, line);
    else if (name_is(word->name, "error"))
        context_fail(pp->cx, hash->location, "#%s", tokens_spell(pp->cx, word, line->count));
    else if (name_is(word->name, "warning"))
        context_report(pp->cx, SEVERITY_WARNING, hash->location, "#%s",
                       tokens_spell(pp->cx, word, line->count));
    else if (!name_is(word->name, "ident") && !name_is(word->name, "sccs"))
        context_fail(pp->cx, word->location, "unknown directive '#%s'", word->name->text);
}

// Compilers pass over a loop's pragma that they do not know, so it may stand anywhere.
static bool may_start_loop(const Token *next) {
    static const char *const words[] = {"for", "while", "do", "#", "_Pragma", "__attribute__"};
    for (size_t i = 0; i < LENGTH_OF(words); i++)
        if (name_is(next->name, words[i]))
            return true;
    return next->name->macro != NULL;
}

static void run_unconditional(Preprocessor *pp, const Token *hash, const Tokens *line,
                              Location begin) {
    const Name *word = line->items[0].name;
    bool is_include = directive_includes(line), is_pragma = name_is(word, "pragma");
    if (pp->in_arguments && (is_include || is_pragma))
        context_fail(pp->cx, hash->location, "#%s cannot stand among a macro's arguments",
                     word->text);
    conditional_note_directive(pp, line, false);
    if (name_is(word, "define")) {
        directive_record(pp, DIRECTIVE_DEFINE, begin);
        macro_define(pp, line);
    } else if (name_is(word, "undef")) {
        directive_record(pp, DIRECTIVE_DEFINE, begin);
        macro_undefine(pp, macro_operand(pp, line));
    } else if (is_include) {
        directive_record(pp, DIRECTIVE_INCLUDE, begin);
        include_run(pp, line);
    } else if (is_pragma) {
        Token introducer = *hash;
        if (pragma_is_for_loop(line->items + 1, line->count - 1) &&
            may_start_loop(&pp->file->scanner.token)) {
            introducer.site = preprocessor_add_site(pp, SITE_PRAGMA, hash);
            VECTOR_LAST(&pp->stream->sites).end =
                VECTOR_LAST(line).location + VECTOR_LAST(line).length;
        } else {
            directive_record(pp, DIRECTIVE_PRAGMA, begin);
        }
        pragma_run(pp, &introducer, line->items + 1, line->count - 1);
    } else {
        directive_record(pp, DIRECTIVE_OTHER, begin);
        run_other(pp, hash, line);
    }
}

void directive_run(Preprocessor *pp) {
    Scanner *scanner = &pp->file->scanner;
    Location begin = scanner->line_begin;
    Token hash = scanner_take(scanner);
    pp->location = hash.location;
    pp->flags = pp->file->flags | (hash.flags & TOKEN_FENCED);

    Tokens *line = list_borrow(pp);
    scanner_take_line(scanner, line);
    preprocessor_spend(pp, line->count + 1);
    if (line->count == 0)
        directive_record(pp, DIRECTIVE_OTHER, begin);
    else if (directive_branch(line) != DIRECTIVE_OTHER)
        conditional_run(pp, line, begin);
    else
        run_unconditional(pp, &hash, line, begin);
    list_give_back(pp, line);
}
