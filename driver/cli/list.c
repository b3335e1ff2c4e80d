// `clopt passes` and `clopt targets`, which print their tables.
#include <inttypes.h>
#include <stdio.h>

#include "driver/cli/commands.h"

static void print_key(const PassKey *key) {
    printf("  %-10s %s", key->name, key->summary);
    if (key->kind == KEY_INTEGER || key->kind == KEY_POWER_OF_TWO) {
        printf(" (%s%" PRId64 " to %" PRId64, key->kind == KEY_INTEGER ? "" : "a power of two, ",
               key->least, key->most);
        if (key->default_value)
            printf("; default %" PRId64, key->default_value);
        putchar(')');
    }
    putchar('\n');
}

void command_passes(Job *job) {
    (void)job;
    for (size_t i = 0; pass_at(i); i++) {
        const Pass *pass = pass_at(i);
        printf("%-12s %s\n", pass->name, pass->summary);
        for (size_t k = 0; k < PASS_MAX_KEYS && pass->keys[k].name; k++)
            print_key(&pass->keys[k]);
    }
}

void command_targets(Job *job) {
    (void)job;
    for (size_t i = 0; target_at(i); i++) {
        const Target *target = target_at(i);
        printf("%-8s %s (", target->name, target->summary);
        if (target->banks)
            printf("%d banks, waves of %d, ", target->banks, target->wave);
        printf("%d KiB local, %d-bit vectors)\n", target->local_bytes / 1024, target->vector_bits);
    }
}
