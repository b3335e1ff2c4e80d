// Typing expressions: names, literals and the ways to reach a part of an object. On the way it
// notes which variables are used, changed, or have their address taken.
#include "frontend/sema/checker.h"

#include "frontend/preprocess/spelling.h"
#include "frontend/sema/literal.h"

static bool is_variable(const Symbol *symbol) {
    return symbol && (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_PARAMETER);
}

static bool is_own_variable(const Sema *s, const Symbol *symbol) {
    return s->walk != WALK_EXPRESSION && is_variable(symbol) &&
           (!symbol->is_file_scope || node_enclosing(symbol->declaration, NODE_FUNCTION));
}

static const Type *check_name(Sema *s, Node *node, bool is_called) {
    const bool must_be_builtin = node->flags & NODE_BUILTIN;
    if (s->walk == WALK_EXPRESSION) {
        if (!node->symbol)
            node->symbol = (must_be_builtin ? scope_predeclared : scope_lookup)(s, node->name);
        return node->symbol ? node->symbol->type : type_basic(TYPE_UNKNOWN);
    }
    Symbol *symbol = scope_lookup(s, node->name);
    if (must_be_builtin && (!symbol || symbol != scope_predeclared(s, node->name)))
        sema_fail(s, node, "'%s' is not the built-in here", node->name->text);
    // A value named like a built-in function, such as `step`, is one more that the host supplies.
    if (!symbol || (symbol->kind == SYMBOL_BUILTIN && !is_called))
        symbol = scope_undeclared(s, node, is_called);
    if (symbol->kind == SYMBOL_TYPEDEF)
        sema_fail(s, node, "'%s' is a type here", node->name->text);
    // These constants spell the function's name, so its code cannot move to another.
    if (symbol->kind == SYMBOL_CONSTANT && node->name->text[0] == '_')
        sema_freeze(s);
    if (is_own_variable(s, symbol))
        VECTOR_PUSH(s->cx, &symbol->uses, node);
    symbol->is_called |= symbol->kind == SYMBOL_FUNCTION;
    scope_resolve(s, node, symbol);
    // An extension of clang's has pointers to functions.
    if (symbol->kind == SYMBOL_FUNCTION && !is_called) {
        sema_freeze(s);
        return type_basic(TYPE_UNKNOWN);
    }
    return symbol->type;
}

// Any function that it names may be called in it, as by the block of an enqueue_kernel.
static const Type *check_opaque(Sema *s, const Node *node) {
    for (uint32_t i = node->span.first; i <= node->span.last; i++) {
        const Name *name = s->cx->tokens->tokens.items[i].name;
        const Binding *binding = name ? scope_visible(s, name->binding, NAMESPACE_ORDINARY) : NULL;
        if (binding && binding->symbol->kind == SYMBOL_FUNCTION)
            binding->symbol->is_called = true;
    }
    sema_freeze(s);
    return type_basic(TYPE_UNKNOWN);
}

const Type *check_callee(Sema *s, Node *callee) {
    if (s->walk == WALK_EXPRESSION && callee->type && callee->kind != NODE_NAME)
        return callee->type;
    if (callee->kind == NODE_NAME)
        return callee->type = check_name(s, callee, true);
    if (callee->kind != NODE_PAREN)
        return check_expression(s, callee);
    sema_descend(s, callee);
    callee->type = check_callee(s, callee->children[OPERAND]);
    sema_ascend(s);
    return callee->type;
}

// The object of which an expression is a part, or the expression itself.
static const Node *whole_object(const Node *node) {
    for (node = node_strip(node);; node = node_strip(node->children[OPERAND])) {
        const bool is_member = node->kind == NODE_MEMBER && node->op == OP_DOT;
        const TypeKind base =
            node->kind == NODE_INDEX ? node->children[INDEX_BASE]->type->kind : TYPE_VOID;
        if (!is_member && base != TYPE_ARRAY && base != TYPE_VECTOR && base != TYPE_UNKNOWN)
            return node;
    }
}

static Symbol *own_variable_under(const Sema *s, const Node *part) {
    Symbol *symbol = expression_symbol(whole_object(part));
    return is_own_variable(s, symbol) ? symbol : NULL;
}

static void note_escape(const Sema *s, const Node *part) {
    Symbol *symbol = own_variable_under(s, part);
    if (symbol)
        symbol->is_escaped = true;
}

static bool is_object(const Node *part) {
    const Node *node = whole_object(part);
    switch (node->kind) {
    case NODE_NAME:
        return !node->symbol || is_variable(node->symbol) || node->symbol->kind == SYMBOL_UNKNOWN;
    case NODE_UNARY:
        return node->op == OP_DEREFERENCE;
    case NODE_INDEX:
    case NODE_MEMBER:
    case NODE_STRING:
    case NODE_COMPOUND_LITERAL:
        return true;
    default:
        return node->type->kind == TYPE_UNKNOWN && node->kind != NODE_BINARY;
    }
}

