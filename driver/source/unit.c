// Nothing is handed out that does not read back as the tree that the passes made. Where the text
// does not, the function to blame is found by bisection and left as it was.
#include "backend/print/pretty.h"
#include "backend/print/printer.h"
#include "backend/print/reread.h"
#include "driver/source/source.h"
#include "passes/plan/preset.h"

// After this many functions have been blamed one by one, the rest go together.
enum { MAX_BLAMED = 8 };
// The arena grows by blocks, so a printing may have taken this much more than it seemed to.
enum { ARENA_SLACK = 16 << 20 };

typedef struct Printing {
    Text text;
    LaunchRules rules;
    const char *flaw; // NULL if the text reads back right
} Printing;

static Text original_text(Context *cx) {
    Text text = {0};
    text_append(cx, &text, cx->tokens->main->bytes, cx->tokens->main->length);
    return text;
}

// Leaves the unit in its assembled form.
static Printing print_checked(Runner *runner, size_t kept) {
    Context *cx = runner->cx;
    const Assembly assembly = runner_assemble(runner, kept);
    if (!assembly.is_changed)
        return (Printing){.text = original_text(cx), .rules = assembly.rules};
    PrintOptions options = {pins_blocks(runner->pins), assembly.notes, assembly.outdated_notes,
                            .edit_arguments = true};
    Printing printing = {print_unit(cx, &options), assembly.rules, NULL};
    if (!reread_check(cx, &printing.text))
        return printing;
    options.edit_arguments = false;
    printing.text = print_unit(cx, &options);
    printing.flaw = reread_check(cx, &printing.text);
    return printing;
}

static Printing print_and_undo(Runner *runner, size_t kept) {
    const EditMark mark = edit_mark(runner->cx);
    const Printing printing = print_checked(runner, kept);
    edit_undo(runner->cx, mark);
    return printing;
}

static size_t first_to_blame(Runner *runner) {
    size_t sound = 0, flawed = runner->functions.count;
    while (flawed - sound > 1) {
        const size_t middle = sound + (flawed - sound) / 2;
        *(print_and_undo(runner, middle).flaw ? &flawed : &sound) = middle;
    }
    return sound;
}

// Each probe of a search takes as much memory as the printing that failed, and none is given back.
static bool can_afford_search(const Runner *runner, size_t printing_bytes) {
    size_t needed = 2 * printing_bytes; // for the next printing, and for giving up after it
    for (size_t left = runner->functions.count; left > 1; left = (left + 1) / 2)
        needed += printing_bytes;
    return needed < runner->cx->limit - runner->cx->allocated;
}

static Printing print_soundly(Runner *runner) {
    Context *cx = runner->cx;
    const size_t count = runner->functions.count;
    for (int blamed = 0;; blamed++) {
        const EditMark mark = edit_mark(cx);
        const size_t allocated = cx->allocated;
        const Printing printing = print_checked(runner, count);
        if (!printing.flaw)
            return printing;
        edit_undo(cx, mark);
        const bool searches = can_afford_search(runner, cx->allocated - allocated + ARENA_SLACK);
        const size_t first = searches ? first_to_blame(runner) : 0;
        const char *reason =
            string_format(cx, "the result cannot be written here: %s", printing.flaw);
        for (size_t i = first; i < (searches && blamed < MAX_BLAMED ? first + 1 : count); i++)
            runner_withdraw(&runner->functions.items[i], reason);
    }
}

static void keep_stage(Runner *runner, const Step *step) {
    Rewrite *rewrite = runner->observer;
    const Stage stage = {step_spell(runner->cx, step),
                         print_and_undo(runner, runner->functions.count).text};
    VECTOR_PUSH(runner->cx, &rewrite->stages, stage);
}

Rewrite rewrite_unit(Context *cx, const RewriteRequest *request) {
    Rewrite rewrite = {.source = cx->tokens->main, .target = request->settings.target};
    Runner *runner = preset_create_runner(cx, &request->settings);
    runner->observe = request->keep_stages ? keep_stage : NULL;
    runner->observer = &rewrite;
    preset_run_pipeline(runner, &request->steps);

    const Printing printing = print_soundly(runner);
    rewrite.text = printing.text;
    rewrite.rules = printing.rules;
    rewrite.steps = runner->steps;
    rewrite.remarks = runner->remarks;
    remarks_sort(cx, &rewrite.remarks);
    if (request->pretty)
        rewrite.text = pretty_print(cx, &rewrite.text);
    return rewrite;
}
