// Input files of every kind (kernels, scripts, launch files), and places in them.
#ifndef CLOPT_FRONTEND_SUPPORT_SOURCE_H
#define CLOPT_FRONTEND_SUPPORT_SOURCE_H

#include "frontend/support/text.h"

// A stretch of a source that was put together from others. It reaches to the next one.
typedef struct SourcePiece {
    uint32_t offset;
    Location origin; // of its first byte; 0 for text that no file has
} SourcePiece;

typedef VECTOR(SourcePiece) SourcePieces;

struct Source {
    const char *path;
    const char *bytes; // as saved, never changed; two NUL bytes follow
    uint32_t length;
    uint32_t start;               // the offset past a UTF-8 byte order mark
    Location base;                // the location of bytes[0]
    VECTOR(uint32_t) line_starts; // filled on demand
    SourcePieces pieces;          // none for a file
};

typedef struct Position {
    const Source *source;  // NULL for location 0
    uint32_t line, column; // from 1; columns count bytes
} Position;

// Copies the bytes. Fails for UTF-16, UTF-32 and files past the size limit.
Source *source_add(Context *cx, const char *path, const char *bytes, size_t length);
// Returns NULL, with errno set, if the file cannot be read.
Source *source_try_read(Context *cx, const char *path);
// Fails if the file cannot be read.
Source *source_read(Context *cx, const char *path);

Source *source_at(const Context *cx, Location location);
// In the file where the text was written.
Position source_position(Context *cx, Location location);
// Whether the text was copied into its source from a file of another name, as a bundled header is.
bool source_is_borrowed(Context *cx, Location location);

// Appends "file:line:column: error: message", the source line and a caret.
void diagnostic_render(Context *cx, const Diagnostic *diagnostic, bool color, Text *out);

#endif
