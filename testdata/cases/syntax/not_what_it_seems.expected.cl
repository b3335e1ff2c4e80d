// An escaped letter is the letter, and an inner `struct s;` and an enumerator in a parameter's type
// hide the outer ones.
enum { STEP = 1 };
struct s { int narrow; };

int stepped(enum { STEP = 5 } unused, int n) { return n + STEP; }

__kernel void k(__global int *a) {
    a += get_global_id(0) * 4;
    int caf\u00e9 = 1;
    café += a[0];
    a[0] = caf\u00e9;

    a[1] = 7;

    struct s;
    struct s { char wide[6]; };
    a[2]++;
    a[2]++;
    a[2]++;
    a[2]++;
    a[2]++;
    a[2]++;
}
