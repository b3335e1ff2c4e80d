// Escaping, highlighting and the style sheet.
#include "backend/report/markup.h"

#include <string.h>

#include "backend/utf8.h"

static const char *const style[] = {
    ":root{color-scheme:light dark;--page:#fff;--ink:#1f2328;--faint:#626c77;--panel:#f4f6f8;",
    "--edge:#d0d7de;--removed:#ffebe9;--added:#e2fbe8;--good:#1a7f37;--warn:#8a5d00;",
    "--bad:#cf222e;--keyword:#8250df;--type:#0550ae;--literal:#953800}",
    "@media(prefers-color-scheme:dark){:root{--page:#0d1117;--ink:#e6edf3;--faint:#949ea9;",
    "--panel:#181e26;--edge:#343b44;--removed:#381b1f;--added:#122c1e;--good:#3fb950;",
    "--warn:#d29922;--bad:#f85149;--keyword:#d2a8ff;--type:#79c0ff;--literal:#ffa657}}",
    "body{margin:0 auto;padding:1rem;max-width:110rem;background:var(--page);color:var(--ink);",
    "font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}",
    "h1{font-size:1.4rem;margin:0}h2{font-size:1.1rem;margin:1.5rem 0 .5rem}p{margin:.3rem 0}",
    "code,.line{font:13px/1.5 ui-monospace,Menlo,Consolas,monospace}",
    ".listing{border:1px solid var(--edge);border-radius:6px;overflow:hidden}",
    ".row{display:grid;grid-template-columns:1fr 1fr}.row>*{min-width:0}",
    ".row>:last-child{border-left:1px solid var(--edge)}",
    ".heads div,summary{padding:.25rem .75rem;background:var(--panel);color:var(--faint)}",
    "summary{cursor:pointer}.blank{background:var(--panel)}",
    ".removed{background:var(--removed)}.added{background:var(--added)}",
    ".line{display:flex}.line code{white-space:pre-wrap;tab-size:4;min-width:0}",
    ".line i{flex:0 0 7ch;text-align:right;white-space:pre;color:var(--faint);font-style:normal;",
    "user-select:none}.line i::after{content:'  '}",
    ".removed .line i::after{content:'- '}.added .line i::after{content:'+ '}",
    ".comment{color:var(--faint);font-style:italic}.keyword{color:var(--keyword)}",
    ".type{color:var(--type)}.literal{color:var(--literal)}",
    "aside{margin:.3rem .5rem;padding:.3rem .6rem;background:var(--panel);font-size:14px;",
    "border-left:3px solid var(--tone);--tone:var(--type)}aside>b{color:var(--tone)}",
    "body>aside{margin-inline:0}.applied{--tone:var(--good)}.declined{--tone:var(--warn)}",
    ".pictures{display:flex;flex-wrap:wrap;gap:.5rem 1.5rem;align-items:end}",
    "figure{margin:.4rem 0 0;width:19rem;max-width:100%}",
    "figcaption{font-size:12px;color:var(--faint)}",
    ".banks{display:flex;gap:2px;align-items:end}.banks b{flex:1;background:var(--good);",
    "height:calc(var(--lanes)*3px);border-bottom:2px solid var(--edge)}",
    ".banks .shared{background:var(--bad)}",
    ".chart>div{display:grid;grid-template-columns:minmax(0,2fr) 3fr 8rem;gap:0 .75rem;",
    "align-items:center;padding:.15rem 0;border-bottom:1px solid var(--panel)}",
    ".bar{position:relative}.bar b{display:block;height:14px;background:var(--faint)}",
    ".bar::after{content:'';position:absolute;inset:-5px auto -5px var(--original);",
    "border-left:1px solid var(--ink)}",
    ".chosen{font-weight:600}.chosen .bar b{background:var(--good)}",
    ".rejected{grid-column:span 2;color:var(--warn);font-size:14px}",
    "@media(max-width:50rem){body{padding:.5rem}.row{display:block}",
    ".heads,.same>:last-child{display:none}.row>:last-child{border:0}",
    ".chart>div{grid-template-columns:1fr 8rem}.chart code{grid-column:span 2}}",
};

static const char keywords[] =
    " attribute__ break case const constant continue default do else enum for global goto if inline"
    " kernel local private read_only read_write restrict return sizeof static struct switch typedef"
    " union volatile while write_only ";
static const char types[] = " bool char double float half int long short signed size_t uchar uint"
                            " ulong unsigned ushort void ";

static void append_escaped(Context *cx, Text *out, const char *bytes, size_t length) {
    size_t plain = 0;
    for (size_t at = 0; at < length; at++) {
        unsigned byte = (unsigned char)bytes[at];
        bool is_control = byte < ' ' && byte != '\t';
        if (!is_control && !strchr("<>&'\"", (int)byte))
            continue;
        text_put(cx, out, utf8_copy(cx, bytes + plain, at - plain));
        // Unicode has a picture of each control character.
        text_printf(cx, out, "&#%u;", is_control ? 0x2400 + byte : byte);
        plain = at + 1;
    }
    text_put(cx, out, utf8_copy(cx, bytes + plain, length - plain));
}

const char *markup_escape(Context *cx, const char *string) {
    Text text = {0};
    append_escaped(cx, &text, string, strlen(string));
    return text_string(&text);
}

static bool is_listed(const char *list, const char *word, size_t length) {
    for (const char *at = list; at[1]; at = strchr(at + 1, ' ')) {
        if (strncmp(at + 1, word, length) == 0 && at[length + 1] == ' ')
            return true;
    }
    return false;
}

static const char *word_class(const char *word, size_t length) {
    size_t prefix = length > 2 && string_starts_with(word, "__") ? 2 : 0;
    if (is_listed(keywords, word + prefix, length - prefix))
        return "keyword";
    while (word[length - 1] >= '0' && word[length - 1] <= '9')
        length--;
    return is_listed(types, word, length) ? "type" : NULL;
}

void markup_code(Context *cx, Text *out, LexemeKind kind, const char *bytes, size_t length) {
    static const char *const classes[LEXEME_OTHER + 1] = {[LEXEME_COMMENT] = "comment",
                                                          [LEXEME_DIRECTIVE] = "keyword",
                                                          [LEXEME_STRING] = "literal",
                                                          [LEXEME_NUMBER] = "literal"};
    const char *class = kind == LEXEME_WORD ? word_class(bytes, length) : classes[kind];
    if (class)
        text_printf(cx, out, "<span class=%s>", class);
    append_escaped(cx, out, bytes, length);
    text_put(cx, out, class ? "</span>" : "");
}

void markup_begin_page(Context *cx, Text *out, const char *title) {
    text_printf(cx, out,
                "<!doctype html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
                "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
                "<title>clopt: %s</title>\n<style>\n",
                markup_escape(cx, title));
    for (size_t i = 0; i < LENGTH_OF(style); i++)
        text_printf(cx, out, "%s\n", style[i]);
    text_put(cx, out, "</style>\n</head>\n<body>\n");
}
