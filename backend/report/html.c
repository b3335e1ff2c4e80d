// The report as one page with no script and nothing to fetch: the tuner's chart, the launch rules,
// and each file beside its rewrite, with every remark under its line.
#include "backend/diff/outline.h"
#include "backend/report/markup.h"
#include "backend/report/report.h"
#include "frontend/support/map.h"
#include "frontend/support/name.h"

// A stretch of quiet lines is folded away if it is longer than this, but for its margins.
enum { LONGEST_UNFOLDED = 24, FOLD_MARGIN = 6 };

typedef VECTOR(const PlacedRemark *) RemarkList;

typedef struct Side {
    const Text *text;
    const Lines *lines;
    size_t skipped; // the lines of the file above the text
    Lexeme lexeme;  // the last one shown, which may go on in the next line
} Side;

typedef struct Listing {
    Context *cx;
    Text *out;
    Side before, after;
    RemarkList *remarks; // for each old line
} Listing;

static void put_line(Listing *listing, Side *side, size_t index) {
    const Line *line = &side->lines->items[index];
    size_t at = (size_t)(line->bytes - side->text->bytes), end = at + line_visible_length(line);
    text_printf(listing->cx, listing->out, "<div class=line><i>%zu</i><code>",
                side->skipped + index + 1);
    while (at < end) {
        while (side->lexeme.end <= at)
            side->lexeme = outline_lexeme(side->text, side->lexeme.end);
        size_t stop = side->lexeme.end < end ? side->lexeme.end : end;
        markup_code(listing->cx, listing->out, side->lexeme.kind, side->text->bytes + at,
                    stop - at);
        at = stop;
    }
    text_put(listing->cx, listing->out, "</code></div>");
}

// One bar for each bank, as high as the number of lanes that hit it.
static void put_banks(Context *cx, Text *out, const char *title, const BankPicture *picture,
                      const uint8_t *banks) {
    int loads[UINT8_MAX + 1] = {0}, worst = 0;
    for (int lane = 0; lane < picture->lanes; lane++) {
        if (++loads[banks[lane]] > worst)
            worst = loads[banks[lane]];
    }
    text_printf(cx, out, "<figure><div class=banks>");
    for (int bank = 0; bank < picture->banks; bank++)
        text_printf(cx, out, "<b%s style='--lanes:%d' title='bank %d: %d'></b>",
                    loads[bank] > 1 ? " class=shared" : "", loads[bank], bank, loads[bank]);
    text_printf(cx, out,
                "</div><figcaption>%s: %d lanes over %d banks, at most %d in one</figcaption>"
                "</figure>",
                title, picture->lanes, picture->banks, worst);
}

static void put_remark(Context *cx, Text *out, const PlacedRemark *placed, bool with_file) {
    const Remark *remark = &placed->remark;
    const char *status = remark_status_name(remark->status);
    text_printf(cx, out, "<aside class=%s><b>%s %s</b> %s%s%u: %s", status,
                markup_escape(cx, remark->pass), status,
                with_file ? markup_escape(cx, placed->file) : "line", with_file ? ":" : " ",
                placed->line, markup_escape(cx, remark->message));
    if (remark->picture) {
        text_put(cx, out, "<div class=pictures>");
        put_banks(cx, out, "Before", remark->picture, remark->picture->before);
        put_banks(cx, out, "After", remark->picture, remark->picture->after);
        text_put(cx, out, "</div>");
    }
    text_put(cx, out, "</aside>\n");
}

static void put_remarks(Listing *listing, size_t line) {
    FOR_EACH (remark, &listing->remarks[line])
        put_remark(listing->cx, listing->out, *remark, false);
}

static void put_common_row(Listing *listing, size_t before, size_t after) {
    text_put(listing->cx, listing->out, "<div class='row same'>");
    put_line(listing, &listing->before, before);
    put_line(listing, &listing->after, after);
    text_put(listing->cx, listing->out, "</div>\n");
    put_remarks(listing, before);
}

static void put_common(Listing *listing, LineRange range, size_t after) {
    for (size_t line = range.begin; line < range.end;) {
        size_t quiet_end = line;
        while (quiet_end < range.end && !listing->remarks[quiet_end].count)
            quiet_end++;
        bool folds = quiet_end - line > LONGEST_UNFOLDED;
        size_t fold_begin = line + FOLD_MARGIN, fold_end = quiet_end - FOLD_MARGIN;
        for (; line <= quiet_end && line < range.end; line++) {
            if (folds && line == fold_begin)
                text_printf(listing->cx, listing->out,
                            "<details><summary>%zu unchanged lines</summary>\n",
                            fold_end - fold_begin);
            if (folds && line == fold_end)
                text_put(listing->cx, listing->out, "</details>\n");
            put_common_row(listing, line, after++);
        }
    }
}

