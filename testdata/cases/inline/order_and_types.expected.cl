// Arguments keep their order, and every value the type that the helper gave it.
typedef int4 loose4 __attribute__((aligned(4)));

int odd(int v) { int twice = v * 2; return twice + 1; }
int take(int *counter) { return (*counter)++; }
int less(int a, int b) { return a - b; }
int after(int v) { __typeof__(v) copy = v; copy++; return copy; }
int4 pair_at(__global loose4 *p) { return p[0] + p[1]; }
void clear(int *p) { *p = 0; }
int sum_with(int v) { return ({ int own = v + 1; own * own; }); }
int shaken(volatile int v) { return v + v; }
int signed_of(int v) { return v < 0; }
int doubled(int v) { v *= 2; return v; }

__kernel void k(__global int *in, __global int8 *out, __global int4 *pairs) {
    const int i = get_global_id(0);
    int count = i, own = in[i], *p = &count;
    __global int4 *askew = (__global int4 *)(in + 1);
    out[i].s0 = ({
        int odd_twice = own * 2;
        int odd_twice2 = i * 2;
        odd_twice2 + 1;
    });
    int less_a = count;
    int *take_counter = &count;
    int take_result2 = (*take_counter)++;
    int less_b = take_result2;
    out[i].s1 = less_a - less_b;
    int take_result = (*p)++;
    *p = take_result;
    int after_v = i;
    __typeof__(after_v) after_copy = after_v;
    after_copy++;
    out[i].s2 = count + after_copy;
    out[i].s3 = ({ int sum_with_own = own + 1; sum_with_own * sum_with_own; });
    volatile int shaken_v = own;
    out[i].s4 = shaken_v + shaken_v;
    out[i].s5 = (int)(own + 0u) < 0;
    int doubled_v = own;
    doubled_v *= 2;
    out[i].s6 = doubled_v + own;
    const int *sealed = p;
    *(int *)sealed = 0;
    out[i].s7 = count;
    pairs[i] = ((__global loose4 *)askew)[0] + ((__global loose4 *)askew)[1];
}
