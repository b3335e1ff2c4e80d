#include "passes/settings.h"

#include <string.h>

const LaunchHint *settings_hint(const Settings *settings, const char *kernel) {
    FOR_EACH (hint, &settings->hints)
        if (strcmp(hint->kernel, kernel) == 0)
            return hint;
    return NULL;
}
