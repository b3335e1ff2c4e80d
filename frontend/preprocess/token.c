// Where in the files a token stands.
#include "frontend/preprocess/token.h"

uint32_t token_outer_site(const TokenStream *stream, uint32_t index) {
    uint32_t site = stream->tokens.items[index].site;
    while (site && stream->sites.items[site].parent)
        site = stream->sites.items[site].parent;
    return site;
}

Extent token_extent(const TokenStream *stream, uint32_t index) {
    uint32_t outer = token_outer_site(stream, index);
    if (outer)
        return (Extent){stream->sites.items[outer].begin, stream->sites.items[outer].end};
    const Token *token = &stream->tokens.items[index];
    return (Extent){token->location, token->location + token->length};
}

Location token_location(const TokenStream *stream, uint32_t index) {
    const Token *token = &stream->tokens.items[index];
    const Site *site = &stream->sites.items[token->site];
    bool is_written =
        !token->site || (site->begin <= token->location && token->location < site->end);
    return is_written ? token->location : site->begin;
}
