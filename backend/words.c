// Quotes words. Unlike options_to_string(), which must suit every driver, this keeps the quotes
// that are part of a word.
#include "backend/words.h"

#include <string.h>

// What parts words, quotes them or starts a script's comment. A no-break space ends in \xA0.
#define SPECIAL " \t\n\v\f\r\xA0\"'\\#"

// Quotes go around a folder or a value, as in -I"my folder" and -DTYPE="unsigned int".
static size_t length_before_quotes(const char *word) {
    if (word[0] != '-' || !word[1])
        return 0;
    const size_t name = strcspn(word, "=" SPECIAL);
    return word[1] == 'D' && word[name] == '=' ? name + 1 : 2;
}

static void put_word(Context *cx, Text *text, const char *word) {
    if (!strpbrk(word, SPECIAL)) {
        text_put(cx, text, word);
        return;
    }
    const size_t plain = length_before_quotes(word);
    text_printf(cx, text, "%.*s\"", (int)plain, word);
    for (word += plain; *word; word++)
        text_printf(cx, text, "%s%c", strchr("\"\\", *word) ? "\\" : "", *word);
    text_put(cx, text, "\"");
}

const char *words_spell(Context *cx, const Strings *words) {
    Text text = {0};
    FOR_EACH (word, words) {
        text_put(cx, &text, text.length ? " " : "");
        put_word(cx, &text, *word);
    }
    return text_string(&text);
}
