// The types of numbers, and the spellings of real ones.
#ifndef CLOPT_FRONTEND_SEMA_LITERAL_H
#define CLOPT_FRONTEND_SEMA_LITERAL_H

#include "frontend/tree/type.h"

// NULL for a malformed number. It is TYPE_UNKNOWN where compilers disagree, as for `1LL`.
const Type *literal_number_type(const Context *cx, const char *spelling);

// strtod() and "%.*g" for a float or a double, whatever locale the host program has set. The
// spelling is the shortest that reads back as the same value, and has no suffix.
double literal_read_real(const char *spelling, TypeKind kind);
const char *literal_spell_real(Context *cx, double real, TypeKind kind);

#endif
