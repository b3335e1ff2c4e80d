// Declarators, enumerators, initialisers and layout attributes keep their meaning.
typedef struct __attribute__((packed)) {
    uchar tag;
    uint value;
} Tight;
struct Roomy {
    char tag __attribute__((aligned(16)));
    float3 at;
};
enum Step {
    BACK = -2,
    HOLD,
    AHEAD = HOLD + 5,
    LEAP,
};
__constant short table[][3] = {{1, 2}, [2] = {[1] = 9, 8}};

__kernel void k(__global int8 *out)
{
    int i = get_global_id(0);
    int grid[2][3] = {{i, 1, 2}, {3, 4, i}};
    int (*row)[3] = grid, *cells[2] = {&grid[0][1], grid[1]}, plain = 6;
    union {
        float f;
        unsigned bits;
    } pun = {.f = 1.5f};
    unsigned long int const big = 1;
    out[i] = (int8)((int)sizeof(Tight), (int)sizeof(struct Roomy), LEAP, table[2][i % 3], row[1][2],
            *cells[0] + 1[cells][1], (int)(pun.bits >> 20), (int)sizeof big + ((Tight){1, plain}).value);
}
