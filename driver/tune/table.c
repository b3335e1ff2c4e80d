// Lists the candidates, the best first and the rejected last.
#include "driver/tune/table.h"

#include <string.h>

#include "backend/json_text.h"

enum { ROWS_SHOWN = 15 };

typedef VECTOR(TuneResult) Rows;

static Rows rows_of(Context *cx, const Tuning *tuning) {
    const Search *search = tuning->search;
    Rows rows = {0};
    Candidates ranking = search_ranking(search);
    FOR_EACH (candidate, &ranking) {
        TuneResult row = {.pipeline = candidate_spell(cx, *candidate),
                          .speedup = search->candidates.items[0]->seconds / (*candidate)->seconds,
                          .chosen = *candidate == tuning->winner};
        VECTOR_PUSH(cx, &rows, row);
    }
    FOR_EACH (item, &search->candidates) {
        const Candidate *candidate = *item;
        if (!candidate->note)
            continue;
        TuneResult row = {
            .pipeline = candidate_spell(cx, candidate),
            .note = string_format(cx, "%s: %s",
                                  candidate->verdict == VERDICT_WRONG ? "wrong" : "refused",
                                  candidate->note)};
        VECTOR_PUSH(cx, &rows, row);
    }
    return rows;
}

static void write_rows(Context *cx, const Rows *rows, Text *out) {
    size_t hidden = 0;
    for (size_t i = 0; i < rows->count; i++) {
        const TuneResult *row = &rows->items[i];
        if (row->note)
            text_printf(cx, out, "         -  %s\n            %.*s\n", row->pipeline,
                        (int)strcspn(row->note, "\n"), row->note);
        else if (i < ROWS_SHOWN || row->chosen)
            text_printf(cx, out, "%c %7.2fx  %s\n", row->chosen ? '*' : ' ', row->speedup,
                        row->pipeline);
        else
            hidden++;
    }
    if (hidden)
        text_printf(cx, out, "  and %zu slower (--json and --html list all)\n", hidden);
}

static void write_outcome(Context *cx, const Tuning *tuning, Text *out) {
    const char *kernel = tuning->search->kernel->name;
    if (tuning->winner->steps.count)
        text_printf(cx, out, "%s: %s to %s, %.2fx, %s\n", kernel,
                    seconds_spell(cx, tuning->original.median),
                    seconds_spell(cx, tuning->best.median),
                    tuning->original.median / tuning->best.median,
                    tuning->is_hasty ? "from single runs; a larger --budget would allow a final"
                                     : "verified again on fresh inputs");
    else
        text_printf(cx, out, "%s: %s; %s, so the original stays\n", kernel,
                    seconds_spell(cx, tuning->original.median),
                    search_awaits_first(tuning->search)
                        ? "the search ended before its first candidate was measured"
                        : "nothing was clearly faster");
    FOR_EACH (suggestion, &tuning->suggestions)
        text_printf(cx, out, "%s: building with %s gains another %.2fx, but may change results\n",
                    kernel, suggestion->flag, suggestion->gain);
}

Text table_text(Context *cx, const Tunings *tunings, const char *device) {
    Text out = {0};
    FOR_EACH (tuning, tunings) {
        Rows rows = rows_of(cx, tuning);
        text_printf(cx, &out, "%s%s on %s: %zu tried\n", out.length ? "\n" : "",
                    tuning->search->kernel->name, device, rows.count);
        write_rows(cx, &rows, &out);
        write_outcome(cx, tuning, &out);
    }
    return out;
}

static json_t *row_entry(Context *cx, const TuneResult *row) {
    json_t *entry = json_pack("{ss}", "pipeline", utf8_string(cx, row->pipeline));
    return row->note ? json_put(entry, "rejected", json_string(utf8_string(cx, row->note)))
                     : json_put(entry, "speedup", json_rounded(row->speedup));
}

static json_t *kernel_entry(Context *cx, const Tuning *tuning) {
    json_t *suggestions = json_array(), *candidates = json_array();
    FOR_EACH (suggestion, &tuning->suggestions)
        suggestions = json_append(suggestions, json_pack("{ss so}", "flag", suggestion->flag,
                                                         "gain", json_rounded(suggestion->gain)));
    Rows rows = rows_of(cx, tuning);
    FOR_EACH (row, &rows)
        candidates = json_append(candidates, row_entry(cx, row));
    const double before = tuning->original.median, after = tuning->best.median;
    return json_pack(
        "{ss ss so so so so so}", "kernel", utf8_string(cx, tuning->search->kernel->name),
        "pipeline", utf8_string(cx, string_join(cx, &tuning->winner->steps, ",")), "original_ms",
        json_rounded(before * 1e3), "median_ms", json_rounded(after * 1e3), "speedup",
        json_rounded(before / after), "suggestions", suggestions, "candidates", candidates);
}

Text table_json(Context *cx, const Tunings *tunings, const char *device) {
    json_t *kernels = json_array();
    FOR_EACH (tuning, tunings)
        kernels = json_append(kernels, kernel_entry(cx, tuning));
    return json_text(cx, json_pack("{si ss so}", "format", 1, "device", utf8_string(cx, device),
                                   "kernels", kernels));
}

void table_report(Context *cx, const Tunings *tunings, const char *device, Report *report) {
    report->device = device;
    FOR_EACH (tuning, tunings) {
        Rows rows = rows_of(cx, tuning);
        FOR_EACH (row, &rows) {
            if (tunings->count > 1)
                row->pipeline =
                    string_format(cx, "%s: %s", tuning->search->kernel->name, row->pipeline);
            VECTOR_PUSH(cx, &report->candidates, *row);
        }
    }
}
