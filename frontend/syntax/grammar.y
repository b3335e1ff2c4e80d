/* The grammar of OpenCL C. Each action is one call into actions.c; tokens come from lexer.c.
 *
 * It is C's grammar with two economies. Binary operators are told apart by precedence declarations
 * instead of a rule for each level, which saves a dozen reductions for each operand. And a vector
 * literal is parsed as a cast, which make_cast() regroups once the type is known.
 */
%require "3.6"
%expect 0
%define api.pure full
%define api.prefix {grammar_}
%define api.token.prefix {T_}
%define api.token.raw
%define api.value.type {Node *}
%define api.location.type {Span}
%define parse.lac full
%define parse.error custom
%locations
%param {Parser *p}

%code requires {
#include "frontend/tree/node.h"

typedef struct Parser Parser;
}

%code {
#include "frontend/syntax/actions.h"

/* An empty rule has an empty span; none stands at either end of a rule that makes a node. */
#define YYLLOC_DEFAULT(span, parts, count)                                                         \
    ((span) = (count) ? (Span){YYRHSLOC(parts, 1).first, YYRHSLOC(parts, count).last} : (Span){0})

/* The stacks grow in the arena, since errors unwind past the parser. */
#define yyoverflow(message, states, states_size, values, values_size, spans, spans_size, capacity) \
    (*(capacity) = parser_next_capacity(p, *(capacity)),                                           \
     *(states) = parser_grow_stack(p, *(states), states_size, *(capacity) * sizeof **(states)),    \
     *(values) = parser_grow_stack(p, *(values), values_size, *(capacity) * sizeof **(values)),    \
     *(spans) = parser_grow_stack(p, *(spans), spans_size, *(capacity) * sizeof **(spans)))

#define grammar_lex(value, span, p) lexer_next(p, span)
#define grammar_error(span, p, message) parser_fail(p, (span)->first, message)

#define MAKE(kind, span, ...)                                                                      \
    node_create(p->cx, NODE_##kind, span, LENGTH_OF(((Node *[]){__VA_ARGS__})),                    \
                (Node *[]){__VA_ARGS__})
#define LEAF(kind, span) node_create(p->cx, NODE_##kind, span, 0, NULL)
#define NAMED(node, token) with_name(p, node, token)
#define WORD(kind, token) NAMED(LEAF(kind, token), token)
#define APPEND(list, span, item) with_child(p, list, span, item)
#define BINARY(op, span, left, right) with_operator(MAKE(BINARY, span, left, right), OP_##op)
#define UNARY(kind, op, span, operand) with_operator(MAKE(kind, span, operand), OP_##op)
}

%token END 0 "the end of the file"
%token START_UNIT START_EXPRESSION START_STATEMENT START_ATTRIBUTE
%token IDENTIFIER "a name" TYPEDEF_NAME "a type name"
%token NUMBER "a number" CHARACTER "a character" STRING "a string"
%token BASIC_TYPE "a type" QUALIFIER "a qualifier" STORAGE "a storage class"
%token TAG "struct" ENUM "enum" TYPEOF "typeof" SIZEOF "sizeof"
%token ATTRIBUTE "__attribute__" STATIC_ASSERT "_Static_assert" ASM "asm"
%token IF "if" ELSE "else" SWITCH "switch" CASE "case" DEFAULT "default"
%token FOR "for" WHILE "while" DO "do"
%token GOTO "goto" BREAK "break" CONTINUE "continue" RETURN "return"
%token ARROW "->" INCREMENT "++" DECREMENT "--" ELLIPSIS "..."
%token SHIFT_LEFT "<<" SHIFT_RIGHT ">>" LESS_EQUAL "<=" GREATER_EQUAL ">="
%token EQUAL "==" NOT_EQUAL "!=" AND "&&" OR "||" UPDATE "an assignment"
%token LEFT_PAREN "(" RIGHT_PAREN ")" LEFT_BRACKET "[" RIGHT_BRACKET "]"
%token LEFT_BRACE "{" RIGHT_BRACE "}" DOT "." COMMA "," COLON ":" SEMICOLON ";"
%token QUESTION "?" ASSIGN "=" LESS "<" GREATER ">" PLUS "+" MINUS "-" STAR "*"
%token SLASH "/" PERCENT "%" AMPERSAND "&" CARET "^" BAR "|" TILDE "~" BANG "!"
%token INTRINSIC        /* an operator that takes types, such as _Generic */
%token MODIFIER_CALL    /* a specifier with an operand, such as _Alignas */
%token COMPLEX_PART     /* __real__ or __imag__ */
%token LOCAL_LABELS     /* __label__ */
%token OLD_FUNCTION     /* all of one that old_style.c recognizes */
%token HINT_ATTRIBUTE   /* __attribute__ before a statement */
%token LOOP_PRAGMA PRAGMA_END "the end of the pragma"
%token STATEMENT_HOLE   /* in a template */
%token EXTENSION        /* __extension__, which the lexer drops */

