// Writes a changed invocation out, then tries to put its edits back into the arguments.
#include "backend/print/expansion.h"

#include <stdlib.h>

static const TokenStream *stream_of(const Expansion *expansion) {
    return expansion->output->cx->tokens;
}

bool expansion_continues(const TokenStream *stream, uint32_t token) {
    return token < stream->tokens.count && stream->tokens.items[token].site &&
           token_outer_site(stream, token) == token_outer_site(stream, token - 1);
}

static void put_extent(Output *output, Extent extent) {
    const Source *source = source_at(output->cx, extent.begin);
    if (source == output->cx->tokens->main)
        output_set_copied(output, extent, true);
    output_put(output, source->bytes + (extent.begin - source->base), extent.end - extent.begin);
}

// Editing arguments

static bool is_written(const TokenStream *stream, const Token *token) {
    const Site *site = &stream->sites.items[token->site];
    return site->begin <= token->location && token->location < site->end;
}

// A token's own text if it is written in an argument, else that of the invocation that made it.
static Extent written_extent(const TokenStream *stream, uint32_t index) {
    const Token *token = &stream->tokens.items[index];
    const Site *site = &stream->sites.items[token->site];
    return is_written(stream, token) ? (Extent){token->location, token->location + token->length}
                                     : (Extent){site->begin, site->end};
}

// The invocation in whose arguments that text stands; 0 if in none.
static uint32_t written_in(const TokenStream *stream, uint32_t index) {
    const Token *token = &stream->tokens.items[index];
    return is_written(stream, token) ? token->site : stream->sites.items[token->site].parent;
}

static bool extent_holds(Extent outer, Extent inner) {
    return outer.begin <= inner.begin && inner.end <= outer.end;
}

static bool locate_edit(const TokenStream *stream, ArgumentEdit *edit) {
    const uint32_t holder = written_in(stream, edit->place.first);
    if (!holder || holder != written_in(stream, edit->place.last))
        return false;
    for (uint32_t site = holder; site; site = stream->sites.items[site].parent)
        if (stream->sites.items[site].uses_spelling)
            return false;
    edit->written = (Extent){written_extent(stream, edit->place.first).begin,
                             written_extent(stream, edit->place.last).end};
    for (uint32_t token = edit->place.first; token <= edit->place.last; token++)
        if (!extent_holds(edit->written, written_extent(stream, token)))
            return false;
    return true;
}

static int compare_edits(const void *left, const void *right) {
    const ArgumentEdit *a = left, *b = right;
    return (a->written.begin > b->written.begin) - (a->written.begin < b->written.begin);
}

static int compare_extent_with_edit(const void *key, const void *item) {
    const Extent *extent = key;
    const Extent *written = &((const ArgumentEdit *)item)->written;
    return extent->begin < written->begin ? -1 : extent->begin >= written->end;
}

// Sorts the edits by their place in the file. They agree if those of one text are the same, and if
// no token outside them comes from an edited text.
static bool edits_agree(const TokenStream *stream, Progress *progress) {
    ArgumentEdit *edits = progress->edits.items;
    const size_t count = progress->edits.count;
    size_t replaced_tokens = 0, edited_tokens = 0;
    qsort(edits, count, sizeof *edits, compare_edits);
    for (size_t i = 0; i < count; i++) {
        replaced_tokens += edits[i].place.last - edits[i].place.first + 1;
        if (i && edits[i].written.begin < edits[i - 1].written.end &&
            (memcmp(&edits[i].written, &edits[i - 1].written, sizeof(Extent)) != 0 ||
             strcmp(edits[i].text, edits[i - 1].text) != 0))
            return false;
    }
    for (uint32_t token = progress->first; token < progress->next; token++) {
        const Extent extent = written_extent(stream, token);
        edited_tokens +=
            bsearch(&extent, edits, count, sizeof *edits, compare_extent_with_edit) != NULL;
    }
    return edited_tokens == replaced_tokens;
}

static void put_edited_invocation(Expansion *expansion) {
    const Progress *progress = &expansion->progress;
    Extent rest = token_extent(stream_of(expansion), progress->first);
    output_truncate(expansion->output, progress->offset);
    FOR_EACH (edit, &progress->edits) {
        if (edit->written.begin < rest.begin)
            continue;
        put_extent(expansion->output, (Extent){rest.begin, edit->written.begin});
        output_put(expansion->output, edit->text, strlen(edit->text));
        rest.begin = edit->written.end;
    }
    put_extent(expansion->output, rest);
}

void expansion_interrupt(Expansion *expansion) {
    expansion->progress = (Progress){0};
}

static void arrive(Expansion *expansion, uint32_t token) {
    const TokenStream *stream = stream_of(expansion);
    if (expansion->edit_arguments && stream->tokens.items[token].site &&
        !expansion_continues(stream, token))
        expansion->progress = (Progress){token, token, .offset = expansion->output->text.length};
    else if (expansion->progress.next != token)
        expansion_interrupt(expansion);
}

