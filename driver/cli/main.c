// The program: finds the command, parses its options, runs it and writes what it has staged.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "driver/cli/commands.h"
#include "driver/cli/usage.h"
#include "driver/options/option_table.h"

typedef struct Command {
    const char *name;
    const char *operands;
    size_t least_operands, most_operands;
    OptionScope scope;
    void (*run)(Job *job);
    const char *summary;
} Command;

static const Command commands[] = {
    {"", "FILE...", 0, SIZE_MAX, SCOPE_REWRITE, command_rewrite, "rewrite; '-' is standard input"},
    {"verify", "LAUNCH [OTHER...]", 1, SIZE_MAX, SCOPE_VERIFY, command_verify,
     "run original and rewrite, and compare"},
    {"bench", "LAUNCH [OTHER...]", 1, SIZE_MAX, SCOPE_BENCH, command_bench,
     "verify, then time both"},
    {"tune", "LAUNCH... | DIR", 1, SIZE_MAX, SCOPE_TUNE, command_tune,
     "search for the fastest verified pipeline"},
    {"capture", "-- PROGRAM...", 1, SIZE_MAX, SCOPE_CAPTURE, command_capture,
     "record a program's kernels, for tune"},
    {"run", "-- PROGRAM...", 1, SIZE_MAX, SCOPE_RUN, command_run,
     "run a program with rewritten kernels"},
    {"lint", "FILE...", 0, SIZE_MAX, SCOPE_LINT, command_lint, "give advice, with no rewrite"},
    {"launch", "FILE --kernel NAME", 1, 1, SCOPE_LAUNCH, command_launch,
     "print a starter launch file"},
    {"passes", "", 0, 0, SCOPE_LIST, command_passes, "list the passes and their keys"},
    {"targets", "", 0, 0, SCOPE_LIST, command_targets, "list the values of --target"},
    {"devices", "", 0, 0, SCOPE_LIST, command_devices, "list the OpenCL devices"},
};

static const char overview[] =
    "Options (--help-all lists them all):\n"
    "  -D, -U, -I, -cl-*      as for clBuildProgram\n"
    "  -O1, -O2, -p PIPELINE  the default passes; all that pay on --target; these\n"
    "  --relaunch             allow kernels that need another launch, as NAME_opt\n"
    "  -o FILE, -i, --diff    write to a file; in place; as a unified diff\n"
    "  --explain              say what was applied or declined, and why\n"
    "\n"
    "Examples:\n"
    "  clopt -DTILE=32 blur.cl --diff --explain\n"
    "  clopt -p minmax,widen:width=8 --relaunch blur.cl -o fast.cl\n"
    "  clopt tune blur.json --relaunch --emit-script blur.clopt\n";

typedef struct Program {
    Job job;
    Strings words;
} Program;

static const char *synopsis(Context *cx, const Command *command) {
    return string_format(cx, "clopt %s%s%s", command->name,
                         *command->name && *command->operands ? " " : "", command->operands);
}

static void print_overview(Context *cx) {
    puts("clopt rewrites OpenCL C kernels into faster ones with the same results.\n\nUsage:");
    Strings lists = {0};
    for (size_t i = 0; i < LENGTH_OF(commands); i++) {
        if (commands[i].scope == SCOPE_LIST)
            VECTOR_PUSH(cx, &lists, commands[i].name);
        else
            printf("  %-33s %s\n", synopsis(cx, &commands[i]), commands[i].summary);
    }
    printf("  clopt %-27s list what there is\n\n%s", string_join(cx, &lists, " | "), overview);
}

static void print_options(Context *cx, unsigned scopes) {
    if (scopes & ~(unsigned)(SCOPE_LIST | SCOPE_CAPTURE | SCOPE_RUN))
        puts("  -D, -U, -I, -include, -cl-*, -w, -Werror   as for clBuildProgram");
    for (size_t i = 0; option_at(i); i++) {
        const Option *option = option_at(i);
        const char *value = option->placeholder ? option->placeholder : "";
        if (option->scopes & scopes)
            printf("  %-22s %s\n", string_format(cx, "%s %s", option->name, value),
                   option->summary);
    }
}