%precedence WEAKEST
%precedence ELSE TYPEDEF_NAME
%right "=" UPDATE
%right "?" ":"
%left "||"
%left "&&"
%left "|"
%left "^"
%left "&"
%left "==" "!="
%left "<" ">" "<=" ">="
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"

%%

start
    : START_UNIT unit                   { p->result = $2; }
    | START_EXPRESSION expression       { p->result = $2; }
    | START_STATEMENT block_item        { p->result = $2; }
    | START_ATTRIBUTE attribute         { p->result = $2; }
    ;

unit
    : %empty                            { $$ = LEAF(UNIT, @$); }
    | unit unit_item                    { $$ = with_item(p, $1, @$, $2); }
    ;

unit_item
    : declaration
    | function_head block               { $$ = make_function(p, $1, @$, $2); }
    | ";"                               { $$ = LEAF(EMPTY, @$); }
    | OLD_FUNCTION                      { $$ = make_old_function(p, @$); }
    | asm ";"                           { $$ = with_span($1, @$); }
    ;

function_head
    : specifiers declarator attributes_opt  { $$ = open_function(p, $1, $2, $3); }
    ;

/* Expressions */

postfix
    : IDENTIFIER                        { $$ = WORD(NAME, @1); }
    | NUMBER                            { $$ = WORD(NUMBER, @1); }
    | CHARACTER                         { $$ = WORD(CHARACTER, @1); }
    | STRING                            { $$ = make_string(p, @1); }
    | "(" expression ")"                { $$ = MAKE(PAREN, @$, $2); }
    | "(" block ")"                     { $$ = MAKE(BLOCK_VALUE, @$, $2); }
    | "(" type_name ")" initializers    { $$ = MAKE(COMPOUND_LITERAL, @$, $2, $4); }
    | postfix "[" expression "]"        { $$ = MAKE(INDEX, @$, $1, $3); }
    | postfix "(" ")"                   { $$ = MAKE(CALL, @$, $1); }
    | call ")"                          { $$ = with_span($1, @$); }
    | postfix "." any_name              { $$ = NAMED(UNARY(MEMBER, DOT, @$, $1), @3); }
    | postfix "->" any_name             { $$ = NAMED(UNARY(MEMBER, ARROW, @$, $1), @3); }
    | postfix "++"                      { $$ = UNARY(POSTFIX, INCREMENT, @$, $1); }
    | postfix "--"                      { $$ = UNARY(POSTFIX, DECREMENT, @$, $1); }
    | INTRINSIC                         { $$ = skip_through(p, &@$, T_RIGHT_PAREN); }
    | "^"                               { $$ = skip_through(p, &@$, T_RIGHT_BRACE); }
    | asm
    ;

/* The rules that skip tokens are reduced before the next token is read. */
asm
    : ASM                               { $$ = skip_through(p, &@$, T_RIGHT_PAREN); }
    ;

