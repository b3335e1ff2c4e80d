// The dependence analysis against brute force: seeded small nests are interpreted for several
// arguments, and every pair of their accesses is compared with what the analysis has said.
#include <stdio.h>

#include "frontend/sema/builtin.h"
#include "frontend/sema/constant.h"
#include "frontend/support/text.h"
#include "passes/analysis/dependence.h"
#include "tests/unit/support.h"

enum { NESTS = 160, RUNS = 16, MAX_TRIPS = 6, MAX_EVENTS = 1024, PARAMETERS = 5 };

static const int64_t GLOBAL_SIZE[2] = {3, 2};

// ---- Nests ----

static uint64_t state = 1;

static size_t below(size_t limit) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(state >> 33) % limit;
}

#define PICK(...) ((const char *[]){__VA_ARGS__})[below(LENGTH_OF(((const char *[]){__VA_ARGS__})))]

static const char *random_index(void) {
    const char *outer = PICK("i", "i", "i", "x", "y", "j", "(i + 1)", "(n - i)", "(y * n + i)");
    const char *pitch = PICK("1", "2", "-1", "4", "8", "n", "m", "m", "(m + 1)", "u");
    const char *inner = PICK("j", "j", "j", "i", "x", "0", "j / 2", "min(j, m)", "x + j", "j - 1");
    return string_format(cx, "%s * %s + %s + %s", outer, pitch, inner,
                         PICK("0", "0", "0", "1", "n", "x * n * m"));
}

static const char *random_loop(const char *counter, const char *start, const char *bound) {
    const char *type = PICK("int", "int", "int", "int", "uint", "long", "uchar");
    if (below(5) == 0)
        return string_format(cx, "for (%s %s = %s; %s > %s; %s--)", type, counter, bound, counter,
                             start, counter);
    const char *comparison = PICK("<", "<", "<", "<=");
    return string_format(cx, "for (%s %s = %s; %s %s %s; %s += %s)", type, counter, start, counter,
                         comparison, bound, counter, PICK("1", "1", "1", "2", "(m & 3)", "u"));
}

static const char *random_guard(void) {
    return PICK("1", "1", "1", "j < i", "i == x", "i + j < n", "j > 0 && x < m", "j < u",
                "!(i > m)");
}

static const char *random_nest(void) {
    const char *exit = PICK("0", "x >= n", "x >= m", "x >= m || y >= n", "x < 1", "x + u >= n");
    const char *outer_start = PICK("0", "0", "1", "x"),
               *inner_start = PICK("0", "0", "0", "i", "1");
    const char *outer = random_loop("i", outer_start, PICK("n", "n", "3", "m", "u"));
    const char *inner = random_loop("j", inner_start, PICK("m", "m", "n", "2", "i", "n - i"));
    const char *first_guard = random_guard(), *second_guard = random_guard();
    const char *first = random_index(), *second = below(2) ? first : random_index();
    if (below(3) == 0) {
        first = string_format(cx, "%s * (%s)", PICK("2", "2", "4", "m"), first);
        second = string_format(cx, "%s * (%s) + 1", PICK("2", "2", "3", "m"), second);
    }
    return string_format(cx,
                         "kernel void k(global int *a, global int *b, int n, int m, uint u) {\n"
                         "int x = get_global_id(0), y = get_global_id(1); if (%s) return;\n"
                         "%s %s { if (%s) a[%s] = 0; if (%s) %s[%s] = 0; } }",
                         exit, outer, inner, first_guard, first, second_guard, PICK("a", "a", "b"),
                         second);
}

// ---- An interpreter ----

typedef struct Event {
    const Node *access;
    int item, trip;
    uint64_t address;
} Event;

typedef struct Machine {
    Map variables; // Symbol to uint64_t
    int64_t offset, ids[2];
    const Node *outer_loop;
    int item, trip;
    bool has_returned, has_overflowed;
    size_t count;
    Event events[MAX_EVENTS];
} Machine;

static Machine machine;

static uint64_t *variable(const Symbol *symbol) {
    if (!map_has(&machine.variables, symbol))
        map_put(cx, &machine.variables, symbol, NEW(cx, uint64_t));
    return map_get(&machine.variables, symbol);
}

static uint64_t converted(const Type *type, uint64_t value) {
    return type_is_integer(type) ? (uint64_t)value_of_integer(type, (int64_t)value).integer : value;
}

