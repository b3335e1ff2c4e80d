// Running the grammar over tokens, and the scopes that tell it typedef names from other names.
#include "frontend/syntax/parser.h"

#include "frontend/tree/type.h"

// Enough for any tree that the type checker takes; it only bounds the memory spent on others.
enum { MAX_STACK_DEPTH = 1 << 16 };

static Meaning *new_meaning(Context *cx, int token, bool is_vector) {
    Meaning *meaning = NEW(cx, Meaning);
    *meaning = (Meaning){.token = token, .is_vector = is_vector};
    return meaning;
}

Parser parser_create(Context *cx, const Token *tokens, int start) {
    return (Parser){.cx = cx,
                    .tokens = tokens,
                    .is_template = start != T_START_UNIT,
                    .start = start,
                    .next = 1,
                    .item = start == T_START_UNIT,
                    .variable = new_meaning(cx, T_IDENTIFIER, false),
                    .type = new_meaning(cx, T_TYPEDEF_NAME, false),
                    .vector_type = new_meaning(cx, T_TYPEDEF_NAME, true)};
}

Node *parser_run(Parser *p) {
    grammar_parse(p);
    return p->result;
}

void parse_unit(Context *cx) {
    Parser parser = parser_create(cx, cx->tokens->tokens.items, T_START_UNIT);
    lexer_define_keywords(cx);
    const NamedTypes types = type_predeclared(cx);
    FOR_EACH (named, &types)
        named->name->meaning = named->type->kind == TYPE_VECTOR ? parser.vector_type : parser.type;
    cx->unit = parser_run(&parser);
}

bool parse_awaits_types(Context *cx) {
    static const char *const words[] = {"typeof", "__typeof", "__typeof__", "ext_vector_type",
                                        "__ext_vector_type__"};
    for (size_t i = 0; i < LENGTH_OF(words); i++)
        if (name_of(cx, words[i])->is_written)
            return true;
    return false;
}

void parser_bind(Parser *p, Name *name, Meaning *meaning) {
    if (p->shadowed.count > 0 && name->meaning != meaning)
        VECTOR_PUSH(p->cx, &p->shadowed, (Shadowed){name, name->meaning});
    name->meaning = meaning;
}

void parser_open_scope(Parser *p) {
    VECTOR_PUSH(p->cx, &p->shadowed, (Shadowed){0});
}

void parser_close_scope(Parser *p) {
    for (; VECTOR_LAST(&p->shadowed).name; p->shadowed.count--)
        VECTOR_LAST(&p->shadowed).name->meaning = VECTOR_LAST(&p->shadowed).meaning;
    p->shadowed.count--;
}

ptrdiff_t parser_next_capacity(Parser *p, ptrdiff_t capacity) {
    if (capacity >= MAX_STACK_DEPTH)
        parser_fail(p, p->next - 1, "this is nested too deeply");
    return capacity * 2;
}

void *parser_grow_stack(Parser *p, const void *stack, size_t used, size_t size) {
    return memcpy(context_allocate(p->cx, size), stack, used);
}
