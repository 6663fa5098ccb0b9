/* A libcuda.so.1 with two GPUs, whose memory is the host's and whose modules are shared objects.
 * The real cuda-bindings loads it. Work is done at once, but streams' waits are noted for tests. */
#include <cstdint>
#include <cstdio>
#include <dlfcn.h>
#include <map>
#include <mutex>

#include "grid.h"

enum { SUCCESS, INVALID_VALUE, OUT_OF_MEMORY, NO_DEVICE = 100, INVALID_IMAGE = 200, INVALID_CONTEXT, NOT_FOUND = 500, MISALIGNED_ADDRESS = 716, LAUNCH_FAILED = 719 };

namespace {

struct Allocation { size_t size; intptr_t context; };
struct Function { Kernel *kernel; unsigned most_threads; intptr_t context; };

const size_t MEMORY = size_t(1) << 30;
std::map<char *, Allocation> allocations;
std::mutex gpu;
thread_local intptr_t contexts[8], depth; /* A context is its GPU's number, plus 1. */

intptr_t context() { return contexts[depth]; }
template <class T> int answer(T *to, T value) { return *to = value, SUCCESS; }
int unless_no_context() { return context() ? SUCCESS : INVALID_CONTEXT; }

const Allocation *holding(const char *address, size_t size) {
    const std::lock_guard<std::mutex> lock(gpu);
    auto found = allocations.upper_bound((char *)address);
    if (found == allocations.begin()) return nullptr;
    --found;
    return address + size <= found->first + found->second.size ? &found->second : nullptr;
}

int on_device(const char *address, size_t size) { return holding(address, size) ? unless_no_context() : INVALID_VALUE; }

} // namespace

extern "C" {

size_t bytes_in_use, launches, synchronizations, wait_count;
intptr_t last_stream, waits[16][2]; /* Which stream waited, and for which. */

int cuInit(unsigned) { return getenv("EMULATE_NO_GPU") ? NO_DEVICE : SUCCESS; }
int cuDriverGetVersion(int *version) { return answer(version, 13000); }
int cuDeviceGetCount(int *count) { return answer(count, 2); }
int cuDeviceGet(int *device, int ordinal) { return answer(device, ordinal); }
int cuDeviceGetName(char *name, int size, int) { return snprintf(name, size, "Emulated GPU"), SUCCESS; }
int cuDeviceGetAttribute(int *value, int attribute, int) { return answer(value, attribute == 75 ? 9 : 0); }
int cuDeviceTotalMem(size_t *bytes, int) { return answer(bytes, MEMORY); }
int cuDevicePrimaryCtxRetain(intptr_t *primary, int device) { return answer<intptr_t>(primary, device + 1); }
int cuCtxGetCurrent(intptr_t *current) { return answer(current, context()); }
int cuCtxGetDevice(int *device) { return *device = context() - 1, unless_no_context(); }
int cuCtxPushCurrent(intptr_t pushed) { return answer(&contexts[++depth], pushed); }
int cuCtxPopCurrent(intptr_t *popped) { return depth ? answer(popped, contexts[depth--]) : INVALID_CONTEXT; }
int cuCtxSynchronize() { return synchronizations++, unless_no_context(); }
int cuStreamSynchronize(intptr_t) { return cuCtxSynchronize(); }

int cuEventCreate(intptr_t **event, unsigned) { return *event = new intptr_t, unless_no_context(); }
int cuEventRecord(intptr_t *event, intptr_t stream) { return answer(event, stream); }
int cuEventDestroy(intptr_t *event) { return delete event, SUCCESS; }
int cuStreamWaitEvent(intptr_t stream, intptr_t *event, unsigned) {
    intptr_t *noted = waits[wait_count++ % 16];
    return noted[0] = stream, noted[1] = *event, SUCCESS;
}

int cuMemAlloc(char **address, size_t size) {
    const std::lock_guard<std::mutex> lock(gpu);
    if (!size || !context()) return size ? INVALID_CONTEXT : INVALID_VALUE;
    if (size > MEMORY - bytes_in_use || posix_memalign((void **)address, 256, size)) return OUT_OF_MEMORY;
    memset(*address, 0xFB, size < 1 << 22 ? size : 1 << 22);
    allocations[*address] = {size, context()}, bytes_in_use += size;
    return SUCCESS;
}

int cuMemFree(char *address) {
    const std::lock_guard<std::mutex> lock(gpu);
    if (!allocations.count(address)) return INVALID_VALUE;
    bytes_in_use -= allocations[address].size, allocations.erase(address), free(address);
    return unless_no_context();
}

int cuPointerGetAttribute(int *ordinal, int attribute, char *address) {
    const Allocation *found = holding(address, 1);
    return found && attribute == 9 ? answer<int>(ordinal, found->context - 1) : INVALID_VALUE;
}

int cuMemcpyHtoDAsync(char *to, const char *from, size_t size, intptr_t) { return on_device(to, size) ?: (memcpy(to, from, size), SUCCESS); }
int cuMemcpyDtoHAsync(char *to, const char *from, size_t size, intptr_t) { return on_device(from, size) ?: (memcpy(to, from, size), SUCCESS); }
int cuMemsetD8Async(char *to, unsigned char byte, size_t size, intptr_t) { return on_device(to, size) ?: (memset(to, byte, size), SUCCESS); }

/* The image is the path of a shared object. */
int cuModuleLoadData(void **module, const char *image) {
    if (!(*module = dlopen(image, RTLD_NOW | RTLD_LOCAL))) return fprintf(stderr, "%s\n", dlerror()), INVALID_IMAGE;
    return unless_no_context();
}

int cuModuleGetFunction(Function **function, void *module, const char *name) {
    char bound[256];
    snprintf(bound, sizeof bound, "%s_threads", name);
    const int *most_threads = (int *)dlsym(module, bound);
    if (!most_threads) return NOT_FOUND;
    return answer(function, new Function{(Kernel *)dlsym(module, name), unsigned(*most_threads), context()});
}

int cuLaunchKernel(Function *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x, unsigned y, unsigned z,
                   unsigned shared, intptr_t stream, void **arguments, void **extra) {
    const std::lock_guard<std::mutex> lock(gpu);
    if (function->context != context()) return INVALID_CONTEXT;
    if (!grid_x || grid_x >> 31 || !grid_y || grid_y > 65535 || grid_z != 1) return INVALID_VALUE;
    if (!x || !y || !z || z > 64 || x * y * z > function->most_threads || shared > 48 << 10 || extra) return INVALID_VALUE;
    launches++, last_stream = stream;
    const Outcome outcome = run_grid(function->kernel, arguments[0], {grid_x, grid_y, 1}, {x, y, z}, shared);
    return outcome == FINISHED ? SUCCESS : outcome == MISALIGNED ? MISALIGNED_ADDRESS : LAUNCH_FAILED;
}

/* As the real one does, it succeeds with no function for a name that it lacks. */
int cuGetProcAddress_v2(const char *name, void **function, int, uint64_t, int *) {
    static void *const self = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
    return answer(function, dlsym(self, name));
}
}
