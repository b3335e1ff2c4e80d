// Turns lexemes into tokens. The flex rules read a copy of the text from which line splices and
// trigraphs are gone; a list of those cuts leads from an offset in the copy back to a location.
#include "frontend/preprocess/scan.h"

#include <limits.h>
#include <string.h>

#include "frontend/preprocess/lexeme.h"
#include "frontend/preprocess/spelling.h"

enum { LONG_TEXT = 4096 };

// The character that a trigraph at `at` stands for, or 0.
static char trigraph(const char *at) {
    static const char endings[] = "=(/)'<!>-";
    const char *ending = at[0] == '?' && at[1] == '?' && at[2] ? strchr(endings, at[2]) : NULL;
    return ending ? "#[\\]^{|}~"[ending - endings] : '\0';
}

// How many bytes after a backslash complete a line splice: 0 if it starts none.
static size_t splice_tail(const char *at) {
    size_t blanks = strspn(at, " \t");
    if (at[blanks] == '\r' && at[blanks + 1] == '\n')
        return blanks + 2;
    return at[blanks] == '\r' || at[blanks] == '\n' ? blanks + 1 : 0;
}

static char *copy_without_cuts(Scanner *scanner, const char *bytes, size_t length) {
    char *copy = context_allocate(scanner->cx, length + 2);
    uint32_t count = 0;
    for (const char *at = bytes, *end = bytes + length; at < end;) {
        size_t plain = strcspn(at, "\\?");
        memcpy(copy + count, at, plain);
        count += (uint32_t)plain;
        at += plain;
        if (at == end)
            break;
        size_t width = trigraph(at) ? 3 : 1;
        char character = width == 3 ? trigraph(at) : *at;
        size_t tail = character == '\\' ? splice_tail(at + width) : 0;
        if (tail)
            VECTOR_PUSH(scanner->cx, &scanner->cuts, (Cut){2 * count, (uint32_t)(width + tail)});
        else if (width == 3)
            VECTOR_PUSH(scanner->cx, &scanner->cuts, (Cut){2 * count + 1, 2});
        if (!tail)
            copy[count++] = character;
        at += width + tail;
    }
    scanner->length = count;
    return copy;
}

// The location of an offset, after the cuts before `limit`. Limits never decrease.
static Location locate(Scanner *scanner, uint32_t offset, uint32_t limit) {
    while (scanner->cuts_passed < scanner->cuts.count &&
           scanner->cuts.items[scanner->cuts_passed].place < limit)
        scanner->bytes_cut += scanner->cuts.items[scanner->cuts_passed++].length;
    return scanner->base ? scanner->base + offset + scanner->bytes_cut : 0;
}

static Location locate_begin(Scanner *scanner, Lexeme lexeme) {
    uint32_t offset = (uint32_t)(lexeme.text - scanner->text);
    return locate(scanner, offset, 2 * offset + 1);
}

static Location locate_end(Scanner *scanner, Lexeme lexeme) {
    uint32_t offset = (uint32_t)(lexeme.text - scanner->text) + lexeme.length;
    return locate(scanner, offset, 2 * offset);
}

static Name *plain_spelling(Context *cx, Lexeme digraph) {
    if (digraph.text[0] == '<')
        return name_of(cx, digraph.text[1] == ':' ? "[" : "{");
    if (digraph.text[1] == '>')
        return name_of(cx, digraph.text[0] == ':' ? "]" : "}");
    return name_of(cx, digraph.length == 2 ? "#" : "##");
}

static void put_utf8(Context *cx, Text *text, uint32_t code) {
    static const unsigned leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int tails = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text_printf(cx, text, "%c", (int)(leads[tails] | code >> 6 * tails));
    for (int tail = tails - 1; tail >= 0; tail--)
        text_printf(cx, text, "%c", (int)(0x80 | (code >> 6 * tail & 0x3F)));
}

// A name is the same whether its letters are written out or escaped.
static Name *unescaped_name(Context *cx, Lexeme name) {
    Text text = {0};
    for (const char *at = name.text; at < name.text + name.length;) {
        const char *letter = at;
        uint32_t code;
        // Escapes of ASCII, and past the end of Unicode, stay as they are.
        if (!spelling_next_character(&at, &code) && code >= 0xA0 && code <= 0x10FFFF)
            put_utf8(cx, &text, code);
        else
            text_append(cx, &text, letter, (size_t)(at - letter));
    }
    return name_intern(cx, text.bytes, text.length);
}

// Most tokens are one character long, and need not be hashed more than once.
static Name *spelling_of(const Scanner *scanner, Lexeme lexeme) {
    if (lexeme.length != 1 || !scanner->short_names)
        return name_intern(scanner->cx, lexeme.text, lexeme.length);
    Name **name = &scanner->short_names[(unsigned char)lexeme.text[0]];
    if (!*name)
        *name = name_intern(scanner->cx, lexeme.text, lexeme.length);
    return *name;
}

