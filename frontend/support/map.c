#include "frontend/support/map.h"

#include "frontend/support/hash.h"

typedef struct MapEntry {
    const void *key;
    void *value;
    UT_hash_handle hh;
} MapEntry;

static MapEntry *find(const Map *map, const void *key) {
    MapEntry *entry;
    HASH_FIND_PTR(map->entries, &key, entry);
    return entry;
}

static MapEntry *insert(Context *cx, Map *map, const void *key) {
    MapEntry *entry = NEW(cx, MapEntry);
    entry->key = key;
    HASH_ADD_PTR(map->entries, key, entry);
    return entry;
}

void map_put(Context *cx, Map *map, const void *key, void *value) {
    MapEntry *entry = find(map, key);
    (entry ? entry : insert(cx, map, key))->value = value;
}

void *map_get(const Map *map, const void *key) {
    const MapEntry *entry = find(map, key);
    return entry ? entry->value : NULL;
}

bool map_has(const Map *map, const void *key) {
    return find(map, key) != NULL;
}

size_t map_count(const Map *map) {
    return HASH_COUNT(map->entries);
}

bool map_add(Context *cx, Map *map, const void *key) {
    if (find(map, key))
        return false;
    insert(cx, map, key);
    return true;
}
