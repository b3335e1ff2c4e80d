// Converts with iconv. Latin-1 is there because launch files and reports of format 1 promise it.
#include "backend/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

enum { BLOCK_BYTES = 4096 };

// Converts a block's worth, or as far as the bytes are in that encoding. Returns how many it took.
static size_t append_from(Context *cx, Text *out, const char *encoding, const char *bytes,
                          size_t length) {
    char block[BLOCK_BYTES], *end = block, *input = (char *)bytes;
    size_t room = sizeof block;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        context_fail(cx, 0, "cannot read %s: %s", encoding, strerror(errno));
    iconv(converter, &input, &length, &end, &room);
    iconv_close(converter);
    text_append(cx, out, block, (size_t)(end - block));
    return (size_t)(input - bytes);
}

void utf8_append(Context *cx, Text *out, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        const size_t taken = append_from(cx, out, "UTF-8", bytes + at, length - at);
        at += taken ? taken : append_from(cx, out, "ISO-8859-1", bytes + at, 1);
    }
}

const char *utf8_string(Context *cx, const char *string) {
    if (!string)
        return NULL;
    Text text = {0};
    utf8_append(cx, &text, string, strlen(string));
    return text_string(&text);
}
