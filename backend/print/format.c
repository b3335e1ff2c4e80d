// Spells nodes that have no text of their own. Most kinds are a pattern, in which
//
//     0 to 9  is that child          N  the name           O  the operator
//     [...]   is left out if the child in it is NULL       _  a blank; its line may be wrapped
//     K       is the blank after a keyword, if the author writes one
//     *, or * and a blank, are the remaining children with that between them
//
// and other characters stand for themselves, or for the next one after a backslash.
#include <ctype.h>

#include "backend/print/grouping.h"
#include "backend/print/tree.h"
#include "frontend/tree/operator.h"

static const char *const patterns[] = {
    [NODE_NAME] = "N",
    [NODE_NUMBER] = "N",
    [NODE_CHARACTER] = "N",
    [NODE_STRING] = "N",
    [NODE_PAREN] = "(0)",
    [NODE_UNARY] = "O0",
    [NODE_POSTFIX] = "0O",
    [NODE_BINARY] = "0 O_1",
    [NODE_ASSIGN] = "0 O=_1",
    [NODE_CONDITIONAL] = "0_?[ 1]_: 2",
    [NODE_CAST] = "(0)1",
    [NODE_VECTOR] = "(0)(*,)",
    [NODE_COMPOUND_LITERAL] = "(0)1",
    [NODE_CALL] = "0(*,)",
    [NODE_INDEX] = "0\\[1\\]",
    [NODE_MEMBER] = "0ON",
    [NODE_SIZEOF] = "N0",
    [NODE_BLOCK_VALUE] = "(0)",
    [NODE_EXPRESSION] = "0;",
    [NODE_EMPTY] = ";",
    [NODE_IF] = "ifK(0)",
    [NODE_SWITCH] = "switchK(0)",
    [NODE_CASE] = "case 0[ ... 1]:",
    [NODE_DEFAULT] = "default:",
    [NODE_LABEL] = "N:",
    [NODE_FOR] = "forK(1[ 2];[ 3])",
    [NODE_WHILE] = "whileK(1)",
    [NODE_DO] = "do",
    [NODE_GOTO] = "goto N;",
    [NODE_BREAK] = "break;",
    [NODE_CONTINUE] = "continue;",
    [NODE_RETURN] = "return[ 0];",
    [NODE_ATTRIBUTED] = "0 1",
    [NODE_VARIABLE] = "0[ 1][ =_2]",
    [NODE_STATIC_ASSERT] = "N(0[, 1]);",
    [NODE_KEYWORD] = "N",
    [NODE_TYPEDEF_NAME] = "N",
    [NODE_MEMBERS] = "{ *  }",
    [NODE_ENUMERATOR] = "N[ = 0],",
    [NODE_TYPEOF] = "N(0)",
    [NODE_ATTRIBUTE] = "\\_\\_attribute\\_\\_((*,))",
    [NODE_ATTRIBUTE_ITEM] = "N(*,)",
    [NODE_DECLARED_NAME] = "N",
    [NODE_DECLARED_ARRAY] = "[0]\\[[1 ][2]\\]",
    [NODE_DECLARED_FUNCTION] = "[0](*,)",
    [NODE_DECLARED_PAREN] = "(0)",
    [NODE_LIST] = "* ",
    [NODE_INITIALIZERS] = "{*,}",
    [NODE_DESIGNATOR] = "\\[0[ ... 1]\\]",
};

static const char *pattern_of(const Node *node) {
    if (node_is_binary(node, OP_COMMA))
        return "0,_1";
    if (node->kind == NODE_SIZEOF && !node_is_expression(node->children[OPERAND]))
        return "N(0)";
    if (node->kind == NODE_ATTRIBUTE_ITEM && !node->count)
        return "N";
    if (node->kind == NODE_DESIGNATOR && node->name)
        return ".N";
    if (node->kind == NODE_TAGGED)
        return node->name ? "O[ 0] N[ 1]" : "O[ 0][ 1]";
    if (node->kind == NODE_LOOP_PRAGMA)
        return node->count ? "#pragma N[ 0]" : "#pragma N";
    return patterns[node->kind];
}