const Type *check_value(Sema *s, Node *expression) {
    const Type *type = check_expression(s, expression);
    if (type->kind == TYPE_ARRAY)
        note_escape(s, expression);
    return type_decayed(s->cx, type);
}

static bool is_swizzle(const Node *node) {
    return node->kind == NODE_MEMBER && node->op == OP_DOT &&
           node->children[OPERAND]->type->kind == TYPE_VECTOR;
}

static bool repeats_lane(const Node *swizzle) {
    int lanes[16];
    unsigned seen = 0;
    const int count = swizzle_lanes(swizzle, lanes);
    for (int i = 0; i < count; i++)
        seen |= 1U << lanes[i];
    return __builtin_popcount(seen) < count;
}

const Type *check_target(Sema *s, Node *target) {
    const Type *type = check_expression(s, target);
    if (!is_object(target) || type->kind == TYPE_ARRAY)
        sema_fail(s, target, "this cannot be assigned to");
    if (type->is_const || type->space == SPACE_CONSTANT)
        sema_fail(s, target, "this cannot be assigned to: it is '%s'", sema_spell(s, type));
    if (type_has_const_part(type))
        sema_fail(s, target, "this cannot be assigned to: it has a const member");
    if (is_swizzle(node_strip(target)) && repeats_lane(node_strip(target)))
        sema_fail(s, target, "this cannot be assigned to: it names a lane twice");
    Symbol *symbol = own_variable_under(s, target);
    if (symbol)
        symbol->is_changed = true;
    return type_unqualified(s->cx, type);
}

const Type *check_address(Sema *s, Node *operand) {
    const Type *type = check_expression(s, operand);
    const Symbol *symbol = expression_symbol(operand);
    if (symbol && symbol->kind == SYMBOL_FUNCTION)
        return type;
    if (!is_object(operand) || is_swizzle(node_strip(operand)))
        sema_fail(s, operand, "this has no address");
    note_escape(s, operand);
    return type_pointer(s->cx, type);
}

static const Type *check_index(Sema *s, Node *node) {
    const Type *base = check_expression(s, node->children[INDEX_BASE]);
    const Type *index = check_value(s, node->children[INDEX_VALUE]);
    if (index->kind == TYPE_POINTER && (type_is_integer(base) || base->kind == TYPE_UNKNOWN))
        return index->element;
    if (base->kind == TYPE_UNKNOWN)
        return base;
    if (base->kind != TYPE_POINTER && base->kind != TYPE_ARRAY && base->kind != TYPE_VECTOR)
        sema_fail(s, node, "a value of type '%s' cannot be indexed", sema_spell(s, base));
    if (!type_is_integer(index) && index->kind != TYPE_UNKNOWN)
        sema_fail(s, node->children[INDEX_VALUE], "an index must be an integer, not '%s'",
                  sema_spell(s, index));
    return base->kind == TYPE_VECTOR ? type_within(s, base->element, base) : base->element;
}

// The halves of a vector of three are those of a vector of four.
static int half_lanes(const char *text, int width, int lanes[16]) {
    const int count = (width + 1) / 2;
    const bool is_high = strcmp(text, "hi") == 0, is_odd = strcmp(text, "odd") == 0;
    const bool is_strided = is_odd || strcmp(text, "even") == 0;
    if (!is_high && !is_strided && strcmp(text, "lo") != 0)
        return 0;
    for (int i = 0; i < count; i++)
        lanes[i] = is_strided ? 2 * i + is_odd : i + is_high * count;
    return count;
}

int swizzle_lanes(const Node *member, int lanes[16]) {
    const Type *base = member->children[OPERAND]->type;
    const int width = type_width(member->op == OP_ARROW && base->element ? base->element : base);
    const char *text = member->name->text;
    int count = half_lanes(text, width, lanes);
    if (count > 0)
        return count;
    const bool is_numbered = *text == 's' || *text == 'S';
    const char *letters = is_numbered             ? "0123456789abcdef"
                          : strchr("rgba", *text) ? "rgba"
                                                  : "xyzw";
    for (text += is_numbered; *text; text++) {
        const char *letter = strchr(letters, is_numbered ? *text | 0x20 : *text);
        if (!letter || letter - letters >= width || count == 16)
            return 0;
        lanes[count++] = (int)(letter - letters);
    }
    return count <= 4 || count == 8 || count == 16 ? count : 0;
}