call
    : postfix "(" operation             { $$ = MAKE(CALL, @$, $1, $3); }
    | call "," operation                { $$ = APPEND($1, @$, $3); }
    ;

any_name
    : IDENTIFIER
    | TYPEDEF_NAME
    ;

unary
    : postfix
    | "++" cast                                 { $$ = UNARY(UNARY, INCREMENT, @$, $2); }
    | "--" cast                                 { $$ = UNARY(UNARY, DECREMENT, @$, $2); }
    | "&" cast                                  { $$ = UNARY(UNARY, ADDRESS, @$, $2); }
    | "*" cast                                  { $$ = UNARY(UNARY, DEREFERENCE, @$, $2); }
    | "+" cast                                  { $$ = UNARY(UNARY, PLUS, @$, $2); }
    | "-" cast                                  { $$ = UNARY(UNARY, NEGATE, @$, $2); }
    | "~" cast                                  { $$ = UNARY(UNARY, COMPLEMENT, @$, $2); }
    | "!" cast                                  { $$ = UNARY(UNARY, NOT, @$, $2); }
    | COMPLEX_PART cast                         { $$ = LEAF(OPAQUE, @$); }
    | SIZEOF unary                              { $$ = NAMED(MAKE(SIZEOF, @$, $2), @1); }
    | SIZEOF "(" type_name ")"                  { $$ = NAMED(MAKE(SIZEOF, @$, $3), @1); }
    ;

cast
    : unary
    | "(" type_name ")" cast            { $$ = make_cast(p, @$, $2, $4); }
    ;

/* An expression without a comma. That only some can be assigned to is for the type checker. */
operation
    : cast
    | operation "*" operation           { $$ = BINARY(MULTIPLY, @$, $1, $3); }
    | operation "/" operation           { $$ = BINARY(DIVIDE, @$, $1, $3); }
    | operation "%" operation           { $$ = BINARY(REMAINDER, @$, $1, $3); }
    | operation "+" operation           { $$ = BINARY(ADD, @$, $1, $3); }
    | operation "-" operation           { $$ = BINARY(SUBTRACT, @$, $1, $3); }
    | operation "<<" operation          { $$ = BINARY(SHIFT_LEFT, @$, $1, $3); }
    | operation ">>" operation          { $$ = BINARY(SHIFT_RIGHT, @$, $1, $3); }
    | operation "<" operation           { $$ = BINARY(LESS, @$, $1, $3); }
    | operation ">" operation           { $$ = BINARY(GREATER, @$, $1, $3); }
    | operation "<=" operation          { $$ = BINARY(LESS_EQUAL, @$, $1, $3); }
    | operation ">=" operation          { $$ = BINARY(GREATER_EQUAL, @$, $1, $3); }
    | operation "==" operation          { $$ = BINARY(EQUAL, @$, $1, $3); }
    | operation "!=" operation          { $$ = BINARY(NOT_EQUAL, @$, $1, $3); }
    | operation "&" operation           { $$ = BINARY(BIT_AND, @$, $1, $3); }
    | operation "^" operation           { $$ = BINARY(BIT_XOR, @$, $1, $3); }
    | operation "|" operation           { $$ = BINARY(BIT_OR, @$, $1, $3); }
    | operation "&&" operation          { $$ = BINARY(AND, @$, $1, $3); }
    | operation "||" operation          { $$ = BINARY(OR, @$, $1, $3); }
    | operation "?" expression_opt ":" operation
                                        { $$ = MAKE(CONDITIONAL, @$, $1, $3, $5); }
    | operation "=" operation           { $$ = MAKE(ASSIGN, @$, $1, $3); }
    | operation UPDATE operation        { $$ = with_operator_of(p, MAKE(ASSIGN, @$, $1, $3), @2); }
    ;

expression
    : operation
    | expression "," operation          { $$ = BINARY(COMMA, @$, $1, $3); }
    ;