static void set_token(Scanner *scanner, int kind, Lexeme lexeme, uint8_t flags) {
    Token *token = &scanner->token;
    token->location = locate_begin(scanner, lexeme);
    token->length = locate_end(scanner, lexeme) - token->location;
    token->flags = flags | scanner->fence;
    if (kind == LEXEME_DIGRAPH) {
        token->kind = TOKEN_PUNCTUATOR;
        token->name = plain_spelling(scanner->cx, lexeme);
        return;
    }
    const bool is_escaped = kind == LEXEME_ESCAPED_NAME;
    token->kind = (uint8_t)(is_escaped ? TOKEN_IDENTIFIER : kind);
    token->name = is_escaped ? unescaped_name(scanner->cx, lexeme) : spelling_of(scanner, lexeme);
    if (scanner->base)
        token->name->is_written = true;
}

static void set_end(Scanner *scanner, uint8_t flags) {
    Lexeme nothing = {scanner->text + scanner->length, 0};
    set_token(scanner, TOKEN_END, nothing, TOKEN_STARTS_LINE);
    if (!(flags & TOKEN_STARTS_LINE))
        scanner->line_end = scanner->line_begin = scanner->token.location;
}

static void note_wide_blank(Scanner *scanner, Lexeme blank) {
    for (uint32_t i = 0; i < blank.length; i++) {
        if ((unsigned char)blank.text[i] >= 0x80) {
            const Location begin = locate_begin(scanner, (Lexeme){blank.text + i, 0});
            const Location end = locate_end(scanner, blank);
            VECTOR_PUSH(scanner->cx, &scanner->wide_blanks, (Extent){begin, end});
            return;
        }
    }
}

static void advance(Scanner *scanner, uint8_t flags) {
    for (;; flags |= TOKEN_AFTER_SPACE) {
        Lexeme lexeme;
        int kind = lexeme_read(&lexeme, scanner->reader);
        switch (kind) {
        case LEXEME_BLANK:
            note_wide_blank(scanner, lexeme);
            break;
        case LEXEME_COMMENT:
            break;
        case LEXEME_LINE_END:
            scanner->line_begin = locate_end(scanner, lexeme);
            if (!(flags & TOKEN_STARTS_LINE))
                scanner->line_end = scanner->line_begin;
            flags |= TOKEN_STARTS_LINE;
            break;
        case LEXEME_FENCE_OPEN:
        case LEXEME_FENCE_CLOSE:
            scanner->fence = kind == LEXEME_FENCE_OPEN ? TOKEN_FENCED : 0;
            break;
        case LEXEME_UNCLOSED_COMMENT:
            if (scanner->base)
                context_fail(scanner->cx, locate_begin(scanner, lexeme), "unterminated comment");
            set_token(scanner, TOKEN_OTHER, lexeme, flags);
            return;
        case TOKEN_END:
            set_end(scanner, flags);
            return;
        default:
            set_token(scanner, kind, lexeme, flags);
            return;
        }
    }
}

static void open_text(Context *cx, Scanner *scanner, const char *bytes, size_t length,
                      Location base) {
    *scanner = (Scanner){.cx = cx, .base = base, .line_begin = base, .line_end = base};
    char *copy = copy_without_cuts(scanner, bytes, length);
    scanner->text = copy;
    if (length >= LONG_TEXT)
        scanner->short_names = NEW_ARRAY(cx, Name *, UCHAR_MAX + 1);
    scanner->reader = lexeme_reader_create(cx, copy, scanner->length);
    advance(scanner, TOKEN_STARTS_LINE);
}

void scanner_open(Context *cx, Scanner *scanner, const Source *source) {
    // A host that dumps its source often writes the string's terminator too.
    size_t end = source->length;
    while (source == cx->tokens->main && end > source->start && !source->bytes[end - 1])
        end--;
    open_text(cx, scanner, source->bytes + source->start, end - source->start,
              source->base + source->start);
}

Token scanner_take(Scanner *scanner) {
    Token token = scanner->token;
    if (token.kind != TOKEN_END)
        advance(scanner, 0);
    return token;
}

void scanner_take_line(Scanner *scanner, Tokens *line) {
    line->count = 0;
    while (!scanner_at_line_start(scanner))
        VECTOR_PUSH(scanner->cx, line, scanner_take(scanner));
}

Tokens scan_string(Context *cx, const char *text) {
    Scanner scanner;
    open_text(cx, &scanner, text, strlen(text), 0);
    Tokens tokens = {0};
    do
        VECTOR_PUSH(cx, &tokens, scanner_take(&scanner));
    while (VECTOR_LAST(&tokens).kind != TOKEN_END);
    return tokens;
}

const char *scan_quote_path(Context *cx, const char *path) {
    Text text = {0};
    for (; *path; path++)
        text_printf(cx, &text, strchr("\"\\", *path) ? "\\%c" : "%c",
                    (unsigned char)*path < ' ' ? '?' : *path);
    return string_format(cx, "\"%s\"", text_string(&text));
}

const char *tokens_spell(Context *cx, const Token *tokens, size_t count) {
    Text text = {0};
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && tokens[i].flags & TOKEN_AFTER_SPACE)
            text_put(cx, &text, " ");
        text_append(cx, &text, tokens[i].name->text, tokens[i].name->length);
    }
    return text_string(&text);
}
