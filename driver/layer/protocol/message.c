// On the wire a message is its count, then each field's size and bytes.
#include "driver/layer/protocol/message.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

Bytes field_of_string(const char *string) {
    return (Bytes){string, string ? strlen(string) : 0};
}

bool message_read(const Message *message, size_t index, void *object, size_t size) {
    if (index >= message->count || message->fields[index].size != size)
        return false;
    memcpy(object, message->fields[index].bytes, size);
    return true;
}

const char *message_string(const Message *message, size_t index) {
    return index < message->count ? message->fields[index].bytes : "";
}

static bool send_all(int socket, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool receive_all(int socket, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(socket, (char *)bytes + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool message_send(int socket, const Message *message) {
    bool is_sent = send_all(socket, &message->count, sizeof message->count);
    for (size_t i = 0; is_sent && i < message->count; i++) {
        const Bytes *field = &message->fields[i];
        is_sent = send_all(socket, &field->size, sizeof field->size) &&
                  send_all(socket, field->bytes, field->size);
    }
    return is_sent;
}

static bool receive_field(int socket, Bytes *field) {
    if (!receive_all(socket, &field->size, sizeof field->size) || field->size == SIZE_MAX)
        return false;
    char *bytes = calloc(field->size + 1, 1);
    field->bytes = bytes;
    return bytes && receive_all(socket, bytes, field->size);
}

bool message_receive(int socket, Message *message) {
    *message = (Message){0};
    size_t count = 0;
    if (!receive_all(socket, &count, sizeof count) || count == SIZE_MAX)
        return false;
    message->fields = calloc(count + 1, sizeof *message->fields);
    bool is_whole = message->fields != NULL;
    while (is_whole && message->count < count)
        is_whole = receive_field(socket, &message->fields[message->count++]);
    if (!is_whole)
        message_free(message);
    return is_whole;
}

void message_free(Message *message) {
    for (size_t i = 0; i < message->count; i++)
        free((void *)message->fields[i].bytes);
    free(message->fields);
    *message = (Message){0};
}
