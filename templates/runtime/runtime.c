/* The runtime: replays plans that Python made. It knows loop shapes, and no op.
 * One translation unit, in which each part uses only those above it. */

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION
#include <Python.h>
#include <numpy/arrayobject.h>
#include <structmember.h>

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "../include/abi.h"

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define INLINE static inline __attribute__((always_inline))

static inline int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }
static inline int64_t round_up(int64_t a, int64_t b) { return divide_up(a, b) * b; }

#include "cpu.c"
#include "threads.c"
#include "guard_zones.c"
#include "memory.c"
#include "copy.c"
#include "loop.c"
#include "map.c"
#include "reduce.c"
#include "plan.c"
#include "table.c"
#include "frame.c"
#include "replay.c"
#include "function.c"
#include "method.c"
#include "execute.c"
#include "device.c"
#include "guards.c"
#include "fused.c"
