// What the kernels write if every test holds.
#define CHECK(test) ok[count++] += 1
#include "kernels.cl"
