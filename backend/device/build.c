// Hands a source to the driver. Drivers take fewer options than clopt does, so -U and -include are
// worked out here, and they compile a copy of the text, so they must be told where its folder is.
#include "backend/device/build.h"

#include <string.h>

#include "backend/launch/json.h"
#include "backend/paths.h"

static bool is_overridden(const BuildOptions *options, const MacroOption *macro) {
    size_t length = strcspn(macro->text, "=(");
    const MacroOption *end = options->macros.items + options->macros.count;
    for (const MacroOption *later = macro + 1; later != end; later++)
        if (strcspn(later->text, "=(") == length && strncmp(later->text, macro->text, length) == 0)
            return true;
    return false;
}

// Drivers disagree about quotes in options, so a macro that needs them is defined in the text.
static void add_macro(Context *cx, const MacroOption *macro, Text *words, Text *prelude) {
    int length = (int)strcspn(macro->text, "=");
    if (macro->undefine)
        text_printf(cx, prelude, "#undef %s\n", macro->text);
    else if (!strpbrk(macro->text, " \t\"'\\("))
        text_printf(cx, words, " -D%s", macro->text);
    else
        text_printf(cx, prelude, "#define %.*s %s\n", length, macro->text,
                    macro->text[length] ? macro->text + length + 1 : "1");
}

static void add_folder(Context *cx, const char *folder, Text *words) {
    folder = path_absolute(cx, string_format(cx, "%s%s.", folder, *path_name(folder) ? "/" : ""));
    const char *quote = strpbrk(folder, " \t") ? "\"" : "";
    text_printf(cx, words, " -I %s%s%s", quote, folder, quote);
}

static void translate_options(Context *cx, const KernelFile *file, Text *words, Text *prelude) {
    const BuildOptions *options = file->options;
    FOR_EACH (macro, &options->macros)
        if (!is_overridden(options, macro))
            add_macro(cx, macro, words, prelude);
    FOR_EACH (path, &options->forced_includes)
        text_printf(cx, prelude, "#include \"%s\"\n", path_absolute(cx, *path));
    // Without needless paths, a driver's cache knows a kernel wherever it lies.
    if (options->forced_includes.count || strstr(text_string(&file->text), "include")) {
        add_folder(cx, path_folder(cx, file->path), words);
        FOR_EACH (folder, &options->include_folders)
            add_folder(cx, *folder, words);
    }
    FOR_EACH (word, &options->words)
        if (string_starts_with(*word, "-cl-") || strcmp(*word, "-w") == 0 ||
            strcmp(*word, "-Werror") == 0)
            text_printf(cx, words, " %s", *word);
}

static const char *build_log(Context *cx, const Device *device, cl_program program) {
    size_t size = 0;
    device->cl->GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = context_allocate(cx, size + 1);
    device->cl->GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    for (size_t end = strlen(log); end && log[end - 1] == '\n'; end--)
        log[end - 1] = 0;
    return log;
}

cl_kernel device_build(Context *cx, Device *device, const KernelFile *file, const char *kernel) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    Text words = {0}, text = {0};
    translate_options(cx, file, &words, &text);
    text_printf(cx, &text, "#line 1 %s\n", json_quote(cx, path_name(file->path)));
    const char *body = text_string(&file->text);
    text_put(cx, &text, body + (string_starts_with(body, byte_order_mark) ? 3 : 0));

    cl_int error = CL_SUCCESS;
    const char *source = text.bytes;
    cl_program program =
        device->cl->CreateProgramWithSource(device->context, 1, &source, NULL, &error);
    device_check(cx, device, error, "take %s", file->label);
    device_own(cx, device, RESOURCE_PROGRAM, program);
    error = device->cl->BuildProgram(program, 1, &device->id, text_string(&words), NULL, NULL);
    if (error != CL_SUCCESS) {
        device->has_refused = true;
        context_fail(cx, 0, "%s cannot build %s: %s\n%s", device->info.name, file->label,
                     opencl_error(cx, error), build_log(cx, device, program));
    }
    cl_kernel built = device->cl->CreateKernel(program, kernel, &error);
    device_check(cx, device, error, "find '%s' in %s", kernel, file->label);
    device_own(cx, device, RESOURCE_KERNEL, built);
    return built;
}
