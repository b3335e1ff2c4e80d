/* The range of a pixel, for the kernel and the host alike. */
#define BLACK 0
#define WHITE 255
