// An integer hash of as many rounds as an argument says.
uint mix_once(uint v)
{
    v ^= v << 13;
    v ^= v >> 17;
    return v ^ (v << 5);
}

__kernel void mix_rounds(__global uint *state, int rounds)
{
    uint i = get_global_id(0), v = state[i];
    for (int r = 0; r < rounds; r++)
        v = mix_once(v) * 2654435761u + r;
    state[i] = v;
}
