// The headers that come with a compiler. Kernels that share code with a C host include them, and
// most of what they offer OpenCL C has built in.
#include <string.h>

#include "frontend/preprocess/state.h"

#define INTEGERS(bits, type, UPPER, signed_suffix, unsigned_suffix)                                \
    "typedef " type " int" bits "_t, int_least" bits "_t;\n"                                       \
    "typedef unsigned " type " uint" bits "_t, uint_least" bits "_t;\n"                            \
    "#define INT" bits "_MIN " UPPER "_MIN\n"                                                      \
    "#define INT" bits "_MAX " UPPER "_MAX\n"                                                      \
    "#define UINT" bits "_MAX U" UPPER "_MAX\n"                                                    \
    "#define INT" bits "_C(n) n" signed_suffix "\n"                                                \
    "#define UINT" bits "_C(n) n" unsigned_suffix "\n"

static const struct {
    const char *name, *text;
} headers[] = {
    {"float.h", ""},
    {"limits.h", ""},
    {"opencl-c-base.h", ""},
    {"opencl-c.h", ""},
    {"stdbool.h", ""},
    {"stddef.h", "#define offsetof(type, member) __builtin_offsetof(type, member)\n"},
    {"stdint.h",
     INTEGERS("8", "char", "CHAR", "", "") INTEGERS("16", "short", "SHRT", "", "")
         INTEGERS("32", "int", "INT", "", "##U") INTEGERS("64", "long", "LONG", "##L", "##UL")},
};

const char *supplied_header(const char *name) {
    for (size_t i = 0; i < LENGTH_OF(headers); i++)
        if (strcmp(name, headers[i].name) == 0)
            return headers[i].text;
    return NULL;
}
