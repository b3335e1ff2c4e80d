// The environment variables under which a program loads the layer.
#ifndef CLOPT_DRIVER_SESSION_ENVIRONMENT_H
#define CLOPT_DRIVER_SESSION_ENVIRONMENT_H

#include "driver/session/session.h"

// Sets them in this process, for the program to inherit. Fails if the layer cannot be found.
void environment_prepare(const Session *session);

// The file of the running clopt.
const char *environment_own_path(Context *cx);

#endif
