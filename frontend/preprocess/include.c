// The stack of open files, and the search for headers.
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "frontend/preprocess/state.h"

void file_open(Preprocessor *pp, const Source *source, Header *header, Origin origin) {
    File *file = NEW(pp->cx, File);
    *file = (File){.includer = pp->file,
                   .source = source,
                   .header = header,
                   .outer_groups = pp->groups.count,
                   .depth = pp->file ? pp->file->depth + 1 : 0,
                   .origin = origin,
                   .flags = header ? TOKEN_IN_HEADER | (pp->file ? pp->flags : 0) : 0};
    if (file->depth > MAX_INCLUDE_DEPTH)
        context_fail(pp->cx, pp->location, "#include is nested too deeply (the limit is %d)",
                     MAX_INCLUDE_DEPTH);
    preprocessor_spend(pp, source->length / 16);
    scanner_open(pp->cx, &file->scanner, source);
    file->first_token = file->scanner.token.location;
    pp->file = file;
}

void file_close(Preprocessor *pp) {
    if (pp->groups.count > pp->file->outer_groups)
        context_fail(pp->cx, pp->history->conditionals.items[conditional_current(pp)].location,
                     "this conditional has no #endif");
    pp->file = pp->file->includer;
}

// Where to look, in order. Drivers get the source as a string, and most then look in the working
// directory, so that comes last.
static Strings search_folders(Context *cx, const Source *from, bool is_angled) {
    Strings folders = {0};
    const char *slash = from ? strrchr(from->path, '/') : NULL;
    bool starts_here = !is_angled && !slash;
    if (starts_here)
        VECTOR_PUSH(cx, &folders, ".");
    else if (!is_angled)
        VECTOR_PUSH(
            cx, &folders,
            slash == from->path ? "/" : string_copy(cx, from->path, (size_t)(slash - from->path)));
    FOR_EACH (folder, &cx->options->include_folders)
        VECTOR_PUSH(cx, &folders, *folder);
    if (!starts_here)
        VECTOR_PUSH(cx, &folders, ".");
    return folders;
}

// One file has one Header, by whatever path it is reached.
static Header *header_at(Context *cx, const char *path) {
    Map *headers = &cx->tokens->history->headers;
    const Name *key = name_of(cx, path);
    if (map_has(headers, key))
        return map_get(headers, key);

    char real_path[PATH_MAX];
    struct stat status;
    Header *header = NULL;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && realpath(path, real_path)) {
        const Name *real_key = name_of(cx, real_path);
        header = map_get(headers, real_key);
        if (!header) {
            header = NEW(cx, Header);
            header->source = source_read(cx, path);
            map_put(cx, headers, real_key, header);
            VECTOR_PUSH(cx, &cx->tokens->history->header_list, header);
        }
    }
    map_put(cx, headers, key, header);
    return header;
}

Header *header_find(Context *cx, const Source *from, const char *name, bool is_angled) {
    if (name[0] == '/')
        return header_at(cx, name);
    Strings folders = search_folders(cx, from, is_angled);
    FOR_EACH (folder, &folders) {
        size_t length = strlen(*folder);
        const char *separator = length == 0 || (*folder)[length - 1] == '/' ? "" : "/";
        Header *header = header_at(cx, strcmp(*folder, ".") == 0
                                           ? name
                                           : string_format(cx, "%s%s%s", *folder, separator, name));
        if (header)
            return header;
    }
    return NULL;
}

const char *header_name(Context *cx, const Token *tokens, size_t count) {
    if (count > 0 && tokens[0].kind == TOKEN_STRING && tokens[0].name->text[0] == '"')
        return string_copy(cx, tokens[0].name->text + 1, tokens[0].name->length - 2);
    if (count == 0 || !token_is(&tokens[0], '<'))
        return NULL;
    for (size_t end = 1; end < count; end++)
        if (token_is(&tokens[end], '>'))
            return tokens_spell(cx, tokens + 1, end - 1);
    return NULL;
}

// Those that come along when C code is made into a kernel.
static bool is_c_library_header(const char *name) {
    static const char *const names[] = {"float.h",  "limits.h", "math.h",   "stdbool.h", "stddef.h",
                                        "stdint.h", "stdio.h",  "stdlib.h", "string.h"};
    for (size_t i = 0; i < LENGTH_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static void enter(Preprocessor *pp, Inclusion inclusion, const char *name, bool is_angled,
                  Location location) {
    Context *cx = pp->cx;
    preprocessor_spend(pp, COST_OF_A_SEARCH);
    Header *header = inclusion.header = header_find(cx, inclusion.from, name, is_angled);
    if (!header && name[0] == '/')
        context_fail(cx, location, "cannot find the header '%s'", name);
    if (!header && is_angled && is_c_library_header(name))
        context_fail(cx, location,
                     "OpenCL C has no <%s>; its built-in functions and types need no header", name);
    if (!header) {
        Strings folders = search_folders(cx, inclusion.from, is_angled);
        context_fail(cx, location, "cannot find the header '%s' in '%s'; name its folder with -I",
                     name, string_join(cx, &folders, "', '"));
    }
    VECTOR_PUSH(cx, &pp->history->inclusions, inclusion);

    if (!header->is_once && !(header->guard && header->guard->macro))
        file_open(pp, header->source, header, ORIGIN_FILE);
}

void include_run(Preprocessor *pp, const Tokens *line) {
    Context *cx = pp->cx;
    const Token *operand = line->items + 1;
    size_t count = line->count - 1;
    Location location = line->items[count ? 1 : 0].location;
    Inclusion inclusion = {.from = pp->file->source, .operand = tokens_spell(cx, operand, count)};

    Tokens *expanded = list_borrow(pp);
    if (count > 0 && operand->kind == TOKEN_IDENTIFIER) {
        inclusion.conditional = pp->conditional = conditional_add(pp, location);
        VECTOR_LAST(&pp->history->conditionals).affects_all = true;
        expand_list(pp, operand, count, 0, false, expanded);
        pp->conditional = 0;
        operand = expanded->items;
        count = expanded->count;
    }
    const char *name = header_name(cx, operand, count);
    if (!name)
        context_fail(cx, location, "#include needs \"FILE\" or <FILE>%s",
                     count > 0 && operand->kind == TOKEN_IDENTIFIER
                         ? string_format(cx, "; is -D%s=... missing?", operand->name->text)
                         : "");
    enter(pp, inclusion, name, token_is(operand, '<'), location);
    list_give_back(pp, expanded);
}

void include_forced(Preprocessor *pp, const char *name) {
    enter(pp, (Inclusion){.operand = name}, name, false, 0);
}
