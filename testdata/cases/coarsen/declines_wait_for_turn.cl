// The swap expects a value from another cell, so it waits until someone else has stored that.
__kernel void k(__global const int *tickets, __global int *turns)
{
    int i = get_global_id(0), ticket;
    do
        ticket = tickets[i];
    while (atomic_cmpxchg(&turns[i], ticket, ticket + 1) != ticket);
}
