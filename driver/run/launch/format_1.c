// JSON is UTF-8, but format 1 lets any byte that is not stand for its character in Latin-1.
#include "driver/run/launch/format_1.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

const Source *launch_migrate(Context *cx, const Source *source) {
    size_t left = source->length, room = 2 * left;
    char *text = NEW_ARRAY(cx, char, room + 1), *end = text, *input = (char *)source->bytes;
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)converter == -1)
        context_fail(cx, 0, "cannot read UTF-8: %s", strerror(errno));
    for (; iconv(converter, &input, &left, &end, &room) == (size_t)-1; left--, room -= 2) {
        const unsigned char latin_1 = (unsigned char)*input++;
        *end++ = (char)(0xC0 | latin_1 >> 6);
        *end++ = (char)(0x80 | (latin_1 & 0x3F));
    }
    iconv_close(converter);
    const size_t length = (size_t)(end - text);
    return length == source->length ? source : source_add(cx, source->path, text, length);
}
