// Passes that reason about a launch leave a kernel alone if another function calls it. A call that
// is skipped today may be compiled tomorrow, so a kernel depends on the conditionals whose skipped
// text names it, or names a macro that leads to it:
//
//     #ifdef FUSED
//     __kernel void both(__global float *a) { first(a); second(a); }
//     #endif
//
// Only the main file is searched, since only its kernels are rewritten.
#include "frontend/preprocess/scan.h"
#include "passes/framework/pins/macro_index.h"

// Where a name is spelled without being compiled.
typedef struct Mentions {
    VECTOR(uint32_t) conditionals; // in whose skipped text
    VECTOR(Name *) macros;         // in whose bodies
} Mentions;

static Mentions *mentions_of(Context *cx, Map *all, const Name *name) {
    Mentions *mentions = map_get(all, name);
    if (!mentions) {
        mentions = NEW(cx, Mentions);
        map_put(cx, all, name, mentions);
    }
    return mentions;
}

static void add_skipped_text(Context *cx, Map *all, const Directive *directive,
                             uint32_t conditional) {
    const Source *main = cx->tokens->main;
    const Tokens tokens =
        scan_string(cx, string_copy(cx, main->bytes + (directive->end - main->base),
                                    directive->resume - directive->end));
    FOR_EACH (token, &tokens) {
        if (token->kind != TOKEN_IDENTIFIER)
            continue;
        Mentions *mentions = mentions_of(cx, all, token->name);
        VECTOR_PUSH(cx, &mentions->conditionals, conditional);
    }
}

static void add_skipped_texts(Context *cx, Map *all) {
    const TokenStream *stream = cx->tokens;
    const Conditional *conditionals = stream->history->conditionals.items;
    uint32_t *opened = NEW_ARRAY(cx, uint32_t, stream->directives.count); // by its #if
    for (uint32_t i = 0, next = 1; i < stream->directives.count; i++) {
        const Directive *directive = &stream->directives.items[i];
        if (directive->kind == DIRECTIVE_IF) {
            while (conditionals[next].location < directive->begin ||
                   conditionals[next].location >= directive->end)
                next++;
            opened[i] = next;
        }
        if (directive->resume > directive->end)
            add_skipped_text(cx, all, directive, opened[directive->group]);
    }
}

static void add_macro_bodies(Context *cx, Map *all) {
    Map seen = {0};
    FOR_EACH (change, &cx->tokens->history->changes) {
        const Macro *macro = change->name->macro;
        if (!macro || source_at(cx, macro->location) != cx->tokens->main ||
            !map_add(cx, &seen, macro))
            continue;
        for (uint32_t i = 0; i < macro->length; i++) {
            Mentions *mentions = mentions_of(cx, all, macro->body[i].name);
            VECTOR_PUSH(cx, &mentions->macros, macro->name);
        }
    }
}

static void add_callers(Context *cx, const Map *all, NameEntry *kernel) {
    Map seen = {0};
    VECTOR(Name *) names = {0};
    VECTOR_PUSH(cx, &names, kernel->name);
    for (size_t i = 0; i < names.count; i++) {
        const Mentions *mentions = map_get(all, names.items[i]);
        if (!mentions || !map_add(cx, &seen, mentions))
            continue;
        FOR_EACH (conditional, &mentions->conditionals)
            VECTOR_PUSH(cx, &kernel->skippers, *conditional);
        FOR_EACH (macro, &mentions->macros)
            VECTOR_PUSH(cx, &names, *macro);
    }
}

void macro_index_add_callers(MacroIndex *macros) {
    Map all = {0};
    add_skipped_texts(macros->cx, &all);
    if (!all.entries)
        return;
    add_macro_bodies(macros->cx, &all);
    FOR_EACH (kernel, &macros->kernels)
        add_callers(macros->cx, &all, macro_index_entry(macros, kernel->name));
}
