#include "backend/blanks.h"

#include "frontend/preprocess/scan.h"

static bool is_ascii(const Text *text) {
    for (size_t i = 0; i < text->length; i++)
        if ((unsigned char)text->bytes[i] >= 0x80)
            return false;
    return true;
}

// A wide blank is a sequence of UTF-8, or Latin-1's one byte.
static void put_plain(Context *cx, const char *at, const char *end, Text *out) {
    while (at < end) {
        const unsigned char first = (unsigned char)*at;
        text_append(cx, out, first < 0x80 ? at : " ", 1);
        at += 1 + (first >= 0xC0) + (first >= 0xE0);
    }
}

Text blanks_make_plain(Context *cx, const Text *text) {
    if (is_ascii(text))
        return *text;
    const Source *source = source_add(cx, cx->tokens->main->path, text->bytes, text->length);
    Scanner scanner;
    scanner_open(cx, &scanner, source);
    while (scanner.token.kind != TOKEN_END)
        scanner_take(&scanner);
    Text plain = {0};
    const char *copied = source->bytes;
    FOR_EACH (blank, &scanner.wide_blanks) {
        const char *begin = source->bytes + (blank->begin - source->base);
        text_append(cx, &plain, copied, (size_t)(begin - copied));
        copied = begin + (blank->end - blank->begin);
        put_plain(cx, begin, copied, &plain);
    }
    text_append(cx, &plain, copied, (size_t)(source->bytes + source->length - copied));
    return plain;
}
