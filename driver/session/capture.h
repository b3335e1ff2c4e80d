// Writes a capture while the program runs. Only the user may read its files.
#ifndef CLOPT_DRIVER_SESSION_CAPTURE_H
#define CLOPT_DRIVER_SESSION_CAPTURE_H

#include "driver/session/session.h"

// Fails unless the folder is missing, empty or an earlier capture. It only makes the folder.
Capture *capture_create(Context *cx, const char *folder);

// Saves the kernel's source, unless it is there already.
void capture_add_source(Session *session, const SeenKernel *kernel);
// For a REQUEST_SAMPLE.
void capture_add_launch(Session *session, SeenKernel *kernel, const Message *request);

// Writes the index and the launch files as they stand. False, with a message, if it does not.
bool capture_save(Session *session);
// The same, unless it was done a moment ago. So a capture is of use even if clopt is killed too.
void capture_checkpoint(Session *session);

#endif
