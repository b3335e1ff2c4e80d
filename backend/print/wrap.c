// A stretch that does not fit is cut at its loosest operator outside brackets. The pieces fill the
// lines, below the bracket that holds them, and one that is still too long is cut in the same way:
//
//     vstore4(now + rate * (left + right + vload4(0, &in[i - width]) +
//                           vload4(0, &in[i + width])),
//             0, &next[i]);
//
// It reads the text and not the tree, since a line mixes new code with the author's and with
// macros.
#include "backend/print/wrap.h"

#include "backend/diff/outline.h"

enum {
    LINE_LIMIT = 100,
    LIMIT_FOR_SUBSCRIPTS = 120, // a line that is a little long reads better than a broken index
    TAB_WIDTH = 4,
    LAST_ALIGNED_COLUMN = 60, // further right, the pieces would have no room
    LEAST_GAIN = 12,          // in columns, for moving down a piece that must be cut anyway
    MAX_CUTS_DEEP = 32,
};

// From the loosest; the blank after one of these may become a line end. `?` and `:` start a line.
static const char *const operators[] = {
    " ; ",     " , ",         " = += -= *= /= %= &= |= ^= <<= >>= ",
    " ? : ",   " || ",        " && ",
    " | ",     " ^ ",         " & ",
    " == != ", " < > <= >= ", " << >> ",
    " + - ",   " * / % ",
};
enum { LEVEL_OF_COMMA = 1, LEVEL_OF_ASSIGNMENT, LEVEL_OF_CHOICE };

typedef struct Break {
    size_t offset; // of the blank
    int depth, level;
    size_t inside; // the offset just past the bracket around it; 0 if that is not on this line
} Break;

typedef struct Wrapper {
    Context *cx;
    const Layout *layout;
    const char *bytes;
    VECTOR(Break) breaks;
    size_t code_end; // a comment after the code does not count
    size_t indent, column;
    Text *out;
} Wrapper;

// Text, and the breaks within it.
typedef struct Stretch {
    size_t begin, end;
    const Break *first, *past;
    int level; // of the cuts that made it
} Stretch;

// ---- Find the breaks ----

static int level_of(const Wrapper *wrapper, size_t begin, size_t end) {
    const char *spaced =
        string_format(wrapper->cx, " %.*s ", (int)(end - begin), wrapper->bytes + begin);
    for (size_t level = 0; end > begin && level < LENGTH_OF(operators); level++)
        if (strstr(operators[level], spaced))
            return (int)level;
    return -1;
}

// `word` is where the text between the last blank and this one starts.
static void add_break(Wrapper *wrapper, size_t word, Break blank) {
    const bool ends_item = strchr(",;", wrapper->bytes[blank.offset - 1]);
    if (ends_item || blank.offset - word <= strlen("<<="))
        blank.level = level_of(wrapper, ends_item ? blank.offset - 1 : word, blank.offset);
    if (blank.level == LEVEL_OF_CHOICE)
        blank.offset = word - 1;
    if (blank.level >= 0 && (ends_item || word > strspn(wrapper->bytes, " \t")) &&
        (!wrapper->breaks.count || VECTOR_LAST(&wrapper->breaks).offset < blank.offset))
        VECTOR_PUSH(wrapper->cx, &wrapper->breaks, blank);
}

static void find_breaks(Wrapper *wrapper, const Text *line) {
    VECTOR(size_t) open = {0};
    int depth = 0;
    size_t word = 0;
    for (Lexeme lexeme = {0}; lexeme.end < line->length;) {
        lexeme = outline_lexeme(line, lexeme.end);
        const char first = line->bytes[lexeme.begin];
        if (lexeme.kind == LEXEME_BLANK) {
            if (lexeme.begin > word)
                add_break(wrapper, word,
                          (Break){lexeme.begin, depth, -1, open.count ? VECTOR_LAST(&open) : 0});
            word = lexeme.end;
        } else if (lexeme.kind != LEXEME_COMMENT) {
            wrapper->code_end = lexeme.end;
        }
        if (lexeme.kind == LEXEME_OTHER && strchr("([{", first)) {
            VECTOR_PUSH(wrapper->cx, &open, lexeme.end);
            depth++;
        } else if (lexeme.kind == LEXEME_OTHER && strchr(")]}", first)) {
            open.count -= open.count > 0;
            depth--;
        }
    }
    while (wrapper->breaks.count && VECTOR_LAST(&wrapper->breaks).offset >= wrapper->code_end)
        wrapper->breaks.count--;
}

// ---- Write the lines ----

static void put(Wrapper *wrapper, size_t begin, size_t end) {
    text_append(wrapper->cx, wrapper->out, wrapper->bytes + begin, end - begin);
    wrapper->column += end - begin;
}

static void start_line(Wrapper *wrapper, size_t column) {
    Context *cx = wrapper->cx;
    text_put(cx, wrapper->out, wrapper->layout->line_end);
    layout_put_indent(cx, wrapper->bytes, wrapper->out);
    text_printf(cx, wrapper->out, "%*s", (int)(column - wrapper->indent), "");
    wrapper->column = column;
}

