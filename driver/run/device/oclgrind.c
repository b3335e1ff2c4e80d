// Follows the file that OCLGRIND_LOG names: the user's, or else a temporary one.
#include "driver/run/device/oclgrind.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool device_is_oclgrind(const DeviceInfo *info) {
    return strcmp(info->platform, "Oclgrind") == 0;
}

void oclgrind_open_log(Context *cx, Device *device) {
    const char *path = getenv("OCLGRIND_LOG");
    device->is_log_hidden = !path;
    device->log = path ? fopen(path, "w+") : tmpfile();
    if (!device->log)
        context_fail(cx, 0, "cannot open Oclgrind's log: %s", strerror(errno));
    if (!path)
        setenv("OCLGRIND_LOG", string_format(cx, "/dev/fd/%d", fileno(device->log)), true);
}

void oclgrind_check(Context *cx, Device *device, Strings *strays) {
    Text news = {0};
    char block[BUFSIZ];
    clearerr(device->log);
    for (size_t count; (count = fread(block, 1, sizeof block, device->log));)
        text_append(cx, &news, block, count);
    if (news.length && device->is_log_hidden)
        context_report(cx, SEVERITY_NOTE, 0, "Oclgrind reports:%s", news.bytes);
    if (strstr(text_string(&news), "Invalid write"))
        VECTOR_PUSH(cx, strays, "a store lies outside its buffer, as Oclgrind reports");
}