static const Type *check_member(Sema *s, Node *node) {
    Node *operand = node->children[OPERAND];
    const Type *base =
        node->op == OP_ARROW ? check_value(s, operand) : check_expression(s, operand);
    if (node->op == OP_ARROW && base->kind != TYPE_UNKNOWN) {
        if (base->kind != TYPE_POINTER)
            sema_fail(s, node, "'->' needs a pointer, not '%s'", sema_spell(s, base));
        base = base->element;
    }
    if (base->kind == TYPE_UNKNOWN || base->kind == TYPE_HANDLE)
        return type_basic(TYPE_UNKNOWN);
    const Type *type = base->record ? record_member(s, base, node->name) : NULL;
    int lanes[16];
    const int count = base->kind == TYPE_VECTOR ? swizzle_lanes(node, lanes) : 0;
    if (count > 0)
        type = type_within(s, type_vector(s->cx, base->element, count), base);
    if (!type)
        sema_fail(s, node, "'%s' has no member '%s'", sema_spell(s, base), node->name->text);
    return type;
}

static const Type *check_number(Sema *s, const Node *node) {
    const Type *type = literal_number_type(s->cx, node->name->text);
    if (!type)
        sema_fail(s, node, "'%.60s' is not a valid number", node->name->text);
    return type;
}

static const Type *check_string(Sema *s, const Node *node) {
    const int64_t size = spelling_string_size(node->name->text);
    // Without a size it may be a string of wide characters.
    const Type *element = type_basic(size < 0 ? TYPE_UNKNOWN : TYPE_CHAR);
    return type_array(s->cx, type_qualified(s->cx, element, SPACE_CONSTANT, false), size);
}

static const Type *check_sizeof(Sema *s, Node *node) {
    Node *operand = node->children[OPERAND];
    if (operand->kind == NODE_TYPE_NAME)
        check_type_name(s, operand);
    else
        check_expression(s, operand);
    // An object's alignment is not in its type, and no pass keeps it.
    if (operand->kind != NODE_TYPE_NAME && !name_is(node->name, "sizeof") &&
        !name_is(node->name, "vec_step"))
        sema_freeze(s);
    // The specification makes vec_step an int, but compilers treat it as they do sizeof.
    return type_size_t();
}

static const Type *check_block_value(Sema *s, Node *node) {
    Node *block = node->children[OPERAND];
    if (s->walk != WALK_EXPRESSION)
        check_statement(s, block);
    if (block->count == 0)
        return type_basic(TYPE_VOID);
    const Node *last = block->children[block->count - 1];
    while (last->kind == NODE_LABEL)
        last = last->children[OPERAND];
    // Compilers differ on whether a trailing `;` hides the value.
    if (last->kind != NODE_EXPRESSION)
        return type_basic(last->kind == NODE_EMPTY ? TYPE_UNKNOWN : TYPE_VOID);
    const Type *type = last->children[OPERAND]->type;
    return type ? type_decayed(s->cx, type) : type_basic(TYPE_UNKNOWN);
}

static const Type *derive_type(Sema *s, Node *node) {
    switch (node->kind) {
    case NODE_NAME:
        return check_name(s, node, false);
    case NODE_NUMBER:
        return node->type ? node->type : check_number(s, node);
    case NODE_CHARACTER:
        return type_basic(node->name->text[0] == '\'' ? TYPE_INT : TYPE_UNKNOWN);
    case NODE_STRING:
        return check_string(s, node);
    case NODE_PAREN:
        return check_expression(s, node->children[OPERAND]);
    case NODE_UNARY:
    case NODE_POSTFIX:
        return check_unary(s, node);
    case NODE_BINARY:
        return check_binary(s, node);
    case NODE_ASSIGN:
        return check_assignment(s, node);
    case NODE_CONDITIONAL:
        return check_conditional(s, node);
    case NODE_CAST:
        return check_cast(s, node);
    case NODE_VECTOR:
        return check_vector(s, node);
    case NODE_COMPOUND_LITERAL:
        return check_initializer(s, check_type_name(s, node->children[0]), node->children[1]);
    case NODE_CALL:
        return check_call(s, node);
    case NODE_INDEX:
        return check_index(s, node);
    case NODE_MEMBER:
        return check_member(s, node);
    case NODE_SIZEOF:
        return check_sizeof(s, node);
    case NODE_BLOCK_VALUE:
        return check_block_value(s, node);
    case NODE_OPAQUE:
        return check_opaque(s, node);
    default:
        sema_fail(s, node, "expected an expression");
    }
}

const Type *check_expression(Sema *s, Node *expression) {
    if (s->walk == WALK_EXPRESSION && expression->type)
        return expression->type;
    sema_descend(s, expression);
    expression->type = derive_type(s, expression);
    sema_ascend(s);
    return expression->type;
}
