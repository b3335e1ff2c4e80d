// vloadn may assume no more than an element's alignment, so a GPU splits it into scalar loads. An
// access whose address is a multiple of its size goes through a vector pointer instead:
//
//     vload4(0, &a[y * w + x])        if ((size_t)a % 16 == 0 && w % 4 == 0)
//                                         *(__global const float4 *)&a[y * w + x]
//
// Local memory is given the alignment; the rest is tested. Buffers are nearly always aligned, so
// their test joins the fast path's. An odd pitch is common, and keeps a version with vloadn.
#include "passes/rewrite/version.h"
#include "passes/transform/merge/lanes/conditions.h"

enum { SPARSE_NODES = 200 }; // for each access

typedef struct Aligner {
    Merge *merge;
    Context *cx;
    Conditions conditions;
    Map tested; // the accesses that are aligned if the test holds
    Node *test;
} Aligner;

static Node *pointer_of(const Node *access) {
    return access->children[access->count - 1];
}

static const Type *moved_type(const Node *access) {
    return call_builtin(access)->family == BUILTIN_LOAD ? access->type : access->children[1]->type;
}

static bool is_aligned(Aligner *aligner, const Node *access, Conditions *conditions) {
    return conditions_align(aligner->merge, pointer_of(access), type_size(moved_type(access)),
                            conditions);
}

static size_t count_aligned(Aligner *aligner, const Nodes *accesses) {
    size_t count = 0;
    FOR_EACH (access, accesses)
        count += is_aligned(aligner, *access, &aligner->conditions);
    return count;
}

// Asks for what each access needs, then withdraws what the others have made needless.
static void choose_conditions(Aligner *aligner, const Nodes *accesses) {
    for (int round = 0; round < 2; round++)
        FOR_EACH (access, accesses)
            conditions_ask(aligner->merge, pointer_of(*access), type_size(moved_type(*access)),
                           &aligner->conditions);
    const size_t aligned = count_aligned(aligner, accesses);
    FOR_EACH (condition, &aligner->conditions) {
        condition->is_withdrawn = true;
        condition->is_withdrawn = count_aligned(aligner, accesses) == aligned;
    }
}

// Local memory is not tested, but made to fit.
static bool is_arranged(const Condition *condition) {
    const Type *type = condition->subject->type;
    return type->element && type->element->space == SPACE_LOCAL;
}

// NVIDIA's driver aligns a __local argument to its element only, so the kernel skips to the next
// boundary, and the host gives it that much more.
static void align_argument(Merge *merge, const Condition *condition) {
    Context *cx = merge->cx;
    Symbol *symbol = condition->subject->symbol;
    Node *statement = quote_statement(cx, "$1 = ($2)(((size_t)$1 + $3) & ~(size_t)$3);",
                                      build_reference(cx, symbol),
                                      build_type(cx, type_pointer(cx, symbol->type->element)),
                                      build_int(cx, condition->modulus - 1));
    edit_insert_child(cx, merge_body(merge), 0, statement);
    LaunchRule *rule = pass_change_launch(merge->run);
    VECTOR_PUSH(cx, &rule->local_growth,
                (LocalGrowth){symbol->name->text, node_index(symbol->declaration) - 1,
                              LOCAL_GROWTH_ONCE, condition->modulus});
}

static void align_array(Context *cx, const Condition *condition) {
    Node *variable = condition->subject->symbol->declaration;
    Node *attribute =
        quote_attribute(cx, "__attribute__((aligned($1)))", build_int(cx, condition->modulus));
    Node *list = variable->children[VARIABLE_ATTRIBUTES];
    if (!list) {
        list = node_create(cx, NODE_LIST, (Span){0}, 0, NULL);
        list->flags = NODE_FRESH;
        list = edit_set_child(cx, variable, VARIABLE_ATTRIBUTES, list);
    }
    edit_insert_child(cx, list, list->count, attribute);
}