static uint64_t compute(Operator op, const Type *type, uint64_t left, uint64_t right) {
    const int64_t first = (int64_t)(left = converted(type, left));
    const int64_t second = (int64_t)(right = converted(type, right));
    const bool is_signed = type_is_signed(type);
    const int order =
        is_signed ? (first > second) - (first < second) : (left > right) - (left < right);
    int64_t result;
    bool overflows;
    switch (op) {
    case OP_ADD:
        overflows = __builtin_add_overflow(first, second, &result);
        break;
    case OP_SUBTRACT:
        overflows = __builtin_sub_overflow(first, second, &result);
        break;
    case OP_MULTIPLY:
        overflows = __builtin_mul_overflow(first, second, &result);
        break;
    case OP_DIVIDE:
        return is_signed ? (uint64_t)(first / second) : left / right;
    case OP_BIT_AND:
        return left & right;
    default:
        return (order < 0 && (op == OP_LESS || op == OP_LESS_EQUAL)) ||
               (order > 0 && (op == OP_GREATER || op == OP_GREATER_EQUAL)) ||
               (order == 0 && (op == OP_EQUAL || op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL));
    }
    const uint64_t wrapped = converted(type, (uint64_t)result);
    machine.has_overflowed |= is_signed && (overflows || wrapped != (uint64_t)result);
    return wrapped;
}

static uint64_t evaluate(const Node *expression);

static uint64_t evaluate_call(const Node *call) {
    const Query query = query_of(call);
    if (query.kind == QUERY_NONE) {
        const uint64_t left = evaluate(call->children[1]), right = evaluate(call->children[2]);
        return converted(call->type, compute(OP_LESS, call->type, left, right) ? left : right);
    }
    return (uint64_t)(query.kind == QUERY_GLOBAL_ID     ? machine.ids[query.dimension]
                      : query.kind == QUERY_GLOBAL_SIZE ? GLOBAL_SIZE[query.dimension]
                                                        : machine.offset);
}

static void assign(const Node *write) {
    const Node *target = write->children[LEFT];
    if (target->kind == NODE_INDEX) {
        const uint64_t base = evaluate(target->children[INDEX_BASE]);
        machine.events[machine.count++] = (Event){
            target, machine.item, machine.trip, base + 4 * evaluate(target->children[INDEX_VALUE])};
        return;
    }
    const uint64_t step =
        write->kind == NODE_POSTFIX ? UINT64_MAX : evaluate(write->children[RIGHT]);
    *variable(target->symbol) = converted(target->type, *variable(target->symbol) + step);
}

static uint64_t evaluate(const Node *expression) {
    const Node *node = node_strip(expression);
    Value constant;
    if (node->kind == NODE_NUMBER && constant_evaluate(node, NULL, &constant))
        return (uint64_t)constant.integer;
    if (node->kind == NODE_NAME)
        return *variable(node->symbol);
    if (node->kind == NODE_CALL)
        return evaluate_call(node);
    if (node->kind == NODE_CAST)
        return converted(node->type, evaluate(node->children[CAST_OPERAND]));
    const uint64_t left = evaluate(node->children[LEFT]);
    if (node->kind == NODE_UNARY)
        return node->op == OP_NOT ? !left : compute(OP_SUBTRACT, node->type, 0, left);
    const Node *right = node->children[RIGHT];
    if (expression_is_logical(node))
        return node->op == OP_AND ? left && evaluate(right) : left || evaluate(right);
    return compute(node->op, type_common(cx, node->children[LEFT]->type, right->type), left,
                   evaluate(right));
}

// Loops are cut short, as if by a break.
static void execute(const Node *node) {
    if (machine.has_returned)
        return;
    if (node->kind == NODE_FOR) {
        execute(loop_init(node));
        for (int trip = 0; trip < MAX_TRIPS && evaluate(loop_condition(node)); trip++) {
            machine.trip = node == machine.outer_loop ? trip : machine.trip;
            execute(loop_body(node));
            assign(loop_step(node));
        }
    } else if (node->kind == NODE_IF) {
        if (evaluate(node->children[IF_CONDITION]))
            execute(node->children[IF_THEN]);
    } else if (node->kind == NODE_VARIABLE) {
        *variable(node->symbol) =
            converted(node->type, evaluate(node->children[VARIABLE_INITIALIZER]));
    } else if (node->kind == NODE_ASSIGN) {
        assign(node);
    } else {
        machine.has_returned = node->kind == NODE_RETURN;
        FOR_EACH_CHILD (child, node)
            execute(child);
    }
}

// ---- Claims ----

typedef enum Kind { IN_ITEM, ACROSS_TRIPS, NEXT_TRIPS, ACROSS_ITEMS, IN_LAUNCH, KINDS } Kind;

typedef struct Claim {
    Kind kind;
    Verdict verdict;
    const Node *test;
    unsigned holds; // a bit for each work-item
} Claim;

static Claim ask(Kind kind, const Node *loop, const Access *one, const Access *other) {
    static const Settings SETTINGS = {0};
    const TestScope scope = kind < ACROSS_ITEMS && below(2) ? TEST_ITEM : TEST_LAUNCH;
    Dependences *dependences = dependences_create(cx, &SETTINGS, loop, scope);
    const Dependence answer =
        kind == IN_ITEM        ? dependence_in_item(dependences, one, other)
        : kind == ACROSS_ITEMS ? dependence_across_items(dependences, one, other)
        : kind == IN_LAUNCH
            ? dependence_in_launch(dependences, one, other)
            : dependence_across_trips(dependences, loop, one, other, kind == NEXT_TRIPS ? 2 : 0);
    return (Claim){kind, answer.verdict, dependences_test(dependences), 0};
}

