// Replaces each #include with the text of its header, comments, macros and conditionals and all, so
// that the result can still be built with other -D values. Skipped branches get their headers too.
// A guarded header is left out where it is sure to have been read already.
#include "backend/bundle.h"

#include <inttypes.h>
#include <string.h>

#include "backend/paths.h"
#include "backend/print/numbering.h"
#include "frontend/options.h"
#include "frontend/preprocess/history.h"
#include "frontend/preprocess/scan.h"
#include "passes/framework/pins/pins.h"

enum { MAX_BUNDLE_DEPTH = 200, MAX_BUNDLE_MEBIBYTES = 64 };

// A directive of a file.
typedef struct Line {
    Extent extent;
    Tokens words; // after the `#`
} Line;

typedef VECTOR(Line) Lines;

typedef struct Outline {
    Lines lines;
    bool is_guarded; // its first and last directives are an include guard that nothing lifts
    bool is_once;
    size_t branch, branch_depth; // where it was last written; `branch` is 0 if nowhere
} Outline;

// What a file's own #line has made of its position.
typedef struct Presumed {
    int64_t offset;
    const char *path; // in quotes
} Presumed;

typedef struct Bundler {
    Context *cx;
    const History *history;
    const char *line_end;
    Text out;
    SourcePieces pieces;     // of `out`
    Map outlines;            // by Source
    Map undefined;           // the names that some #undef mentions
    Map inclusions;          // from inclusion_key() to the first Inclusion
    VECTOR(size_t) branches; // the numbers of those that are open; the first is the whole file
    size_t branch_count;
    uint32_t depth;
} Bundler;

static void put_file(Bundler *bundler, const Source *file, uint32_t from);

static bool is_pragma_once(const Line *line) {
    return line_has_word(&line->words, 0, "pragma") && line_has_word(&line->words, 1, "once");
}

static bool lines_are_guard(const Bundler *bundler, const Lines *lines) {
    const Name *guard = lines->count >= 3 ? guard_name(&lines->items[0].words) : NULL;
    if (!guard || map_has(&bundler->undefined, guard) ||
        !line_has_word(&lines->items[1].words, 0, "define") ||
        !line_has_word(&lines->items[1].words, 1, guard->text))
        return false;
    size_t depth = 1, at = 1;
    for (; at < lines->count && depth > 0; at++) {
        DirectiveKind kind = directive_branch(&lines->items[at].words);
        if (kind == DIRECTIVE_ELSE && depth == 1)
            return false;
        depth += kind == DIRECTIVE_IF;
        depth -= kind == DIRECTIVE_ENDIF;
    }
    return at == lines->count && depth == 0;
}

static Outline *outline_of(Bundler *bundler, const Source *source) {
    Context *cx = bundler->cx;
    Outline *outline = map_get(&bundler->outlines, source);
    if (outline)
        return outline;
    outline = NEW(cx, Outline);
    map_put(cx, &bundler->outlines, source, outline);

    Scanner scanner;
    scanner_open(cx, &scanner, source);
    bool starts_with_directive = scanner_at_directive(&scanner), ends_with_directive = false;
    while (scanner.token.kind != TOKEN_END) {
        ends_with_directive = scanner_at_directive(&scanner);
        Line line = {.extent.begin = scanner.line_begin};
        scanner_take(&scanner);
        if (!ends_with_directive)
            continue;
        scanner_take_line(&scanner, &line.words);
        line.extent.end = scanner.line_end;
        outline->is_once |= is_pragma_once(&line);
        VECTOR_PUSH(cx, &outline->lines, line);
    }
    outline->is_guarded =
        starts_with_directive && ends_with_directive && lines_are_guard(bundler, &outline->lines);
    return outline;
}

static void put_line(Bundler *bundler, const char *line) {
    text_printf(bundler->cx, &bundler->out, "%s%s", line, bundler->line_end);
}

// __LINE__ and __FILE__ keep their values, also where only other options would expand them.
static void put_position(Bundler *bundler, const Presumed *presumed, Location location) {
    Context *cx = bundler->cx;
    if (numbering_matters(cx) || name_of(cx, "__FILE__")->is_written)
        put_line(bundler, string_format(cx, "#line %" PRId64 " %s",
                                        source_position(cx, location).line + presumed->offset,
                                        presumed->path));
}

static Presumed presumed_at_start(Context *cx, const Source *file) {
    return (Presumed){0, scan_quote_path(cx, file->path)};
}

static void follow_numbering(Context *cx, Presumed *presumed, const Line *line) {
    const int64_t number = numbering_read(line->words.items, line->words.count);
    if (number < 0)
        return;
    presumed->offset = number - source_position(cx, line->extent.end).line;
    FOR_EACH (word, &line->words)
        if (word->kind == TOKEN_STRING)
            presumed->path = word->name->text;
}

