// Tells whether a thread is in one of the program's event callbacks.
#ifndef CLOPT_DRIVER_LAYER_CALLBACK_H
#define CLOPT_DRIVER_LAYER_CALLBACK_H

#include <stdbool.h>

bool callback_is_running(void);

#endif