expression_opt
    : %empty                            { $$ = NULL; }
    | expression
    ;

/* Statements */

statement
    : block
    | simple_statement
    | STATEMENT_HOLE                                { $$ = WORD(EMPTY, @1); }
    | hint statement                                { $$ = with_hint(p, @$, $1, $2); }
    | any_name ":" statement                        { $$ = NAMED(MAKE(LABEL, @$, $3), @1); }
    | CASE operation ":" statement                  { $$ = MAKE(CASE, @$, $2, NULL, $4); }
    | CASE operation "..." operation ":" statement  { $$ = MAKE(CASE, @$, $2, $4, $6); }
    | DEFAULT ":" statement                         { $$ = MAKE(DEFAULT, @$, $3); }
    | IF condition statement %prec WEAKEST          { $$ = MAKE(IF, @$, $2, $3, NULL); }
    | IF condition statement ELSE statement         { $$ = MAKE(IF, @$, $2, $3, $5); }
    | SWITCH condition statement                    { $$ = MAKE(SWITCH, @$, $2, $3); }
    | WHILE condition statement                     { $$ = MAKE(WHILE, @$, NULL, $2, $3); }
    | DO statement WHILE condition ";"              { $$ = MAKE(DO, @$, NULL, $2, $4); }
    | FOR scope "(" for_init expression_opt ";" expression_opt ")" statement
                              { $$ = close_scope(p, MAKE(FOR, @$, NULL, $4, $5, $7, $9), &yychar); }
    | GOTO any_name ";"                             { $$ = NAMED(LEAF(GOTO, @$), @2); }
    | BREAK ";"                                     { $$ = LEAF(BREAK, @$); }
    | CONTINUE ";"                                  { $$ = LEAF(CONTINUE, @$); }
    | RETURN expression_opt ";"                     { $$ = MAKE(RETURN, @$, $2); }
    ;

simple_statement
    : expression ";"                    { $$ = MAKE(EXPRESSION, @$, $1); }
    | ";"                               { $$ = LEAF(EMPTY, @$); }
    ;

condition
    : "(" expression ")"                { $$ = $2; }
    ;

for_init
    : simple_statement
    | declaration
    | STATEMENT_HOLE                    { $$ = WORD(EMPTY, @1); }
    ;

hint
    : LOOP_PRAGMA expression_opt PRAGMA_END { $$ = NAMED(MAKE(LOOP_PRAGMA, @$, $2), @1); }
    | HINT_ATTRIBUTE attribute_body         { $$ = with_span($2, @$); }
    ;

scope
    : %empty                            { $$ = open_scope(p); }
    ;

block
    : "{" scope block_items "}"         { $$ = close_scope(p, with_span($3, @$), &yychar); }
    ;

block_items
    : %empty                            { $$ = LEAF(BLOCK, @$); }
    | block_items block_item            { $$ = APPEND($1, @$, $2); }
    ;

block_item
    : statement
    | declaration
    | LOCAL_LABELS                      { $$ = skip_statement(p, &@$); }
    ;

/* Declarations */

declaration
    : specifiers ";"                    { $$ = MAKE(DECLARATION, @$, $1); }
    | variables ";"                     { $$ = with_span($1, @$); }
    | static_assertion
    ;

static_assertion
    : STATIC_ASSERT "(" operation ")" ";"   { $$ = NAMED(MAKE(STATIC_ASSERT, @$, $3, NULL), @1); }
    | STATIC_ASSERT "(" operation "," operation ")" ";"
                                            { $$ = NAMED(MAKE(STATIC_ASSERT, @$, $3, $5), @1); }
    ;

variables
    : declared
    | declared "=" initializer          { $$ = with_initializer($1, $3); }
    ;

