// Structs, unions and enums.
#include "frontend/sema/checker.h"

#include "frontend/sema/constant.h"

// Far beyond any device's memory, and far from overflow.
static const int64_t MAX_RECORD_SIZE = INT64_C(1) << 48;

static int64_t round_up(int64_t size, int64_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

// The natural layout. Whatever could change it leaves the size unknown instead.
static void lay_out(Record *record, bool is_union) {
    int64_t size = 0, alignment = 1;
    FOR_EACH (member, &record->members) {
        const int64_t own_size = type_size(member->type);
        const int64_t own_alignment = type_alignment(member->type);
        if (own_size < 0 || own_alignment <= 0 || own_size > MAX_RECORD_SIZE - size)
            return;
        const int64_t end = (is_union ? 0 : round_up(size, own_alignment)) + own_size;
        size = end > size ? end : size;
        alignment = own_alignment > alignment ? own_alignment : alignment;
    }
    record->size = round_up(size, alignment);
    record->alignment = alignment;
}

static bool has_attributes_beside(const Node *tagged) {
    return tagged->children[TAGGED_ATTRIBUTES] || list_has_attributes(tagged->parent);
}

static bool is_anonymous_member(const Node *declaration) {
    FOR_EACH_CHILD (specifier, declaration->children[SPECIFIERS])
        if (specifier->kind == NODE_TAGGED && specifier->op != OP_ENUM && !specifier->name)
            return declaration->count == 1;
    return false;
}

static void name_member(Sema *s, Record *record, const Name *name, const Type *type) {
    if (name) {
        map_put(s->cx, &record->types, name, (void *)type);
    } else if (type->record) {
        FOR_EACH (inner, &type->record->members)
            name_member(s, record, inner->name, type_within(s, inner->type, type));
    }
}

static void add_member(Sema *s, Record *record, Name *name, const Type *type) {
    VECTOR_PUSH(s->cx, &record->members, (Member){name, type});
    name_member(s, record, name, type);
    record->has_const_part |= type_has_const_part(type);
    record->may_hold_pointer |= type_may_hold_pointer(type);
}

static void add_members(Sema *s, Record *record, Node *declaration) {
    const Specified specified = check_specifiers(s, declaration->children[SPECIFIERS]);
    if (is_anonymous_member(declaration))
        add_member(s, record, NULL, specified.type);
    for (uint32_t i = 1; i < declaration->count; i++) {
        Node *field = declaration->children[i];
        const Type *type = check_declarator(s, &specified, field->children[VARIABLE_DECLARATOR]);
        field->type = check_attributed_type(s, field, type);
        if (type->kind == TYPE_VOID || (type->record && !type->record->is_complete))
            sema_fail(s, field, "'%s' has the incomplete type '%s'", field->name->text,
                      sema_spell(s, type));
        add_member(s, record, field->name, field->type);
    }
}

static void define_record(Sema *s, Record *record, Node *tagged) {
    *record = (Record){.tag = tagged->name, .definition = tagged, .size = -1, .alignment = -1};
    sema_descend(s, tagged);
    sema_descend(s, tagged->children[TAGGED_MEMBERS]);
    FOR_EACH_CHILD (member, tagged->children[TAGGED_MEMBERS]) {
        if (member->kind == NODE_DECLARATION)
            add_members(s, record, member);
        else if (member->kind == NODE_STATIC_ASSERT)
            check_static_assertion(s, member);
    }
    sema_ascend(s);
    sema_ascend(s);
    record->is_complete = true;
    if (!s->has_packed && !has_attributes_beside(tagged))
        lay_out(record, tagged->op == OP_UNION);
}

const Type *record_member(Sema *s, const Type *record, const Name *name) {
    const Type *type = map_get(&record->record->types, name);
    return type ? type_within(s, type, record) : NULL;
}

// Returns the enum's own kind, which is unsigned unless it needs a sign. The enumerators of
// `enum E : T` have that type, which is not looked into.
static TypeKind define_enumerators(Sema *s, Node *members, bool has_fixed_type) {
    TypeKind kind = TYPE_UINT;
    bool is_known = true, is_int = true;
    int64_t next = 0;
    FOR_EACH_CHILD (enumerator, members) {
        Node *value = enumerator->children[OPERAND];
        if (value) {
            const Type *type = check_value(s, value);
            is_known = constant_integer(value, &next);
            is_int = type->kind <= TYPE_INT || is_known;
        }
        is_int &= !has_fixed_type && (!is_known || (next >= INT32_MIN && next <= INT32_MAX));
        Symbol *symbol = scope_symbol_for(s, enumerator, SYMBOL_ENUMERATOR,
                                          type_basic(is_int ? TYPE_INT : TYPE_UNKNOWN));
        symbol->has_value = is_known && is_int;
        symbol->integer = next;
        enumerator->type = symbol->type;
        scope_bind(s, enumerator->name, NAMESPACE_ORDINARY, symbol, enumerator);
        if (!symbol->has_value)
            kind = TYPE_UNKNOWN;
        else if (next++ < 0 && kind == TYPE_UINT)
            kind = TYPE_INT;
    }
    return kind;
}

static void bind_tag(Sema *s, Node *tagged, const Type *type) {
    if (tagged->name)
        scope_bind(s, tagged->name, NAMESPACE_TAG,
                   scope_symbol_for(s, tagged, SYMBOL_TYPEDEF, type), tagged);
}

static const Type *check_enum(Sema *s, Node *tagged) {
    Node *members = tagged->children[TAGGED_MEMBERS];
    const Node *head = tagged->children[TAGGED_ATTRIBUTES];
    const bool has_fixed_type = head && head->children[0]->kind == NODE_OPAQUE;
    const TypeKind kind = members ? define_enumerators(s, members, has_fixed_type) : TYPE_UNKNOWN;
    Type *type = type_copy(s->cx, type_basic(has_attributes_beside(tagged) ? TYPE_UNKNOWN : kind));
    type->is_enum = true;
    type->alias = tagged->name ? string_format(s->cx, "enum %s", tagged->name->text) : NULL;
    bind_tag(s, tagged, type);
    return type;
}

// A definition that is checked again keeps its identity, as symbols do.
static const Type *declare_record(Sema *s, Node *tagged) {
    const Type *type = tagged->type;
    if (!type || !type->record || type->record->definition != tagged) {
        Record *record = NEW(s->cx, Record);
        record->tag = tagged->name;
        type = type_copy(s->cx, &(Type){.kind = tagged->op == OP_UNION ? TYPE_UNION : TYPE_STRUCT,
                                        .record = record});
    }
    bind_tag(s, tagged, type);
    return type;
}

// `struct s;` declares a new type, even if an outer scope has one of that name.
static bool stands_alone(const Node *tagged) {
    const Node *declaration = tagged->parent->parent;
    return tagged->op != OP_ENUM && tagged->parent->count == 1 &&
           node_is(declaration, NODE_DECLARATION) && declaration->count == 1;
}

// Copies of a definition keep its place in the text. An enum is no more than its integer type.
bool names_another_type(const Type *meant, const Type *found) {
    if (!meant || meant->kind == TYPE_UNKNOWN)
        return false;
    if (type_is_arithmetic(type_lane(meant)))
        return !type_equal(meant, found);
    if (!meant->record || !found->record)
        return meant->kind != found->kind;
    const Node *before = meant->record->definition, *after = found->record->definition;
    return before && after && before->span.first != after->span.first;
}

// A struct may be named ahead of its definition, or without one.
static bool needs_definition(const Node *use) {
    if (!use->type || !use->type->record)
        return names_another_type(use->type, type_basic(TYPE_UNKNOWN));
    const Node *definition = use->type->record->definition;
    return definition && (!use->span.first || use->span.first > definition->span.first);
}

// A rewrite may have taken a use of a tag into the reach of another definition, or of none.
static void check_meaning(Sema *s, const Node *use, const Binding *found) {
    if (found ? names_another_type(use->type, found->symbol->type) : needs_definition(use))
        sema_fail(s, use, "the tag '%s' would mean something else here", use->name->text);
}

const Type *check_tagged(Sema *s, Node *tagged) {
    if (s->walk == WALK_EXPRESSION && tagged->type)
        return tagged->type;
    check_attributes(s, tagged->children[TAGGED_ATTRIBUTES]);
    const bool is_definition = tagged->children[TAGGED_MEMBERS] != NULL;
    const Binding *earlier =
        tagged->name ? scope_visible(s, tagged->name->binding, NAMESPACE_TAG) : NULL;
    if (earlier && (is_definition || stands_alone(tagged)) && earlier->scope != s->scope)
        earlier = NULL;
    if (earlier && earlier->declaration->op != tagged->op)
        sema_fail(s, tagged, "'%s' is another kind of tag", tagged->name->text);
    if (!is_definition)
        check_meaning(s, tagged, earlier);
    if (earlier && !is_definition)
        return tagged->type = earlier->symbol->type;
    if (tagged->op == OP_ENUM)
        return tagged->type = check_enum(s, tagged);

    const Type *type = earlier ? earlier->symbol->type : declare_record(s, tagged);
    const Node *definition = type->record->definition;
    if (definition && definition != tagged && (s->walk == WALK_UNIT || s->scope > 0))
        sema_fail(s, tagged, "'%s' is defined twice", sema_spell(s, type));
    if (is_definition)
        define_record(s, (Record *)type->record, tagged);
    return tagged->type = type;
}