static void format_separator(Writer *writer, const Node *node, uint32_t next, bool is_comma) {
    if (is_comma)
        writer_text(writer, ",");
    if (node_is(node->parent, NODE_FUNCTION) && node->children[next - 1]->kind == NODE_ATTRIBUTE)
        writer_line(writer);
    else if (is_comma && node->kind != NODE_ATTRIBUTE_ITEM)
        writer_soft_break(writer);
    else
        writer_text(writer, " ");
}

static void format_children(Writer *writer, const Node *node, uint32_t first, bool with_commas) {
    for (uint32_t i = first; i < node->count; i++) {
        if (i > first)
            format_separator(writer, node, i, with_commas);
        print_child(writer, node, i);
    }
}

// Returns the end of the optional part if its child is NULL, else `part`.
static const char *skip_if_absent(const Node *node, const char *part) {
    const uint32_t index = (uint32_t)(*strpbrk(part, "0123456789") - '0');
    return node->children[index] ? part : strchr(part, ']');
}

static void format_pattern(Writer *writer, const Node *node, const char *pattern) {
    uint32_t rest = node->kind == NODE_DECLARED_FUNCTION ? 1 : 0;
    for (const char *at = pattern; *at; at++) {
        if (isdigit((unsigned char)*at)) {
            rest = (uint32_t)(*at - '0') + 1;
            print_child(writer, node, rest - 1);
        } else if (*at == '*') {
            format_children(writer, node, rest, *++at == ',');
        } else if (*at == '[') {
            at = skip_if_absent(node, at);
        } else if (*at == '_') {
            writer_soft_break(writer);
        } else if (*at == 'N' || *at == 'O') {
            writer_text(writer, *at == 'N' ? node->name->text : operator_spelling(node->op));
        } else if (*at == 'K') {
            writer_text(writer, writer->output.layout.keyword_is_tight ? "" : " ");
        } else if (*at != ']') {
            // Only the first of several plain characters starts a token.
            const bool continues = at > pattern && !strchr("0123456789N]", at[-1]);
            at += *at == '\\';
            Output *output = writer_flush(writer);
            if (continues && !output->line_is_closed)
                text_append(output->cx, &output->text, at, 1);
            else
                output_put(output, at, 1);
        }
    }
}

// Statements

static void format_opening(Writer *writer, bool on_own_line) {
    if (on_own_line)
        writer_line(writer);
    else
        writer_text(writer, " ");
}

// Returns whether the body ends in a brace.
static bool format_body(Writer *writer, const Node *parent, uint32_t index) {
    const Node *body = parent->children[index];
    const bool needs_braces = grouping_needs_braces(parent, index);
    if (body->kind == NODE_BLOCK || needs_braces) {
        format_opening(writer, writer->output.layout.brace_on_own_line);
        if (needs_braces)
            print_braced(writer, &parent->children[index], 1, (Span){0});
        else
            print_node(writer, body);
        return true;
    }
    const Name *before =
        body->span.first ? writer->stream->tokens.items[body->span.first - 1].name : NULL;
    if (name_is(before, ")") || name_is(before, "else"))
        writer_tail(writer, body->span.first);
    const char *outer = print_indent(writer);
    print_on_own_line(writer, body);
    writer->output.indent = outer;
    return false;
}

static void format_if(Writer *writer, const Node *node) {
    const Node *then = node->children[IF_THEN], *otherwise = node->children[IF_ELSE];
    const bool is_braced = format_body(writer, node, IF_THEN);
    if (!otherwise)
        return;
    if (!is_braced && then->span.first)
        writer_tail(writer, then->span.last + 1);
    format_opening(writer, !is_braced || writer->output.layout.else_on_own_line);
    writer_text(writer, "else");
    if (otherwise->kind == NODE_IF) {
        writer_text(writer, " ");
        print_node(writer, otherwise);
    } else {
        format_body(writer, node, IF_ELSE);
    }
}