// Ends the last line; twice if a backslash would join it to the next.
static void finish_line(Bundler *bundler) {
    const Text *out = &bundler->out;
    if (out->length > 0 && !strchr("\r\n", out->bytes[out->length - 1]))
        put_line(bundler, "");
    size_t end = out->length;
    while (end > 0 && strchr(" \t\r\n", out->bytes[end - 1]))
        end--;
    if (end > 0 && out->bytes[end - 1] == '\\')
        put_line(bundler, "");
}

static bool is_surely_read(const Bundler *bundler, const Outline *outline) {
    return (outline->is_guarded || outline->is_once) &&
           outline->branch_depth < bundler->branches.count &&
           bundler->branches.items[outline->branch_depth] == outline->branch;
}

// Named after the header's path and text, so that two bundles in one program agree on it.
static void put_once_guard(Bundler *bundler, const Source *header) {
    const char *identity = string_format(bundler->cx, "%s %s", header->path, header->bytes);
    unsigned hash;
    HASH_VALUE(identity, strlen(identity), hash);
    put_line(bundler, string_format(bundler->cx, "#ifndef CLOPT_HEADER_%08X_INCLUDED", hash));
    put_line(bundler, string_format(bundler->cx, "#define CLOPT_HEADER_%08X_INCLUDED", hash));
}

static void put_header(Bundler *bundler, const Source *header, Location location) {
    Context *cx = bundler->cx;
    Outline *outline = outline_of(bundler, header);
    const char *name = scan_quote_path(cx, path_name(header->path));
    if (is_surely_read(bundler, outline)) {
        put_line(bundler, string_format(cx, "// %s is above", name));
        return;
    }
    if (++bundler->depth > MAX_BUNDLE_DEPTH)
        context_fail(cx, location, "cannot bundle '%s', which includes itself without a guard",
                     path_name(header->path));
    if (bundler->out.length >> 20 >= MAX_BUNDLE_MEBIBYTES)
        context_fail(cx, location, "the bundle is too large (the limit is %d MiB)",
                     MAX_BUNDLE_MEBIBYTES);
    outline->branch_depth = bundler->branches.count - 1;
    outline->branch = VECTOR_LAST(&bundler->branches);

    put_line(bundler, string_format(cx, "// begin %s", name));
    if (outline->is_once)
        put_once_guard(bundler, header);
    const Presumed start = presumed_at_start(cx, header);
    put_position(bundler, &start, header->base);
    put_file(bundler, header, header->start);
    finish_line(bundler);
    if (outline->is_once)
        put_line(bundler, "#endif");
    put_line(bundler, string_format(cx, "// end %s", name));
    bundler->depth--;
}

static const Name *inclusion_key(Context *cx, const Source *from, const char *operand) {
    return name_of(cx, string_format(cx, "%u %s", from->base, operand));
}

// A computed #include can only be what it was under today's macros.
static void index_computed_inclusion(Bundler *bundler, Inclusion *inclusion) {
    Context *cx = bundler->cx;
    const Conditional *conditional = &bundler->history->conditionals.items[inclusion->conditional];
    const Name *key = inclusion_key(cx, inclusion->from, inclusion->operand);
    const Inclusion *first = map_get(&bundler->inclusions, key);
    if (first && first->header != inclusion->header)
        context_fail(cx, conditional->location,
                     "cannot bundle this #include, which reads both '%s' and '%s'",
                     first->header->source->path, inclusion->header->source->path);
    if (bundler->inclusions.entries == NULL)
        context_report(cx, SEVERITY_WARNING, conditional->location,
                       "the bundle holds the headers that computed #includes name today, here '%s'",
                       inclusion->header->source->path);
    map_put(cx, &bundler->inclusions, key, inclusion);
}

// NULL if it cannot be found, which only an #include in a skipped branch gets away with.
static const Header *included_header(Bundler *bundler, const Source *file, const Line *line) {
    Context *cx = bundler->cx;
    const Token *operand = line->words.items + 1;
    size_t count = line->words.count - 1;
    const char *name = header_name(cx, operand, count);
    if (name)
        return header_find(cx, file, name,
                           header_search(line->words.items[0].name, token_is(operand, '<')));
    const Inclusion *inclusion =
        map_get(&bundler->inclusions, inclusion_key(cx, file, tokens_spell(cx, operand, count)));
    return inclusion ? inclusion->header : NULL;
}

static void follow_branch(Bundler *bundler, const Line *line) {
    DirectiveKind kind = directive_branch(&line->words);
    if ((kind == DIRECTIVE_ELSE || kind == DIRECTIVE_ENDIF) && bundler->branches.count > 1)
        bundler->branches.count--;
    if (kind == DIRECTIVE_IF || kind == DIRECTIVE_ELSE)
        VECTOR_PUSH(bundler->cx, &bundler->branches, ++bundler->branch_count);
}

