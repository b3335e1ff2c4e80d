#ifndef BIAS
#define BIAS 1
#endif
