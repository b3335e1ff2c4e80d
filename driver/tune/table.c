// Lists the candidates, the best first and the rejected last.
#include "driver/tune/table.h"

#include <string.h>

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
        text_printf(cx, out, "%s: %s to %s, %.2fx, verified again on fresh inputs\n", kernel,
                    seconds_spell(cx, tuning->original.median),
                    seconds_spell(cx, tuning->best.median),
                    tuning->original.median / tuning->best.median);
    else
        text_printf(cx, out, "%s: %s; %s, so the original stays\n", kernel,
                    seconds_spell(cx, tuning->original.median),
                    search_ran_out_of_time(tuning->search)
                        ? "the --budget was too short to measure any candidate"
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

static void write_json_kernel(Context *cx, const Tuning *tuning, Text *out) {
    text_printf(
        cx, out,
        " {\"kernel\": %s, \"pipeline\": %s,\n"
        "  \"original_ms\": %.6g, \"median_ms\": %.6g, \"speedup\": %.4f,\n  \"suggestions\": [",
        json_quote(cx, tuning->search->kernel->name),
        json_quote(cx, string_join(cx, &tuning->winner->steps, ",")), tuning->original.median * 1e3,
        tuning->best.median * 1e3, tuning->original.median / tuning->best.median);
    FOR_EACH (suggestion, &tuning->suggestions)
        text_printf(cx, out, "%s{\"flag\": \"%s\", \"gain\": %.4f}",
                    suggestion == tuning->suggestions.items ? "" : ", ", suggestion->flag,
                    suggestion->gain);
    text_put(cx, out, "],\n  \"candidates\": [");
    Rows rows = rows_of(cx, tuning);
    FOR_EACH (row, &rows) {
        text_printf(cx, out, "%s\n   {\"pipeline\": %s, ", row == rows.items ? "" : ",",
                    json_quote(cx, row->pipeline));
        if (row->note)
            text_printf(cx, out, "\"rejected\": %s}", json_quote(cx, row->note));
        else
            text_printf(cx, out, "\"speedup\": %.4f}", row->speedup);
    }
    text_put(cx, out, "]}");
}

Text table_json(Context *cx, const Tunings *tunings, const char *device) {
    Text out = {0};
    text_printf(cx, &out, "{\"format\": 1, \"device\": %s, \"kernels\": [", json_quote(cx, device));
    FOR_EACH (tuning, tunings) {
        text_put(cx, &out, tuning == tunings->items ? "\n" : ",\n");
        write_json_kernel(cx, tuning, &out);
    }
    text_put(cx, &out, "]}\n");
    return out;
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
