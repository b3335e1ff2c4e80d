// An address is traced from the lvalue inward, to the pointer or array that it starts from, and its
// offset is summed on the way back.
#include "passes/analysis/access.h"

#include "frontend/sema/builtin.h"

// Bounds on following pointer variables, which keep the time linear.
enum { MAX_POINTER_DEPTH = 16, MAX_POINTER_USES = 256 };

static Address trace_pointer(Context *cx, const Node *pointer, int depth);
static Address trace_lvalue(Context *cx, const Node *lvalue, int depth);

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

static Address address_at(Symbol *root, Symbol *base) {
    return (Address){.root = root, .base = base, .relative = polynomial_constant(0)};
}

static Address somewhere_in(Symbol *root) {
    return (Address){.root = root};
}

static Address advance(Context *cx, Address address, const Type *pointee, Polynomial steps) {
    int64_t scale = elements_in(pointee, address.base);
    if (!scale)
        return somewhere_in(address.root);
    address.relative = polynomial_add(cx, address.relative, polynomial_scale(cx, steps, scale));
    return address;
}

// `pointer + index` or `pointer[index]`, with the operands in either order.
static Address trace_sum(Context *cx, const Node *sum, int depth) {
    int side = expression_is_address(sum->children[LEFT]) ? LEFT : RIGHT;
    const Node *pointer = sum->children[side];
    if (!expression_is_address(pointer))
        return somewhere_in(NULL);
    bool is_element = sum->kind == NODE_INDEX && expression_has_type(pointer, TYPE_ARRAY);
    Address address =
        is_element ? trace_lvalue(cx, pointer, depth) : trace_pointer(cx, pointer, depth);
    // A member `data[]` or `data[1]` is there to be indexed past its struct's end.
    if (address.is_inside && pointer->type->length <= 1)
        return somewhere_in(address.root);
    if (address.is_inside || !address.base)
        return address;
    Polynomial steps = polynomial_of(cx, sum->children[!side], POLYNOMIAL_INDEX);
    if (sum->op == OP_SUBTRACT)
        steps = polynomial_scale(cx, steps, -1);
    return advance(cx, address, pointer->type->element, steps);
}

static Address inside(Address address) {
    address.is_inside = true;
    return address;
}

// A cast may have made the object larger than the element at its offset.
static Address inside_object(Address address, const Type *object) {
    return address.is_inside || elements_in(object, address.base) == 1 ? inside(address)
                                                                       : somewhere_in(address.root);
}

static Address trace_lvalue(Context *cx, const Node *lvalue, int depth) {
    const Node *node = node_strip(lvalue);
    if (node->kind == NODE_NAME) {
        // The cell of a pointer variable is not what the pointer leads to.
        Symbol *variable = expression_has_type(node, TYPE_POINTER) ? NULL : effects_variable(node);
        return variable ? address_at(variable, variable) : somewhere_in(NULL);
    }
    if (node_is_unary(node, OP_DEREFERENCE))
        return trace_pointer(cx, node->children[OPERAND], depth);
    if (node->kind != NODE_INDEX && node->kind != NODE_MEMBER)
        return somewhere_in(NULL);
    const Node *whole = node->children[OPERAND];
    if (node->op == OP_ARROW)
        return expression_is_address(whole)
                   ? inside_object(trace_pointer(cx, whole, depth), whole->type->element)
                   : somewhere_in(NULL);
    if (node->kind == NODE_MEMBER || expression_has_type(whole, TYPE_VECTOR))
        return inside_object(trace_lvalue(cx, whole, depth), whole->type);
    return trace_sum(cx, node, depth);
}

// Whether the value is the pointer itself, moved along; `p - from + to` is not.
static bool is_derived_from(const Node *value, const Symbol *pointer) {
    const Node *node = node_strip(value);
    while (expression_is_address(node) &&
           (node_is_binary(node, OP_ADD) || node_is_binary(node, OP_SUBTRACT)))
        node = node_strip(node->children[LEFT]);
    return expression_symbol(node) == pointer;
}