static void format_compound(Writer *writer, const Node *node) {
    const Node *last = node->children[node->count - 1];
    if (node_is_loop(node) && node->children[LOOP_HINTS]) {
        print_node(writer, node->children[LOOP_HINTS]);
        writer_line(writer);
    }
    format_pattern(writer, node, pattern_of(node));
    if (node->kind == NODE_IF) {
        format_if(writer, node);
    } else if (node->kind == NODE_DO) {
        const bool is_braced = format_body(writer, node, DO_BODY);
        format_opening(writer, !is_braced || writer->output.layout.else_on_own_line);
        format_pattern(writer, node, "whileK(2);");
    } else if (node->kind == NODE_LABEL && last->kind == NODE_EMPTY) {
        print_node(writer, last);
    } else if (node->kind == NODE_LABEL || (node->kind == NODE_CASE && last->kind == NODE_CASE)) {
        print_on_own_line(writer, last);
    } else {
        format_body(writer, node, node->count - 1);
    }
}

// Declarations

static bool star_joins_type(const Writer *writer, const Node *pointer) {
    const Node *holder = pointer->parent;
    const bool is_one_of_several = node_is(holder, NODE_VARIABLE) && holder->parent->count > 2;
    return writer->output.layout.star_joins_type && !is_one_of_several &&
           !node_is(holder, NODE_DECLARED_PAREN);
}

static void format_pointer(Writer *writer, const Node *node) {
    const Node *qualifiers = node->children[POINTER_QUALIFIERS],
               *inner = node->children[POINTER_INNER];
    writer_text(writer, "*");
    if (star_joins_type(writer, node) &&
        (qualifiers || (inner && inner->kind != NODE_DECLARED_POINTER)))
        writer_text(writer, " ");
    format_pattern(writer, node, inner ? "[0 ]1" : "[0]");
}

// For a DECLARATION, FUNCTION, PARAMETER or TYPE_NAME.
static void format_specifiers(Writer *writer, const Node *node) {
    const Node *declared = node->count > DECLARATOR ? node->children[DECLARATOR] : NULL;
    print_node(writer, node->children[SPECIFIERS]);
    if (!declared)
        return;
    if (declared->kind == NODE_VARIABLE)
        declared = declared->children[VARIABLE_DECLARATOR];
    if (declared->kind != NODE_DECLARED_POINTER || !star_joins_type(writer, declared))
        writer_text(writer, " ");
}

static void format_declared(Writer *writer, const Node *node) {
    format_specifiers(writer, node);
    if (node->kind == NODE_DECLARATION) {
        format_children(writer, node, DECLARATOR, true);
        writer_text(writer, ";");
        return;
    }
    format_pattern(writer, node, node->kind == NODE_TYPE_NAME ? "[1]" : "[1][ 2]");
    if (node->kind == NODE_FUNCTION) {
        writer_line(writer);
        print_node(writer, node->children[FUNCTION_BODY]);
    }
}

void format_node(Writer *writer, const Node *node) {
    switch (node->kind) {
    case NODE_BLOCK:
        print_braced(writer, node->children, node->count, node->span);
        break;
    case NODE_IF:
    case NODE_SWITCH:
    case NODE_CASE:
    case NODE_DEFAULT:
    case NODE_LABEL:
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        format_compound(writer, node);
        break;
    case NODE_DECLARATION:
    case NODE_FUNCTION:
    case NODE_PARAMETER:
    case NODE_TYPE_NAME:
        format_declared(writer, node);
        break;
    case NODE_DECLARED_POINTER:
        format_pointer(writer, node);
        break;
    case NODE_DESIGNATED:
        for (uint32_t i = 0; i < node->count; i++) {
            writer_text(writer, i + 1 == node->count ? " = " : "");
            print_child(writer, node, i);
        }
        break;
    case NODE_LOOP_PRAGMA:
        if (!output_line_is_empty(writer_flush(writer)))
            writer_line(writer);
        format_pattern(writer, node, pattern_of(node));
        writer_flush(writer)->line_is_closed = true;
        break;
    case NODE_OPAQUE:
        context_fail(writer->output.cx, node_location(writer->output.cx, node),
                     "this code cannot be moved out of its header");
    default:
        format_pattern(writer, node, pattern_of(node));
    }
}
