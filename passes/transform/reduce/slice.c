// Program slicing: of the statements before a loop, those are kept that declare or may change a
// variable that the loop, the tests around it or another kept statement reads.
#include "passes/rewrite/compose.h"
#include "passes/transform/reduce/reduce.h"

typedef struct Slicer {
    Context *cx;
    Slice *slice;
    Nodes before;
    Map declared, read;
    VECTOR(Symbol *) variables; // those that are read
    Effects effects;            // of the loop and the kept statements
} Slicer;

static void need_name(Slicer *slicer, const Node *node) {
    if (!node->symbol || (node->kind != NODE_NAME && node->kind != NODE_TYPEDEF_NAME))
        return;
    map_add(slicer->cx, &slicer->declared, node->symbol);
    if (symbol_is_private(node->symbol) && map_add(slicer->cx, &slicer->read, node->symbol))
        VECTOR_PUSH(slicer->cx, &slicer->variables, node->symbol);
}

static void keep(Slicer *slicer, const Node *root) {
    map_add(slicer->cx, &slicer->slice->kept, root);
    slicer->effects |= effects_of(root);
    FOR_EACH_NODE (node, root)
        need_name(slicer, node);
    const Accesses accesses = accesses_of(slicer->cx, root);
    FOR_EACH (access, &accesses)
        if (access->space != SPACE_PRIVATE)
            VECTOR_PUSH(slicer->cx, &slicer->slice->loads, *access);
}

// What the body assigns, it does not read from before; and the counter is declared anew.
static void need_for_loop(Slicer *slicer, const CountedLoop *counted,
                          const Accumulators *accumulators) {
    const Symbol *counter = counted->counter.variable;
    for (Node *node = counted->loop; node;) {
        const bool is_accumulator = accumulators_find(accumulators, node) != NULL;
        const bool is_assigned = node->kind == NODE_NAME && symbol_is_private(node->symbol) &&
                                 !node->symbol->is_escaped &&
                                 effects_writes(counted->body, node->symbol) &&
                                 !node_contains(loop_init(counted->loop), node);
        if (is_assigned && !is_accumulator)
            map_add(slicer->cx, &slicer->declared, node->symbol);
        else if (!is_accumulator && (node->symbol != counter ||
                                     !node_contains(counted->loop, counted->counter.setup) ||
                                     node_contains(counted->counter.start, node)))
            need_name(slicer, node);
        node = is_accumulator ? node_skip(counted->loop, node) : node_next(counted->loop, node);
    }
}

static bool is_needed(const Slicer *slicer, const Node *statement) {
    if (statement->kind == NODE_DECLARATION && node_holds(statement, NODE_MEMBERS))
        return true;
    for (uint32_t i = 1; statement->kind == NODE_DECLARATION && i < statement->count; i++)
        if (map_has(&slicer->declared, statement->children[i]->symbol))
            return true;
    FOR_EACH (variable, &slicer->variables)
        if (effects_writes(statement, *variable))
            return true;
    // A compound literal is memory that no variable names.
    return (slicer->effects & EFFECT_READS_PRIVATE) &&
           (effects_of(statement) & EFFECT_WRITES_PRIVATE);
}

static const char *walk_outward(Slicer *slicer) {
    for (const Node *child = slicer->slice->loop; child != slicer->slice->root;
         child = child->parent) {
        const Node *parent = child->parent;
        if (parent->kind == NODE_IF && effects_is_pure(parent->children[IF_CONDITION]))
            keep(slicer, parent->children[IF_CONDITION]);
        else if (parent->kind != NODE_BLOCK)
            return "it lies in a switch, under a label or under a test with a side effect";
        for (uint32_t i = 0; parent->kind == NODE_BLOCK && i < node_index(child); i++)
            VECTOR_PUSH(slicer->cx, &slicer->before, parent->children[i]);
    }
    return NULL;
}

static const char *sort_out(Slicer *slicer, const Node *statement) {
    Context *cx = slicer->cx;
    const bool is_kept = map_has(&slicer->slice->kept, statement);
    const Effects jumps = effects_of(statement) & (EFFECTS_JUMP | EFFECTS_ENTRY);
    if (jumps)
        return string_format(cx, "the code before it holds %s", effects_describe(jumps));
    const Accesses accesses = accesses_of(cx, statement);
    FOR_EACH (access, &accesses) {
        if (!access->writes || access->space == SPACE_PRIVATE)
            continue;
        if (is_kept)
            return string_format(cx, "it needs the result of a statement that also stores to %s",
                                 access_describe(cx, access));
        VECTOR_PUSH(cx, &slicer->slice->stores, *access);
    }
    return NULL;
}

const char *slice_find(Context *cx, const Node *root, const CountedLoop *counted,
                       const Accumulators *accumulators, Slice *slice) {
    *slice = (Slice){.root = root, .loop = counted->loop};
    Slicer slicer = {.cx = cx, .slice = slice, .effects = effects_of(counted->loop)};
    need_for_loop(&slicer, counted, accumulators);
    const char *obstacle = walk_outward(&slicer);
    for (bool has_grown = !obstacle; has_grown;) {
        has_grown = false;
        FOR_EACH (statement, &slicer.before) {
            if (!map_has(&slice->kept, *statement) && is_needed(&slicer, *statement)) {
                keep(&slicer, *statement);
                has_grown = true;
            }
        }
    }
    FOR_EACH (statement, &slicer.before)
        obstacle = obstacle ? obstacle : sort_out(&slicer, *statement);
    const Nodes parameters = function_parameters(cx, node_enclosing(root, NODE_FUNCTION));
    FOR_EACH (parameter, &parameters)
        if (symbol_may_change((*parameter)->symbol) && !(*parameter)->symbol->type->is_const &&
            map_has(&slicer.declared, (*parameter)->symbol))
            VECTOR_PUSH(cx, &slice->changed_parameters, (*parameter)->symbol);
    return obstacle;
}

Node *slice_build(PassRun *run, const Slice *slice, Node *last) {
    Context *cx = run->cx;
    for (const Node *child = slice->loop; child != slice->root; child = child->parent) {
        const Node *parent = child->parent;
        if (parent->kind == NODE_IF) {
            Node *test = parent->children[IF_CONDITION];
            last = quote_statement(
                cx, "if ($1) $2", child == parent->children[IF_THEN] ? test : compose_not(cx, test),
                last);
            continue;
        }
        Nodes statements = {0};
        for (uint32_t i = 0; i < node_index(child); i++)
            if (map_has(&slice->kept, parent->children[i]))
                VECTOR_PUSH(cx, &statements, parent->children[i]);
        if (statements.count || last->kind != NODE_BLOCK) {
            VECTOR_PUSH(cx, &statements, last);
            last = build_block(cx, &statements);
        }
    }
    FOR_EACH (parameter, &slice->changed_parameters) {
        const Type *type = type_unqualified(cx, (*parameter)->type);
        Node *saved = kernel_name(run, *parameter, "given", type),
             *own = build_reference(cx, *parameter);
        last = quote_statement(cx, "{ $1 $2 $3 = $4; }",
                               build_declaration(cx, type, saved->name, own), last, own, saved);
    }
    return last;
}
