// A map from pointers (nodes, symbols, names) to pointers. A zeroed one is empty.
#ifndef CLOPT_FRONTEND_SUPPORT_MAP_H
#define CLOPT_FRONTEND_SUPPORT_MAP_H

#include "frontend/support/context.h"

typedef struct Map {
    struct MapEntry *entries;
} Map;

void map_put(Context *cx, Map *map, const void *key, void *value);
// Returns NULL for a key that is absent.
void *map_get(const Map *map, const void *key);
bool map_has(const Map *map, const void *key);
size_t map_count(const Map *map);
// For use as a set: returns whether the key was new.
bool map_add(Context *cx, Map *map, const void *key);

#endif