// ((size_t)a | (size_t)b) % 16 == 0 && (w | get_global_offset(0)) % 4 == 0
static Node *build_test(const Aligner *aligner) {
    Context *cx = aligner->cx;
    Node *test = NULL;
    for (int64_t modulus = 128; modulus > 1; modulus /= 2) {
        Node *bits = NULL;
        FOR_EACH (condition, &aligner->conditions) {
            if (condition->is_withdrawn || is_arranged(condition) || condition->modulus != modulus)
                continue;
            Node *subject = condition->subject;
            if (subject->type->kind == TYPE_POINTER)
                subject = quote_expression(cx, "(size_t)$1", subject);
            bits = compose_join(cx, OP_BIT_OR, bits, subject);
        }
        if (bits)
            test = compose_join(cx, OP_AND, test,
                                quote_expression(cx, "$1 % $2 == 0", bits, build_int(cx, modulus)));
    }
    return test;
}

static Node *through_pointer(Context *cx, const Node *access) {
    Node *pointer = pointer_of(access);
    const Type *element = pointer->type->element;
    if (pointer->kind == NODE_CAST && (pointer->flags & NODE_FRESH))
        pointer = pointer->children[CAST_OPERAND];
    Node *cell = simd_cell(cx, type_unqualified(cx, moved_type(access)), element, pointer);
    return call_builtin(access)->family == BUILTIN_LOAD
               ? cell
               : build_assign(cx, OP_NONE, cell, access->children[1]);
}

// Inner accesses first, since rewriting a store copies its value.
static void use_pointers(Context *cx, const Nodes *accesses) {
    for (size_t i = accesses->count; i-- > 0;)
        edit_replace(cx, accesses->items[i], through_pointer(cx, accesses->items[i]));
}

static void add_tested(const Aligner *aligner, const Node *root, Nodes *accesses) {
    FOR_EACH_NODE (node, root)
        if (map_has(&aligner->tested, node))
            VECTOR_PUSH(aligner->cx, accesses, node);
}

static Nodes tested_in(const Aligner *aligner, const Node *root) {
    Nodes accesses = {0};
    add_tested(aligner, root, &accesses);
    return accesses;
}

static void version_stretch(Aligner *aligner, Stretch stretch) {
    PassRun *run = aligner->merge->run;
    const Nodes statements = stretch_statements(aligner->cx, stretch);
    Nodes accesses = {0};
    FOR_EACH (statement, &statements)
        add_tested(aligner, *statement, &accesses);
    if (version_obstacle(run, stretch, aligner->test))
        return;
    version_fork(run, stretch, node_clone(aligner->cx, aligner->test), &accesses);
    use_pointers(aligner->cx, &accesses);
    pass_refresh(run);
}

// A declaration that later code needs cannot go into a branch, so its loads choose for themselves.
static void version_loads(Aligner *aligner, const Node *declaration) {
    const Nodes loads = tested_in(aligner, declaration);
    for (size_t i = loads.count; i-- > 0;) {
        Node *load = loads.items[i];
        edit_replace(aligner->cx, load,
                     quote_expression(aligner->cx, "$1 ? $2 : $3",
                                      node_clone(aligner->cx, aligner->test),
                                      through_pointer(aligner->cx, load), load));
    }
}

static bool is_divider(const Node *statement) {
    return (effects_of(statement) & EFFECTS_MEETING) || version_is_guard(statement);
}

// From the statement `first` to the end if nothing divides them; else to the last in a row that has
// accesses. Returns the index of the last.
static size_t stretch_end(const Aligner *aligner, const Nodes *statements, size_t first) {
    size_t last = first;
    bool declares = false;
    for (size_t i = first; i < statements->count; i++) {
        if (is_divider(statements->items[i]))
            return last;
        declares |= statements->items[i]->kind == NODE_DECLARATION;
        if (!declares && tested_in(aligner, statements->items[i]).count)
            last = i;
    }
    return declares ? statements->count - 1 : last;
}

// Whether the statements mostly compute, so that a second copy of them all would be a waste.
static bool are_sparse(const Aligner *aligner, const Nodes *statements, size_t first, size_t last) {
    size_t size = 0;
    size_t accesses = 0;
    for (size_t i = first; i <= last; i++) {
        size += node_size(statements->items[i]);
        accesses += tested_in(aligner, statements->items[i]).count;
    }
    return size > accesses * SPARSE_NODES;
}