static void put_change(Listing *listing, const LineChange *change) {
    Context *cx = listing->cx;
    text_printf(cx, listing->out, "<div class=row><div class=%s>",
                change->before.begin < change->before.end ? "removed" : "blank");
    for (size_t line = change->before.begin; line < change->before.end; line++) {
        put_line(listing, &listing->before, line);
        put_remarks(listing, line);
    }
    text_printf(cx, listing->out, "</div><div class=%s>",
                change->after.begin < change->after.end ? "added" : "blank");
    for (size_t line = change->after.begin; line < change->after.end; line++)
        put_line(listing, &listing->after, line);
    text_put(cx, listing->out, "</div></div>\n");
}

static void put_listing(Listing *listing, const LineDiff *diff, const char *left,
                        const char *right) {
    Context *cx = listing->cx;
    text_printf(cx, listing->out,
                "<div class=listing><div class='row heads'><div>%s</div><div>%s</div></div>\n",
                markup_escape(cx, left), markup_escape(cx, right));
    size_t before = 0, after = 0;
    FOR_EACH (change, &diff->changes) {
        put_common(listing, (LineRange){before, change->before.begin}, after);
        put_change(listing, change);
        before = change->before.end;
        after = change->after.end;
    }
    put_common(listing, (LineRange){before, diff->before.count}, after);
    text_put(cx, listing->out, "</div>\n");
}

// The lines of a function's first definition.
typedef struct Excerpt {
    Text text;
    size_t skipped;
} Excerpt;

// From the Name of each function to its Excerpt.
static Map excerpts_of(Context *cx, const Text *text, const Lines *lines) {
    const char **owners = outline_functions(cx, text, lines->count);
    Map excerpts = {0};
    for (size_t first = 0, past = 1; first < lines->count; first = past++) {
        if (!owners[first])
            continue;
        while (past < lines->count && owners[past] && strcmp(owners[past], owners[first]) == 0)
            past++;
        Excerpt *excerpt = NEW(cx, Excerpt);
        excerpt->skipped = first;
        for (size_t line = first; line < past; line++)
            text_append(cx, &excerpt->text, lines->items[line].bytes, lines->items[line].length);
        if (!map_has(&excerpts, name_of(cx, owners[first])))
            map_put(cx, &excerpts, name_of(cx, owners[first]), excerpt);
    }
    return excerpts;
}

static void put_variant(Context *cx, Text *out, const Map *excerpts, const LaunchRule *rule) {
    const Excerpt *original = map_get(excerpts, name_of(cx, rule->kernel));
    const Excerpt *variant = map_get(excerpts, name_of(cx, rule->variant));
    if (!original || !variant || original == variant)
        return;
    const LineDiff diff = lines_compare(cx, &original->text, &variant->text);
    Listing listing = {cx,
                       out,
                       {&original->text, &diff.before, original->skipped, .lexeme = {0}},
                       {&variant->text, &diff.after, variant->skipped, .lexeme = {0}},
                       NEW_ARRAY(cx, RemarkList, diff.before.count)};
    put_listing(&listing, &diff, rule->kernel, rule->variant);
}

// Each variant beside its original, and then the whole file. Adds the remarks that it shows to
// `shown`.
static void put_comparison(Context *cx, Text *out, const Report *report,
                           const Comparison *comparison, const RemarkList *remarks, Map *shown) {
    const LineDiff diff = lines_compare(cx, &comparison->before, &comparison->after);
    text_printf(cx, out, "<h2>%s</h2>\n", markup_escape(cx, comparison->path));
    const Map excerpts = excerpts_of(cx, &comparison->after, &diff.after);
    for (size_t i = 0; i < report->rules.count; i++)
        if (strcmp(report->rule_files.items[i], comparison->path) == 0)
            put_variant(cx, out, &excerpts, &report->rules.items[i]);

    Listing listing = {cx,
                       out,
                       {.text = &comparison->before, .lines = &diff.before},
                       {.text = &comparison->after, .lines = &diff.after},
                       NEW_ARRAY(cx, RemarkList, diff.before.count)};
    FOR_EACH (remark, remarks) {
        size_t line = (*remark)->line;
        if (line >= 1 && line <= diff.before.count && map_add(cx, shown, *remark))
            VECTOR_PUSH(cx, &listing.remarks[line - 1], *remark);
    }
    put_listing(&listing, &diff, "Original", "Rewrite");
}

