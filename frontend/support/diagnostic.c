// Shows a diagnostic in the form that editors and people know from compilers.
#include <string.h>

#include "frontend/support/source.h"

// Of a longer line, only this much is shown on either side of the caret.
enum { EXCERPT_REACH = 120 };

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

// Control characters would reach the terminal.
static void put_printable(Context *cx, Text *out, const char *begin, const char *end) {
    for (const char *at = begin; at < end; at++)
        text_append(cx, out, (unsigned char)*at < ' ' && *at != '\t' && *at != '\n' ? "?" : at, 1);
    text_put(cx, out, "\n");
}

static void render_excerpt(Context *cx, Position position, Text *out) {
    const Source *source = position.source;
    const char *line = source->bytes + source->line_starts.items[position.line - 1];
    const char *caret = line + position.column - 1;
    const char *begin = caret - line > EXCERPT_REACH ? caret - EXCERPT_REACH : line;
    const char *end = caret;
    while (end < source->bytes + source->length && *end != '\n' && *end != '\r' &&
           (end - caret < EXCERPT_REACH || continues_character(*end)))
        end++;
    while (begin > line && continues_character(*begin))
        begin--;

    put_printable(cx, out, begin, end);
    for (const char *at = begin; at < caret; at++)
        if (!continues_character(*at))
            text_put(cx, out, *at == '\t' ? "\t" : " ");
    text_put(cx, out, "^\n");
}

void diagnostic_render(Context *cx, const Diagnostic *diagnostic, bool color, Text *out) {
    static const struct {
        const char *name, *color;
    } severities[] = {
        [SEVERITY_NOTE] = {"note", "\033[1;36m"},
        [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
        [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    };
    const Position position = source_position(cx, diagnostic->location);
    if (position.source)
        text_printf(cx, out, "%s:%u:%u: ", position.source->path, position.line, position.column);
    else
        text_put(cx, out, "clopt: ");
    text_printf(cx, out, "%s%s:%s ", color ? severities[diagnostic->severity].color : "",
                severities[diagnostic->severity].name, color ? "\033[0m" : "");
    put_printable(cx, out, diagnostic->message, strchr(diagnostic->message, 0));
    if (position.source)
        render_excerpt(cx, position, out);
}
