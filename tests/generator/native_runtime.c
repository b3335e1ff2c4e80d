// Runs a kernel that was compiled to native code: group by group, each work-item a coroutine that
// yields at a barrier.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

enum { GLOBAL_SIZE, LOCAL_SIZE, OFFSET, GROUP_ID, LOCAL_ID, DIMENSIONS, QUERY_COUNT };
enum { AXES = 3, MAX_ITEMS = 1024, STACK_SIZE = 1 << 19 };

// 64-bit Linux passes integers and pointers alike in 8-byte slots, and floats apart from them.
typedef intptr_t Word;
typedef void Kernel(float, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word,
                    Word, Word, Word, Word);

static struct {
    Kernel *kernel;
    float real;
    const Word *words;
    size_t answers[QUERY_COUNT][AXES];
    size_t current;
    bool is_done[MAX_ITEMS];
    ucontext_t scheduler, items[MAX_ITEMS];
    char stacks[MAX_ITEMS][STACK_SIZE];
} launch;

size_t query_launch(int what, unsigned axis);
void wait_for_group(void);
void run_kernel(Kernel *kernel, float real, const Word *words, const size_t sizes[3][AXES],
                size_t dimensions, bool has_barriers, bool is_reversed);

size_t query_launch(int what, unsigned axis) {
    return axis < AXES ? launch.answers[what][axis] : what <= LOCAL_SIZE;
}

void wait_for_group(void) {
    swapcontext(&launch.items[launch.current], &launch.scheduler);
}

static void run_item(void) {
    const Word *w = launch.words;
    launch.kernel(launch.real, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], w[9], w[10],
                  w[11], w[12], w[13], w[14], w[15]);
    launch.is_done[launch.current] = true;
}

static void start_item(size_t item) {
    ucontext_t *context = &launch.items[item];
    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = launch.stacks[item], .ss_size = STACK_SIZE};
    context->uc_link = &launch.scheduler;
    makecontext(context, run_item, 0);
}

static size_t volume(const size_t size[AXES]) {
    return size[0] * size[1] * size[2];
}

static void set_id(int what, size_t linear, const size_t size[AXES]) {
    for (int axis = 0; axis < AXES; linear /= size[axis++])
        launch.answers[what][axis] = linear % size[axis];
}

static void run_group(bool has_barriers, bool is_reversed) {
    const size_t count = volume(launch.answers[LOCAL_SIZE]);
    for (size_t item = 0; item < count; item++) {
        launch.is_done[item] = false;
        if (has_barriers)
            start_item(item);
    }
    for (size_t left = count, turn = 0; left > 0; turn++) {
        const size_t item = is_reversed ? count - 1 - turn % count : turn % count;
        if (launch.is_done[item])
            continue;
        launch.current = item;
        set_id(LOCAL_ID, item, launch.answers[LOCAL_SIZE]);
        if (has_barriers)
            swapcontext(&launch.scheduler, &launch.items[item]);
        else
            run_item();
        left -= launch.is_done[item];
    }
}

// `sizes` holds the global size, the local size and the offset.
void run_kernel(Kernel *kernel, float real, const Word *words, const size_t sizes[3][AXES],
                size_t dimensions, bool has_barriers, bool is_reversed) {
    launch.kernel = kernel;
    launch.real = real;
    launch.words = words;
    launch.answers[DIMENSIONS][0] = dimensions;
    for (int what = GLOBAL_SIZE; what <= OFFSET; what++)
        for (int axis = 0; axis < AXES; axis++)
            launch.answers[what][axis] = sizes[what][axis];
    size_t groups[AXES];
    for (int axis = 0; axis < AXES; axis++)
        groups[axis] = sizes[GLOBAL_SIZE][axis] / sizes[LOCAL_SIZE][axis];
    for (size_t group = 0; group < volume(groups); group++) {
        set_id(GROUP_ID, group, groups);
        run_group(has_barriers, is_reversed);
    }
}