// A pointer that is changed keeps its root if all its values stem from one source.
static Symbol *root_of_moving_pointer(Context *cx, Symbol *pointer, int depth) {
    if (pointer->uses.count > MAX_POINTER_USES)
        return NULL;
    bool is_parameter = pointer->kind == SYMBOL_PARAMETER;
    const Node *source = is_parameter ? NULL : pointer->declaration->children[VARIABLE_INITIALIZER];
    FOR_EACH (use, &pointer->uses) {
        if (effects_use(*use) != USE_WRITE)
            continue;
        const Node *value = node_user(*use)->children[RIGHT];
        if (is_derived_from(value, pointer))
            continue;
        if (source || is_parameter)
            return NULL;
        source = value;
    }
    if (is_parameter)
        return pointer;
    return source ? trace_pointer(cx, source, depth + 1).root : NULL;
}

static bool is_stable(const Address *address) {
    return address->base && polynomial_is_stable(address->relative) &&
           (address->base->type->kind != TYPE_POINTER || effects_is_fixed(address->base));
}

static Address trace_variable(Context *cx, Symbol *pointer, int depth) {
    if (!pointer || effects_is_memory(pointer) || pointer->type->is_volatile ||
        depth > MAX_POINTER_DEPTH)
        return somewhere_in(NULL);
    const Node *value = effects_sole_value(pointer);
    if (!value)
        return address_at(root_of_moving_pointer(cx, pointer, depth), pointer);
    Address address = trace_pointer(cx, value, depth + 1);
    return is_stable(&address) ? address : address_at(address.root, pointer);
}

static Address trace_pointer(Context *cx, const Node *pointer, int depth) {
    const Node *node = node_strip(pointer);
    if (!expression_is_address(node))
        return somewhere_in(NULL);
    if (expression_has_type(node, TYPE_ARRAY) || node_is_unary(node, OP_ADDRESS)) {
        const Node *object = expression_has_type(node, TYPE_ARRAY) ? node : node->children[OPERAND];
        Address address = trace_lvalue(cx, object, depth);
        // Arithmetic may take a pointer to a part beyond the element.
        return address.is_inside ? somewhere_in(address.root) : address;
    }
    if (node->kind == NODE_NAME)
        return trace_variable(cx, effects_variable(node), depth);
    if (node->kind == NODE_CAST)
        return trace_pointer(cx, node->children[CAST_OPERAND], depth);
    if (node_is_binary(node, OP_ADD) || node_is_binary(node, OP_SUBTRACT))
        return trace_sum(cx, node, depth);
    if (node->op == OP_INCREMENT || node->op == OP_DECREMENT)
        return somewhere_in(trace_pointer(cx, node->children[OPERAND], depth).root);
    return somewhere_in(NULL);
}

static Address finish(Address address) {
    if (!address.relative.is_valid)
        return somewhere_in(address.root);
    bool moves = address.base->type->kind == TYPE_POINTER && address.base->is_changed;
    if (address.base == address.root && !moves)
        address.offset = address.relative;
    return address;
}

Address address_of_pointer(Context *cx, const Node *pointer) {
    return finish(trace_pointer(cx, pointer, 0));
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

static void place_access(Access *access, Address address, int64_t length) {
    if (address.is_inside)
        length = 1;
    access->address = length ? finish(address) : somewhere_in(address.root);
    access->length = length;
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
    Address address = trace_lvalue(cx, node, 0);
    place_access(access, address, elements_in(type, address.base));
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
    Address address = trace_pointer(cx, pointer, 0);
    int64_t width = type_width(type);
    // vloada_half3 and vstorea_half3 step by four, and a scalar does not tell vstoren's width.
    bool is_padded = width == 3 && element->kind == TYPE_HALF;
    if (is_padded || (writes && width == 1))
        address = somewhere_in(address.root);
    Polynomial steps = polynomial_of(cx, call->children[call->count - 2], POLYNOMIAL_INDEX);
    address = advance(cx, address, element, polynomial_scale(cx, steps, width));
    place_access(access, address, width * elements_in(element, address.base));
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
            add_call_access(cx, accesses, call, type->element->space,
                            trace_pointer(cx, argument, 0).root);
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
