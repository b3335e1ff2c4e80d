// A host that optimizes its kernel at run time.  Usage: runtime PIXELS, in this folder
#include <clopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "run.h"

int main(int argc, char **argv) {
    size_t pixels = argc > 1 ? strtoul(argv[1], NULL, 10) : 4096;
    static char source[4096];
    FILE *file = fopen("brighten.cl", "rb");
    if (!file) {
        perror("brighten.cl");
        return EXIT_FAILURE;
    }
    size_t length = fread(source, 1, sizeof source, file);
    fclose(file);

    clopt_result *result = clopt_optimize(
        source, length, "-p minmax,widen:width=16 --target cpu --relaunch --bundle", "brighten.cl");
    if (!result || result->status != CLOPT_DONE) {
        fputs(result ? result->log : "out of memory\n", stderr);
        clopt_free(result);
        return EXIT_FAILURE;
    }
    const clopt_remark *remark;
    for (size_t i = 0; (remark = clopt_remark_at(result, i)); i++)
        printf("line %u: %s %s: %s\n", remark->line, remark->pass, remark->status, remark->message);

    const char *kernel = "brighten";
    size_t global_size = pixels;
    const clopt_rule *rule = clopt_rule_at(result, 0);
    if (rule && strcmp(rule->kernel, kernel) == 0 && pixels % rule->global_divisor[0] == 0) {
        kernel = rule->variant;
        global_size /= rule->global_divisor[0];
    }
    int status =
        run_brighten(result->text, result->build_options, kernel, pixels, global_size, NULL);
    clopt_free(result);
    return status;
}
