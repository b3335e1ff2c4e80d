// Looks up what the launch files say.
#include "passes/framework/settings.h"

#include <string.h>

bool settings_keep_original(const Settings *settings) {
    return settings->relaunch == RELAUNCH_ADD || settings->relaunch == RELAUNCH_DIVIDE;
}

const LaunchHint *settings_hint(const Settings *settings, const char *kernel) {
    FOR_EACH (hint, &settings->hints)
        if (strcmp(hint->kernel, kernel) == 0)
            return hint;
    return NULL;
}

ArgumentHint hint_argument(const LaunchHint *hint, const char *name) {
    if (hint)
        FOR_EACH (argument, &hint->arguments)
            if (strcmp(argument->name, name) == 0)
                return *argument;
    return (ArgumentHint){0};
}