/* A name is in scope from the end of its declarator, so in its own initializer too. */
declared
    : specifiers declarator attributes_opt
                           { $$ = declare(p, with_variable(p, MAKE(DECLARATION, @1, $1), $2, $3)); }
    | variables "," later_declarator attributes_opt
                                        { $$ = declare(p, with_variable(p, $1, $3, $4)); }
    ;

/* Once a type is given, a typedef name can only be the name that is declared. */
specifiers
    : typed_specifiers
    | modifiers %prec WEAKEST
    ;

typed_specifiers
    : type_specifier                    { $$ = MAKE(LIST, @$, $1); }
    | modifiers type_specifier          { $$ = APPEND($1, @$, $2); }
    | typed_specifiers modifier         { $$ = APPEND($1, @$, $2); }
    | typed_specifiers BASIC_TYPE       { $$ = APPEND($1, @$, WORD(KEYWORD, @2)); }
    ;

modifiers
    : modifier                          { $$ = MAKE(LIST, @$, $1); }
    | modifiers modifier                { $$ = APPEND($1, @$, $2); }
    ;

modifier
    : qualifier
    | STORAGE                           { $$ = WORD(KEYWORD, @1); }
    | MODIFIER_CALL                     { $$ = skip_through(p, &@$, T_RIGHT_PAREN); }
    ;

qualifier
    : QUALIFIER                         { $$ = WORD(KEYWORD, @1); }
    | attribute
    ;

type_specifier
    : BASIC_TYPE                                { $$ = WORD(KEYWORD, @1); }
    | TYPEDEF_NAME                              { $$ = WORD(TYPEDEF_NAME, @1); }
    | TYPEOF "(" expression ")"                 { $$ = NAMED(MAKE(TYPEOF, @$, $3), @1); }
    | TYPEOF "(" type_name ")"                  { $$ = NAMED(MAKE(TYPEOF, @$, $3), @1); }
    | TAG attributes_opt any_name               { $$ = NAMED(make_tagged(p, @$, $2, NULL), @3); }
    | TAG attributes_opt any_name member_list   { $$ = NAMED(make_tagged(p, @$, $2, $4), @3); }
    | TAG attributes_opt member_list            { $$ = make_tagged(p, @$, $2, $3); }
    | ENUM attributes_opt any_name
                                                { $$ = NAMED(make_tagged(p, @$, $2, NULL), @3); }
    | ENUM attributes_opt any_name enumerator_list
                                                { $$ = NAMED(make_tagged(p, @$, $2, $4), @3); }
    | ENUM attributes_opt enumerator_list       { $$ = make_tagged(p, @$, $2, $3); }
    | fixed_enum
    | fixed_enum enumerator_list                { $$ = with_members($1, @$, $2); }
    ;

fixed_enum
    : ENUM attributes_opt ":"                   { $$ = make_fixed_enum(p, &@$); }
    | ENUM attributes_opt any_name ":"          { $$ = NAMED(make_fixed_enum(p, &@$), @3); }
    ;

member_list
    : "{" members "}"                   { $$ = with_span($2, @$); }
    | "{" members fields "}"            { $$ = with_last_fields(p, $2, @$, $3); }
    ;

members
    : %empty                            { $$ = LEAF(MEMBERS, @$); }
    | members member                    { $$ = APPEND($1, @$, $2); }
    ;

member
    : specifiers ";"                    { $$ = MAKE(DECLARATION, @$, $1); }
    | fields ";"                        { $$ = with_span($1, @$); }
    | fields ":"                        { parser_fail(p, @2.first, "OpenCL C has no bit-fields"); }
    | ";"                               { $$ = LEAF(EMPTY, @$); }
    | static_assertion
    ;

fields
    : specifiers declarator attributes_opt
                                       { $$ = with_variable(p, MAKE(DECLARATION, @1, $1), $2, $3); }
    | fields "," later_declarator attributes_opt  { $$ = with_variable(p, $1, $3, $4); }
    ;

enumerator_list
    : "{" enumerators "}"               { $$ = with_span($2, @$); }
    | "{" enumerators "," "}"           { $$ = with_span($2, @$); }
    ;

