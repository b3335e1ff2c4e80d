// The types of OpenCL C and its rules for converting between them. Types are immutable, and are
// compared with type_equal(), never by address.
#ifndef CLOPT_FRONTEND_TREE_TYPE_H
#define CLOPT_FRONTEND_TREE_TYPE_H

#include "frontend/support/map.h"
#include "frontend/tree/node.h"

typedef enum TypeKind {
    // Of a value that the host will supply by -D, of a call to an unknown built-in, and of whatever
    // is computed from those. It converts to anything, and nothing may be assumed about it.
    TYPE_UNKNOWN,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR,
    TYPE_UCHAR,
    TYPE_SHORT,
    TYPE_USHORT,
    TYPE_INT,
    TYPE_UINT,
    TYPE_LONG,
    TYPE_ULONG,
    TYPE_HALF,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_VECTOR,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_FUNCTION,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_HANDLE, // images, samplers, events, pipes, atomics and the like: `alias` says which
} TypeKind;

typedef enum AddressSpace {
    SPACE_PRIVATE,
    SPACE_GLOBAL,
    SPACE_LOCAL,
    SPACE_CONSTANT,
    SPACE_GENERIC
} AddressSpace;

typedef enum HandleAccess {
    HANDLE_READ_ONLY, // the default
    HANDLE_WRITE_ONLY,
    HANDLE_READ_WRITE
} HandleAccess;

typedef struct Member {
    Name *name; // NULL for an anonymous struct or union
    const Type *type;
} Member;

typedef struct Record {
    Name *tag;
    VECTOR(Member) members;
    Map types;              // of the members by their names, those of anonymous members included
    const Node *definition; // the TAGGED node that lists the members; NULL while it is incomplete
    bool is_complete;
    // At any depth. They are kept, since a walk may meet the same record over and over.
    bool has_const_part, may_hold_pointer;
    int64_t size, alignment; // -1 where the device decides
} Record;

// Qualifiers and the address space belong to the object: for `__global const float *p` they are
// on the pointer's `element`, and so on the type of `p[i]`. An array shares its element's.
struct Type {
    TypeKind kind : 8;
    AddressSpace space : 8;
    bool is_const, is_volatile, is_restrict;
    // size_t, ptrdiff_t and results computed in them: long here, but 32 bits on some devices.
    bool has_device_width;
    bool is_enum;            // an integer whose signedness and width the compiler picks
    bool is_realigned;       // by an attribute of its typedef
    HandleAccess access : 8; // of an image or a pipe
    // Of a vector or an array; -1 for an array of unknown length. Of a function, the number of
    // `parameters`; -1 if it takes any.
    int64_t length;
    const Type *element; // of a vector, pointer or array; the result of a function
    const Type *const *parameters;
    const Record *record;
    const char *alias; // the typedef name through which it was written, or NULL
};

// For kinds up to TYPE_DOUBLE.
const Type *type_basic(TypeKind kind);
const Type *type_size_t(void);
const Type *type_ptrdiff_t(void);
const Type *type_handle(Context *cx, const char *name);
// A copy that may be changed until it is handed out.
Type *type_copy(Context *cx, const Type *type);
// A width of 1 gives the element itself.
const Type *type_vector(Context *cx, const Type *element, int width);
const Type *type_pointer(Context *cx, const Type *element);
const Type *type_array(Context *cx, const Type *element, int64_t length);
// The type of the value: no qualifiers, no address space.
const Type *type_unqualified(Context *cx, const Type *type);
// As type_unqualified(), and an array becomes a pointer to its element.
const Type *type_decayed(Context *cx, const Type *type);
const Type *type_qualified(Context *cx, const Type *type, AddressSpace space, bool is_const);

// Ignores aliases and the outermost qualifiers and space. TYPE_UNKNOWN equals nothing, size_t is
// not ulong, and an enum is not an int.
bool type_equal(const Type *left, const Type *right);

// Scalars only; ask type_lane() first to include vectors. bool counts as an unsigned integer.
static inline bool type_is_integer(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_ULONG;
}

static inline bool type_is_floating(const Type *type) {
    return type->kind >= TYPE_HALF && type->kind <= TYPE_DOUBLE;
}

static inline bool type_is_arithmetic(const Type *type) {
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_DOUBLE;
}

// A signed integer.
static inline bool type_is_signed(const Type *type) {
    return type->kind == TYPE_CHAR || type->kind == TYPE_SHORT || type->kind == TYPE_INT ||
           type->kind == TYPE_LONG;
}

// The element of a vector, else the type itself; and how many of those it holds.
static inline const Type *type_lane(const Type *type) {
    return type->kind == TYPE_VECTOR ? type->element : type;
}

static inline int type_width(const Type *type) {
    return type->kind == TYPE_VECTOR ? (int)type->length : 1;
}

// Of the type itself, or of an element or member at any depth.
bool type_has_const_part(const Type *type);
bool type_may_hold_pointer(const Type *type);

// In bytes; -1 if unknown or up to the device.
int64_t type_size(const Type *type);
int64_t type_alignment(const Type *type);
// Of an arithmetic scalar.
static inline int type_bits(const Type *type) {
    static const int bits[] = {
        [TYPE_BOOL] = 1,    [TYPE_CHAR] = 8,  [TYPE_UCHAR] = 8,  [TYPE_SHORT] = 16,
        [TYPE_USHORT] = 16, [TYPE_INT] = 32,  [TYPE_UINT] = 32,  [TYPE_LONG] = 64,
        [TYPE_ULONG] = 64,  [TYPE_HALF] = 16, [TYPE_FLOAT] = 32, [TYPE_DOUBLE] = 64,
    };
    return type_is_arithmetic(type) ? bits[type->kind] : 0;
}

const Type *type_integer(int bits, bool is_signed);

const Type *type_promoted(const Type *type);
// The type in which a binary operator works on these operands; NULL if they do not go together.
const Type *type_common(Context *cx, const Type *left, const Type *right);
// The same for two arithmetic scalars. The result may keep the qualifiers of either.
const Type *type_common_scalar(const Type *left, const Type *right);
// What a comparison of two such values gives: int, or a signed vector of the same shape.
const Type *type_of_comparison(Context *cx, const Type *type);

// As C declares `declared` ("" for a type name), with qualifiers, space and the author's alias.
const char *type_spell(Context *cx, const Type *type, const char *declared);
// The words that qualify it, as they are written: "__global", "const".
Strings type_qualifier_words(Context *cx, const Type *type, bool is_pointed_to);
// "uchar4", "float": the built-in name of a scalar or vector, as in convert_uchar4.
const char *type_builtin_name(Context *cx, const Type *type);
// The reverse; NULL for any other name.
const Type *type_from_builtin_name(Context *cx, const char *name);

// The names that act as typedefs from the start: uint, float4, size_t, image2d_t, ...
typedef struct NamedType {
    Name *name;
    const Type *type;
} NamedType;
typedef VECTOR(NamedType) NamedTypes;
NamedTypes type_predeclared(Context *cx);

#endif
