// From specifiers and declarators to the type that they spell.
#include "frontend/sema/checker.h"

#include "frontend/options.h"
#include "frontend/sema/constant.h"

// Pointers to arrays of pointers and so on, counted through typedefs.
enum { MAX_TYPE_DEPTH = 64 };

typedef enum Word {
    WORD_CONST = 1 << 0,
    WORD_VOLATILE = 1 << 1,
    WORD_RESTRICT = 1 << 2,
    WORD_SPACE = 1 << 3,
    WORD_WRITE_ONLY = 1 << 4,
    WORD_READ_WRITE = 1 << 5,
    WORD_PIPE = 1 << 6,
    WORD_TYPEDEF = 1 << 7,
    WORD_STATIC = 1 << 8,
    WORD_EXTERN = 1 << 9,
    WORD_KERNEL = 1 << 10,
    WORD_INFERRED = 1 << 11,
    WORD_SIGNED = 1 << 12,
    WORD_UNSIGNED = 1 << 13,
    WORD_SHORT = 1 << 14,
    WORD_LONG = 1 << 15,
    WORD_FOREIGN = 1 << 16, // a type that OpenCL C does not have
} Word;

typedef struct Keyword {
    const char *text; // without the underscores around it: `__const__` is `const`
    Word word;
    TypeKind basic;
    AddressSpace space;
} Keyword;

// Those that are not listed, such as `inline`, do not bear on a declaration's meaning.
static const Keyword keywords[] = {
    {"const", .word = WORD_CONST},
    {"int", .basic = TYPE_INT},
    {"float", .basic = TYPE_FLOAT},
    {"void", .basic = TYPE_VOID},
    {"bool", .basic = TYPE_BOOL},
    {"Bool", .basic = TYPE_BOOL},
    {"char", .basic = TYPE_CHAR},
    {"half", .basic = TYPE_HALF},
    {"fp16", .basic = TYPE_HALF},
    {"Float16", .basic = TYPE_HALF},
    {"double", .basic = TYPE_DOUBLE},
    {"private_extern", .word = WORD_EXTERN},
    {"global", WORD_SPACE, .space = SPACE_GLOBAL},
    {"local", WORD_SPACE, .space = SPACE_LOCAL},
    {"constant", WORD_SPACE, .space = SPACE_CONSTANT},
    {"private", WORD_SPACE, .space = SPACE_PRIVATE},
    {"generic", WORD_SPACE, .space = SPACE_GENERIC},
    {"volatile", .word = WORD_VOLATILE},
    {"restrict", .word = WORD_RESTRICT},
    {"write_only", .word = WORD_WRITE_ONLY},
    {"read_write", .word = WORD_READ_WRITE},
    {"pipe", .word = WORD_PIPE},
    {"typedef", .word = WORD_TYPEDEF},
    {"static", .word = WORD_STATIC},
    {"extern", .word = WORD_EXTERN},
    {"kernel", .word = WORD_KERNEL},
    {"auto_type", .word = WORD_INFERRED},
    {"signed", .word = WORD_SIGNED},
    {"unsigned", .word = WORD_UNSIGNED},
    {"short", .word = WORD_SHORT},
    {"long", .word = WORD_LONG},
    {"int128", .word = WORD_FOREIGN},
    {"uint128", .word = WORD_FOREIGN},
    {"float128", .word = WORD_FOREIGN},
    {"Complex", .word = WORD_FOREIGN},
    {"complex", .word = WORD_FOREIGN},
    {"builtin_va_list", .word = WORD_FOREIGN},
};

// What a list of specifiers or qualifiers says.
typedef struct Words {
    unsigned said;     // Word bits
    const Type *named; // by a typedef name, a tag or `typeof`
    TypeKind basic;    // TYPE_UNKNOWN if there is none
    AddressSpace space;
} Words;

static const Keyword *find_keyword(const char *text) {
    text += strspn(text, "_");
    for (size_t i = 0; i < LENGTH_OF(keywords); i++) {
        if (text[0] != keywords[i].text[0] || !string_starts_with(text, keywords[i].text))
            continue;
        const char after = text[strlen(keywords[i].text)];
        if (after == '\0' || after == '_')
            return &keywords[i];
    }
    return NULL;
}

static void add_keyword(Sema *s, Words *words, const Node *node) {
    const Keyword *keyword = find_keyword(node->name->text);
    if (!keyword)
        return;
    if (keyword->basic && (words->basic || words->named))
        sema_fail(s, node, "'%s' follows another type", node->name->text);
    if (keyword->basic)
        words->basic = keyword->basic;
    if (keyword->word == WORD_SPACE)
        words->space = keyword->space;
    words->said |= keyword->word & words->said & WORD_LONG ? WORD_FOREIGN : keyword->word;
}

