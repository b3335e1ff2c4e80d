// One call of iconv.
#include "backend/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

const char *utf8_copy(Context *cx, const char *bytes, size_t length) {
    char *text = NEW_ARRAY(cx, char, length + 1), *end = text, *input = (char *)bytes;
    size_t room = length;
    iconv_t converter = iconv_open("UTF-8//IGNORE", "UTF-8");
    if ((intptr_t)converter == -1)
        context_fail(cx, 0, "cannot read UTF-8: %s", strerror(errno));
    iconv(converter, &input, &length, &end, &room);
    iconv_close(converter);
    return text;
}

const char *utf8_string(Context *cx, const char *string) {
    return string ? utf8_copy(cx, string, strlen(string)) : NULL;
}
