// Writes the staged code: the buffers, the loop over blocks with its copies, and the accesses that
// now go to local memory.
#include "passes/transform/stage/stage.h"

#include "frontend/support/map.h"
#include "passes/rewrite/compose.h"
#include "passes/rewrite/simd.h"

typedef struct Emitter {
    Staging *staging;
    Context *cx;
    Name *side, *row, *fetched, *stored, *chain;
} Emitter;

static Node *int_name(Context *cx, Name *name) {
    return build_name(cx, name, type_basic(TYPE_INT));
}

// ---- Expressions ----

// Which block a copy is for.
typedef struct Block {
    Polynomial start, count;
    Node *side; // NULL with one buffer
} Block;

static Polynomial in_block(const Emitter *emitter, Polynomial polynomial, const Block *block) {
    const Staging *staging = emitter->staging;
    polynomial =
        polynomial_substitute(emitter->cx, polynomial, atom_variable(staging->start), block->start);
    return polynomial_substitute(emitter->cx, polynomial, atom_variable(staging->count),
                                 block->count);
}

static Node *build_length(const Emitter *emitter, Interval interval, const Block *block) {
    Polynomial reach = polynomial_subtract(emitter->cx, interval.last, interval.first);
    return offsets_build_count(
        emitter->cx,
        polynomial_add(emitter->cx, in_block(emitter, reach, block), polynomial_constant(1)));
}

static Node *subscript(Context *cx, Node *array, Node *index) {
    return index ? quote_expression(cx, "$1[$2]", array, index) : array;
}

static Node *build_buffer(Context *cx, const Window *window, Node *side) {
    return subscript(cx, build_name(cx, window->buffer, NULL), side);
}

// ---- Copies ----

// `event = copy(..., previous);`, in a loop if there are rows.
static Node *build_copy(const Emitter *emitter, const Window *window, const Block *block,
                        Node *event, Node *previous) {
    Context *cx = emitter->cx;
    bool is_column = window_is_column(window), has_loop = window_has_rows(window) && !is_column;
    Polynomial row = window->rows.first;
    if (has_loop)
        row = polynomial_add(cx, row,
                             polynomial_atom(cx, atom_variable(atom_symbol(cx, emitter->row))));
    Polynomial offset =
        polynomial_add(cx, window->origin, polynomial_multiply(cx, row, window->pitch));
    offset = in_block(emitter, polynomial_add(cx, offset, window->columns.first), block);
    Node *global = build_binary(cx, OP_ADD, build_reference(cx, window->root),
                                offsets_build_source(cx, window, offset));
    Node *local = subscript(cx, build_buffer(cx, window, block->side),
                            has_loop ? int_name(cx, emitter->row) : NULL);
    Node *to = window->is_output ? global : local, *from = window->is_output ? local : global;
    Node *rows = build_length(emitter, window->rows, block);
    if (is_column)
        return quote_statement(cx, "$1 = async_work_group_strided_copy($2, $3, $4, $5, $6);", event,
                               to, from, rows, offsets_build_count(cx, window->pitch), previous);
    Node *copy = quote_statement(cx, "$1 = async_work_group_copy($2, $3, $4, $5);", event, to, from,
                                 build_length(emitter, window->columns, block), previous);
    return has_loop ? quote_statement(cx, "for (int $1 = 0; $1 < $2; $1++) $3",
                                      int_name(cx, emitter->row), rows, copy)
                    : copy;
}

static bool has_windows(const Staging *staging, bool is_output) {
    FOR_EACH (window, &staging->windows)
        if (window->is_output == is_output)
            return true;
    return false;
}

// Starts all copies in one direction, joined in one event. An event can be zeroed only where it is
// declared, so a chain that opens with a loop gets one of its own.
static Node *build_copies(const Emitter *emitter, bool is_output, const Block *block) {
    Context *cx = emitter->cx;
    Node *result = build_name(cx, is_output ? emitter->stored : emitter->fetched, NULL);
    Node *event = result, *previous = build_int(cx, 0);
    Nodes statements = {0};
    FOR_EACH (window, &emitter->staging->windows) {
        if (window->is_output != is_output)
            continue;
        if (statements.count == 0 && window_has_rows(window) && !window_is_column(window)) {
            previous = event = build_name(cx, emitter->chain, NULL);
            VECTOR_PUSH(cx, &statements, quote_statement(cx, "event_t $1 = 0;", event));
        }
        VECTOR_PUSH(cx, &statements, build_copy(emitter, window, block, event, previous));
        previous = event;
    }
    if (event != result)
        VECTOR_PUSH(cx, &statements, quote_statement(cx, "$1 = $2;", result, event));
    return build_block(cx, &statements);
}

static Node *build_wait(Context *cx, Name *event) {
    return quote_statement(cx, "wait_group_events(1, &$1);", build_name(cx, event, NULL));
}

// ---- Accesses ----