static RemarkList *remarks_of(Context *cx, Map *by_file, const char *file) {
    const Name *name = name_of(cx, file);
    if (!map_has(by_file, name))
        map_put(cx, by_file, name, NEW(cx, RemarkList));
    return map_get(by_file, name);
}

static void put_files(Context *cx, Text *out, const Report *report) {
    Map by_file = {0}, shown = {0};
    FOR_EACH (remark, &report->remarks) {
        RemarkList *list = remarks_of(cx, &by_file, remark->file);
        VECTOR_PUSH(cx, list, remark);
    }
    FOR_EACH (comparison, &report->comparisons)
        put_comparison(cx, out, report, comparison, remarks_of(cx, &by_file, comparison->path),
                       &shown);
    const char *heading = "<h2>In included files</h2>\n";
    FOR_EACH (remark, &report->remarks) {
        if (!map_has(&shown, remark)) {
            text_put(cx, out, heading);
            put_remark(cx, out, remark, true);
            heading = "";
        }
    }
}

static void put_chart(Context *cx, Text *out, const Report *report) {
    double best = 1;
    FOR_EACH (candidate, &report->candidates)
        best = candidate->speedup > best ? candidate->speedup : best;
    text_printf(cx, out,
                "<h2>Candidates</h2>\n<p>Speed against the original, which the line marks, on %s."
                "</p>\n<div class=chart style='--original:%.1f%%'>\n",
                markup_escape(cx, report->device ? report->device : "the device"), 100 / best);
    FOR_EACH (candidate, &report->candidates) {
        text_printf(cx, out, "<div%s><code>%s</code>", candidate->chosen ? " class=chosen" : "",
                    markup_escape(cx, candidate->pipeline));
        if (candidate->speedup > 0)
            text_printf(cx, out,
                        "<span class=bar><b style='width:%.1f%%'></b></span><span>%.2f×%s</span>",
                        100 * candidate->speedup / best, candidate->speedup,
                        candidate->chosen ? " chosen" : "");
        else
            text_printf(cx, out, "<span class=rejected>%s</span>",
                        markup_escape(cx, candidate->note ? candidate->note : "rejected"));
        text_put(cx, out, "</div>\n");
    }
    text_put(cx, out, "</div>\n");
}

static void put_times(Context *cx, Text *out, const Report *report) {
    double longest = 1e-9;
    FOR_EACH (time, &report->times)
        longest = time->before > longest ? time->before : longest;
    text_printf(cx, out,
                "<h2>Time by kernel</h2>\n<p>Over the whole run, on %s: as captured, and below "
                "that as expected with the plan.</p>\n<div class=chart style='--original:0%%'>\n",
                markup_escape(cx, report->device ? report->device : "the device"));
    FOR_EACH (time, &report->times) {
        for (int is_after = 0; is_after <= (time->after < time->before); is_after++) {
            const double seconds = is_after ? time->after : time->before;
            text_printf(cx, out,
                        "<div%s><code>%s</code><span class=bar><b style='width:%.1f%%'></b></span>"
                        "<span>%.3f ms</span></div>\n",
                        is_after ? " class=chosen" : "",
                        is_after ? "with the plan" : markup_escape(cx, time->kernel),
                        100 * seconds / longest, 1e3 * seconds);
        }
    }
    text_put(cx, out, "</div>\n");
}

Text report_html(Context *cx, const Report *report) {
    Text out = {0};
    markup_begin_page(
        cx, &out, report->comparisons.count == 1 ? report->comparisons.items[0].path : "report");
    text_printf(cx, &out, "<h1>clopt report</h1>\n<p>%zu applied, %zu declined.</p>\n",
                report_count(report, REMARK_APPLIED), report_count(report, REMARK_DECLINED));
    if (report->times.count)
        put_times(cx, &out, report);
    if (report->candidates.count)
        put_chart(cx, &out, report);
    if (report->rules.count)
        text_put(cx, &out, "<h2>Launch</h2>\n");
    FOR_EACH (rule, &report->rules)
        text_printf(cx, &out, "<aside class=rule><b>%s</b> %s</aside>\n",
                    markup_escape(cx, rule->kernel),
                    markup_escape(cx, launch_rule_describe(cx, rule)));
    put_files(cx, &out, report);
    text_put(cx, &out, "</body>\n</html>\n");
    return out;
}