static void version_list(Aligner *aligner, Node *list) {
    const Nodes statements = statement_list(aligner->cx, list);
    for (size_t i = 0; i < statements.count; i++) {
        Node *statement = statements.items[i];
        if (!tested_in(aligner, statement).count)
            continue;
        if (is_divider(statement)) {
            const Nodes bodies = statement_bodies(aligner->cx, statement);
            FOR_EACH (body, &bodies)
                version_list(aligner, *body);
            continue;
        }
        size_t last = stretch_end(aligner, &statements, i);
        if (are_sparse(aligner, &statements, i, last))
            last = i;
        if (statement->kind == NODE_DECLARATION && last == i)
            version_loads(aligner, statement);
        else
            version_stretch(aligner, (Stretch){statement, statements.items[last]});
        i = last;
    }
}

static bool tests_a_pitch(const Aligner *aligner) {
    FOR_EACH (condition, &aligner->conditions)
        if (!condition->is_withdrawn && type_is_integer(condition->subject->type) &&
            query_of(condition->subject).kind != QUERY_GLOBAL_OFFSET)
            return true;
    return false;
}

static void apply_test(Aligner *aligner) {
    Context *cx = aligner->cx;
    Node *body = merge_body(aligner->merge);
    Node *guard = body->children[body->count - 1];
    const Nodes accesses = tested_in(aligner, body);
    if (version_is_guard(guard) && !tests_a_pitch(aligner) &&
        !(effects_of(guard) & EFFECTS_MEETING) &&
        tested_in(aligner, guard->children[IF_THEN]).count == accesses.count &&
        effects_names_reach(cx, aligner->test, guard)) {
        edit_set_child(cx, guard, IF_CONDITION,
                       compose_join(cx, OP_AND, guard->children[IF_CONDITION], aligner->test));
        use_pointers(cx, &accesses);
        return;
    }
    Name *name = pass_fresh_name(aligner->merge->run, "is_aligned");
    const Type *type = type_qualified(cx, type_basic(TYPE_BOOL), SPACE_PRIVATE, true);
    Node *first = node_child_holding(body, accesses.items[0]);
    Node *declaration =
        edit_insert_before(cx, first, build_declaration(cx, type, name, aligner->test));
    pass_refresh(aligner->merge->run);
    aligner->test = build_reference(cx, statement_variable(declaration)->symbol);
    version_list(aligner, body);
}

static Nodes find_accesses(const Merge *merge) {
    Nodes accesses = {0};
    FOR_EACH_NODE (node, merge_body(merge))
        if (expression_is_vector_access(node) && (node->flags & NODE_FRESH) &&
            !node_is_in_fallback(node))
            VECTOR_PUSH(merge->cx, &accesses, node);
    return accesses;
}

void merge_align(Merge *merge) {
    Aligner aligner = {.merge = merge, .cx = merge->cx};
    Nodes accesses = find_accesses(merge);
    choose_conditions(&aligner, &accesses);
    Conditions arranged = {0};
    FOR_EACH (condition, &aligner.conditions) {
        if (condition->is_withdrawn || !is_arranged(condition))
            continue;
        if (condition->subject->type->kind == TYPE_ARRAY)
            align_array(merge->cx, condition);
        else
            align_argument(merge, condition);
        VECTOR_PUSH(merge->cx, &arranged, *condition);
    }
    aligner.test = build_test(&aligner);
    Nodes certain = {0};
    FOR_EACH (access, &accesses)
        if (is_aligned(&aligner, *access, &arranged))
            VECTOR_PUSH(merge->cx, &certain, *access);
    use_pointers(merge->cx, &certain);
    pass_refresh(merge->run);
    accesses = find_accesses(merge);
    FOR_EACH (access, &accesses)
        if (is_aligned(&aligner, *access, &aligner.conditions))
            map_add(merge->cx, &aligner.tested, *access);
    if (aligner.test)
        apply_test(&aligner);
    pass_refresh(merge->run);
}
