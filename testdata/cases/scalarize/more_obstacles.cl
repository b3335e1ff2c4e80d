// These arrays are not the work-item's own, or cannot be taken apart where they are declared.
typedef struct { int x, y; } Point;

__kernel void k(__global int *out) {
    int i = get_global_id(0), sum = 0;
    __local int shared[1];
    static __global int lasting[1];
    typedef int Pair[2];
    Point points[1] = {{i, 1}};
    int varying[2] = {1, 2};
    int before[2] = {1, 2};
    int past[2] = {1, 2};
    char word[4] = "abc";
    int own[2] = {i, sizeof own[0]};
    int rows[2][2] = {i};
    int started[2][2] = {7};
    int long_row[2][2] = {0, 1};
    enum { FIRST } kinds[1] = {FIRST};
    int fenced[1] = {i};
    // clopt off
    int untouched[1] = {i};
    sum += fenced[0] + untouched[0];
    // clopt on
    for (int counters[1] = {0}; counters[0] < 2; counters[0]++)
        sum++;
    sum += varying[i & 1];
    sum += i < 0 ? before[-1] : 0;
    sum += i < 0 ? past[2] : 0;
    if (get_local_id(0) == 0)
        shared[0] = lasting[0] + 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = sum + shared[0] + points[0].x + word[1] + own[1] + rows[0][0] + started[0][0] +
             long_row[0][1] + kinds[0];
}

int odd_lists(void) {
    int excess[1] = {1, 2};
    int half_braced[2][2] = {0, {5}};
    return excess[0] + half_braced[0][1];
}
