// Each call must stay: its helper holds what cannot be copied, or it cannot run any earlier.
struct Cell { int value; };
typedef int Count;
enum { LIMIT = 3 };

int take(int *counter) { *counter += 1; return *counter; }
int peek(const int *counter) { int seen = *counter; return seen; }
int odd(int v) { int twice = v * 2; return twice + 1; }
void clear(int *counter) { counter[0] = 0; }
int with_struct(int v) { struct { int a; } s = {v}; return s.a; }
int with_typedef(int v) { typedef int Own; return (Own)v; }
int with_static(void) { static __global int calls; return calls; }
int with_restrict(int *p) { int *restrict own = p; return *own; }
int leaves(int v) { v += ({ if (v < 0) return 0; 1; }); return v; }
int named(void) { return sizeof(__func__); }
int by_tag(int v) { struct Cell cell = {v}; return sizeof cell; }
Count by_typedef(int v) { return (Count)v; }
int by_enumerator(int v) { return v + LIMIT; }
int unnamed(int) { return 1; }
int designated(int v) { struct Cell cell = {.value = v}; return sizeof cell; }
void swapped(event_t first, event_t second) { first = second; }
void kept(event_t event) {}
int large(int v) { return v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v + v; }
int halved(int v);
__kernel void inner(__global int *out) { out[0] = 1; }
#define value value

__kernel void k(__global int *out) {
    int i = get_global_id(0), n = i, counter = 0, sum = 0;
    sum += (n++, odd(n));
    sum += i & 1 ? take(&counter) : 0;
    sum += (counter = 2, 1) + peek(&counter);
    sum += atomic_add(out + i, 1) + odd(out[i]);
    int first[2] = {n++, odd(n)};
    int second[2] = {n, odd(n++)};
    for (int j = i, last = odd(j); j < last; j += 9)
        sum++;
    int itself = odd(sizeof itself);
    (void)clear(&counter);
    sum += sizeof(odd(i));
    __typeof__(odd(i)) typed = first[1] + second[0] + itself;
    sum += with_struct(i);
    sum += with_typedef(i);
    sum += with_static();
    sum += with_restrict(&counter);
    sum += leaves(i);
    sum += named();
    sum += designated(i);
    sum += large(i);
    sum += halved(i);
    // clopt off
    sum += odd(sum & 7);
    // clopt on
    out[i] = sum + typed;
}

void hiding(__global int *out, event_t *events, event_t event) {
    struct Cell { char other; };
    typedef char Count;
    static __global int LIMIT;
    out[0] = by_tag(300);
    out[1] = by_typedef(300);
    out[2] = by_enumerator(1);
    out[3] = unnamed(1);
    inner(out);
    swapped(event, event);
    kept(events[0]);
}

struct Link { int other; };
int advance(struct Link **link) { *link += 1; return 1; }
void targets(__global int *out, struct Link *link) {
    int counter = 0;
    out[peek(&counter)] = take(&counter);
    out[counter] = take(&counter);
    link->other = advance(&link);
}

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
int halved(int v) { return v / 2; }
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : disable
int last(int v) { return halved(v); }
int spiral(int v) { return v > 0 ? spiral(v - 1) : 0; }
