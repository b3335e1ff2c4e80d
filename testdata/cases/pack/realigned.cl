// vloadn and vstoren need the alignment of an element, which these do not have.
typedef int __attribute__((aligned(1))) Loose;

void number(__global Loose *words, int n) {
    for (int j = 0; j < n; j++)
        words[j] = j;
}

__kernel void k(__global uchar *bytes, int n) {
    number((__global Loose *)(bytes + get_global_id(0) * 64 + 1), n);
}
