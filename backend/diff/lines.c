// A line diff in two stages. Lines that occur once in each text, and in the same order, are taken
// as anchors (the idea of patience diff). Myers' greedy search then matches the lines between two
// anchors. It runs forwards only and so matches as early as it can, which shows a kernel that was
// added after its original as one insertion.
#include "backend/diff/lines.h"

#include <string.h>

#include "frontend/support/hash.h"

// After this many edits the search settles for its furthest point and starts afresh, which keeps
// the time linear.
enum { MOST_EDITS = 1024 };

// Equal lines share one.
typedef struct LineClass {
    size_t count_before, count_after;
    size_t index_after;
    UT_hash_handle hh;
} LineClass;

typedef struct Point {
    size_t before, after;
} Point;

typedef VECTOR(Point) Points;

typedef struct Matcher {
    Context *cx;
    LineClass **before, **after;
    size_t *partners; // for each old line, 1 + the index of the new line it became; or 0
    // For each number of edits and each number of deletions among them, how many old lines the
    // best such path consumes; -1 if it leaves the gap.
    VECTOR(int32_t) reach;
} Matcher;

typedef struct Gap {
    Point begin, end;
} Gap;

typedef struct Path {
    int edits, deletions;
} Path;

static Lines split_lines(Context *cx, const Text *text) {
    Lines lines = {0};
    for (size_t at = 0; at < text->length;) {
        const char *begin = text->bytes + at;
        const char *newline = memchr(begin, '\n', text->length - at);
        size_t length = newline ? (size_t)(newline - begin) + 1 : text->length - at;
        VECTOR_PUSH(cx, &lines, (Line){begin, length});
        at += length;
    }
    return lines;
}

static LineClass *class_of(Context *cx, LineClass **table, const Line *line) {
    LineClass *found;
    HASH_FIND(hh, *table, line->bytes, (unsigned)line->length, found);
    if (!found) {
        found = NEW(cx, LineClass);
        HASH_ADD_KEYPTR(hh, *table, line->bytes, (unsigned)line->length, found);
    }
    return found;
}

static void classify(Matcher *matcher, const LineDiff *diff) {
    LineClass *table = NULL;
    matcher->before = NEW_ARRAY(matcher->cx, LineClass *, diff->before.count);
    matcher->after = NEW_ARRAY(matcher->cx, LineClass *, diff->after.count);
    for (size_t i = 0; i < diff->before.count; i++) {
        matcher->before[i] = class_of(matcher->cx, &table, &diff->before.items[i]);
        matcher->before[i]->count_before++;
    }
    for (size_t i = 0; i < diff->after.count; i++) {
        matcher->after[i] = class_of(matcher->cx, &table, &diff->after.items[i]);
        matcher->after[i]->count_after++;
        matcher->after[i]->index_after = i;
    }
}

// The longest sequence of unique lines that rises in both texts.
static Points find_anchors(const Matcher *matcher, size_t count) {
    size_t *tails = NEW_ARRAY(matcher->cx, size_t, count); // the best end for each length
    size_t *previous = NEW_ARRAY(matcher->cx, size_t, count);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        const LineClass *line = matcher->before[i];
        if (line->count_before != 1 || line->count_after != 1)
            continue;
        size_t low = 0, high = longest;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            if (matcher->before[tails[middle]]->index_after < line->index_after)
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? tails[low - 1] : 0;
        tails[low] = i;
        longest += low == longest;
    }
    Points anchors = {NEW_ARRAY(matcher->cx, Point, longest), longest, longest};
    for (size_t i = longest ? tails[longest - 1] : 0; longest; i = previous[i])
        anchors.items[--longest] = (Point){i, matcher->before[i]->index_after};
    return anchors;
}

static int32_t reach_of(const Matcher *matcher, Path path) {
    if (path.deletions < 0 || path.deletions > path.edits)
        return -1;
    return matcher->reach.items[path.edits * (path.edits + 1) / 2 + path.deletions];
}

static Point point_of(const Gap *gap, Path path, int32_t consumed) {
    int32_t produced = consumed + path.edits - 2 * path.deletions;
    return (Point){gap->begin.before + (size_t)consumed, gap->begin.after + (size_t)produced};
}