static void pass(Expansion *expansion, uint32_t last) {
    Progress *progress = &expansion->progress;
    if (!progress->first)
        return;
    progress->next = last + 1;
    if (expansion_continues(stream_of(expansion), progress->next))
        return;
    if (!progress->edits.count || edits_agree(stream_of(expansion), progress))
        put_edited_invocation(expansion);
    expansion_interrupt(expansion);
}

Replacement expansion_begin_replacement(Expansion *expansion, Span place) {
    arrive(expansion, place.first);
    const Replacement replacement = {place, expansion->output->text.length, expansion->progress};
    expansion_interrupt(expansion);
    return replacement;
}

void expansion_end_replacement(Expansion *expansion, const Replacement *replacement) {
    Output *output = expansion->output;
    const TokenStream *stream = stream_of(expansion);
    ArgumentEdit edit = {.place = replacement->place};
    expansion_interrupt(expansion);
    if (!replacement->outer.first || output->line_is_closed ||
        output->text.length <= replacement->offset ||
        token_outer_site(stream, edit.place.first) != token_outer_site(stream, edit.place.last) ||
        !locate_edit(stream, &edit))
        return;
    const char *text = output->text.bytes + replacement->offset;
    text += *text == ' ';
    edit.text = string_duplicate(output->cx, text);
    if (strchr(edit.text, '#'))
        return;
    expansion->progress = replacement->outer;
    VECTOR_PUSH(output->cx, &expansion->progress.edits, edit);
    pass(expansion, edit.place.last);
}

// Writing out

static bool comes_from(const TokenStream *stream, uint32_t token, uint32_t site) {
    uint32_t each = stream->tokens.items[token].site;
    while (each && each != site)
        each = stream->sites.items[each].parent;
    return each != 0;
}

// The outermost invocation within the arguments that starts with the span's first token and ends
// within it; 0 if there is none. Sets `last` to its last token.
static uint32_t whole_inner_site(const TokenStream *stream, Span span, uint32_t *last) {
    uint32_t found = 0, end = span.first;
    for (uint32_t site = stream->tokens.items[span.first].site; stream->sites.items[site].parent;
         site = stream->sites.items[site].parent) {
        while (end <= span.last && comes_from(stream, end + 1, site))
            end++;
        if (end > span.last || comes_from(stream, span.first - 1, site))
            break;
        if (stream->sites.items[site].kind == SITE_MACRO) {
            found = site;
            *last = end;
        }
    }
    return found;
}

static void put_token(Expansion *expansion, const Token *token, const char *indent) {
    Output *output = expansion->output;
    if (token->kind == TOKEN_PRAGMA_END) {
        output->line_is_closed = true;
        return;
    }
    if (token->kind == TOKEN_LOOP_PRAGMA) {
        output_start_line(output, indent);
        output_put(output, "#pragma ", strlen("#pragma "));
    }
    output_put(output, token->name->text, token->name->length);
    expansion->parentheses += name_is(token->name, "(") - name_is(token->name, ")");
}

// A macro's body is one line; written out, it gets one for each statement.
static bool starts_statement(const Expansion *expansion, const Token *token) {
    const Name *before = token[-1].name;
    if (expansion->parentheses > 0)
        return false;
    if (name_is(before, "}"))
        return token->kind == TOKEN_IDENTIFIER
                   ? !name_is(token->name, "else") && !name_is(token->name, "while")
                   : name_is(token->name, "}");
    return name_is(before, ";") || (name_is(before, "{") && !name_is(token[-2].name, "="));
}

void expansion_gap(Expansion *expansion, uint32_t before, const char *indent) {
    const Token *token = &stream_of(expansion)->tokens.items[before];
    if (starts_statement(expansion, token))
        output_start_line(expansion->output, indent);
    else if (token->kind != TOKEN_PRAGMA_END &&
             (token->flags & (TOKEN_AFTER_SPACE | TOKEN_STARTS_LINE)))
        output_put(expansion->output, " ", 1);
}

static const char *indent_within(const Output *output, const char *indent, const Token *token) {
    const char *unit = output->layout.indent_unit;
    if (name_is(token[-1].name, "{"))
        indent = string_format(output->cx, "%s%s", indent, unit);
    if (name_is(token->name, "}") && strlen(indent) >= strlen(unit))
        indent = string_copy(output->cx, indent, strlen(indent) - strlen(unit));
    return indent;
}

void expansion_tokens(Expansion *expansion, Span span, const char *indent) {
    const TokenStream *stream = stream_of(expansion);
    arrive(expansion, span.first);
    if (!expansion_continues(stream, span.first))
        expansion->parentheses = 0;
    for (uint32_t index = span.first; index <= span.last; index++) {
        const Token *token = &stream->tokens.items[index];
        if (index > span.first) {
            indent = indent_within(expansion->output, indent, token);
            expansion_gap(expansion, index, indent);
        }
        const uint32_t inner = whole_inner_site(stream, (Span){index, span.last}, &index);
        const Site *site = &stream->sites.items[inner];
        if (inner)
            put_extent(expansion->output, (Extent){site->begin, site->end});
        else
            put_token(expansion, token, indent);
    }
    pass(expansion, span.last);
}
