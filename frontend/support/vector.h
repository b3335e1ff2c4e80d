// Growable arrays in a context's arena; a zeroed one is empty. utarray cannot serve here, because
// it has no allocator hook and would leak when an error unwinds.
#ifndef CLOPT_FRONTEND_SUPPORT_VECTOR_H
#define CLOPT_FRONTEND_SUPPORT_VECTOR_H

#include <stddef.h>

typedef struct Context Context;

#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        __typeof__(Type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

// The item comes last so that it may be a compound literal. It must not touch the vector.
#define VECTOR_PUSH(cx, vector, ...)                                                               \
    ((vector)->items = (vector)->count < (vector)->capacity                                        \
                           ? (vector)->items                                                       \
                           : vector_reserve(cx, (vector)->items, &(vector)->capacity,              \
                                            (vector)->count + 1, sizeof *(vector)->items),         \
     (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)

// For an array that may grow very large, and into which nobody keeps a pointer while it does: its
// old storage is given back.
#define VECTOR_PUSH_UNSHARED(cx, vector, ...)                                                      \
    ((vector)->items = (vector)->count < (vector)->capacity                                        \
                           ? (vector)->items                                                       \
                           : vector_grow_unshared(cx, (vector)->items, &(vector)->capacity,        \
                                                  sizeof *(vector)->items),                        \
     (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)

#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])

// Declares `item` as a pointer to each element in turn. The body must not grow the vector.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a declarator
#define FOR_EACH(item, vector)                                                                     \
    for (__typeof__(*(vector)->items) *item = (vector)->items,                                     \
                                      *item##_end = item ? item + (vector)->count : NULL;          \
         item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

// Returns storage for at least `needed` items that starts with the old ones, which may move.
void *vector_reserve(Context *cx, void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));
void *vector_grow_unshared(Context *cx, void *items, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#endif