enumerators
    : enumerator                        { $$ = MAKE(MEMBERS, @$, $1); }
    | enumerators "," enumerator        { $$ = APPEND($1, @$, $3); }
    ;

/* No attribute of an enumerator bears on its meaning, so they get no node. */
enumerator
    : any_name attributes_opt               { $$ = make_enumerator(p, @1, $2, NULL); }
    | any_name attributes_opt "=" operation { $$ = make_enumerator(p, @1, $2, $4); }
    ;

attributes_opt
    : %empty                            { $$ = NULL; }
    | attributes
    ;

attributes
    : attribute                         { $$ = MAKE(LIST, @$, $1); }
    | asm                               { $$ = MAKE(LIST, @$, $1); }
    | attributes attribute              { $$ = APPEND($1, @$, $2); }
    ;

attribute
    : ATTRIBUTE attribute_body          { $$ = with_span($2, @$); }
    ;

attribute_body
    : "(" "(" attribute_items ")" ")"   { $$ = $3; }
    ;

attribute_items
    : %empty                                { $$ = LEAF(ATTRIBUTE, @$); }
    | attribute_item                        { $$ = MAKE(ATTRIBUTE, @$, $1); }
    | attribute_items ","
    | attribute_items "," attribute_item    { $$ = APPEND($1, @$, $3); }
    ;

attribute_item
    : attribute_name
    | attribute_name "(" ")"            { $$ = with_span($1, @$); }
    | attribute_call ")"                { $$ = close_attribute(p, $1, @$); }
    ;

attribute_name
    : any_name                          { $$ = WORD(ATTRIBUTE_ITEM, @1); }
    | QUALIFIER                         { $$ = WORD(ATTRIBUTE_ITEM, @1); }
    | STORAGE                           { $$ = WORD(ATTRIBUTE_ITEM, @1); }
    ;

attribute_call
    : attribute_name "(" attribute_argument { $$ = APPEND($1, @$, $3); }
    | attribute_call "," attribute_argument { $$ = APPEND($1, @$, $3); }
    ;

attribute_argument
    : operation
    | type_name
    ;

/* Declarators. The caret is that of a block's type. */

declarator
    : direct_declarator
    | "*" qualifiers_opt declarator     { $$ = MAKE(DECLARED_POINTER, @$, $2, $3); }
    | "^" qualifiers_opt declarator     { $$ = make_unknown_layer(p, @$, $2, $3); }
    ;

later_declarator
    : declarator
    | leading_attributes declarator     { $$ = make_unknown_layer(p, @$, $1, $2); }
    ;

leading_attributes
    : attribute                         { $$ = MAKE(LIST, @$, $1); }
    | leading_attributes attribute      { $$ = APPEND($1, @$, $2); }
    ;

direct_declarator
    : any_name                          { $$ = WORD(DECLARED_NAME, @1); }
    | "(" later_declarator ")"          { $$ = MAKE(DECLARED_PAREN, @$, $2); }
    | direct_declarator suffix          { $$ = with_inner($2, @$, $1); }
    ;

suffix
    : "[" bounds_opt "]"                { $$ = MAKE(DECLARED_ARRAY, @$, NULL, $2, NULL); }
    | "[" bounds_opt operation "]"      { $$ = MAKE(DECLARED_ARRAY, @$, NULL, $2, $3); }
    | "(" ")"                           { $$ = MAKE(DECLARED_FUNCTION, @$, NULL); }
    | "(" parameters ")"                { $$ = $2; }
    ;

bounds_opt
    : %empty                            { $$ = NULL; }
    | modifiers
    ;

qualifiers_opt
    : %empty                            { $$ = NULL; }
    | qualifiers
    ;

qualifiers
    : qualifier                         { $$ = MAKE(LIST, @$, $1); }
    | qualifiers qualifier              { $$ = APPEND($1, @$, $2); }
    ;

