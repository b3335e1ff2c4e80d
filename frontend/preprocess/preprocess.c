// The preprocessor's main loop. It reads the predefined macros, those of -D and -U, the files of
// -include and then the main file, all through one expander, and collects what comes out.
#include "frontend/preprocess/state.h"

void preprocessor_spend(Preprocessor *pp, size_t work) {
    pp->work += work;
    if (pp->work > MAX_PREPROCESSOR_WORK)
        context_fail(pp->cx, pp->location,
                     "macros and headers take too long to expand (the limit is %d steps)",
                     MAX_PREPROCESSOR_WORK);
}

void preprocessor_nest(Preprocessor *pp) {
    if (++pp->nesting > MAX_PREPROCESSOR_NESTING)
        context_fail(pp->cx, pp->location,
                     "macro arguments or a condition are nested too deeply (the limit is %d)",
                     MAX_PREPROCESSOR_NESTING);
}

Tokens *list_borrow(Preprocessor *pp) {
    if (pp->spare_lists.count == 0)
        return NEW(pp->cx, Tokens);
    return pp->spare_lists.items[--pp->spare_lists.count];
}

void list_give_back(Preprocessor *pp, Tokens *list) {
    list->count = 0;
    VECTOR_PUSH(pp->cx, &pp->spare_lists, list);
}

uint32_t preprocessor_add_site(Preprocessor *pp, SiteKind kind, const Token *first) {
    Site site = {.begin = first->location,
                 .end = first->location + first->length,
                 .parent = first->site,
                 .kind = kind,
                 .macro = kind == SITE_MACRO ? first->name : NULL};
    VECTOR_PUSH(pp->cx, &pp->stream->sites, site);
    return (uint32_t)pp->stream->sites.count - 1;
}

void preprocessor_emit(Preprocessor *pp, Token token) {
    if (pp->stream->tokens.count > MAX_TOKENS)
        context_fail(pp->cx, pp->location, "the file expands to too many tokens (the limit is %d)",
                     MAX_TOKENS);
    token.flags |= pp->flags;
    VECTOR_PUSH_UNSHARED(pp->cx, &pp->stream->tokens, token);
}

void preprocessor_read(Preprocessor *pp) {
    while (pp->file) {
        Token token = expand_next(pp);
        if (token.kind == TOKEN_END)
            file_close(pp);
        else if (token.name == pp->pragma_operator)
            pragma_run_operator(pp, token);
        else
            preprocessor_emit(pp, token);
    }
}

static TokenStream *create_stream(Context *cx, Source *source) {
    TokenStream *stream = NEW(cx, TokenStream);
    stream->main = source;
    stream->history = NEW(cx, History);
    VECTOR_PUSH(cx, &stream->tokens, (Token){.name = name_of(cx, "")});
    VECTOR_PUSH(cx, &stream->sites, (Site){0});
    VECTOR_PUSH(cx, &stream->history->conditionals, (Conditional){0});
    return stream;
}

Preprocessor preprocessor_create(Context *cx, Source *source) {
    TokenStream *stream = create_stream(cx, source);
    return (Preprocessor){.cx = cx,
                          .stream = stream,
                          .history = stream->history,
                          .standard = options_standard(cx->options),
                          .defined = name_of(cx, "defined"),
                          .pragma_operator = name_of(cx, "_Pragma"),
                          .variable_arguments = name_of(cx, "__VA_ARGS__"),
                          .option = name_of(cx, "__VA_OPT__"),
                          .paste = name_of(cx, "##")};
}

void preprocess(Context *cx, Source *source) {
    Preprocessor pp = preprocessor_create(cx, source);
    cx->tokens = pp.stream;
    environment_define(&pp);

    pp.in_forced_include = true;
    FOR_EACH (name, &cx->options->forced_includes) {
        include_forced(&pp, *name);
        preprocessor_read(&pp);
    }
    pp.in_forced_include = false;

    file_open(&pp, source, NULL, ORIGIN_FILE);
    preprocessor_read(&pp);
    VECTOR_PUSH(cx, &cx->tokens->tokens,
                (Token){.name = name_of(cx, ""),
                        .location = source->base + source->length,
                        .kind = TOKEN_END,
                        .flags = TOKEN_STARTS_LINE});
}
