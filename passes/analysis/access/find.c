// Finds the accesses of a subtree. Their offsets are the affine analysis's, in whole elements.
#include "passes/analysis/access.h"

#include "frontend/sema/builtin.h"
#include "passes/analysis/access/root.h"
#include "passes/analysis/affine.h"

const Type *access_element(const Symbol *root) {
    return type_innermost(root->type->kind == TYPE_POINTER ? root->type->element : root->type);
}

const Symbol *access_variable(const Access *access) {
    if (access->kind == ACCESS_LVALUE)
        FOR_EACH_NODE (node, access->node)
            if (node->kind == NODE_NAME && expression_is_address(node))
                return node->symbol;
    return access->address.root;
}

const char *access_describe(Context *cx, const Access *access) {
    const Symbol *named = access_variable(access);
    return named ? string_format(cx, "'%s'", named->name->text) : "memory";
}

// How many of the base's elements a value of the type covers; 0 if no whole number.
static int64_t elements_in(const Type *type, const Symbol *base) {
    if (!base || !type)
        return 0;
    const Type *element = access_element(base);
    if (type_equal(type, element))
        return 1;
    if (type->kind == TYPE_ARRAY)
        return type->length > 0 ? type->length * elements_in(type->element, base) : 0;
    int64_t size = type_size(type), unit = type_size(element);
    return size > 0 && unit > 0 && size % unit == 0 ? size / unit : 0;
}

static Address somewhere_in(Symbol *root) {
    return (Address){.root = root};
}

static Address locate(Context *cx, Symbol *root, Polynomial bytes) {
    Address address = {.root = root};
    Polynomial distance;
    if (!affine_split_address(cx, bytes, &address.base, &distance) || !address.base.symbol)
        return somewhere_in(root);
    const int64_t unit = type_size(access_element(address.base.symbol));
    if (unit <= 0 || !polynomial_is_multiple(distance, unit))
        return somewhere_in(root);
    address.relative = polynomial_divide(cx, distance, unit);
    if (address.base.kind == ATOM_BASE && address.base.symbol == root &&
        !(root->type->kind == TYPE_POINTER && root->is_changed))
        address.offset = address.relative;
    return address;
}

Address address_of_pointer(Context *cx, const Node *pointer) {
    return locate(cx, root_behind(pointer), affine_of(cx, pointer).value);
}

bool address_is_invariant(const Node *lvalue, const Node *region) {
    const Node *node = node_strip(lvalue);
    if (node->kind == NODE_NAME)
        return effects_variable(node) && !node_contains(region, node->symbol->declaration);
    FOR_EACH_CHILD (operand, node) {
        bool is_whole = node->op == OP_DOT ||
                        (node->kind == NODE_INDEX && (expression_has_type(operand, TYPE_ARRAY) ||
                                                      expression_has_type(operand, TYPE_VECTOR)));
        if (!(is_whole ? address_is_invariant(operand, region)
                       : effects_is_invariant(operand, region)))
            return false;
    }
    return node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           node_is_unary(node, OP_DEREFERENCE);
}

// The access covers `count` values of the type.
static void place_access(Access *access, Address address, const Type *type, int64_t count) {
    access->length = count * elements_in(type, address.base.symbol);
    access->address = access->length ? address : somewhere_in(address.root);
}

static bool is_addressed(const Node *node) {
    return node->kind == NODE_NAME || node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           node_is_unary(node, OP_DEREFERENCE);
}

// Whether the lvalue lies behind a pointer, in an array, or in a variable that pointers can reach.
static bool is_in_memory(const Node *lvalue) {
    const Node *node = lvalue;
    while (node->kind == NODE_MEMBER && node->op == OP_DOT)
        node = node_strip(node->children[OPERAND]);
    return node->kind == NODE_NAME ? effects_is_memory(node->symbol) : is_addressed(node);
}

