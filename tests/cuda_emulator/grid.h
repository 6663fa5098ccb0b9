/* Runs a kernel's grid on the host: a block at a time, with a fibre for each thread that waits.
 * Part of driver.cpp.
 *
 * Every other launch takes its blocks and threads backwards, so a missing barrier changes a result.
 * A barrier or shuffle that only some of its threads reach is an error, as is a misaligned access. */
#include <cstdlib>
#include <cstring>
#include <sys/mman.h>
#include <ucontext.h>

#include "threads.h"

typedef void Kernel(const void *arguments);
enum Outcome { FINISHED, DIVERGED, MISALIGNED };

Index threadIdx, blockIdx, blockDim, gridDim;
char *block_memory;

namespace {

enum { MOST_THREADS = 1024, STACK = 256 << 10 };
enum State { UNSTARTED, AT_BLOCK, AT_WARP, ENDED };

struct Fibre { void *context[5]; bool exists; } fibres[MOST_THREADS], scheduler;
struct Thread { State state; Index index; unsigned value; Fibre *fibre; } threads[MOST_THREADS], *current;
unsigned warp_values[MOST_THREADS];
bool block_condition, is_misaligned, is_backwards;
Kernel *kernel;
const void *arguments;

[[gnu::noinline]] void jump(Fibre *to) { __builtin_longjmp(to->context, 1); }

[[gnu::noinline]] void switch_fibres(Fibre *from, Fibre *to) {
    if (!__builtin_setjmp(from->context)) jump(to);
}

void serve() {
    for (;;) {
        kernel(arguments);
        current->state = ENDED;
        switch_fibres(current->fibre, &scheduler);
    }
}

[[gnu::noinline]] void start(Fibre *fibre) {
    static ucontext_t fresh;
    getcontext(&fresh);
    fresh.uc_stack = {mmap(0, STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 0, STACK};
    makecontext(&fresh, serve, 0);
    fibre->exists = true;
    setcontext(&fresh);
}

[[gnu::noinline]] void resume(Thread *thread) {
    current = thread, threadIdx = thread->index;
    if (!__builtin_setjmp(scheduler.context)) (thread->fibre->exists ? jump : start)(thread->fibre);
}

void wait(State state, unsigned value) {
    current->state = state, current->value = value;
    switch_fibres(current->fibre, &scheduler);
}

bool are_all(State state, int first, int end) {
    for (int t = first; t < end; t++)
        if (threads[t].state != state) return false;
    return true;
}

/* A warp goes as far as it can before the next starts. False if its lanes have parted. */
bool run_warp(int first, int end, Fibre *&spare) {
    for (;;) {
        for (int k = 0; k < end - first; k++) {
            Thread *thread = &threads[is_backwards ? end - 1 - k : first + k];
            const bool is_new = thread->state == UNSTARTED;
            if (is_new) thread->fibre = spare;
            resume(thread);
            spare += is_new && thread->state != ENDED;
        }
        if (end - first < 32 || !are_all(AT_WARP, first, end)) return are_all(AT_BLOCK, first, end) || are_all(ENDED, first, end);
        for (int t = first; t < end; t++) warp_values[t] = threads[t].value;
    }
}

bool run_block(int count) {
    Fibre *spare = fibres;
    for (int t = 0; t < count; t++) threads[t].state = UNSTARTED;
    for (const int warps = (count + 31) / 32;;) {
        for (int k = 0; k < warps; k++) {
            const int first = 32 * (is_backwards ? warps - 1 - k : k);
            if (!run_warp(first, first + 32 < count ? first + 32 : count, spare)) return false;
        }
        if (!are_all(AT_BLOCK, 0, count)) return are_all(ENDED, 0, count);
        block_condition = false;
        for (int t = 0; t < count; t++) block_condition |= threads[t].value;
    }
}

Outcome run_grid(Kernel *function, const void *given, Index grid, Index block, unsigned shared) {
    kernel = function, arguments = given, gridDim = grid, blockDim = block;
    is_backwards = !is_backwards, is_misaligned = false;
    const unsigned count = block.x * block.y * block.z;
    for (unsigned t = 0; t < count; t++) threads[t].index = {t % block.x, t / block.x % block.y, t / block.x / block.y};
    block_memory = (char *)malloc(shared);
    bool is_sound = true;
    for (size_t blocks = size_t(grid.x) * grid.y, k = 0; is_sound && k < blocks; k++) {
        const size_t number = is_backwards ? blocks - 1 - k : k;
        blockIdx = {unsigned(number % grid.x), unsigned(number / grid.x), 0};
        memset(block_memory, 0xCD, shared);
        is_sound = run_block(count);
    }
    free(block_memory);
    /* Fibres that were left waiting cannot be used again. */
    if (!is_sound) memset(fibres, 0, sizeof fibres);
    return !is_sound ? DIVERGED : is_misaligned ? MISALIGNED : FINISHED;
}

} // namespace

extern "C" bool meet_block(bool condition) {
    wait(AT_BLOCK, condition);
    return block_condition;
}

extern "C" const unsigned *meet_warp(unsigned value) {
    wait(AT_WARP, value);
    return warp_values + (current - threads) / 32 * 32;
}

/* What the kernels' -fsanitize=alignment calls, by way of the linker's --wrap. */
extern "C" void __wrap___ubsan_handle_type_mismatch_v1(void *, void *) { is_misaligned = true; }
