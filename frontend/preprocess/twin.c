// A pin must never refuse the file that it was made for, so its expansions are tried here first, by
// a preprocessor whose stream and history are thrown away.
#include "frontend/preprocess/twin.h"

#include "frontend/preprocess/state.h"

enum { MAX_MORE_SAMPLES = 7 };

typedef struct Trial {
    Preprocessor pp;
    const Macro *macro;
    const char *samples;
    bool agrees;
} Trial;

Name *twin_name(Context *cx, const Name *name) {
    return name_of(cx, string_format(cx, "CLOPT_WAS_%s", name->text));
}

static const char *spell_parameters(Context *cx, const Macro *macro) {
    if (macro->kind != MACRO_FUNCTION)
        return "";
    Strings names = {0};
    for (uint32_t i = 0; i < macro->parameter_count; i++) {
        const Name *name = macro->parameter_names[i];
        VECTOR_PUSH(cx, &names, name_is(name, "__VA_ARGS__") ? "" : name->text);
    }
    return string_format(cx, "(%s%s)", string_join(cx, &names, ", "),
                         macro->is_variadic ? "..." : "");
}

Strings twin_definition(Context *cx, const Macro *macro) {
    Strings words = {0};
    VECTOR_PUSH(cx, &words,
                string_format(cx, "#define %s%s", twin_name(cx, macro->name)->text,
                              spell_parameters(cx, macro)));
    for (uint32_t first = 0, past = 1; first < macro->length; past++) {
        if (past < macro->length && !(macro->body[past].flags & TOKEN_AFTER_SPACE))
            continue;
        VECTOR_PUSH(cx, &words, tokens_spell(cx, macro->body + first, past - first));
        first = past;
    }
    return words;
}

// A compiler's string keeps `<:`, where the twin would say `[`.
static bool has_digraph(const Macro *macro) {
    for (const Token *token = macro->body; token < macro->body + macro->length; token++)
        if (token->kind == TOKEN_PUNCTUATOR && token->length == 2 * token->name->length)
            return true;
    return false;
}

static Tokens expand_alone(Preprocessor *pp, Tokens tokens) {
    Tokens result = {0};
    expand_list(pp, tokens.items, tokens.count, 0, false, &result);
    return result;
}

static Tokens spell_call(Context *cx, const Name *name, const char *samples) {
    Tokens tokens = scan_string(cx, string_format(cx, "%s%s", name->text, samples));
    tokens.count--;
    return tokens;
}

// Whether the tokens can stand in a macro's argument, outside any directive.
static bool is_quotable(const Preprocessor *pp, const Tokens *tokens) {
    const Token *end = tokens->items + tokens->count;
    int depth = 0;
    FOR_EACH (token, tokens) {
        depth += token_is(token, '(') - token_is(token, ')');
        if (depth < 0 || (token->name->macro && token->name->macro->kind > MACRO_FUNCTION))
            return false;
        if (token->name == pp->pragma_operator &&
            (end - token < 4 || token[2].kind != TOKEN_STRING))
            return false;
    }
    FOR_EACH (use, &pp->history->uses)
        if (use->macro && use->macro->kind > MACRO_FUNCTION)
            return false;
    return depth == 0;
}

static void compare_expansions(Context *cx, void *data) {
    Trial *trial = data;
    Preprocessor *pp = &trial->pp;
    const Name *name = trial->macro->name;
    // As an argument of the pin, the name of an object-like macro is expanded once more.
    Tokens own = spell_call(cx, name, trial->samples);
    if (trial->macro->kind == MACRO_OBJECT)
        own = expand_alone(pp, own);
    own = expand_alone(pp, own);
    const Tokens twins = expand_alone(pp, spell_call(cx, twin_name(cx, name), trial->samples));
    trial->agrees = own.count == twins.count && is_quotable(pp, &own);
    for (size_t i = 0; trial->agrees && i < own.count; i++)
        trial->agrees = own.items[i].name == twins.items[i].name;
}

static bool agrees_on(Context *cx, const Macro *macro, const char *samples) {
    File file = {.source = cx->tokens->main};
    Trial trial = {preprocessor_create(cx, cx->tokens->main), macro, samples, false};
    trial.pp.file = &file;
    trial.pp.location = macro->location;
    const size_t diagnostics = cx->diagnostics.count;
    context_try(cx, compare_expansions, &trial);
    if (cx->out_of_memory)
        context_unwind(cx);
    cx->diagnostics.count = diagnostics;
    FOR_EACH (frame, &trial.pp.frames)
        if (frame->macro)
            frame->macro->is_disabled = false;
    return trial.agrees;
}

// `1_` is a token that no program holds, and that ## can join to a name or a number on either side.
static const char *spell_samples(Context *cx, uint32_t count) {
    Strings samples = {0};
    for (uint32_t i = 1; i <= count; i++)
        VECTOR_PUSH(cx, &samples, string_format(cx, "%u_", i));
    return string_format(cx, "(%s)", string_join(cx, &samples, ", "));
}

static const char *find_samples(Context *cx, const Macro *macro) {
    if (macro->kind == MACRO_OBJECT)
        return agrees_on(cx, macro, "") ? "" : NULL;
    // `...` may be passed on to a compiler's own macro, such as as_int, which takes only as many as
    // the file gives it. It takes more if one of those stood for a list.
    const uint32_t count = macro->is_variadic && macro->most_arguments ? macro->most_arguments
                                                                       : macro->parameter_count;
    for (uint32_t more = 0; more <= (macro->is_variadic ? MAX_MORE_SAMPLES : 0); more++) {
        const char *samples = spell_samples(cx, count + more);
        if (agrees_on(cx, macro, samples))
            return samples;
    }
    return NULL;
}

const char *twin_samples(Context *cx, const Macro *macro, uint32_t token) {
    if (macro->kind > MACRO_FUNCTION || has_digraph(macro))
        return NULL;
    const History *history = cx->tokens->history;
    const Definition *definitions = history->definitions.items;
    size_t at = history->definitions.count;
    for (; at > 0 && definitions[at - 1].before > token; at--)
        definitions[at - 1].name->macro = definitions[at - 1].previous;
    Name *name = twin_name(cx, macro->name);
    Macro twin = *macro, *earlier_twin = name->macro;
    name->macro = &twin;

    const char *samples = find_samples(cx, macro);

    name->macro = earlier_twin;
    for (; at < history->definitions.count; at++)
        definitions[at].name->macro = definitions[at].macro;
    return samples;
}
