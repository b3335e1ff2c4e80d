// Builds a macro's replacement: its body with the arguments put in, and # and ## applied.
#include "frontend/preprocess/state.h"

typedef struct Slice {
    const Token *tokens;
    size_t count;
} Slice;

static Argument *argument_of(Preprocessor *pp, const Invocation *invocation, int parameter) {
    return &pp->arguments.items[invocation->first_argument + (size_t)parameter];
}

static Slice raw_argument(Preprocessor *pp, const Invocation *invocation, int parameter) {
    const Argument *argument = argument_of(pp, invocation, parameter);
    if (argument->begin == argument->end)
        return (Slice){0};
    return (Slice){invocation->tokens->items + argument->begin, argument->end - argument->begin};
}

static bool may_expand(const Preprocessor *pp, Slice slice) {
    for (size_t i = 0; i < slice.count; i++)
        if (slice.tokens[i].name->macro)
            return true;
    return pp->conditional != 0;
}

static Slice expanded_argument(Preprocessor *pp, const Invocation *invocation, int parameter) {
    Tokens *expanded = argument_of(pp, invocation, parameter)->expanded;
    if (!expanded) {
        Slice raw = raw_argument(pp, invocation, parameter);
        if (!may_expand(pp, raw))
            return raw;
        expanded = list_borrow(pp);
        expand_list(pp, raw.tokens, raw.count, invocation->site, invocation->is_written, expanded);
        argument_of(pp, invocation, parameter)->expanded = expanded;
    }
    return (Slice){expanded->items, expanded->count};
}

// The token is about to vanish into another: notes what that one will depend on.
static void note_spelling_use(Preprocessor *pp, const Invocation *invocation, const Token *token) {
    if (token->kind == TOKEN_IDENTIFIER)
        macro_note_use(pp, token->name, ORIGIN_LANGUAGE, true);
    Site *sites = pp->stream->sites.items;
    const Site *own = &sites[token->site];
    if (token->site != invocation->site ||
        (own->begin <= token->location && token->location < own->end))
        for (uint32_t site = token->site; site; site = sites[site].parent)
            sites[site].uses_spelling = true;
}

// A --keep macro that would have been expanded by now gives its value here after all.
static const char *spelling_of(Preprocessor *pp, const Token *token) {
    const Macro *kept = token->flags & TOKEN_KEPT ? token->name->macro : NULL;
    return kept ? tokens_spell(pp->cx, kept->body, kept->length) : token->name->text;
}

static void put_escaped(Context *cx, Text *text, const char *spelling) {
    for (; *spelling; spelling++) {
        if (*spelling == '"' || *spelling == '\\')
            text_put(cx, text, "\\");
        text_append(cx, text, spelling, 1);
    }
}

static Name *finish_spelling(Preprocessor *pp) {
    preprocessor_spend(pp, pp->spelling.length / 4);
    Name *name = name_intern(pp->cx, text_string(&pp->spelling), pp->spelling.length);
    text_truncate(&pp->spelling, 0);
    return name;
}

static Token stringize(Preprocessor *pp, const Invocation *invocation, Slice slice) {
    Text *text = &pp->spelling;
    text_put(pp->cx, text, "\"");
    for (size_t i = 0; i < slice.count; i++) {
        const Token *token = &slice.tokens[i];
        note_spelling_use(pp, invocation, token);
        preprocessor_spend(pp, 1 + token->name->length / 4);
        if (i > 0 && token->flags & SPACING)
            text_put(pp->cx, text, " ");
        if (token->kind == TOKEN_STRING || token->kind == TOKEN_CHARACTER)
            put_escaped(pp->cx, text, token->name->text);
        else
            text_put(pp->cx, text, spelling_of(pp, token));
    }
    text_put(pp->cx, text, "\"");
    return (Token){.name = finish_spelling(pp), .site = invocation->site, .kind = TOKEN_STRING};
}

// The one token that a spelling is, or NULL. The same few are pasted over and over.
static const Token *token_spelled(Preprocessor *pp, const Name *spelling) {
    Token *token = map_get(&pp->pastes, spelling);
    if (token)
        return token;
    Tokens tokens = scan_string(pp->cx, spelling->text);
    if (tokens.count != 2 || tokens.items[0].kind == TOKEN_OTHER)
        return NULL;
    tokens.items[0].name->is_written = true;
    map_put(pp->cx, &pp->pastes, spelling, tokens.items);
    return tokens.items;
}

