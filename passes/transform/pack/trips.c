// Writes out the first trips of a loop, as if it were unrolled, so that they can be packed like
// neighbouring statements. Variables that only help to index are written out too; each other
// variable of the body becomes a vector, of which a trip sees its own component.
#include "passes/rewrite/substitute.h"
#include "passes/transform/pack/pack.h"

enum { MAX_ROWS = 32, MAX_BODY_NODES = 2048 };

typedef struct Body {
    Packing *packing;
    const Node *loop;
    Substitutions lanes[SIMD_MAX_LANES]; // what the counter and the variables are on each lane
} Body;

static const char *add_row(Body *body, const Node *source, const Node *assignment,
                           const Node *declared) {
    Packing *packing = body->packing;
    Context *cx = packing->cx;
    const Node *expanded = substitute_locals(cx, assignment, loop_body(body->loop));
    if (!expanded || packing->rows.count == MAX_ROWS)
        return "its body is too large";
    if (!pack_is_plain_assignment(assignment))
        return "a statement of its body does more than assign a number";
    Row row = {.source = source, .declared = declared};
    for (int lane = 0; lane < packing->width; lane++)
        row.assignments.at[lane] = substitute_all(cx, expanded, &body->lanes[lane]);

    const Symbol *variable = effects_variable(assignment->children[LEFT]);
    if (variable && !effects_is_memory(variable) && variable->type->kind != TYPE_ARRAY) {
        if (!node_contains(loop_body(body->loop), variable->declaration))
            return string_format(cx, "'%s' carries a value from one iteration to the next",
                                 variable->name->text);
    } else {
        for (int lane = 1; lane < packing->width; lane++)
            if (!memory_are_neighbours(cx, row.assignments.at[0]->children[LEFT],
                                       row.assignments.at[lane]->children[LEFT], lane))
                return "its iterations do not store to consecutive elements in global or local "
                       "memory";
    }
    VECTOR_PUSH(cx, &packing->rows, row);
    return NULL;
}

static bool hides_a_name(const Node *variable, const Node *loop) {
    FOR_EACH_NODE (node, loop)
        if (node->kind == NODE_NAME && node->name == variable->name &&
            node->symbol != variable->symbol)
            return true;
    return false;
}

static const char *add_variable(Body *body, const Node *variable) {
    Context *cx = body->packing->cx;
    Symbol *symbol = variable->symbol;
    Node *initializer = variable->children[VARIABLE_INITIALIZER];
    if (!symbol || symbol->kind != SYMBOL_VARIABLE || !initializer ||
        !node_is_expression(initializer) || hides_a_name(variable, body->loop))
        return string_format(cx, "'%s' is not a new variable with an initializer",
                             variable->name->text);
    if (substitute_takes(symbol, loop_body(body->loop)))
        return NULL;
    if (!simd_has_vectors(symbol->type) || effects_is_memory(symbol) || symbol->type->is_volatile)
        return string_format(cx, "'%s' cannot become a vector", variable->name->text);

    const Type *vector = type_vector(cx, type_basic(symbol->type->kind), body->packing->width);
    for (int lane = 0; lane < body->packing->width; lane++) {
        Node *component = simd_lanes(cx, build_name(cx, variable->name, vector), lane, 1);
        VECTOR_PUSH(cx, &body->lanes[lane], (Substitution){symbol, component});
    }
    Node *target = build_reference(cx, symbol);
    Node *parts[] = {target, node_clone(cx, initializer)};
    // Not build_assign(), which would refuse a `const` target.
    Node *assignment = node_create(cx, NODE_ASSIGN, (Span){0}, LENGTH_OF(parts), parts);
    return add_row(body, initializer, assignment, variable);
}

static const char *add_statement(Body *body, const Node *statement) {
    if (statement->kind == NODE_EXPRESSION)
        return add_row(body, statement, node_strip(statement->children[OPERAND]), NULL);
    if (statement->kind != NODE_DECLARATION || statement->count == 1)
        return statement->kind == NODE_EMPTY ? NULL : "its body is not a run of assignments";
    const char *obstacle = NULL;
    for (uint32_t i = 1; i < statement->count && !obstacle; i++)
        obstacle = add_variable(body, statement->children[i]);
    return obstacle;
}

const char *trips_to_rows(Packing *packing, const Strip *strip) {
    Context *cx = packing->cx;
    const CountedLoop *counted = packing->loop;
    if (node_size(counted->body) > MAX_BODY_NODES)
        return "its body is too large";
    if (node_holds(counted->body, NODE_TYPEOF) || node_holds(counted->body, NODE_TAGGED))
        return "its body declares a type, or uses typeof";
    Body body = {.packing = packing, .loop = counted->loop};
    for (int lane = 1; lane < packing->width; lane++)
        VECTOR_PUSH(cx, &body.lanes[lane],
                    (Substitution){counted->counter.variable, strip_counter(cx, strip, lane)});
    const Nodes statements = statement_list(cx, counted->body);
    const char *obstacle = NULL;
    for (size_t i = 0; i < statements.count && !obstacle; i++)
        obstacle = add_statement(&body, statements.items[i]);
    return obstacle;
}