// Compilers disagree on `long long` and `long double`.
static const Type *base_type(Sema *s, const Words *words, const Node *at) {
    const TypeKind kind = words->basic ? words->basic : TYPE_INT;
    const unsigned size = words->said & (WORD_SHORT | WORD_LONG);
    const unsigned sign = words->said & (WORD_SIGNED | WORD_UNSIGNED);
    if (words->said & (WORD_FOREIGN | WORD_INFERRED) || (kind == TYPE_DOUBLE && size == WORD_LONG))
        return type_basic(TYPE_UNKNOWN);
    const bool takes_sign = !words->named && (kind == TYPE_INT || kind == TYPE_CHAR);
    if ((sign && !takes_sign) || (size && (!takes_sign || kind == TYPE_CHAR)) ||
        size == (WORD_SHORT | WORD_LONG) || sign == (WORD_SIGNED | WORD_UNSIGNED))
        sema_fail(s, at, "these type specifiers do not go together");
    if (!takes_sign)
        return words->named ? words->named : type_basic(kind);
    const int bits = kind == TYPE_CHAR ? 8 : size == WORD_SHORT ? 16 : size == WORD_LONG ? 64 : 32;
    return type_integer(bits, sign != WORD_UNSIGNED);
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

static const Type *add_qualifiers(Sema *s, const Type *type, const Words *words) {
    type = type_within(s, type,
                       &(Type){.space = words->space,
                               .is_const = words->said & WORD_CONST,
                               .is_volatile = words->said & WORD_VOLATILE});
    if (!(words->said & (WORD_RESTRICT | WORD_WRITE_ONLY | WORD_READ_WRITE)))
        return type;
    Type *qualified = type_copy(s->cx, type);
    if (words->said & WORD_RESTRICT)
        qualified->is_restrict = true;
    else
        qualified->access = words->said & WORD_WRITE_ONLY ? HANDLE_WRITE_ONLY : HANDLE_READ_WRITE;
    return qualified;
}

static const Type *check_typedef_name(Sema *s, Node *node) {
    if (s->walk == WALK_EXPRESSION && node->type)
        return node->type;
    Symbol *symbol = scope_lookup(s, node->name);
    if (!symbol || symbol->kind != SYMBOL_TYPEDEF)
        sema_fail(s, node, "'%s' is not a type here", node->name->text);
    // A name from a pass's template has no type yet, and is one of the language's own.
    const bool is_captured = (node->flags & NODE_FRESH) && !node->type && !symbol->is_file_scope;
    scope_resolve(s, node, symbol);
    const Type *meant = node->flags & NODE_FRESH ? node->type : NULL;
    const Type *type = node->symbol->type;
    if (is_captured || names_another_type(meant, type))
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
            words.named = check_typedef_name(s, node);
        else if (node->kind == NODE_TAGGED)
            words.named = check_tagged(s, node);
        else if (node->kind == NODE_TYPEOF)
            words.named = check_typeof(s, node);
        else if (node->kind == NODE_OPAQUE &&
                 !name_is(s->cx->tokens->tokens.items[node->span.first].name, "_Alignas"))
            words.said |= WORD_FOREIGN;
    }
    check_attributes(s, list);
    return words;
}

Specified check_specifiers(Sema *s, Node *specifiers) {
    sema_descend(s, specifiers);
    const Words words = read_words(s, specifiers);
    sema_ascend(s);
    const Type *type =
        words.said & WORD_PIPE ? type_handle(s->cx, "pipe") : base_type(s, &words, specifiers);
    return (Specified){.type = add_qualifiers(s, attributes_retype(s, specifiers, type), &words),
                       .names_space = words.said & WORD_SPACE,
                       .is_typedef = words.said & WORD_TYPEDEF,
                       .is_static = words.said & WORD_STATIC,
                       .is_extern = words.said & WORD_EXTERN,
                       .is_kernel = words.said & WORD_KERNEL,
                       .is_inferred = words.said & WORD_INFERRED};
}

// From OpenCL C 2.0 on, a pointer is generic unless a space is named.
static const Type *pointer_to(Sema *s, const Type *element, bool names_space) {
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
    if (declarator->op != OP_NONE || type->kind == TYPE_FUNCTION) {
        sema_freeze(s);
        return type_basic(TYPE_UNKNOWN);
    }
    type = add_qualifiers(s, pointer_to(s, type, *names_space), &words);
    *names_space = words.said & WORD_SPACE;
    return attributes_retype(s, declarator->children[POINTER_QUALIFIERS], type);
}

static Node *inner_part(const Node *declarator) {
    return declarator->children[declarator->kind == NODE_DECLARED_POINTER ? POINTER_INNER : 0];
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
        declarator = inner_part(declarator);
    }
    s->depth = depth;
    return type;
}

// It has the qualifiers in the first brackets, as in `int a[restrict]`.
const Type *check_array_parameter(Sema *s, const Specified *specified, Node *declarator,
                                  const Type *array) {
    Node *qualifiers = NULL;
    for (Node *part = declarator; part && part->kind != NODE_DECLARED_NAME; part = inner_part(part))
        if (part->kind == NODE_DECLARED_ARRAY)
            qualifiers = part->children[ARRAY_QUALIFIERS];
    const Words words = read_words(s, qualifiers);
    return add_qualifiers(s, pointer_to(s, array->element, specified->names_space), &words);
}

const Type *check_type_name(Sema *s, Node *type_name) {
    if (s->walk != WALK_EXPRESSION || !type_name->type) {
        const Specified specified = check_specifiers(s, type_name->children[SPECIFIERS]);
        type_name->type = check_declarator(s, &specified, type_name->children[DECLARATOR]);
    }
    return type_name->type;
}
