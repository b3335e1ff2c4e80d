// From specifiers, declarators and attributes to the type that they spell.
#include "frontend/sema/checker.h"

#include "frontend/options.h"
#include "frontend/sema/constant.h"

// Pointers to arrays of pointers and so on, counted through typedefs.
enum { MAX_TYPE_DEPTH = 64 };

typedef struct Words {
    Specified specified; // its type is that of a typedef name, a tag or `typeof`
    Type qualifiers;
    TypeKind basic; // TYPE_UNKNOWN if none is named
    int shorts, longs;
    bool is_signed, is_unsigned, is_pipe, is_exotic;
} Words;

// `__const__` and `__global` are `const` and `global`.
static bool is_word(const char *bare, size_t length, const char *word) {
    return bare[0] == word[0] && strncmp(bare, word, length) == 0 && !word[length];
}

static void add_space(Words *words, AddressSpace space) {
    words->qualifiers.space = space;
    words->specified.names_space = true;
}

static void add_keyword(Sema *s, Words *words, const Node *keyword) {
    const char *bare = keyword->name->text + strspn(keyword->name->text, "_");
    size_t length = strlen(bare);
    while (bare[length - 1] == '_')
        length--;
    Type *qualifiers = &words->qualifiers;
    Specified *specified = &words->specified;
    TypeKind basic = TYPE_UNKNOWN;
#define WORD(word, effect)                                                                         \
    if (is_word(bare, length, word))                                                               \
    (effect)
    WORD("const", qualifiers->is_const = true);
    WORD("volatile", qualifiers->is_volatile = true);
    WORD("restrict", qualifiers->is_restrict = true);
    WORD("global", add_space(words, SPACE_GLOBAL));
    WORD("local", add_space(words, SPACE_LOCAL));
    WORD("constant", add_space(words, SPACE_CONSTANT));
    WORD("private", add_space(words, SPACE_PRIVATE));
    WORD("generic", add_space(words, SPACE_GENERIC));
    WORD("write_only", qualifiers->access = HANDLE_WRITE_ONLY);
    WORD("read_write", qualifiers->access = HANDLE_READ_WRITE);
    WORD("pipe", words->is_pipe = true);
    WORD("typedef", specified->is_typedef = true);
    WORD("static", specified->is_static = true);
    WORD("extern", specified->is_extern = true);
    WORD("kernel", specified->is_kernel = true);
    WORD("auto_type", specified->is_inferred = true);
    WORD("signed", words->is_signed = true);
    WORD("unsigned", words->is_unsigned = true);
    WORD("short", words->shorts++);
    WORD("long", words->longs++);
    WORD("int128", words->is_exotic = true);
    WORD("void", basic = TYPE_VOID);
    WORD("bool", basic = TYPE_BOOL);
    WORD("Bool", basic = TYPE_BOOL);
    WORD("char", basic = TYPE_CHAR);
    WORD("int", basic = TYPE_INT);
    WORD("half", basic = TYPE_HALF);
    WORD("fp16", basic = TYPE_HALF);
    WORD("Float16", basic = TYPE_HALF);
    WORD("float", basic = TYPE_FLOAT);
    WORD("double", basic = TYPE_DOUBLE);
#undef WORD
    if (basic && (words->basic || specified->type))
        sema_fail(s, keyword, "'%s' follows another type", keyword->name->text);
    if (basic)
        words->basic = basic;
}

// Compilers disagree on `long long` and `long double`.
static const Type *basic_type(Sema *s, const Words *words, const Node *at) {
    const TypeKind kind = words->basic ? words->basic : TYPE_INT;
    if (words->is_exotic || words->specified.is_inferred || words->longs > (kind != TYPE_DOUBLE))
        return type_basic(TYPE_UNKNOWN);
    const bool is_sized = words->shorts || words->longs;
    const bool has_sign = words->is_signed || words->is_unsigned;
    if ((is_sized && kind != TYPE_INT) || (has_sign && kind != TYPE_INT && kind != TYPE_CHAR) ||
        (words->shorts && words->longs) || (words->is_signed && words->is_unsigned))
        sema_fail(s, at, "these type specifiers do not go together");
    if (kind != TYPE_INT && kind != TYPE_CHAR)
        return type_basic(kind);
    const int bits = kind == TYPE_CHAR ? 8 : words->shorts ? 16 : words->longs ? 64 : 32;
    return type_integer(bits, !words->is_unsigned);
}

