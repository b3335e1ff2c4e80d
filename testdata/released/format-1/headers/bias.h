#define BIAS 11