// The loosest break outside brackets. Of several brackets side by side, the last that starts on
// the line is cut.
static const Break *loosest_break(const Wrapper *wrapper, Stretch stretch) {
    const Break *best = stretch.first;
    for (const Break *each = stretch.first; each < stretch.past; each++) {
        const bool fits = wrapper->column + each->offset - stretch.begin <= LINE_LIMIT;
        if (each->depth < best->depth ||
            (each->depth == best->depth &&
             (each->inside == best->inside ? each->level < best->level : fits)))
            best = each;
    }
    return best;
}

// Up to the next break like `cut`, or to the stretch's end.
static Stretch next_piece(Stretch rest, const Break *cut) {
    const Break *next = rest.first;
    while (next < rest.past &&
           (next->depth != cut->depth || next->inside != cut->inside || next->level != cut->level))
        next++;
    return (Stretch){rest.begin, next < rest.past ? next->offset : rest.end, rest.first, next,
                     cut->level};
}

// Where the pieces after the first go. Those of an operand stand further in than its neighbours.
static size_t column_for(const Wrapper *wrapper, Stretch stretch, const Break *cut, size_t outer) {
    const bool is_operand = stretch.level > LEVEL_OF_CHOICE && outer <= LAST_ALIGNED_COLUMN;
    const bool opens_here = cut->inside > stretch.begin;
    if (!opens_here)
        return outer + (is_operand ? TAB_WIDTH : 0);
    const size_t aligned = wrapper->column + cut->inside - stretch.begin;
    if (aligned <= LAST_ALIGNED_COLUMN)
        return aligned;
    return outer + TAB_WIDTH <= LAST_ALIGNED_COLUMN ? outer + TAB_WIDTH : outer;
}

// Whether a piece follows the one before it on its line. A value that must be cut anyway starts
// beside its target, unless that leaves it no room.
static bool stays(const Wrapper *wrapper, const Break *cut, size_t length, size_t column) {
    if (wrapper->column + 1 + length <= LINE_LIMIT)
        return true;
    if (column + length <= LINE_LIMIT)
        return false;
    const size_t gain = cut->level == LEVEL_OF_ASSIGNMENT ? 2 * LEAST_GAIN : LEAST_GAIN;
    return cut->level > LEVEL_OF_COMMA && wrapper->column < column + gain;
}

// Returns whether it took more than one line. `outer` is the column for any further ones.
static bool put_stretch(Wrapper *wrapper, Stretch stretch, size_t outer, int nesting) {
    if (wrapper->column + stretch.end - stretch.begin <= LINE_LIMIT ||
        stretch.first == stretch.past || nesting == MAX_CUTS_DEEP) {
        put(wrapper, stretch.begin, stretch.end);
        return false;
    }
    const Break *cut = loosest_break(wrapper, stretch);
    if (cut->inside > stretch.begin && wrapper->bytes[cut->inside - 1] == '[' &&
        wrapper->column + stretch.end - stretch.begin <= LIMIT_FOR_SUBSCRIPTS) {
        put(wrapper, stretch.begin, stretch.end);
        return false;
    }
    const size_t column = column_for(wrapper, stretch, cut, outer);
    Stretch piece = next_piece(stretch, cut);
    bool was_cut = put_stretch(wrapper, piece, column, nesting + 1);
    while (piece.past < stretch.past) {
        const size_t begin = piece.end + strspn(wrapper->bytes + piece.end, " \t");
        const size_t blank = piece.end;
        piece = next_piece((Stretch){begin, stretch.end, piece.past + 1, stretch.past, 0}, cut);
        const size_t length = piece.end - begin;
        if ((!was_cut || (cut->level > LEVEL_OF_COMMA && length <= TAB_WIDTH)) &&
            stays(wrapper, cut, length, column))
            put(wrapper, blank, begin);
        else
            start_line(wrapper, column);
        const bool may_align = wrapper->column <= LAST_ALIGNED_COLUMN;
        was_cut = put_stretch(wrapper, piece, may_align ? wrapper->column : column, nesting + 1);
    }
    return true;
}

static size_t indent_width(const char *indent) {
    size_t width = 0;
    for (; layout_blank_length(indent); indent += layout_blank_length(indent))
        width += *indent == '\t' ? TAB_WIDTH : 1;
    return width;
}

void wrap_line(Context *cx, const Layout *layout, const Text *line, Text *out) {
    const size_t code = strspn(line->bytes, " \t"), indent = indent_width(line->bytes);
    Wrapper wrapper = {cx, layout, line->bytes, .indent = indent, .column = indent, .out = out};
    // Code that starts so far to the right would fit on no line.
    if (indent + line->length - code > LINE_LIMIT && indent <= LAST_ALIGNED_COLUMN &&
        line->bytes[code] != '#')
        find_breaks(&wrapper, line);
    if (!wrapper.breaks.count) {
        text_append(cx, out, line->bytes, line->length);
        return;
    }
    const Break *breaks = wrapper.breaks.items;
    text_append(cx, out, line->bytes, code);
    put_stretch(&wrapper,
                (Stretch){code, wrapper.code_end, breaks, breaks + wrapper.breaks.count, 0},
                indent + 2 * indent_width(layout->indent_unit), 0);
    put(&wrapper, wrapper.code_end, line->length);
}
