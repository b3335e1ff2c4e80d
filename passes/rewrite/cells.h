// Scalar replacement: variables stand for cells of memory while a loop runs.
//
//     for (int k = 0; k < n; k++)            float c_sum = c[i];
//         c[i] += a[k];                =>    for (int k = 0; k < n; k++)
//                                                c_sum += a[k];
//                                            c[i] = c_sum;
#ifndef CLOPT_PASSES_REWRITE_CELLS_H
#define CLOPT_PASSES_REWRITE_CELLS_H

#include "passes/analysis/access.h"

typedef struct Cell {
    Node *lvalue; // as it can be written before the loop
    Accesses accesses;
    bool is_written;
    bool is_reassigned; // the caller assigns the variable, though the loop does not store the cell
    Name *name;         // of the variable
} Cell;

typedef VECTOR(Cell) Cells;

// The statements that belong before the loop, and after it.
typedef struct Transfers {
    Nodes loads, stores;
} Transfers;

// Puts the variables in place of the accesses, and stores them before each `return` in the loop.
// The transfers touch memory only where `entry` holds, unless that is NULL.
Transfers cells_replace(Context *cx, const Cells *cells, const Node *loop, Node *entry);
void cells_insert_transfers(Context *cx, const Transfers *transfers, Node *loop);

#endif