static bool lvalue_access(Context *cx, Node *node, Access *access) {
    if (!is_addressed(node) || !is_in_memory(node) || effects_outermost_part(node) != node)
        return false;
    unsigned use = effects_use(node);
    if (!(use & (USE_READ | USE_WRITE)))
        return false;
    const Type *type = node->type ? node->type : type_basic(TYPE_UNKNOWN);
    *access = (Access){.kind = ACCESS_LVALUE,
                       .node = node,
                       .type = type,
                       .space = type->kind == TYPE_UNKNOWN ? SPACE_GENERIC : type->space,
                       .reads = use & USE_READ,
                       .writes = use & USE_WRITE,
                       .is_volatile = type->is_volatile};
    const Node *whole = access_whole(node);
    const bool is_pointer = whole != node && expression_is_address(whole);
    const Affine start = is_pointer ? affine_of(cx, whole) : affine_address(cx, whole);
    place_access(access, locate(cx, root_around(node), start.value),
                 is_pointer ? whole->type->element : whole->type, 1);
    access->address.is_inside = whole != node;
    return true;
}

static bool vector_access(Context *cx, Node *call, Access *access) {
    const Builtin *builtin = call_builtin(call);
    if (!builtin || (builtin->family != BUILTIN_LOAD && builtin->family != BUILTIN_STORE) ||
        call->count < 3 || !expression_is_address(call->children[call->count - 1]))
        return false;
    bool writes = builtin->family == BUILTIN_STORE;
    const Node *pointer = call->children[call->count - 1];
    const Type *element = pointer->type->element;
    const Type *type = writes ? call->children[1]->type : call->type;
    *access = (Access){.kind = ACCESS_VECTOR,
                       .node = call,
                       .type = type,
                       .space = element->space,
                       .reads = !writes,
                       .writes = writes,
                       .is_volatile = element->is_volatile};
    const int64_t width = type_width(type);
    // vloada_half3 and vstorea_half3 step by four, and a scalar does not tell vstoren's width.
    const bool is_padded = width == 3 && element->kind == TYPE_HALF;
    const Polynomial steps = polynomial_of(cx, call->children[call->count - 2], POLYNOMIAL_INDEX);
    const Polynomial start = polynomial_add(
        cx, affine_of(cx, pointer).value, polynomial_scale(cx, steps, width * type_size(element)));
    place_access(access, locate(cx, root_behind(pointer), start), element,
                 is_padded || (writes && width == 1) ? 0 : width);
    return true;
}

bool access_of(Context *cx, const Node *node, Access *result) {
    Node *bare = node_strip(node);
    return bare->kind == NODE_CALL ? vector_access(cx, bare, result)
                                   : lvalue_access(cx, bare, result);
}

static void add_call_access(Context *cx, Accesses *accesses, Node *call, AddressSpace space,
                            Symbol *root) {
    Effects effects = effects_of_node(call);
    Access access = {.kind = ACCESS_CALL,
                     .node = call,
                     .space = space,
                     .address = somewhere_in(root),
                     .reads = effects & effects_reading(space),
                     .writes = effects & effects_writing(space),
                     .is_volatile = effects & (EFFECT_VOLATILE | EFFECT_ATOMIC)};
    if (access.reads || access.writes)
        VECTOR_PUSH(cx, accesses, access);
}

static void add_call_accesses(Context *cx, Accesses *accesses, Node *call) {
    Effects effects = effects_of_node(call);
    if (!(effects & (EFFECTS_READ | EFFECTS_WRITE)))
        return;
    bool strays = effects & EFFECT_STRAY;
    for (uint32_t i = 1; i < call->count; i++) {
        const Node *argument = call->children[i];
        const Type *type = argument->type;
        if (expression_is_address(argument)) {
            add_call_access(cx, accesses, call, type->element->space, root_behind(argument));
            type = type->element;
        } else if (expression_has_type(argument, TYPE_HANDLE)) {
            add_call_access(cx, accesses, call, SPACE_GLOBAL, expression_symbol(argument));
        }
        strays |= !type || type_may_hold_pointer(type);
    }
    if (strays)
        add_call_access(cx, accesses, call, SPACE_GENERIC, NULL);
}

Accesses accesses_of(Context *cx, const Node *root) {
    Accesses accesses = {0};
    for (Node *node = (Node *)root; node; node = effects_next(root, node)) {
        Access access;
        if (node->kind == NODE_PAREN)
            continue;
        if (access_of(cx, node, &access))
            VECTOR_PUSH(cx, &accesses, access);
        else if (node->kind == NODE_CALL)
            add_call_accesses(cx, &accesses, node);
        else if (node->kind == NODE_OPAQUE)
            add_call_access(cx, &accesses, node, SPACE_GENERIC, NULL);
    }
    return accesses;
}