static void print_help(const Job *job, const Command *command) {
    if (job->invocation.help_all) {
        print_options(job->cx, ~0U);
    } else if (*command->name) {
        printf("%s: %s\n\n", synopsis(job->cx, command), command->summary);
        print_options(job->cx, command->scope);
    } else {
        print_overview(job->cx);
    }
}

// Takes the command's name off the words, if it is there.
static const Command *take_command(Strings *words) {
    for (size_t i = 1; words->count && i < LENGTH_OF(commands); i++) {
        if (strcmp(words->items[0], commands[i].name) == 0) {
            words->items++;
            words->count--;
            return &commands[i];
        }
    }
    return &commands[0];
}

// A first operand that is no file, and looks like a command, was meant as one.
static void check_for_stray_command(Job *job) {
    const char *word = job->invocation.operands.items[0];
    if (access(word, F_OK) == 0 || strpbrk(word, "./"))
        return;
    if (strcmp(word, "help") == 0 || strcmp(word, "version") == 0)
        job_fail(job, STATUS_BAD_USAGE, "'%s' is no file and no command (did you mean '--%s'?)",
                 word, word);
    Strings names = {0};
    for (size_t i = 1; i < LENGTH_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0)
            job_fail(job, STATUS_BAD_USAGE, "the command '%s' must come before the options", word);
        VECTOR_PUSH(job->cx, &names, commands[i].name);
    }
    const char *suggestion = string_suggestion(job->cx, word, &names);
    if (*suggestion)
        job_fail(job, STATUS_BAD_USAGE, "'%s' is no file and no command%s", word, suggestion);
}

static void run_command(Job *job, const Command *command) {
    Context *cx = job->cx;
    Invocation *invocation = &job->invocation;
    size_t operands = invocation->operands.count;
    if (operands < command->least_operands || operands > command->most_operands)
        job_fail(job, STATUS_BAD_USAGE, "usage: %s", synopsis(cx, command));
    if (operands && !*command->name)
        check_for_stray_command(job);
    invocation_finish(cx, invocation);
    if (invocation->launch)
        job_take_launch(job);
    usage_check_outputs(job);

    command->run(job);
    if (job->status != STATUS_DONE && job->status != STATUS_DIFFERENT &&
        job->status != STATUS_INCONCLUSIVE && !job->is_partial)
        context_unwind(cx);
    if (invocation->print_pipeline)
        return;
    if (invocation->report) {
        Text json = report_json(cx, &job->report);
        job_write(job, invocation->report, &json);
    }
    if (invocation->html) {
        Text page = report_html(cx, &job->report);
        job_write(job, invocation->html, &page);
    }
}

static void run_program(Context *cx, void *data) {
    Program *program = data;
    Job *job = &program->job;
    const Command *command = take_command(&program->words);
    job->scope = command->scope;
    job->status = STATUS_BAD_USAGE;
    invocation_parse(cx, &job->invocation, &program->words, NULL, command->scope);
    job->status = STATUS_DONE;

    if (job->invocation.help || job->invocation.help_all)
        print_help(job, command);
    else if (job->invocation.version)
        puts("clopt " CLOPT_VERSION);
    else
        run_command(job, command);

    ExitStatus status = job->status;
    job->status = STATUS_DONE;
    outputs_commit(cx, &job->outputs);
    job->status = status;
}

static void do_nothing(int number) {
    (void)number;
}

// Unlike SIG_IGN, a handler is not handed down, so a program under `run` gets what clopt got.
static void survive_signal(int number) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_RESTART},
                  NULL);
}

int main(int argc, char **argv) {
    // A closed pipe and a file size limit become errors like any other failed write.
    survive_signal(SIGPIPE);
    survive_signal(SIGXFSZ);

    Program program = {
        .job.cx = context_create(),
        .words = {.items = (const char **)argv + 1, .count = (size_t)argc - (argc > 0)}};
    Job *job = &program.job;
    if (!job->cx) {
        fputs("clopt: error: out of memory\n", stderr);
        return STATUS_BAD_INPUT;
    }
    bool succeeded = context_try(job->cx, run_program, &program);
    if (!succeeded && job->status == STATUS_DONE)
        job->status = STATUS_BAD_INPUT;
    job_print_diagnostics(job, job->cx);
    if (succeeded && job->summary && !job->invocation.quiet)
        fprintf(stderr, "clopt: %s\n", job->summary);
    context_destroy(job->cx);
    return (int)job->status;
}
