// An entry is a file of strings, each ended by a NUL. It is named by a hash of its key, and holds
// the whole key, so that a collision is only a miss. Sharing a few thousand names bounds the cache.
// A checksum makes a damaged entry a miss too.
#include "driver/session/cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/session/environment.h"
#include "frontend/support/hash.h"

enum { MAX_ENTRIES = 1 << 14 };

typedef enum Part {
    PART_BUILD,
    PART_KEY,
    PART_OFFER,
    PART_NOTE,
    PART_RULE,
    PART_TEXT,
    PART_CHECKSUM, // of those before
    PART_COUNT,
} Part;

// NULL if the user has no place for it.
static const char *entry_path(Context *cx, const char *key) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if (!cache || *cache != '/')
        cache = home && *home ? string_format(cx, "%s/.cache", home) : NULL;
    if (!cache)
        return NULL;
    const char *folder = string_format(cx, "%s/clopt", cache);
    mkdir(cache, 0700);
    mkdir(folder, 0700);
    unsigned hash = 0;
    HASH_JEN(key, strlen(key), hash);
    return string_format(cx, "%s/%04x", folder, hash % MAX_ENTRIES);
}

static const char *build_stamp(Context *cx) {
    const char *path = environment_own_path(cx);
    struct stat status = {0};
    stat(path, &status);
    return string_format(cx, "%s %lld %lld", path, (long long)status.st_size,
                         (long long)status.st_mtime);
}

static const char *checksum(Context *cx, const char *const parts[PART_COUNT]) {
    Text hashes = {0};
    for (int i = 0; i < PART_CHECKSUM; i++) {
        unsigned hash = 0;
        HASH_JEN(parts[i], strlen(parts[i]), hash);
        text_printf(cx, &hashes, "%08x", hash);
    }
    return hashes.bytes;
}

static bool read_parts(Context *cx, FILE *file, const char *parts[PART_COUNT]) {
    char *part = NULL;
    size_t capacity = 0;
    int count = 0;
    for (ssize_t length; count < PART_COUNT && (length = getdelim(&part, &capacity, 0, file)) > 0 &&
                         !part[length - 1];)
        parts[count++] = string_duplicate(cx, part);
    free(part);
    return count == PART_COUNT && strcmp(parts[PART_CHECKSUM], checksum(cx, parts)) == 0;
}

bool cache_find(Context *cx, const char *key, Proposal *proposal) {
    const char *path = entry_path(cx, key), *parts[PART_COUNT];
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    const bool is_whole = read_parts(cx, file, parts);
    fclose(file);
    if (!is_whole || strcmp(parts[PART_BUILD], build_stamp(cx)) != 0 ||
        strcmp(parts[PART_KEY], key) != 0)
        return false;
    *proposal = (Proposal){(Offer)strtol(parts[PART_OFFER], NULL, 10), parts[PART_NOTE],
                           parts[PART_RULE], parts[PART_TEXT]};
    return true;
}

void cache_store(Context *cx, const char *key, const Proposal *proposal) {
    const char *path = entry_path(cx, key);
    if (!path)
        return;
    const char *parts[PART_COUNT] = {
        [PART_BUILD] = build_stamp(cx),
        [PART_KEY] = key,
        [PART_OFFER] = string_format(cx, "%d", (int)proposal->offer),
        [PART_NOTE] = proposal->note,
        [PART_RULE] = proposal->rule,
        [PART_TEXT] = proposal->text,
    };
    parts[PART_CHECKSUM] = checksum(cx, parts);
    char *temporary = string_format(cx, "%s-XXXXXX", path);
    const int descriptor = mkstemp(temporary);
    FILE *file = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (!file)
        return;
    bool is_written = true;
    for (int i = 0; i < PART_COUNT; i++)
        is_written &= fwrite(parts[i], strlen(parts[i]) + 1, 1, file) == 1;
    if (fclose(file) != 0 || !is_written || rename(temporary, path) != 0)
        unlink(temporary);
}
