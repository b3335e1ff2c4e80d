// A cell's address must mean the same wherever it is written again.
struct Pair {
    int x, y;
};

void before_loop(__global int *out, int n) {
    for (int j = 0; j < n; j++) {
        struct Pair {
            int y, x;
        };
        ((__global struct Pair *)out)->x += j;
    }
}

void at_return(__global int *out, int n) {
    for (int j = 0; j < n; j++) {
        out[sizeof(struct Pair)] += j;
        {
            struct Pair {
                long x, y;
            };
            if (j == 4)
                return;
        }
    }
}

void out_of_reach(__global int *out, int n) {
    for (int j = 0; j < n; j++) {
        enum Slot { FIRST };
        out[(enum Slot)3] += j;
    }
}

void without_definition(__global int *out, int n) {
    for (int j = 0; j < n; j++) {
        struct Header {
            int size;
        };
        out[sizeof(struct Header)] += j;
    }
}

// Rewritten by clopt: promote.
__kernel void k(__global int *out, int n) {
    before_loop(out, n);
    at_return(out, n);
    out_of_reach(out, n);
    without_definition(out, n);
    struct Later *ahead = 0;
    struct Later {
        int x;
    };
    if (n > 0) {
        int out_sum = out[sizeof(struct Pair) + 1];
        for (int j = 0; j < n; j++)
            out_sum += j;
        out[sizeof(struct Pair) + 1] = out_sum;
    }
}
