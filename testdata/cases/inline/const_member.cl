// A variable for the result could not be assigned.
typedef struct {
    const int kind;
    int value;
} Tagged;

Tagged tag(int x)
{
    if (x > 0)
        return (Tagged){1, x};
    int size = -x;
    return (Tagged){2, size};
}

__kernel void k(__global int *data)
{
    Tagged tagged = tag(data[get_global_id(0)]);
    data[get_global_id(0)] = tagged.kind + tagged.value;
}