static Node *build_cell(const Emitter *emitter, const Window *window, const Tap *tap) {
    Context *cx = emitter->cx;
    Node *side = emitter->side ? int_name(cx, emitter->side) : NULL;
    Node *cell = build_buffer(cx, window, side);
    if (window_has_rows(window))
        cell = subscript(
            cx, cell,
            offsets_build_count(cx, polynomial_subtract(cx, tap->row, window->rows.first)));
    if (window_is_column(window))
        return cell;
    Polynomial column = polynomial_subtract(cx, tap->column, window->columns.first);
    return subscript(cx, cell, offsets_build_count(cx, column));
}

static Node *build_load(Context *cx, Node *cell, int64_t length) {
    return length == 1 ? cell : simd_load(cx, (int)length, build_unary(cx, OP_ADDRESS, cell));
}

// `loaded` is the old value, where a compound assignment needs it.
static void redirect_store(Context *cx, const Tap *tap, Node *cell, Node *loaded) {
    bool is_call = tap->node->kind == NODE_CALL;
    Node *store = is_call ? tap->node : node_user(tap->node), *value = store->children[1];
    if (loaded)
        value = build_binary(cx, store->op, loaded, value);
    if (tap->length > 1) {
        const char *pattern = string_format(cx, "vstore%d($1, 0, &$2)", (int)tap->length);
        if (!is_call)
            value = build_conversion(cx, type_unqualified(cx, tap->node->type), value);
        edit_replace(cx, store, quote_expression(cx, pattern, value, cell));
    } else {
        edit_replace(cx, store, build_assign(cx, OP_NONE, cell, value));
    }
}

// Loads first: they may stand inside a store, which is rebuilt around a copy of its value.
static void redirect_accesses(const Emitter *emitter) {
    Context *cx = emitter->cx;
    Map old_values = {0};
    for (int is_output = 0; is_output <= 1; is_output++)
        FOR_EACH (window, &emitter->staging->windows)
            FOR_EACH (tap, &window->taps) {
                if (window->is_output != is_output)
                    continue;
                Node *cell = build_cell(emitter, window, tap);
                if (is_output)
                    redirect_store(cx, tap, cell, map_get(&old_values, tap->node));
                else if (tap->node->kind != NODE_CALL && (effects_use(tap->node) & USE_WRITE))
                    map_put(cx, &old_values, tap->node, build_load(cx, cell, tap->length));
                else
                    edit_replace(cx, tap->node, build_load(cx, cell, tap->length));
            }
}

// ---- The loop over blocks ----

static Block current_block(const Emitter *emitter) {
    Context *cx = emitter->cx;
    return (Block){polynomial_atom(cx, atom_variable(emitter->staging->start)),
                   polynomial_atom(cx, atom_variable(emitter->staging->count)),
                   emitter->side ? int_name(cx, emitter->side) : NULL};
}

// Declares the size of the block at `start`, unless all have one size.
static void declare_count(const Emitter *emitter, Symbol *count, Polynomial start, Nodes *out) {
    Context *cx = emitter->cx;
    const Staging *staging = emitter->staging;
    if (staging->trips % staging->block == 0)
        return;
    Polynomial left = polynomial_subtract(cx, polynomial_constant(staging->trips), start);
    VECTOR_PUSH(cx, out,
                quote_statement(cx, "int $1 = min($2, $3);", int_name(cx, count->name),
                                build_int(cx, staging->block),
                                polynomial_build(cx, left, type_basic(TYPE_INT))));
}

static Node *build_prefetch(const Emitter *emitter) {
    Context *cx = emitter->cx;
    const Staging *staging = emitter->staging;
    Symbol *count = atom_symbol(cx, pass_fresh_name(staging->run, "next_count"));
    Block next = {
        polynomial_add(cx, current_block(emitter).start, polynomial_constant(staging->block)),
        polynomial_atom(cx, atom_variable(count)),
        quote_expression(cx, "1 - $1", int_name(cx, emitter->side))};
    Nodes statements = {0};
    declare_count(emitter, count, next.start, &statements);
    Node *copies = build_copies(emitter, false, &next);
    FOR_EACH_CHILD (copy, copies)
        VECTOR_PUSH(cx, &statements, copy);
    return quote_statement(
        cx, "if ($1 < $2) $3", polynomial_build(cx, next.start, type_basic(TYPE_INT)),
        build_int(cx, staging->trips),
        statements.count == 1 ? statements.items[0] : build_block(cx, &statements));
}

// A copy does not wait for the accesses before it. With one work-item a fence orders them; a
// barrier would too, but PoCL 3.1 aborts on many such loops. Race checkers honour only waits, so
// where no wait for a prefetch comes next, an empty one does.
static void append_fence(const Emitter *emitter, Nodes *out) {
    Context *cx = emitter->cx;
    bool fetches = has_windows(emitter->staging, false);
    Node *event = build_name(cx, fetches ? emitter->fetched : emitter->stored, NULL);
    VECTOR_PUSH(cx, out, quote_statement(cx, "mem_fence(CLK_LOCAL_MEM_FENCE);"));
    if (!emitter->side || !fetches)
        VECTOR_PUSH(cx, out, quote_statement(cx, "wait_group_events(0, &$1);", event));
}