static void copy_up_to(Bundler *bundler, const Source *file, Location *copied, Location end) {
    Text *out = &bundler->out;
    VECTOR_PUSH(bundler->cx, &bundler->pieces, (SourcePiece){(uint32_t)out->length, *copied});
    text_append(bundler->cx, out, file->bytes + (*copied - file->base), end - *copied);
    VECTOR_PUSH(bundler->cx, &bundler->pieces, (SourcePiece){(uint32_t)out->length, 0});
    *copied = end;
}

// A header that can be found today is in the bundle, though `__has_include` will not find it there.
static void settle_queries(Bundler *bundler, const Source *file, const Line *line,
                           Location *copied) {
    const Token *words = line->words.items;
    for (size_t at = 0; at + 3 < line->words.count; at++) {
        if (!string_starts_with(words[at].name->text, "__has_include") ||
            !line_has_word(&line->words, at + 1, "("))
            continue;
        size_t close = at + 2;
        while (close + 1 < line->words.count && !token_is(&words[close], ')'))
            close++;
        const char *name = header_name(bundler->cx, words + at + 2, close - at - 2);
        const unsigned search = header_search(words[at].name, token_is(&words[at + 2], '<'));
        if (name && header_find(bundler->cx, file, name, search)) {
            copy_up_to(bundler, file, copied, words[at].location);
            text_put(bundler->cx, &bundler->out, "1 ");
            *copied = words[close].location + words[close].length;
        }
        at = close;
    }
}

static void put_file(Bundler *bundler, const Source *file, uint32_t from) {
    const Outline *outline = outline_of(bundler, file);
    Location copied = file->base + from;
    Presumed presumed = presumed_at_start(bundler->cx, file);
    FOR_EACH (line, &outline->lines) {
        if (line->extent.begin < copied)
            continue;
        bool is_guard = line == outline->lines.items || line == &VECTOR_LAST(&outline->lines);
        if (!(is_guard && outline->is_guarded))
            follow_branch(bundler, line);
        follow_numbering(bundler->cx, &presumed, line);
        settle_queries(bundler, file, line, &copied);
        const Header *header =
            directive_includes(&line->words) ? included_header(bundler, file, line) : NULL;
        bool is_dropped = header || (is_pragma_once(line) && file != bundler->cx->tokens->main);
        // The #line after a header in a skipped branch is skipped too, so each branch needs one.
        if (!is_dropped && directive_branch(&line->words) == DIRECTIVE_OTHER)
            continue;
        if (is_dropped && copied <= line->extent.begin)
            copy_up_to(bundler, file, &copied, line->extent.begin);
        else
            copy_up_to(bundler, file, &copied, line->extent.end);
        if (header) {
            outline_of(bundler, header->source)->is_once |= header->is_once;
            put_header(bundler, header->source, line->words.items[0].location);
        }
        copied = line->extent.end;
        if (copied < file->base + file->length)
            put_position(bundler, &presumed, copied);
    }
    copy_up_to(bundler, file, &copied, file->base + file->length);
}

// The pins stay ahead of everything that could change a macro.
static void put_main(Bundler *bundler) {
    Context *cx = bundler->cx;
    const Source *file = cx->tokens->main;
    const TopBlock pins = pins_block_for_bundle(cx);
    Location copied = file->base;
    copy_up_to(bundler, file, &copied, pins.text ? pins.replaced.begin : pins.replaced.end);
    for (const char *line = pins.text; line && *line; line = strchr(line, '\n') + 1)
        put_line(bundler, string_copy(cx, line, strcspn(line, "\n")));
    FOR_EACH (name, &cx->options->forced_includes)
        put_header(bundler, header_find(cx, NULL, *name, 0)->source, 0);
    const Presumed start = presumed_at_start(cx, file);
    if (pins.text || cx->options->forced_includes.count)
        put_position(bundler, &start, pins.replaced.end);
    put_file(bundler, file, pins.replaced.end - file->base);
}

Source *bundle_source(Context *cx) {
    const Source *file = cx->tokens->main;
    const char *first_end = file->bytes + strcspn(file->bytes, "\r\n");
    Bundler bundler = {.cx = cx,
                       .history = cx->tokens->history,
                       .line_end = string_starts_with(first_end, "\r\n") ? "\r\n" : "\n",
                       .branch_count = 1};
    VECTOR_PUSH(cx, &bundler.branches, 1);
    FOR_EACH (change, &bundler.history->changes)
        if (change->is_undef)
            map_add(cx, &bundler.undefined, change->name);
    FOR_EACH (inclusion, &bundler.history->inclusions)
        if (inclusion->conditional)
            index_computed_inclusion(&bundler, inclusion);

    put_main(&bundler);
    Source *bundle = source_add(cx, file->path, text_string(&bundler.out), bundler.out.length);
    bundle->pieces = bundler.pieces;
    return bundle;
}
