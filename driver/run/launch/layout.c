// Flattens a type into its scalars.
#include "driver/run/launch/layout.h"

#include "driver/run/launch/signature.h"

// A larger struct is taken as bytes.
enum { MAX_STRUCT_BYTES = 1 << 16 };

static void add_lanes(Context *cx, Layout *layout, size_t offset, Element element, size_t count) {
    const Element lane = {.kind = element.kind, .lane_bytes = element.lane_bytes, .width = 1};
    for (size_t i = 0; i < count; i++)
        VECTOR_PUSH(cx, &layout->fields, (Field){offset + i * lane.lane_bytes, lane});
}

static size_t aligned(size_t offset, int64_t alignment) {
    return (offset + (size_t)alignment - 1) / (size_t)alignment * (size_t)alignment;
}

// The type's size is known, and so are those of its parts: nothing is packed or realigned.
static void add_fields(Context *cx, Layout *layout, size_t offset, const Type *type) {
    const size_t bytes = (size_t)type_size(type);
    if (type->kind == TYPE_ARRAY) {
        for (size_t at = 0; at < bytes; at += (size_t)type_size(type->element))
            add_fields(cx, layout, offset + at, type->element);
    } else if (type->kind == TYPE_STRUCT && bytes) {
        FOR_EACH (member, &type->record->members) {
            offset = aligned(offset, type_alignment(member->type));
            add_fields(cx, layout, offset, member->type);
            offset += (size_t)type_size(member->type);
        }
    } else {
        const Element element = signature_element(cx, type);
        if (element.kind == LANE_NONE || element.is_struct)
            add_lanes(cx, layout, offset, element_find("uchar"), bytes);
        else
            add_lanes(cx, layout, offset, element, element.width);
    }
}

Layout layout_of_lanes(Context *cx, Element element) {
    const size_t lanes = element.is_struct ? 1 : element_lanes(element);
    Layout layout = {.bytes = lanes * element.lane_bytes};
    add_lanes(cx, &layout, 0, element, lanes);
    return layout;
}

Layout layout_of_element(Context *cx, Element element) {
    Layout layout = layout_of_lanes(cx, element);
    if (!element.is_struct)
        layout.fields.count = element.width;
    return layout;
}

Layout layout_of_type(Context *cx, const Type *declared, Element element) {
    while (declared->kind == TYPE_ARRAY)
        declared = declared->element;
    if (declared->kind == TYPE_VECTOR && !element.is_struct) {
        element.width = (size_t)type_width(declared);
        return layout_of_element(cx, element);
    }
    const int64_t bytes = declared->kind == TYPE_STRUCT ? type_size(declared) : 0;
    if (!element.is_struct || bytes <= 0 || bytes > MAX_STRUCT_BYTES)
        return layout_of_lanes(cx, element);
    Layout layout = {.bytes = (size_t)bytes};
    add_fields(cx, &layout, 0, declared);
    return layout;
}