parameters
    : parameter                         { $$ = MAKE(DECLARED_FUNCTION, @$, NULL, $1); }
    | parameters "," parameter          { $$ = APPEND($1, @$, $3); }
    | parameters "," "..."              { $$ = APPEND($1, @$, WORD(KEYWORD, @3)); }
    ;

parameter
    : specifiers                            { $$ = MAKE(PARAMETER, @$, $1, NULL, NULL); }
    | specifiers abstract_declarator        { $$ = MAKE(PARAMETER, @$, $1, $2, NULL); }
    | specifiers direct_abstract attributes { $$ = MAKE(PARAMETER, @$, $1, $2, $3); }
    | specifiers declarator attributes_opt  { $$ = make_parameter(p, $1, $2, $3); }
    ;

type_name
    : specifiers                        { $$ = MAKE(TYPE_NAME, @$, $1, NULL); }
    | specifiers abstract_declarator    { $$ = MAKE(TYPE_NAME, @$, $1, $2); }
    ;

/* OpenCL C has no pointers to functions, so none of these starts with a list of parameters. */
abstract_declarator
    : direct_abstract
    | "*"                                       { $$ = MAKE(DECLARED_POINTER, @$, NULL, NULL); }
    | "*" qualifiers                            { $$ = MAKE(DECLARED_POINTER, @$, $2, NULL); }
    | "*" qualifiers_opt abstract_declarator    { $$ = MAKE(DECLARED_POINTER, @$, $2, $3); }
    | "^"                                       { $$ = make_unknown_layer(p, @$, NULL, NULL); }
    ;

direct_abstract
    : "(" abstract_declarator ")"       { $$ = MAKE(DECLARED_PAREN, @$, $2); }
    | "[" bounds_opt "]"                { $$ = MAKE(DECLARED_ARRAY, @$, NULL, $2, NULL); }
    | "[" bounds_opt operation "]"      { $$ = MAKE(DECLARED_ARRAY, @$, NULL, $2, $3); }
    | direct_abstract suffix            { $$ = with_inner($2, @$, $1); }
    ;

/* Initializers */

initializer
    : operation
    | initializers
    ;

initializers
    : "{" "}"                           { $$ = LEAF(INITIALIZERS, @$); }
    | "{" elements "}"                  { $$ = with_span($2, @$); }
    | "{" elements "," "}"              { $$ = with_span($2, @$); }
    ;

elements
    : element                           { $$ = MAKE(INITIALIZERS, @$, $1); }
    | elements "," element              { $$ = APPEND($1, @$, $3); }
    ;

/* The last two are GNU's older spellings. */
element
    : initializer
    | designators "=" initializer       { $$ = APPEND($1, @$, $3); }
    | designators initializer           { $$ = APPEND($1, @$, $2); }
    | any_name ":" initializer          { $$ = MAKE(DESIGNATED, @$, WORD(DESIGNATOR, @1), $3); }
    ;

designators
    : designator                        { $$ = MAKE(DESIGNATED, @$, $1); }
    | designators designator            { $$ = APPEND($1, @$, $2); }
    ;

designator
    : "." any_name                      { $$ = NAMED(LEAF(DESIGNATOR, @$), @2); }
    | "[" operation "]"                 { $$ = MAKE(DESIGNATOR, @$, $2, NULL); }
    | "[" operation "..." operation "]" { $$ = MAKE(DESIGNATOR, @$, $2, $4); }
    ;

%%

/* Symbols and tokens have the same numbers, by api.token.raw. */
static int yyreport_syntax_error(const yypcontext_t *context, Parser *p) {
    yysymbol_kind_t expected[YYNTOKENS];
    const int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    const char *names[YYNTOKENS] = {0};
    for (int i = 0; i < count; i++)
        names[expected[i]] = yysymbol_name(expected[i]);
    parser_reject(p, yypcontext_location(context)->first, names);
}
