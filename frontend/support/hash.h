// uthash with its tables in the arena. A `Context *cx` must be in scope wherever one is added to.
#ifndef CLOPT_FRONTEND_SUPPORT_HASH_H
#define CLOPT_FRONTEND_SUPPORT_HASH_H

#include "frontend/support/context.h"

#define uthash_malloc(size) context_allocate(cx, size)
#define uthash_free(pointer, size) ((void)(pointer))
#define uthash_fatal(message) context_unwind(cx)
#define HASH_FUNCTION(key, length, hash) HASH_FNV(key, length, hash)
#include <uthash.h>

#endif
