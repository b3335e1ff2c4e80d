// Turns a launch that the layer has sampled into an ordinary launch file.
#ifndef CLOPT_DRIVER_SESSION_LAUNCH_FILE_H
#define CLOPT_DRIVER_SESSION_LAUNCH_FILE_H

#include "driver/session/data_store.h"

// Stores the data of a REQUEST_SAMPLE. The result has no file name yet, and no contents if a launch
// file cannot describe an argument.
SavedLaunch launch_file_make(Context *cx, const SeenKernel *kernel, const Message *request,
                             DataStore *store);

// The device time of the launches that it stands for, in seconds.
double launch_file_weight(const SeenKernel *kernel, const SavedLaunch *launch);
// With its weight, and with the scalars marked that have varied so far.
Text launch_file_spell(Context *cx, const SeenKernel *kernel, const SavedLaunch *launch);

#endif
