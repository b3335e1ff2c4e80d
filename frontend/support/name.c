#include "frontend/support/name.h"

#include "frontend/support/text.h"

Name *name_intern(Context *cx, const char *text, size_t length) {
    Name *name;
    unsigned hash;
    HASH_VALUE(text, (unsigned)length, hash);
    HASH_FIND_BYHASHVALUE(hh, cx->names, text, (unsigned)length, hash, name);
    if (name)
        return name;
    name = NEW(cx, Name);
    name->text = string_copy(cx, text, length);
    name->length = (uint32_t)length;
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, cx->names, name->text, name->length, hash, name);
    return name;
}

Name *name_of(Context *cx, const char *text) {
    return name_intern(cx, text, strlen(text));
}

bool name_is(const Name *name, const char *text) {
    return name && strcmp(name->text, text) == 0;
}
