// Macro expansion. An invocation is replaced by a frame of tokens, which is read before anything
// below it; its macro is disabled until the frame is used up, and a name that is met while its
// macro is disabled is marked so that it never expands. An argument is expanded as a list that
// stands alone: reading does not go past its end.
//
// An invocation whose name comes straight from file text, be that in the argument of another, gets
// a site. Any other belongs to the site of the frame that its name came from.
#include "frontend/preprocess/state.h"

static void pop_frame(Preprocessor *pp) {
    const Frame *frame = &pp->frames.items[--pp->frames.count];
    if (frame->macro) {
        frame->macro->is_disabled = false;
        list_give_back(pp, frame->storage);
    }
}

// The frame that the next token comes from; NULL if it comes from the file.
static Frame *next_frame(Preprocessor *pp) {
    for (; pp->frames.count > 0; pop_frame(pp)) {
        Frame *frame = &VECTOR_LAST(&pp->frames);
        if (frame->next != frame->end || !frame->macro)
            return frame;
    }
    return NULL;
}

static bool last_token_was_written(const Preprocessor *pp) {
    return pp->frames.count == 0 || VECTOR_LAST(&pp->frames).is_written;
}

static Token read_file(Preprocessor *pp) {
    while (scanner_at_directive(&pp->file->scanner))
        directive_run(pp);
    Token token = scanner_take(&pp->file->scanner);
    pp->location = token.location;
    pp->flags = pp->file->flags | (token.flags & TOKEN_FENCED);
    preprocessor_spend(pp, 1);
    return token;
}

Token expand_next_raw(Preprocessor *pp) {
    Frame *frame = next_frame(pp);
    if (!frame)
        return read_file(pp);
    if (frame->next == frame->end)
        return (Token){.name = pp->stream->tokens.items[0].name, .location = pp->location};
    Token token = *frame->next++;
    if (token.name->macro && token.name->macro->is_disabled)
        token.flags |= TOKEN_NO_EXPAND;
    return token;
}

static bool next_is_parenthesis(Preprocessor *pp) {
    const Frame *frame = next_frame(pp);
    if (!frame)
        return token_is(&pp->file->scanner.token, '(');
    return frame->next != frame->end && token_is(frame->next, '(');
}

// File text that an invocation takes becomes part of its site.
static Token read_into_site(Preprocessor *pp, uint32_t site) {
    Token token = expand_next_raw(pp);
    if (site && token.kind != TOKEN_END && last_token_was_written(pp)) {
        token.site = site;
        pp->stream->sites.items[site].end = token.location + token.length;
    }
    return token;
}

static Location invocation_location(const Preprocessor *pp, const Invocation *invocation) {
    return invocation->site ? pp->stream->sites.items[invocation->site].begin : pp->location;
}

static void check_argument_count(Preprocessor *pp, Invocation *invocation) {
    const Macro *macro = invocation->macro;
    size_t count = pp->arguments.count - invocation->first_argument;
    bool is_empty = invocation->tokens->count == 0;
    if (macro->is_variadic && count + 1 == macro->parameter_count) {
        VECTOR_PUSH(pp->cx, &pp->arguments, (Argument){0});
        return;
    }
    if (count != macro->parameter_count && !(is_empty && macro->parameter_count == 0))
        context_fail(
            pp->cx, invocation_location(pp, invocation), "macro '%s' takes %s%s, but is given %zu",
            macro->name->text, macro->is_variadic ? "at least " : "",
            string_count(pp->cx, macro->parameter_count - macro->is_variadic, "argument"), count);
}

static void read_arguments(Preprocessor *pp, Invocation *invocation) {
    Macro *macro = invocation->macro;
    Tokens *tokens = invocation->tokens;
    bool was_in_arguments = pp->in_arguments;
    pp->in_arguments = true;
    read_into_site(pp, invocation->site);
    invocation->is_written = last_token_was_written(pp);

    uint32_t passed = 1;
    for (size_t depth = 0, begin = 0;;) {
        Token token = read_into_site(pp, invocation->site);
        if (token.kind == TOKEN_END)
            context_fail(pp->cx, invocation_location(pp, invocation),
                         "missing ')' after the arguments of macro '%s'", macro->name->text);
        bool takes_commas = macro->is_variadic && passed >= macro->parameter_count;
        bool is_last = depth == 0 && token_is(&token, ')');
        bool is_comma = depth == 0 && token_is(&token, ',');
        if (is_last || (is_comma && !takes_commas)) {
            VECTOR_PUSH(pp->cx, &pp->arguments, (Argument){.begin = begin, .end = tokens->count});
            begin = tokens->count + 1;
        }
        if (is_last)
            break;
        passed += is_comma;
        depth += token_is(&token, '(');
        depth -= token_is(&token, ')');
        VECTOR_PUSH(pp->cx, tokens, token);
    }
    const bool is_trial = pp->stream != pp->cx->tokens;
    if (passed > macro->most_arguments && !is_trial)
        macro->most_arguments = passed;
    pp->in_arguments = was_in_arguments;
    preprocessor_spend(pp, tokens->count);
    check_argument_count(pp, invocation);
}

static void give_back_arguments(Preprocessor *pp, const Invocation *invocation) {
    while (pp->arguments.count > invocation->first_argument) {
        Tokens *expanded = pp->arguments.items[--pp->arguments.count].expanded;
        if (expanded)
            list_give_back(pp, expanded);
    }
    list_give_back(pp, invocation->tokens);
}

