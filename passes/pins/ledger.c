// Gathers what is known of each name and each conditional.
#include "passes/pins/ledger.h"

#include <string.h>

#include "frontend/tree/symbol.h"

size_t count_at_most(const void *items, size_t count, size_t size, size_t offset, uint32_t limit) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        uint32_t key;
        memcpy(&key, (const char *)items + middle * size + offset, sizeof key);
        if (key <= limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

NameEntry *ledger_entry(Ledger *ledger, Name *name) {
    NameEntry *known = map_get(&ledger->names, name);
    if (!known) {
        known = NEW(ledger->cx, NameEntry);
        known->name = name;
        map_put(ledger->cx, &ledger->names, name, known);
    }
    return known;
}

static bool declares_name(const Node *node, const Node *declaration) {
    if (node->kind == NODE_TAGGED)
        return node->name && node->children[TAGGED_MEMBERS];
    return node->kind == NODE_FUNCTION || node->kind == NODE_ENUMERATOR ||
           (node->kind == NODE_VARIABLE && node->parent == declaration);
}

static void add_declared_name(Ledger *ledger, const Node *declared) {
    NameEntry *known = ledger_entry(ledger, declared->name);
    VECTOR_PUSH(ledger->cx, &known->parts, (uint32_t)ledger->parts.count - 1);
    if (declared->kind == NODE_FUNCTION || declared->kind == NODE_VARIABLE)
        known->is_overloadable |= node_attribute(declared, "overloadable") != NULL;
    if (declared->kind == NODE_FUNCTION && declared->symbol->is_kernel)
        VECTOR_PUSH(ledger->cx, &ledger->kernels,
                    (KernelName){declared->name,
                                 declarator_name(declared->children[DECLARATOR])->span.first});
}

static void add_declaration(Ledger *ledger, const Node *declaration) {
    Context *cx = ledger->cx;
    uint32_t site = token_outer_site(cx->tokens, declaration->span.first);
    if (site && ledger->parts.count &&
        site == token_outer_site(cx->tokens, VECTOR_LAST(&ledger->parts).last))
        VECTOR_LAST(&ledger->parts).last = declaration->span.last;
    else
        VECTOR_PUSH(cx, &ledger->parts, declaration->span);

    for (const Node *node = declaration; node;) {
        if (node->name && declares_name(node, declaration))
            add_declared_name(ledger, node);
        bool is_code = node->kind == NODE_BLOCK || node->kind == NODE_INITIALIZERS;
        node = is_code ? node_skip(declaration, node) : node_next(declaration, node);
    }
}

Ledger ledger_create(Context *cx) {
    return (Ledger){
        .cx = cx, .history = cx->tokens->history, .block = block_locate(cx, cx->tokens->main)};
}

void ledger_add_unit(Ledger *ledger) {
    const Token *tokens = ledger->cx->tokens->tokens.items;
    FOR_EACH_CHILD (declaration, ledger->cx->unit) {
        add_declaration(ledger, declaration);
        const Span span = declaration->span;
        if (declaration->kind == NODE_FUNCTION && !(tokens[span.last].flags & TOKEN_IN_HEADER))
            ledger->functions =
                (Span){ledger->functions.first ? ledger->functions.first : span.first, span.last};
    }
}

uint32_t ledger_part_at(const Ledger *ledger, uint32_t token) {
    size_t count = COUNT_AT_MOST(&ledger->parts, first, token);
    return count ? (uint32_t)count - 1 : 0;
}

static bool is_in_block(const Ledger *ledger, const Conditional *conditional) {
    return ledger->block.extent.begin <= conditional->location &&
           conditional->location < ledger->block.extent.end;
}

// A header that opens with `#ifndef N` and `#define N 1` has the form of a guard, but if N is used
// for more than that, these are defaults.
static bool is_only_guard(Ledger *ledger, const MacroUse *test) {
    const NameEntry *known = ledger_entry(ledger, test->name);
    const Macro *macro = test->name->macro;
    return test->origin != ORIGIN_OPTION && !known->is_read && !known->is_undefined && macro &&
           !macro->last_use;
}

bool ledger_is_fixed(Ledger *ledger, const Conditional *conditional) {
    return is_in_block(ledger, conditional) ||
           (conditional->is_guard && is_only_guard(ledger, &conditional->uses.items[0]));
}

// It does if it spells its file's name, as in STRING(FOLDER/a.h), and "a.h" is the same file.
bool ledger_only_locates(const Ledger *ledger, const Inclusion *inclusion) {
    const char *slash = strchr(inclusion->operand, '/');
    if (!slash)
        return false;
    const char *name = string_copy(ledger->cx, slash + 1, strcspn(slash + 1, " )"));
    return header_find(ledger->cx, inclusion->from, name, 0) == inclusion->header;
}

static bool is_at_file_scope(const Ledger *ledger, const SkippedCode *skipped) {
    if (!ledger->parts.count)
        return false;
    const Span part = ledger->parts.items[ledger_part_at(ledger, skipped->before)];
    return skipped->before <= part.first || skipped->before > part.last;
}

// At file scope, a skipped `name(` may declare an overload, or take a built-in's place. What a
// skipped macro would declare is not known.
static void index_skipped_code(Ledger *ledger) {
    FOR_EACH (skipped, &ledger->history->skipped) {
        if (!is_at_file_scope(ledger, skipped))
            continue;
        NameEntry *known = skipped->callee ? ledger_entry(ledger, skipped->callee) : NULL;
        if (!known || known->changes.count || known->name->was_macro)
            VECTOR_PUSH(ledger->cx, &ledger->macro_skippers, skipped->conditional);
        else if (!string_starts_with(known->name->text, "__attribute"))
            VECTOR_PUSH(ledger->cx, &known->skippers, skipped->conditional);
    }
}

static void index_changes(Ledger *ledger) {
    FOR_EACH (change, &ledger->history->changes) {
        NameEntry *known = ledger_entry(ledger, change->name);
        VECTOR_PUSH(ledger->cx, &known->changes, change);
        known->is_undefined |= change->is_undef;
    }
}

static void index_conditionals(Ledger *ledger) {
    const History *history = ledger->history;
    FOR_EACH (inclusion, &history->inclusions)
        if (inclusion->conditional)
            map_put(ledger->cx, &ledger->inclusions,
                    &history->conditionals.items[inclusion->conditional], inclusion);
    FOR_EACH (conditional, &history->conditionals) {
        if (is_in_block(ledger, conditional))
            continue;
        const bool is_inclusion = map_has(&ledger->inclusions, conditional);
        FOR_EACH (use, &conditional->uses) {
            NameEntry *known = ledger_entry(ledger, use->name);
            known->is_tested |= !is_inclusion;
            known->is_read |= use->reads_value;
            known->names_header |= is_inclusion;
        }
    }
}

// Finds the options whose values make up a kernel's name.
static void index_kernel_name(Ledger *ledger, const KernelName *kernel) {
    const MacroUses *uses = &ledger->history->uses;
    const TokenStream *stream = ledger->cx->tokens;
    const uint32_t site = token_outer_site(stream, kernel->token);
    for (size_t i = COUNT_AT_MOST(uses, before, kernel->token);
         site && i-- && token_outer_site(stream, uses->items[i].before) == site;) {
        const Macro *macro = map_get(&ledger->history->outside, uses->items[i].name);
        if (macro && macro->length == 1 && strstr(kernel->name->text, macro->body->name->text))
            ledger_entry(ledger, macro->name)->names_kernel = true;
    }
}

void ledger_index(Ledger *ledger) {
    if (ledger->is_indexed)
        return;
    ledger->is_indexed = true;
    index_changes(ledger);
    index_skipped_code(ledger);
    index_conditionals(ledger);
    FOR_EACH (kernel, &ledger->kernels)
        index_kernel_name(ledger, kernel);
    ledger_index_callers(ledger);
}
