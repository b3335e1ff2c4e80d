// Runs a kernel that was compiled to native code: group by group, each work-item a coroutine that
// yields at a barrier.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <ucontext.h>

enum { GLOBAL_SIZE, LOCAL_SIZE, OFFSET, GROUP_ID, LOCAL_ID, QUERY_COUNT };
enum { MAX_ITEMS = 256, STACK_SIZE = 1 << 20 };

// 64-bit Linux passes integers and pointers alike in 8-byte slots, and floats apart from them.
typedef intptr_t Word;
typedef void Kernel(float, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word,
                    Word, Word, Word, Word);

static struct {
    Kernel *kernel;
    float real;
    const Word *words;
    size_t answers[QUERY_COUNT][2];
    size_t current;
    bool is_done[MAX_ITEMS];
    ucontext_t scheduler, items[MAX_ITEMS];
    char stacks[MAX_ITEMS][STACK_SIZE];
} launch;

size_t query_launch(int what, unsigned axis);
void wait_for_group(void);
void run_kernel(Kernel *kernel, float real, const Word *words, const size_t sizes[3][2],
                bool has_barriers, bool is_reversed);

size_t query_launch(int what, unsigned axis) {
    return axis < 2 ? launch.answers[what][axis] : what <= LOCAL_SIZE;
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

static void run_group(bool has_barriers, bool is_reversed) {
    const size_t width = launch.answers[LOCAL_SIZE][0];
    const size_t count = width * launch.answers[LOCAL_SIZE][1];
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
        launch.answers[LOCAL_ID][0] = item % width;
        launch.answers[LOCAL_ID][1] = item / width;
        if (has_barriers)
            swapcontext(&launch.scheduler, &launch.items[item]);
        else
            run_item();
        left -= launch.is_done[item];
    }
}

// `sizes` holds the global size, the local size and the offset.
void run_kernel(Kernel *kernel, float real, const Word *words, const size_t sizes[3][2],
                bool has_barriers, bool is_reversed) {
    launch.kernel = kernel;
    launch.real = real;
    launch.words = words;
    for (int what = GLOBAL_SIZE; what <= OFFSET; what++)
        for (int axis = 0; axis < 2; axis++)
            launch.answers[what][axis] = sizes[what][axis];
    size_t *group = launch.answers[GROUP_ID];
    for (group[1] = 0; group[1] < sizes[GLOBAL_SIZE][1] / sizes[LOCAL_SIZE][1]; group[1]++)
        for (group[0] = 0; group[0] < sizes[GLOBAL_SIZE][0] / sizes[LOCAL_SIZE][0]; group[0]++)
            run_group(has_barriers, is_reversed);
}
