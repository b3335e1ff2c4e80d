// Hamming distances between two sets of bit strings, with the query in dimension 0.
uint differing_bits(__global const uint *one, __global const uint *other, uint word)
{
    return popcount(one[word] ^ other[word]);
}

__kernel void bit_distances(__global const uint *queries, __global const uint *keys,
                            __global ushort *distances, uint words)
{
    size_t query = get_global_id(0), key = get_global_id(1);
    uint bits = 0;
    for (uint word = 0; word < words; word++)
        bits += differing_bits(queries + query * words, keys + key * words, word);
    distances[query * get_global_size(1) + key] = bits;
}