static void append_store(const Emitter *emitter, Nodes *out) {
    Context *cx = emitter->cx;
    Block block = current_block(emitter);
    if (emitter->side)
        VECTOR_PUSH(cx, out,
                    quote_statement(cx, "if ($1 > 0) $2",
                                    polynomial_build(cx, block.start, type_basic(TYPE_INT)),
                                    build_wait(cx, emitter->stored)));
    compose_append(cx, out, build_copies(emitter, true, &block));
    if (!emitter->side)
        VECTOR_PUSH(cx, out, build_wait(cx, emitter->stored));
}

static Node *build_block_loop(const Emitter *emitter) {
    Context *cx = emitter->cx;
    const Staging *staging = emitter->staging;
    Node *start = int_name(cx, staging->start->name), *size = build_int(cx, staging->block);
    Block block = current_block(emitter);
    Nodes body = {0};
    declare_count(emitter, staging->count, block.start, &body);
    if (emitter->side)
        VECTOR_PUSH(cx, &body,
                    quote_statement(cx, "int $1 = $2 / $3 % 2;", block.side, start, size));
    if (has_windows(staging, false)) {
        if (!emitter->side)
            compose_append(cx, &body, build_copies(emitter, false, &block));
        VECTOR_PUSH(cx, &body, build_wait(cx, emitter->fetched));
        if (emitter->side)
            VECTOR_PUSH(cx, &body, build_prefetch(emitter));
    }
    const Node *around = staging->stretch.first->parent;
    for (uint32_t i = node_index(staging->stretch.first); i < around->count; i++)
        VECTOR_PUSH(cx, &body, around->children[i]);
    append_fence(emitter, &body);
    if (has_windows(staging, true))
        append_store(emitter, &body);
    return quote_statement(cx, "for (int $1 = 0; $1 < $2; $1 += $3) $4", start,
                           build_int(cx, staging->trips), size, build_block(cx, &body));
}

static void replace_stretch(const Emitter *emitter) {
    Context *cx = emitter->cx;
    const Staging *staging = emitter->staging;
    Nodes code = {0};
    for (int is_output = 0; is_output <= 1; is_output++)
        if (has_windows(staging, is_output)) {
            Node *event = build_name(cx, is_output ? emitter->stored : emitter->fetched, NULL);
            VECTOR_PUSH(cx, &code, quote_statement(cx, "event_t $1;", event));
        }
    Block first = {polynomial_constant(0), polynomial_constant(staging->block), build_int(cx, 0)};
    if (emitter->side && has_windows(staging, false))
        compose_append(cx, &code, build_copies(emitter, false, &first));
    VECTOR_PUSH(cx, &code, build_block_loop(emitter));
    if (emitter->side && has_windows(staging, true))
        VECTOR_PUSH(cx, &code, build_wait(cx, emitter->stored));

    Node *around = staging->stretch.first->parent;
    for (uint32_t kept = node_index(staging->stretch.first); around->count > kept;)
        edit_remove(cx, around->children[around->count - 1]);
    FOR_EACH (statement, &code)
        edit_insert_child(cx, around, around->count, *statement);
}

static void narrow_loops(const Emitter *emitter) {
    Context *cx = emitter->cx;
    const Staging *staging = emitter->staging;
    Node *start = int_name(cx, staging->start->name);
    Node *count = staging->trips % staging->block ? int_name(cx, staging->count->name)
                                                  : build_int(cx, staging->block);
    FOR_EACH (loop, &staging->loops) {
        Node *counter = (*loop)->children[FOR_INIT]->children[1];
        edit_set_child(cx, counter, VARIABLE_INITIALIZER, start);
        edit_set_child(cx, loop_condition(*loop), RIGHT, build_binary(cx, OP_ADD, start, count));
    }
}

static void declare_buffers(Staging *staging) {
    Context *cx = staging->cx;
    uint32_t place = 0;
    FOR_EACH (window, &staging->windows) {
        const Type *type = type_unqualified(cx, window->root->type->element);
        type = type_qualified(cx, type, SPACE_LOCAL, false);
        if (!window_is_column(window))
            type = type_array(cx, type, window->columns.most);
        if (window_has_rows(window))
            type = type_array(cx, type, window->rows.most);
        if (staging->buffers > 1)
            type = type_array(cx, type, staging->buffers);
        window->buffer =
            pass_fresh_name(staging->run, string_format(cx, "%s_block", window->root->name->text));
        edit_insert_child(cx, staging->run->function->children[FUNCTION_BODY], place++,
                          build_declaration(cx, type, window->buffer, NULL));
    }
}

void stage_emit(Staging *staging) {
    PassRun *run = staging->run;
    Emitter emitter = {
        .staging = staging,
        .cx = staging->cx,
        .side = staging->buffers > 1 ? pass_fresh_name(run, "side") : NULL,
        .row = pass_fresh_name(run, "block_row"),
        .fetched = pass_fresh_name(run, "fetched"),
        .stored = pass_fresh_name(run, "stored"),
        .chain = pass_fresh_name(run, "copies"),
    };
    declare_buffers(staging);
    redirect_accesses(&emitter);
    narrow_loops(&emitter);
    replace_stretch(&emitter);
}