static void paste(Preprocessor *pp, const Invocation *invocation, Token *left, const Token *right) {
    note_spelling_use(pp, invocation, left);
    note_spelling_use(pp, invocation, right);
    text_put(pp->cx, &pp->spelling, spelling_of(pp, left));
    text_put(pp->cx, &pp->spelling, spelling_of(pp, right));
    const Token *joined = token_spelled(pp, finish_spelling(pp));
    if (!joined)
        context_fail(pp->cx,
                     invocation->site ? pp->stream->sites.items[invocation->site].begin
                                      : pp->location,
                     "pasting '%s' and '%s' in macro '%s' does not give one token",
                     left->name->text, right->name->text, invocation->macro->name->text);
    *left = (Token){.name = joined->name,
                    .site = invocation->site,
                    .kind = joined->kind,
                    .flags = left->flags & SPACING};
}

static void append(Preprocessor *pp, Tokens *out, const Token *tokens, size_t count) {
    preprocessor_spend(pp, count + 1);
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(pp->cx, out, tokens[i]);
}

// What the body's token at `*at` stands for. `single` is room for a result of one token.
static Slice read_operand(Preprocessor *pp, const Invocation *invocation, uint32_t *at,
                          Token *single) {
    const Macro *macro = invocation->macro;
    uint32_t index = (*at)++;
    int parameter = macro->parameters[index];
    if (parameter >= 0) {
        bool is_pasted = (index > 0 && macro->body[index - 1].name == pp->paste) ||
                         (*at < macro->length && macro->body[*at].name == pp->paste);
        return is_pasted ? raw_argument(pp, invocation, parameter)
                         : expanded_argument(pp, invocation, parameter);
    }
    if (macro->kind == MACRO_FUNCTION && token_is(&macro->body[index], '#')) {
        *single =
            stringize(pp, invocation, raw_argument(pp, invocation, macro->parameters[(*at)++]));
    } else {
        *single = macro->body[index];
        single->site = invocation->site;
    }
    return (Slice){single, 1};
}

// In GNU's `, ## __VA_ARGS__` nothing is pasted, and the comma goes if there are no arguments.
static bool is_optional_comma(const Macro *macro, uint32_t operand) {
    return macro->is_variadic && macro->parameters[operand] == (int)macro->parameter_count - 1 &&
           token_is(&macro->body[operand - 2], ',');
}

// Steps over `__VA_OPT__(`, and over its contents too if there are no variable arguments. Returns
// the index of its `)`.
static uint32_t open_option(Preprocessor *pp, const Invocation *invocation, uint32_t *at) {
    const Macro *macro = invocation->macro;
    uint32_t close = *at + 1;
    for (int depth = 0; close < macro->length; close++) {
        depth += token_is(&macro->body[close], '(') - token_is(&macro->body[close], ')');
        if (depth == 0)
            break;
    }
    if (close == macro->length || close == *at + 1 || macro->body[*at + 2].name == pp->paste ||
        macro->body[close - 1].name == pp->paste)
        context_fail(pp->cx, macro->body[*at].location, "malformed __VA_OPT__(...)");
    bool is_wanted = expanded_argument(pp, invocation, (int)macro->parameter_count - 1).count > 0;
    *at = is_wanted ? *at + 2 : close;
    return close;
}

void substitute(Preprocessor *pp, const Invocation *invocation, Tokens *out) {
    const Macro *macro = invocation->macro;
    size_t chain = 0;        // where in `out` the operands begin that ## joins
    uint8_t spacing = 0;     // that the next token will have
    uint32_t option_end = 0; // past the `)` of the latest __VA_OPT__
    for (uint32_t at = 0; at < macro->length;) {
        bool is_pasted = macro->body[at].name == pp->paste;
        if (!is_pasted) {
            chain = out->count;
            spacing |= macro->body[at].flags & SPACING;
        }
        at += is_pasted;
        if (macro->is_variadic && macro->body[at].name == pp->option && at >= option_end)
            option_end = open_option(pp, invocation, &at) + 1;
        if (at + 1 == option_end) {
            at++;
            continue;
        }
        bool follows_optional_comma = is_pasted && is_optional_comma(macro, at);
        Token single;
        Slice operand = read_operand(pp, invocation, &at, &single);
        size_t start = out->count;
        if (operand.count == 0) {
            out->count -= follows_optional_comma && start > chain;
        } else if (start > chain && !follows_optional_comma) {
            paste(pp, invocation, &VECTOR_LAST(out), operand.tokens);
            append(pp, out, operand.tokens + 1, operand.count - 1);
        } else {
            append(pp, out, operand.tokens, operand.count);
            out->items[start].flags = (uint8_t)((out->items[start].flags & ~SPACING) | spacing);
            spacing = 0;
        }
        at += at + 1 == option_end;
    }
    preprocessor_spend(pp, macro->length + 1);
}