const Type *type_within(Sema *s, const Type *part, const Type *whole) {
    if ((whole->space == SPACE_PRIVATE || whole->space == part->space) &&
        whole->is_const <= part->is_const && whole->is_volatile <= part->is_volatile)
        return part;
    Type *type = type_copy(s->cx, part);
    type->space = whole->space == SPACE_PRIVATE ? part->space : whole->space;
    type->is_const |= whole->is_const;
    type->is_volatile |= whole->is_volatile;
    if (type->kind == TYPE_ARRAY)
        type->element = type_within(s, type->element, whole);
    return type;
}

static const Type *add_qualifiers(Sema *s, const Type *type, const Type *qualifiers) {
    type = type_within(s, type, qualifiers);
    if (!qualifiers->is_restrict && qualifiers->access == HANDLE_READ_ONLY)
        return type;
    Type *qualified = type_copy(s->cx, type);
    qualified->is_restrict |= qualifiers->is_restrict;
    qualified->access = qualifiers->access;
    return qualified;
}

static const Type *check_typedef_name(Sema *s, Node *node) {
    if (s->walk == WALK_EXPRESSION && node->type)
        return node->type;
    node->symbol = scope_lookup(s, node->name);
    if (!node->symbol || node->symbol->kind != SYMBOL_TYPEDEF)
        sema_fail(s, node, "'%s' is not a type here", node->name->text);
    const Type *meant = node->flags & NODE_FRESH ? node->type : NULL;
    const Type *type = node->symbol->type;
    if (meant && type_is_arithmetic(type_lane(meant)) && !type_equal(meant, type))
        sema_fail(s, node, "'%s' is another type here", node->name->text);
    return node->type = type;
}

static const Type *check_typeof(Sema *s, Node *node) {
    Node *operand = node->children[OPERAND];
    return operand->kind == NODE_TYPE_NAME ? check_type_name(s, operand)
                                           : check_expression(s, operand);
}

static Words read_words(Sema *s, Node *list) {
    Words words = {0};
    for (uint32_t i = 0; list && i < list->count; i++) {
        Node *node = list->children[i];
        if (node->kind == NODE_KEYWORD)
            add_keyword(s, &words, node);
        else if (node->kind == NODE_TYPEDEF_NAME)
            words.specified.type = check_typedef_name(s, node);
        else if (node->kind == NODE_TAGGED)
            words.specified.type = check_tagged(s, node);
        else if (node->kind == NODE_TYPEOF)
            words.specified.type = check_typeof(s, node);
    }
    check_attributes(s, list);
    return words;
}

Specified check_specifiers(Sema *s, Node *specifiers) {
    sema_descend(s, specifiers);
    Words words = read_words(s, specifiers);
    const Type *type = words.specified.type;
    if (type && (words.is_signed || words.is_unsigned || words.shorts || words.longs))
        sema_fail(s, specifiers, "these type specifiers do not go together");
    if (!type)
        type = basic_type(s, &words, specifiers);
    if (words.is_pipe)
        type = type_handle(s->cx, "pipe");
    words.specified.type = add_qualifiers(s, type, &words.qualifiers);
    sema_ascend(s);
    return words.specified;
}

const Type *type_pointer_by_default(Sema *s, const Type *element, bool names_space) {
    if (s->cx->options->standard >= 200 && element->space == SPACE_PRIVATE && !names_space)
        element = type_qualified(s->cx, element, SPACE_GENERIC, element->is_const);
    return type_pointer(s->cx, element);
}

static const Type *array_of(Sema *s, const Type *element, Node *declarator) {
    Node *length = declarator->children[ARRAY_LENGTH];
    int64_t count = -1;
    if (length) {
        const Type *type = check_value(s, length);
        if (!type_is_integer(type) && type->kind != TYPE_UNKNOWN)
            sema_fail(s, length, "the length of an array has type '%s'", sema_spell(s, type));
        if (constant_integer(length, &count) && count < 0)
            sema_fail(s, length, "the length of an array is negative");
    }
    if (element->kind == TYPE_VOID || element->kind == TYPE_FUNCTION)
        sema_fail(s, declarator, "an array cannot hold '%s'", sema_spell(s, element));
    check_attributes(s, declarator->children[ARRAY_QUALIFIERS]);
    return type_array(s->cx, element, count);
}

static const Type *function_of(Sema *s, const Type *result, Node *declarator) {
    const uint32_t count = declarator->count - 1;
    const Type **parameters = NEW_ARRAY(s->cx, const Type *, count);
    int64_t length = count > 0 ? (int64_t)count : -1;
    scope_open(s);
    for (uint32_t i = 0; i < count; i++) {
        Node *parameter = declarator->children[i + 1];
        if (parameter->kind == NODE_PARAMETER)
            parameters[i] = check_parameter(s, parameter);
        else
            length = -1;
    }
    scope_close(s);
    if (length == 1 && parameters[0] && parameters[0]->kind == TYPE_VOID)
        length = 0;
    return type_copy(s->cx, &(Type){.kind = TYPE_FUNCTION,
                                    .length = length,
                                    .element = result,
                                    .parameters = parameters});
}

