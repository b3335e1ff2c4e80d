// #if and its kin. Skipped text is not thrown away unread: the history notes what it would define,
// declare or include, since under other macros it would not be skipped.
#include <string.h>

#include "frontend/preprocess/state.h"

// What is known of the code in one stretch of skipped text.
typedef struct Skipping {
    int brackets;
    Token last;
} Skipping;

uint32_t conditional_current(const Preprocessor *pp) {
    return pp->groups.count ? VECTOR_LAST(&pp->groups).conditional : 0;
}

static Conditional *current(const Preprocessor *pp) {
    return &pp->history->conditionals.items[conditional_current(pp)];
}

uint32_t conditional_add(Preprocessor *pp, Location location) {
    uint32_t next = (uint32_t)pp->stream->tokens.count;
    VECTOR_PUSH(
        pp->cx, &pp->history->conditionals,
        (Conditional){
            .location = location, .parent = conditional_current(pp), .first = next, .end = next});
    return (uint32_t)pp->history->conditionals.count - 1;
}

DirectiveKind directive_branch(const Tokens *line) {
    if (line_has_word(line, 0, "if") || line_has_word(line, 0, "ifdef") ||
        line_has_word(line, 0, "ifndef"))
        return DIRECTIVE_IF;
    if (line_has_word(line, 0, "else") || line_has_word(line, 0, "elif") ||
        line_has_word(line, 0, "elifdef") || line_has_word(line, 0, "elifndef"))
        return DIRECTIVE_ELSE;
    return line_has_word(line, 0, "endif") ? DIRECTIVE_ENDIF : DIRECTIVE_OTHER;
}

Name *guard_name(const Tokens *line) {
    if (line_has_word(line, 0, "ifndef") && line->count == 2)
        return line->items[1].name;
    if (!line_has_word(line, 0, "if") || !line_has_word(line, 1, "!") ||
        !line_has_word(line, 2, "defined"))
        return NULL;
    if (line->count == 4)
        return line->items[3].name;
    return line->count == 6 && line_has_word(line, 3, "(") ? line->items[4].name : NULL;
}

// `text` follows the word `pragma`.
static bool pragma_changes_meaning(const char *text) {
    static const char *const starts[] = {"pack(",           "pack (",     "clang fp",
                                         "clang attribute", "push_macro", "pop_macro"};
    text += strspn(text, " ");
    for (size_t i = 0; i < LENGTH_OF(starts); i++)
        if (string_starts_with(text, starts[i]))
            return true;
    return strstr(text, "FP_CONTRACT") != NULL;
}

void conditional_note_string(Preprocessor *pp, const Token *token) {
    if (token->kind == TOKEN_STRING && pragma_changes_meaning(strchr(token->name->text, '"') + 1))
        current(pp)->affects_all = current(pp)->has_content = true;
}

static void note_change(Preprocessor *pp, const Tokens *line) {
    MacroChange change = {.name = line->items[1].name,
                          .before = (uint32_t)pp->stream->tokens.count,
                          .conditional = conditional_current(pp),
                          .is_undef = line_has_word(line, 0, "undef"),
                          .precedes_main = pp->in_forced_include};
    VECTOR_PUSH(pp->cx, &pp->history->changes, change);
}

void conditional_note_directive(Preprocessor *pp, const Tokens *line, bool is_skipped) {
    bool is_pragma = line_has_word(line, 0, "pragma"), is_define = line_has_word(line, 0, "define");
    if (pp->file->origin != ORIGIN_FILE || line_has_word(line, 0, "error") ||
        line_has_word(line, 0, "warning") || (is_pragma && line_has_word(line, 2, "EXTENSION")))
        return;
    Conditional *conditional = current(pp);
    conditional->has_content = true;
    if ((is_define || line_has_word(line, 0, "undef")) && line->count > 1)
        note_change(pp, line);
    for (size_t i = 0; is_define && i < line->count; i++)
        conditional_note_string(pp, &line->items[i]);
    if ((is_pragma &&
         pragma_changes_meaning(tokens_spell(pp->cx, line->items + 1, line->count - 1))) ||
        (is_skipped && directive_includes(line)))
        conditional->affects_all = true;

    Group *group = pp->groups.count ? &VECTOR_LAST(&pp->groups) : NULL;
    if (group && is_define && !is_skipped && line->count > 1 &&
        line->items[1].name == group->guard && conditional->first == pp->stream->tokens.count) {
        group->defines_guard =
            line->count == 2 || (line->count == 3 && line_has_word(line, 2, "1"));
        group->guard_has_value = line->count > 2;
    }
}

static void note_skipped_code(Preprocessor *pp, Name *callee) {
    VECTOR_PUSH(pp->cx, &pp->history->skipped,
                (SkippedCode){callee, (uint32_t)pp->stream->tokens.count, conditional_current(pp)});
}

static void skip_token(Preprocessor *pp, Skipping *skipping) {
    Token token = scanner_take(&pp->file->scanner);
    preprocessor_spend(pp, 1);
    conditional_note_string(pp, &token);
    if (token_is(&token, '(') && skipping->brackets == 0 && skipping->last.kind == TOKEN_IDENTIFIER)
        note_skipped_code(pp, skipping->last.name);
    skipping->brackets += token_is(&token, '(') || token_is(&token, '{');
    skipping->brackets -= token_is(&token, ')') || token_is(&token, '}');
    skipping->last = token;
}

static void finish_skipping(Preprocessor *pp, const Skipping *skipping) {
    if (skipping->last.kind == TOKEN_END)
        return;
    current(pp)->has_content = current(pp)->has_skipped_code = true;
    if (skipping->brackets != 0 ||
        !(token_is(&skipping->last, ';') || token_is(&skipping->last, '}')))
        note_skipped_code(pp, NULL);
}

