// Hands a source to the driver. Drivers take fewer options than clopt does, so -U and -include are
// worked out here, and they compile a copy of the text, so they must be told where its folder is.
#include "driver/run/device/build.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "backend/paths.h"
#include "frontend/preprocess/scan.h"

// What the driver gets.
typedef struct BuildOrder {
    Text text, options;
    VECTOR(int) descriptors; // that the options name
} BuildOrder;

// Drivers disagree about quotes in options, so a macro that needs them is defined in the text.
static void add_macro(Context *cx, const MacroOption *macro, BuildOrder *order) {
    int length = (int)strcspn(macro->text, "=");
    if (macro->undefine)
        text_printf(cx, &order->text, "#undef %s\n", macro->text);
    else if (!strpbrk(macro->text, " \t\"'\\("))
        text_printf(cx, &order->options, " -D%s", macro->text);
    else
        text_printf(cx, &order->text, "#define %.*s %s\n", length, macro->text,
                    macro->text[length] ? macro->text + length + 1 : "1");
}

// Likewise, a folder whose name needs quotes goes by a descriptor's name, where the system has
// those.
static void add_folder(Context *cx, const char *folder, BuildOrder *order) {
    folder = path_absolute(cx, string_format(cx, "%s%s.", folder, *path_name(folder) ? "/" : ""));
    if (!strpbrk(folder, " \t\"'\\")) {
        text_printf(cx, &order->options, " -I %s", folder);
        return;
    }
    int descriptor = access("/proc/self/fd", F_OK) == 0 ? open(folder, O_RDONLY) : -1;
    if (descriptor < 0) {
        text_printf(cx, &order->options, " -I \"%s\"", folder);
        return;
    }
    VECTOR_PUSH(cx, &order->descriptors, descriptor);
    text_printf(cx, &order->options, " -I /proc/self/fd/%d", descriptor);
}

static BuildOrder prepare(Context *cx, const KernelFile *file) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const BuildOptions *options = file->options;
    const char *body = text_string(&file->text);
    BuildOrder order = {0};
    FOR_EACH (macro, &options->macros)
        if (options_find_macro(options, macro->text) == macro)
            add_macro(cx, macro, &order);
    FOR_EACH (path, &options->forced_includes)
        text_printf(cx, &order.text, "#include \"%s\"\n", path_absolute(cx, *path));
    text_printf(cx, &order.text, "#line 1 %s\n%s", scan_quote_path(cx, path_name(file->path)),
                body + (string_starts_with(body, byte_order_mark) ? strlen(byte_order_mark) : 0));

    // Without needless paths, a driver's cache knows a kernel wherever it lies.
    if (strstr(order.text.bytes, "include")) {
        add_folder(cx, path_folder(cx, file->path), &order);
        FOR_EACH (folder, &options->include_folders)
            add_folder(cx, *folder, &order);
    }
    FOR_EACH (word, &options->words)
        if (string_starts_with(*word, "-cl-"))
            text_printf(cx, &order.options, " %s", *word);
    // Warnings are never shown, but some drivers print a count of them.
    text_put(cx, &order.options,
             options->warnings_are_errors && !options->no_warnings ? " -Werror" : " -w");
    return order;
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
    BuildOrder order = prepare(cx, file);
    cl_int error = CL_SUCCESS;
    const char *source = order.text.bytes;
    cl_program program =
        device->cl->CreateProgramWithSource(device->context, 1, &source, NULL, &error);
    if (error == CL_SUCCESS) {
        device_own(cx, device, RESOURCE_PROGRAM, program);
        error = device->cl->BuildProgram(program, 1, &device->id, text_string(&order.options), NULL,
                                         NULL);
    }
    FOR_EACH (descriptor, &order.descriptors)
        close(*descriptor);
    if (error != CL_SUCCESS) {
        device->has_refused = true;
        context_fail(cx, 0, "%s cannot build %s: %s\n%s", device->info.name, file->label,
                     opencl_error(cx, error), program ? build_log(cx, device, program) : "");
    }
    cl_kernel built = device->cl->CreateKernel(program, kernel, &error);
    device_check(cx, device, error, "find '%s' in %s", kernel, file->label);
    device_own(cx, device, RESOURCE_KERNEL, built);
    return built;
}