// The value of __COUNTER__, __LINE__ or __FILE__.
static Token compute(Preprocessor *pp, const Invocation *invocation) {
    Context *cx = pp->cx;
    const File *file = pp->file;
    Token token = {.kind = TOKEN_NUMBER, .site = invocation->site};
    if (invocation->macro->kind == MACRO_COUNTER) {
        token.name = name_of(cx, string_format(cx, "%u", pp->counter++));
        return token;
    }
    if (invocation->macro->kind == MACRO_FILE) {
        token.kind = TOKEN_STRING;
        token.name = name_of(cx, file->presumed_path ? file->presumed_path
                                                     : scan_quote_path(cx, file->source->path));
        return token;
    }
    Location location = token.site ? pp->stream->sites.items[token.site].end - 1 : pp->location;
    long long line = source_position(cx, location).line + file->line_offset;
    token.name = name_of(cx, string_format(cx, "%lld", line));
    return token;
}

// The device's answer to a query such as __has_builtin(x), or else the table's guess.
static Token answer(Preprocessor *pp, const Invocation *invocation) {
    const Macro *query = invocation->macro;
    const Tokens *operand = invocation->tokens;
    Name *question =
        name_of(pp->cx, string_format(pp->cx, "%s(%s)", query->name->text,
                                      tokens_spell(pp->cx, operand->items, operand->count)));
    macro_test(pp, query->name);
    macro_note_use(pp, question, question->macro ? ORIGIN_PROBED : ORIGIN_DEVICE, true);
    Name *value = (question->macro ? question->macro : query)->body->name;
    return (Token){.name = value, .kind = TOKEN_NUMBER, .site = invocation->site};
}

static bool takes_arguments(const Macro *macro) {
    return macro->kind == MACRO_FUNCTION || macro->kind == MACRO_QUERY || macro->kind == MACRO_PIN;
}

static void replace(Preprocessor *pp, const Invocation *invocation, Tokens *result) {
    switch (invocation->macro->kind) {
    case MACRO_OBJECT:
    case MACRO_FUNCTION:
        substitute(pp, invocation, result);
        break;
    case MACRO_QUERY:
        VECTOR_PUSH(pp->cx, result, answer(pp, invocation));
        break;
    case MACRO_PIN:
        macro_check_pin(pp, invocation, invocation_location(pp, invocation));
        break;
    default:
        VECTOR_PUSH(pp->cx, result, compute(pp, invocation));
    }
}

// Returns false if the name turns out to be no invocation.
static bool invoke(Preprocessor *pp, const Token *name) {
    Macro *macro = name->name->macro;
    bool is_written = last_token_was_written(pp);
    uint32_t site = is_written ? 0 : VECTOR_LAST(&pp->frames).site;
    if (takes_arguments(macro) && !next_is_parenthesis(pp))
        return false;
    if (is_written)
        site = preprocessor_add_site(pp, SITE_MACRO, name);
    if (!pp->conditional && macro->last_use != pp->stream->tokens.count &&
        macro->kind != MACRO_QUERY && macro->kind != MACRO_PIN) {
        macro->last_use = (uint32_t)pp->stream->tokens.count;
        macro_note_use(pp, macro->name, macro->origin, true);
    }

    Invocation invocation = {.macro = macro, .site = site, .tokens = list_borrow(pp)};
    invocation.first_argument = pp->arguments.count;
    if (takes_arguments(macro))
        read_arguments(pp, &invocation);
    Tokens *result = list_borrow(pp);
    replace(pp, &invocation, result);
    give_back_arguments(pp, &invocation);

    macro->is_disabled = true;
    const Token *end = result->count ? result->items + result->count : result->items;
    VECTOR_PUSH(pp->cx, &pp->frames, (Frame){result->items, end, macro, result, site, false});
    return true;
}

static bool expands(Preprocessor *pp, Token *token) {
    if (token->kind != TOKEN_IDENTIFIER || token->flags & TOKEN_NO_EXPAND)
        return false;
    // A condition depends on every name in it, since the host may define those that are not.
    const Macro *macro = token->name->macro;
    if (pp->conditional && token->name != pp->defined && !(macro && macro->kind == MACRO_QUERY))
        macro_note_use(pp, token->name, macro_origin(pp, token->name), true);
    if (!macro || macro->kind == MACRO_HAS_INCLUDE)
        return false;
    if (macro->is_symbolic && !pp->conditional) {
        token->flags |= TOKEN_KEPT | TOKEN_NO_EXPAND;
        return false;
    }
    return invoke(pp, token);
}

Token expand_next(Preprocessor *pp) {
    // What a macro expands to, or else what follows it, stands where its name stood.
    uint8_t spacing = 0;
    for (;;) {
        Token token = expand_next_raw(pp);
        spacing |= token.flags & SPACING;
        if (!expands(pp, &token)) {
            token.flags |= spacing;
            return token;
        }
    }
}

void expand_open_list(Preprocessor *pp, const Token *tokens, size_t count) {
    preprocessor_nest(pp);
    VECTOR_PUSH(pp->cx, &pp->frames,
                (Frame){.next = tokens, .end = count ? tokens + count : tokens});
}

void expand_close_list(Preprocessor *pp) {
    while (VECTOR_LAST(&pp->frames).macro)
        pop_frame(pp);
    pop_frame(pp);
    pp->nesting--;
}

void expand_list(Preprocessor *pp, const Token *tokens, size_t count, uint32_t site,
                 bool is_written, Tokens *out) {
    expand_open_list(pp, tokens, count);
    VECTOR_LAST(&pp->frames).site = site;
    VECTOR_LAST(&pp->frames).is_written = is_written;
    for (Token token; (token = expand_next(pp)).kind != TOKEN_END;)
        VECTOR_PUSH(pp->cx, out, token);
    expand_close_list(pp);
}