static void note_skipped_directive(Preprocessor *pp, const Tokens *line) {
    preprocessor_spend(pp, line->count + 1);
    if (directive_branch(line) != DIRECTIVE_OTHER) {
        for (size_t i = 1; i < line->count; i++)
            map_add(pp->cx, &pp->history->tested_when_skipped, line->items[i].name);
    } else if (line->count > 0) {
        conditional_note_directive(pp, line, true);
    }
}

// Skips to the group's next directive, which it reads into `line`. Returns where its line begins.
static Location skip_branch(Preprocessor *pp, Tokens *line) {
    Scanner *scanner = &pp->file->scanner;
    Skipping skipping = {0};
    for (size_t depth = 0; scanner->token.kind != TOKEN_END;) {
        if (!scanner_at_directive(scanner)) {
            skip_token(pp, &skipping);
            continue;
        }
        Location begin = scanner->line_begin;
        pp->location = scanner_take(scanner).location;
        scanner_take_line(scanner, line);
        note_skipped_directive(pp, line);
        DirectiveKind kind = directive_branch(line);
        if (depth == 0 && (kind == DIRECTIVE_ELSE || kind == DIRECTIVE_ENDIF)) {
            finish_skipping(pp, &skipping);
            if (pp->file->source == pp->stream->main)
                VECTOR_LAST(&pp->stream->directives).resume = begin;
            return begin;
        }
        depth += kind == DIRECTIVE_IF;
        depth -= kind == DIRECTIVE_ENDIF;
    }
    context_fail(pp->cx, current(pp)->location, "this conditional has no #endif");
}

static bool branch_holds(Preprocessor *pp, const Tokens *line) {
    if (line_has_word(line, 0, "else"))
        return true;
    pp->conditional = conditional_current(pp);
    bool holds;
    if (line_has_word(line, 0, "if") || line_has_word(line, 0, "elif")) {
        holds = condition_evaluate(pp, line->items + 1, line->count - 1);
    } else {
        bool wants_defined = line_has_word(line, 0, "ifdef") || line_has_word(line, 0, "elifdef");
        holds = macro_test(pp, macro_operand(pp, line)) == wants_defined;
    }
    pp->conditional = 0;
    return holds;
}

static void open_group(Preprocessor *pp, const Tokens *line) {
    if (pp->groups.count == MAX_PREPROCESSOR_NESTING)
        context_fail(pp->cx, pp->location, "conditionals are nested too deeply (the limit is %d)",
                     MAX_PREPROCESSOR_NESTING);
    Group group = {.conditional = conditional_add(pp, pp->location),
                   .directive = (uint32_t)pp->stream->directives.count,
                   .guard = guard_name(line),
                   .opens_file = pp->location == pp->file->first_token};
    VECTOR_PUSH(pp->cx, &pp->groups, group);
    // Among a macro's arguments it has a say in all that the macro makes.
    if (pp->in_arguments)
        note_skipped_code(pp, NULL);
}

static bool is_bundled_guard(const Preprocessor *pp, const Name *name) {
    FOR_EACH (guard, &pp->cx->options->bundled_guards)
        if (name_is(name, *guard))
            return true;
    return false;
}

// Headers that were pasted into one file keep their guards, which only their names tell.
static bool is_named_like_a_guard(const Name *name) {
    static const char *const endings[] = {"_H", "_H_", "_H__", "_CL", "_CL_", "_CLH", "_INCLUDED"};
    for (size_t i = 0; i < LENGTH_OF(endings); i++) {
        size_t length = strlen(endings[i]);
        if (name->length > length && strcmp(name->text + name->length - length, endings[i]) == 0)
            return true;
    }
    return false;
}

static void close_group(Preprocessor *pp) {
    const Group *group = &VECTOR_LAST(&pp->groups);
    Conditional *conditional = current(pp);
    conditional->end = (uint32_t)pp->stream->tokens.count;
    conditional->has_content |= conditional->end > conditional->first;
    if (group->guard && group->defines_guard) {
        bool spans_file = group->opens_file && pp->file->scanner.token.kind == TOKEN_END;
        conditional->is_guard = spans_file || is_bundled_guard(pp, group->guard) ||
                                (!group->guard_has_value && is_named_like_a_guard(group->guard));
        if (spans_file && pp->file->header)
            pp->file->header->guard = group->guard;
    }
    pp->groups.count--;
    current(pp)->has_content |= conditional->has_content;
}

static void start_branch(Preprocessor *pp, const Tokens *line, DirectiveKind kind) {
    const char *word = line->items[0].name->text;
    if (kind == DIRECTIVE_IF) {
        open_group(pp, line);
    } else if (pp->groups.count == pp->file->outer_groups) {
        context_fail(pp->cx, pp->location, "#%s without #if", word);
    } else if (kind == DIRECTIVE_ELSE) {
        Group *group = &VECTOR_LAST(&pp->groups);
        if (group->has_else)
            context_fail(pp->cx, pp->location, "#%s after #else", word);
        group->has_else = line_has_word(line, 0, "else");
        group->guard = NULL;
    }
}

void conditional_run(Preprocessor *pp, Tokens *line, Location begin) {
    for (;; begin = skip_branch(pp, line)) {
        DirectiveKind kind = directive_branch(line);
        start_branch(pp, line, kind);
        directive_record(pp, kind, begin);
        if (kind == DIRECTIVE_ENDIF) {
            close_group(pp);
            return;
        }
        if (!VECTOR_LAST(&pp->groups).is_taken && branch_holds(pp, line)) {
            VECTOR_LAST(&pp->groups).is_taken = true;
            return;
        }
    }
}