static const Type *derive(Sema *s, const Type *type, bool *names_space, Node *declarator) {
    if (declarator->kind == NODE_DECLARED_ARRAY)
        return array_of(s, type, declarator);
    if (declarator->kind == NODE_DECLARED_FUNCTION)
        return function_of(s, type, declarator);
    if (declarator->kind != NODE_DECLARED_POINTER)
        return type;
    const Words words = read_words(s, declarator->children[POINTER_QUALIFIERS]);
    if (declarator->op != OP_NONE) { // a block
        sema_freeze(s);
        return type_basic(TYPE_UNKNOWN);
    }
    type = add_qualifiers(s, type_pointer_by_default(s, type, *names_space), &words.qualifiers);
    *names_space = words.specified.names_space;
    return type;
}

const Type *check_declarator(Sema *s, const Specified *specified, Node *declarator) {
    const Type *type = specified->type;
    bool names_space = specified->names_space;
    const uint32_t depth = s->depth;
    while (declarator && declarator->kind != NODE_DECLARED_NAME) {
        sema_descend(s, declarator);
        type = derive(s, type, &names_space, declarator);
        int levels = 0;
        for (const Type *inner = type; inner; inner = inner->element)
            if (++levels > MAX_TYPE_DEPTH)
                sema_fail(s, declarator, "this type is nested too deeply: the limit is %d levels",
                          MAX_TYPE_DEPTH);
        declarator =
            declarator->children[declarator->kind == NODE_DECLARED_POINTER ? POINTER_INNER : 0];
    }
    s->depth = depth;
    return type;
}

const Type *check_type_name(Sema *s, Node *type_name) {
    if (s->walk != WALK_EXPRESSION || !type_name->type) {
        const Specified specified = check_specifiers(s, type_name->children[SPECIFIERS]);
        type_name->type = check_declarator(s, &specified, type_name->children[DECLARATOR]);
    }
    return type_name->type;
}

// Others take words of their own, as in endian(host), which are not looked up.
static bool takes_numbers(const Node *item) {
    static const char *const stems[] = {"aligned", "group_size", "unroll", "vector"};
    for (size_t i = 0; i < LENGTH_OF(stems); i++)
        if (strstr(item->name->text, stems[i]))
            return true;
    return false;
}

static void check_arguments(Sema *s, Node *item) {
    FOR_EACH_CHILD (argument, item) {
        if (argument->kind == NODE_TYPE_NAME)
            check_type_name(s, argument);
        else if (argument->kind != NODE_NAME || takes_numbers(item))
            check_expression(s, argument);
        else
            argument->type = type_basic(TYPE_UNKNOWN);
    }
}

void check_attributes(Sema *s, Node *list) {
    for (uint32_t i = 0; list && i < list->count; i++) {
        Node *node = list->children[i];
        if (node->kind == NODE_OPAQUE)
            check_expression(s, node);
        else if (node->kind == NODE_LOOP_PRAGMA)
            check_arguments(s, node);
        for (uint32_t j = 0; node->kind == NODE_ATTRIBUTE && j < node->count; j++)
            check_arguments(s, node->children[j]);
    }
}

static bool has_attributes(const Node *list) {
    for (uint32_t i = 0; list && i < list->count; i++)
        if (list->children[i]->kind == NODE_ATTRIBUTE || list->children[i]->kind == NODE_OPAQUE)
            return true;
    return false;
}

const Type *check_attributed_type(Sema *s, const Node *declared, const Type *type) {
    const bool is_variable = declared->kind == NODE_VARIABLE;
    Node *own = declared->children[is_variable ? VARIABLE_ATTRIBUTES : ATTRIBUTES];
    check_attributes(s, own);
    if (type->kind == TYPE_FUNCTION ||
        (!own && !has_attributes((is_variable ? declared->parent : declared)->children[0])))
        return type;
    const Node *vector = node_attribute(declared, "ext_vector_type");
    int64_t width = 0;
    if (vector && vector->count == 1 && type_is_arithmetic(type) &&
        constant_integer(vector->children[0], &width) && width > 1 && width <= 16)
        return type_within(s, type_vector(s->cx, type, (int)width), type);
    if (vector || node_attribute(declared, "vector_size") || node_attribute(declared, "mode") ||
        node_attribute(declared, "address_space"))
        return type_basic(TYPE_UNKNOWN);
    Type *realigned = type_copy(s->cx, type);
    realigned->is_realigned = true;
    return realigned;
}