// Where the path stands right after its last edit, or -1; `origin` is the path before that edit.
static int32_t last_edit(const Matcher *matcher, const Gap *gap, Path path, Path *origin) {
    if (path.edits == 0)
        return 0;
    Path inserting = {path.edits - 1, path.deletions};
    Path deleting = {path.edits - 1, path.deletions - 1};
    int32_t inserted = reach_of(matcher, inserting), deleted = reach_of(matcher, deleting);
    if (inserted >= 0 && point_of(gap, path, inserted).after > gap->end.after)
        inserted = -1;
    if (deleted >= 0 && point_of(gap, path, ++deleted).before > gap->end.before)
        deleted = -1;
    *origin = inserted >= deleted ? inserting : deleting;
    return inserted >= deleted ? inserted : deleted;
}

// Records the path's reach. Returns how far it gets in both texts together, or 0.
static size_t extend(Matcher *matcher, const Gap *gap, Path path) {
    Path origin;
    int32_t consumed = last_edit(matcher, gap, path, &origin);
    size_t progress = 0;
    if (consumed >= 0) {
        Point at = point_of(gap, path, consumed);
        for (; at.before < gap->end.before && at.after < gap->end.after &&
               matcher->before[at.before] == matcher->after[at.after];
             at.before++, at.after++)
            consumed++;
        progress = at.before + at.after;
    }
    VECTOR_PUSH(matcher->cx, &matcher->reach, consumed);
    return progress;
}

static Path search(Matcher *matcher, const Gap *gap) {
    Path best = {0};
    size_t furthest = 0, goal = gap->end.before + gap->end.after;
    matcher->reach.count = 0;
    for (int edits = 0; edits <= MOST_EDITS && furthest < goal; edits++) {
        for (int deletions = 0; deletions <= edits; deletions++) {
            size_t progress = extend(matcher, gap, (Path){edits, deletions});
            if (progress > furthest) {
                furthest = progress;
                best = (Path){edits, deletions};
            }
        }
    }
    return best;
}

static void match_gap(Matcher *matcher, Gap gap) {
    while (gap.begin.before < gap.end.before && gap.begin.after < gap.end.after) {
        Path path = search(matcher, &gap);
        Point reached = point_of(&gap, path, reach_of(matcher, path));
        while (path.edits >= 0) {
            Path origin = {-1, 0};
            int32_t end = reach_of(matcher, path);
            for (int32_t i = last_edit(matcher, &gap, path, &origin); i < end; i++) {
                Point at = point_of(&gap, path, i);
                matcher->partners[at.before] = at.after + 1;
            }
            path = origin;
        }
        gap.begin = reached;
    }
}

static void collect_changes(const Matcher *matcher, LineDiff *diff) {
    Point next = {0};
    for (size_t i = 0; i <= diff->before.count; i++) {
        size_t partner = i < diff->before.count ? matcher->partners[i] : diff->after.count + 1;
        if (!partner)
            continue;
        if (i > next.before || partner - 1 > next.after)
            VECTOR_PUSH(matcher->cx, &diff->changes,
                        (LineChange){{next.before, i}, {next.after, partner - 1}});
        next = (Point){i + 1, partner};
    }
}

LineDiff lines_compare(Context *cx, const Text *before, const Text *after) {
    LineDiff diff = {.before = split_lines(cx, before), .after = split_lines(cx, after)};
    Matcher matcher = {.cx = cx, .partners = NEW_ARRAY(cx, size_t, diff.before.count)};
    classify(&matcher, &diff);
    Points anchors = find_anchors(&matcher, diff.before.count);
    Point begin = {0};
    FOR_EACH (anchor, &anchors) {
        match_gap(&matcher, (Gap){begin, *anchor});
        matcher.partners[anchor->before] = anchor->after + 1;
        begin = (Point){anchor->before + 1, anchor->after + 1};
    }
    match_gap(&matcher, (Gap){begin, {diff.before.count, diff.after.count}});
    collect_changes(&matcher, &diff);
    return diff;
}

size_t line_visible_length(const Line *line) {
    size_t length = line->length;
    if (length && line->bytes[length - 1] == '\n') {
        length--;
        length -= length && line->bytes[length - 1] == '\r';
    }
    return length;
}
