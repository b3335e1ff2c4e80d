// Lists of byte strings that pass between processes. The layer uses them inside other people's
// programs, so they need no context, and failure is only ever a result.
#ifndef CLOPT_DRIVER_LAYER_PROTOCOL_MESSAGE_H
#define CLOPT_DRIVER_LAYER_PROTOCOL_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Bytes {
    const void *bytes; // in a received message, a NUL follows them
    size_t size;
} Bytes;

typedef struct Message {
    Bytes *fields;
    size_t count;
} Message;

#define FIELD_OF(object) ((Bytes){&(object), sizeof(object)})
#define MESSAGE_OF(...)                                                                            \
    (&(Message){(Bytes[]){__VA_ARGS__}, sizeof((Bytes[]){__VA_ARGS__}) / sizeof(Bytes)})

// NULL stands for the empty string.
Bytes field_of_string(const char *string);

// Copies a field into an object. False if there is none of that index and size.
bool message_read(const Message *message, size_t index, void *object, size_t size);
// "" if there is none of that index.
const char *message_string(const Message *message, size_t index);

// Both take a socket, and raise no SIGPIPE. A message that was not received whole is empty.
bool message_send(int socket, const Message *message);
bool message_receive(int socket, Message *message);
// For a received message.
void message_free(Message *message);

#endif
