#include "passes/analysis/poison/givens.h"

static void add(Context *cx, Givens *givens, Given given) {
    GivenList *list = map_get(&givens->by_holder, given.holder);
    if (!list) {
        list = NEW(cx, GivenList);
        map_put(cx, &givens->by_holder, given.holder, list);
    }
    VECTOR_PUSH(cx, list, given);
    VECTOR_PUSH(cx, &givens->all, given);
}

static bool holds_numbers(const Symbol *variable) {
    return variable && type_is_arithmetic(type_lane(type_innermost(variable->type)));
}

static void add_variable(Context *cx, Givens *givens, const Symbol *variable, const Node *value) {
    if (holds_numbers(variable))
        add(cx, givens, (Given){variable, type_innermost(variable->type), value});
}

static void add_arguments(Context *cx, Givens *givens, const Node *call) {
    const Nodes callees = call_candidates(cx, call);
    FOR_EACH (callee, &callees) {
        const Node *declarator = function_declarator(*callee);
        for (uint32_t i = 1; i < call->count && i < declarator->count; i++)
            add_variable(cx, givens, declarator->children[i]->symbol, call->children[i]);
    }
}

// Its initializer may name others.
static void add_file_variable(Context *cx, Givens *givens, const Node *name) {
    const Symbol *variable = name->symbol;
    if (!variable || !symbol_is_variable(variable) || !variable->is_file_scope ||
        !holds_numbers(variable) || map_has(&givens->by_holder, variable))
        return;
    const Node *value = variable->declaration->children[VARIABLE_INITIALIZER];
    add_variable(cx, givens, variable, value);
    const Nodes names = node_collect(cx, value, NODE_NAME);
    FOR_EACH (inner, &names)
        add_file_variable(cx, givens, *inner);
}

static void add_node(Context *cx, Givens *givens, const Node *function, const Node *node) {
    if (node->kind == NODE_CALL)
        add_arguments(cx, givens, node);
    else if (node->kind == NODE_RETURN && node->children[OPERAND])
        add(cx, givens,
            (Given){function->symbol, function->type->element, node->children[OPERAND]});
    else if (node->kind == NODE_VARIABLE)
        add_variable(cx, givens, effects_variable_set_by(node),
                     node->children[VARIABLE_INITIALIZER]);
    else if (node->kind == NODE_NAME)
        add_file_variable(cx, givens, node);
    else
        add_variable(cx, givens, effects_variable_set_by(node), node);
}

static bool is_buffer(const Givens *givens, const Symbol *root) {
    return root && root->kind == SYMBOL_PARAMETER && symbol_is_entry_point(givens->root->symbol) &&
           node_contains(givens->root, root->declaration);
}

static void add_stores(Context *cx, Givens *givens) {
    const Accesses accesses = accesses_of(cx, givens->root);
    FOR_EACH (access, &accesses) {
        if (!access->writes || access->space == SPACE_PRIVATE || access->space == SPACE_LOCAL)
            continue;
        const bool is_plain = access->kind == ACCESS_LVALUE && givens_buffer(givens, access);
        if (is_buffer(givens, access->address.root))
            add(cx, givens,
                (Given){access->address.root, access->type,
                        is_plain ? node_user(access->node) : NULL});
        else
            givens->has_stray = true;
    }
}

const Givens *givens_collect(Context *cx, const Node *root) {
    Givens *givens = NEW(cx, Givens);
    *givens = (Givens){root, .functions = function_with_callees(cx, root)};
    FOR_EACH (function, &givens->functions)
        FOR_EACH_NODE (node, *function)
            add_node(cx, givens, *function, node);
    add_stores(cx, givens);
    return givens;
}

GivenList givens_of(const Givens *givens, const Symbol *holder) {
    const GivenList *list = map_get(&givens->by_holder, holder);
    return list ? *list : (GivenList){0};
}

static bool is_member_of(const Node *lvalue, const Type *record) {
    FOR_EACH (member, &record->record->members)
        if (!member->name) // as a union may be
            return false;
    lvalue = node_strip(lvalue);
    const Type *whole = lvalue->kind == NODE_MEMBER ? lvalue->children[OPERAND]->type : NULL;
    return whole && (type_is_address(whole) ? whole->element : whole)->record == record->record;
}

const Symbol *givens_buffer(const Givens *givens, const Access *access) {
    const Symbol *root = access->address.root;
    const bool is_hosts = access->space == SPACE_GLOBAL || access->space == SPACE_CONSTANT;
    if (!is_hosts || !access->type || !is_buffer(givens, root) || !type_is_address(root->type))
        return NULL;
    const Type *element = type_lane(access_element(root)), *moved = type_lane(access->type);
    const bool is_own = element->kind == TYPE_STRUCT ? is_member_of(access->node, element)
                                                     : element->kind == moved->kind;
    return is_own && type_is_arithmetic(moved) ? root : NULL;
}

bool givens_cover(const Givens *givens, const Symbol *variable) {
    if (!symbol_is_variable(variable) || !holds_numbers(variable) || variable->is_escaped)
        return false;
    if (variable->is_file_scope)
        return variable->type->space == SPACE_CONSTANT;
    return variable->kind == SYMBOL_VARIABLE || !node_contains(givens->root, variable->declaration);
}
