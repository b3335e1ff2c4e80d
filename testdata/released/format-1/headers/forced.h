#define FORCED 12
