// The step has run by the time that its statement is left in the middle.
__kernel void k(__global int *data)
{
    int i = get_global_id(0), n = 0;
    do {
        int first = n++, second = ({ if (i & 1) break; 2; });
        data[i] = first + second;
    } while (0);
    data[i] += n;
}