static bool speaks_of(const Claim *claim, const Event *one, const Event *other) {
    if (!(claim->holds & 1U << one->item))
        return false;
    if (claim->kind >= ACROSS_ITEMS)
        return claim->kind == IN_LAUNCH || one->item != other->item;
    const int later = other->trip - one->trip;
    return one->item == other->item &&
           (claim->kind == IN_ITEM || (later > 0 && (claim->kind == ACROSS_TRIPS || later <= 2)));
}

static int64_t random_argument(void) {
    static const int64_t EXTREMES[] = {INT32_MAX, INT32_MIN, 1 << 30, 1 << 16, -2};
    return below(8) == 0 ? EXTREMES[below(LENGTH_OF(EXTREMES))] : (int64_t)below(6) - 1;
}

// False if the kernel overflows, and so means nothing.
static bool launch(const Node *kernel, Claim *claims, const char *source) {
    const Nodes parameters = function_parameters(cx, kernel);
    const uint64_t start = below(4) ? 1 << 20 : 0; // the other buffer may then lie round the end
    *variable(parameters.items[0]->symbol) = start;
    *variable(parameters.items[1]->symbol) =
        start + 4 * (below(2) ? below(9) - 4 : below(161) - 80);
    for (size_t i = 2; i < PARAMETERS; i++)
        *variable(parameters.items[i]->symbol) =
            converted(parameters.items[i]->type, (uint64_t)random_argument());
    machine.offset = (int64_t)below(3) / 2;
    machine.count = 0;
    bool is_defined = true;
    for (machine.item = 0; machine.item < GLOBAL_SIZE[0] * GLOBAL_SIZE[1]; machine.item++) {
        machine.ids[0] = machine.offset + machine.item % GLOBAL_SIZE[0];
        machine.ids[1] = machine.offset + machine.item / GLOBAL_SIZE[0];
        machine.has_returned = machine.has_overflowed = false;
        execute(kernel->children[FUNCTION_BODY]);
        is_defined &= !machine.has_overflowed;
        machine.has_overflowed = false;
        for (Claim *claim = claims; claim < claims + KINDS; claim++) {
            const bool holds =
                claim->verdict != DEPENDENCE_PERHAPS && (!claim->test || evaluate(claim->test));
            claim->holds = (claim->holds & ~(1U << machine.item)) | (unsigned)holds << machine.item;
        }
        if (is_defined && machine.has_overflowed)
            ck_abort_msg("a test overflows in\n%s", source);
    }
    return is_defined;
}

// Counts, by kind and verdict, the pairs that were said to be apart.
static void check_nest(size_t counts[KINDS][DEPENDENCE_PERHAPS]) {
    renew_context();
    const char *source = random_nest();
    const Node *kernel = translate(source);
    const Node *loop = nth_node(kernel, NODE_FOR, 0);
    machine = (Machine){.outer_loop = loop};
    const Accesses accesses = accesses_of(cx, loop);
    const Access *early = &accesses.items[0], *late = &accesses.items[1];
    Claim claims[KINDS];
    for (Kind kind = 0; kind < KINDS; kind++)
        claims[kind] = ask(kind, loop, early, late);
    for (int run = 0; run < RUNS; run++) {
        const Event *end = machine.events + (launch(kernel, claims, source) ? machine.count : 0);
        for (const Event *one = machine.events; one < end; one++) {
            for (const Event *other = machine.events; one->access == early->node && other < end;
                 other++) {
                for (Kind kind = 0; other->access == late->node && kind < KINDS; kind++) {
                    if (!speaks_of(&claims[kind], one, other))
                        continue;
                    counts[kind][claims[kind].verdict]++;
                    if (one->address == other->address)
                        ck_abort_msg("answer %d is wrong for\n%s", kind, source);
                }
            }
        }
    }
}

TEST(no_pair_meets_that_was_said_not_to) {
    size_t counts[KINDS][DEPENDENCE_PERHAPS] = {0};
    for (int i = 0; i < NESTS; i++)
        check_nest(counts);
    for (Kind kind = 0; kind < KINDS; kind++) {
        printf("question %d: %zu pairs proven apart, %zu tested apart\n", kind,
               counts[kind][DEPENDENCE_NONE], counts[kind][DEPENDENCE_TESTED]);
        ck_assert_uint_gt(counts[kind][DEPENDENCE_NONE], 0);
        ck_assert_uint_gt(counts[kind][DEPENDENCE_TESTED], 0);
    }
    fflush(stdout);
}

SUITE("dependence_nests", no_pair_meets_that_was_said_not_to)
