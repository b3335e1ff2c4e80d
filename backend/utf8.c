// Makes well-formed UTF-8 of any bytes.
#include "backend/utf8.h"

#include <string.h>

// Returns 0 for a truncated or overlong sequence, a surrogate, or a value past Unicode's last.
static size_t sequence_length(const unsigned char *bytes, size_t available) {
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8 || length > available)
        return 0;
    uint32_t value = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = value >= 0xd800 && value <= 0xdfff;
    return value >= least[length] && value <= 0x10ffff && !is_surrogate ? length : 0;
}

void utf8_append(Context *cx, Text *out, const char *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        const unsigned char *next = (const unsigned char *)bytes + at;
        size_t size = sequence_length(next, length - at);
        if (size)
            text_append(cx, out, bytes + at, size);
        else
            text_printf(cx, out, "%c%c", 0xc0 | *next >> 6, 0x80 | (*next & 0x3f));
        at += size ? size : 1;
    }
}

const char *utf8_string(Context *cx, const char *string) {
    Text text = {0};
    utf8_append(cx, &text, string, strlen(string));
    return text_string(&text);
}
