/* Runs a plan on one call's data. */

enum { STACK_SCRATCH = 48 << 10, GIL_FREE_WORK = 1 << 15 };

typedef enum { DONE, FAILED, INVALID_DATA } status;

/* The bits of a 16-bit float, rounded once, to nearest even. */
static uint16_t narrow_float(double value, int precision) {
    const int bias = (1 << (15 - precision)) - 1, infinity = (2 * bias + 1) << (precision - 1);
    const int sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value)) return infinity | 1 << (precision - 2);
    if (isinf(value)) return sign | infinity;
    const int exponent = value ? MAX(ilogb(value), 1 - bias) : 1 - bias;
    const int significand = (int)rint(ldexp(fabs(value), precision - 1 - exponent));
    return sign | MIN(((exponent + bias - 1) << (precision - 1)) + significand, infinity);
}

typedef union {
    double f64;
    float f32;
    uint64_t u64;
    uint32_t u32;
    uint16_t u16;
    uint8_t u8;
} cell;

/* The planner has checked that the number fits. */
static cell pack_literal(PyObject *number, literal_format format) {
    if (format.precision < 0) return (cell){.u8 = PyObject_IsTrue(number)};
    if (format.precision == 0) {
        uint64_t value = PyLong_AsUnsignedLongLongMask(number);
        return format.size == 8 ? (cell){.u64 = value} : format.size == 4 ? (cell){.u32 = value}
               : format.size == 2 ? (cell){.u16 = value} : (cell){.u8 = value};
    }
    double value = PyFloat_CheckExact(number) ? PyFloat_AS_DOUBLE(number) : PyLong_AsDouble(number);
    return format.size == 8 ? (cell){.f64 = value} : format.size == 4 ? (cell){.f32 = value}
                                                                     : (cell){.u16 = narrow_float(value, format.precision)};
}

/* Overlap */

typedef struct {
    const char *low, *high;
    bool is_written;
} span;

static span span_of(PyArrayObject *array) {
    span bytes = {PyArray_BYTES(array), PyArray_BYTES(array) + PyArray_ITEMSIZE(array)};
    for (int a = 0; a < PyArray_NDIM(array); a++) {
        if (!PyArray_DIM(array, a)) return (span){0};
        int64_t reach = (PyArray_DIM(array, a) - 1) * PyArray_STRIDE(array, a);
        if (reach < 0) bytes.low += reach;
        else bytes.high += reach;
    }
    return bytes;
}

static bool same_elements(PyArrayObject *a, PyArrayObject *b) {
    const size_t size = PyArray_NDIM(a) * sizeof(npy_intp);
    return a == b || (PyArray_BYTES(a) == PyArray_BYTES(b) && PyArray_ITEMSIZE(a) == PyArray_ITEMSIZE(b) &&
                      PyArray_NDIM(a) == PyArray_NDIM(b) &&
                      (!size || (!memcmp(PyArray_DIMS(a), PyArray_DIMS(b), size) && !memcmp(PyArray_STRIDES(a), PyArray_STRIDES(b), size))));
}

static int by_address(const void *a, const void *b) {
    const char *x = ((const span *)a)->low, *y = ((const span *)b)->low;
    return (x > y) - (x < y);
}

/* For a long list of outputs: one sweep through all the arrays, from the lowest address up. */
static bool any_overlaps(const frame *call) {
    span *spans = PyMem_Malloc(call->count * sizeof *spans);
    if (!spans) return true;
    for (int k = 0; k < call->count; k++) {
        spans[k] = is_literal(call->operands[k]) ? (span){0} : span_of((PyArrayObject *)call->operands[k]);
        spans[k].is_written = k >= call->input_count;
    }
    qsort(spans, call->count, sizeof *spans, by_address);
    const char *used = NULL, *written = NULL;
    const span *each = spans, *end = spans + call->count;
    for (; each < end && each->low >= (each->is_written ? used : written); each++) {
        used = MAX(used, each->high);
        if (each->is_written) written = each->high;
    }
    const bool found = each < end;
    PyMem_Free(spans);
    return found;
}

/* Whether writing to `out` could spoil something that is still to be read, or another output. */
static bool out_overlaps(const plan *steps, const frame *call) {
    if (call->count - call->input_count > FEW_OPERANDS) return any_overlaps(call);
    for (int k = call->input_count; k < call->count; k++) {
        PyArrayObject *out = (PyArrayObject *)call->operands[k];
        const span written = span_of(out);
        for (int j = 0; j < k; j++) {
            if (is_literal(call->operands[j])) continue;
            PyArrayObject *other = (PyArrayObject *)call->operands[j];
            if (j < call->input_count && steps->works_in_place && same_elements(out, other)) continue;
            const span used = span_of(other);
            if (written.low < used.high && used.low < written.high) return true;
        }
    }
    return false;
}

/* Launching */

INLINE void run_plain_tile(const loop *nest, char *const *slots) {
    const nf_step *step = nest->program->steps;
    const axis *row = nest->axes, *lane = row + 1;
    nf_operand operands[MOST_OPERANDS];
    for (int j = 0; j < step->reads + step->writes; j++) {
        const int k = step->operands[j];
        operands[j] = (nf_operand){slots[nest->arrays[k].slot] + nest->arrays[k].offset, row->stride[k], lane->stride[k]};
    }
    step->run(operands, &(nf_tile){.rows = row->size, .n = lane->size});
}

/* Runs launches from `*next` on, up to one that needs the GIL. */
static status run_launches(const plan *steps, int *next, char *const *slots, char **pointers, char *shared, const nf_host *host) {
    for (; *next < steps->launch_count; ++*next) {
        const launch *each = &steps->launches[*next];
        switch (each->kind) {
        case LOOP:
            if (!each->nest.blocks) break;
            if (each->nest.program->is_map) run_map(&each->nest, slots, host);
            else run_reduce(&each->nest, slots, shared, host);
            break;
        case TILE: run_plain_tile(&each->nest, slots); break;
        case ROUTINE:
            for (int k = 0; k < each->view_count; k++) pointers[k] = slots[each->views[k].slot] + each->views[k].offset;
            if (each->routine(pointers, each->parameters, host)) return INVALID_DATA;
            break;
        case MOVE:
            memmove(slots[each->views[1].slot] + each->views[1].offset, slots[each->views->slot] + each->views->offset, each->bytes);
            break;
        case REFUSE_IF:
            if (slots[each->views->slot][each->views->offset]) return INVALID_DATA;
            break;
        case ALLOCATE: return DONE;
        }
    }
    return DONE;
}

/* With `sizes`, the outputs whose sizes come from the data; without, the others. */
static bool allocate_outputs(const plan *steps, frame *call, char **slots, const int64_t *sizes) {
    for (int k = 0; k < steps->output_count; k++) {
        const output *each = &steps->outputs[k];
        if (!sizes && !add_operand(call, Py_None)) return false;
        if (each->is_late != (sizes != NULL)) continue;
        npy_intp found[NPY_MAXDIMS];
        double bytes = sizes ? PyDataType_ELSIZE(each->dtype) : 0;
        for (int a = 0; sizes && a < each->ndim; a++) bytes *= found[a] = each->shape[a] < 0 ? *sizes++ : each->shape[a];
        PyObject *array = new_array(call->result_class, each->dtype, each->ndim, each->is_late ? found : each->shape, each->strides,
                                    each->is_late ? bytes >= POOLED_FROM : each->is_large);
        if (!array && sizes && PyErr_ExceptionMatches(PyExc_ValueError))
            PyErr_SetString(PyExc_MemoryError, "cannot allocate a result of the shape that the data asks for");
        if (!array) return false;
        Py_SETREF(call->operands[call->input_count + k], array);
        slots[call->input_count + k] = PyArray_BYTES((PyArrayObject *)array);
    }
    return true;
}

static status run_in(char *memory, const plan *steps, frame *call, int threads) {
    nf_host host = {parallel, threads, memory, steps->workspace_size + GUARD_ZONE, streams_from()};
    char *shared = memory + threads * host.workspace_size, *scratch = shared + steps->shared_size;
    cell *cells = (cell *)(scratch + steps->scratch_size + GUARD_ZONE);
    for (int k = 1; k <= threads; k++) GUARD_BEFORE(memory + k * host.workspace_size);
    GUARD_BEFORE((char *)cells);
    char **slots = (char **)(cells + call->input_count);
    char **buffers = slots + call->input_count + steps->output_count, **pointers = buffers + steps->buffer_count;

    for (int k = 0, literals = 0; k < call->count; k++) {
        PyObject *operand = call->operands[k];
        if (is_literal(operand)) cells[k] = pack_literal(operand, steps->literals[literals++]), slots[k] = (char *)&cells[k];
        else slots[k] = PyArray_BYTES((PyArrayObject *)operand);
    }
    for (int k = 0; k < steps->buffer_count; k++) {
        if ((buffers[k] = steps->buffers[k].constant)) continue;
        buffers[k] = scratch + steps->buffers[k].offset;
        GUARD_BEFORE(buffers[k]);
    }
    if (call->count == call->input_count && !allocate_outputs(steps, call, slots, NULL)) return FAILED;

    for (int next = 0;; next++) {
        PyThreadState *saved = steps->work >= GIL_FREE_WORK ? PyEval_SaveThread() : NULL;
        status outcome = run_launches(steps, &next, slots, pointers, shared, &host);
        if (saved) PyEval_RestoreThread(saved);
        if (outcome != DONE || next == steps->launch_count) return outcome;
        const array *sizes = steps->launches[next].views;
        if (!allocate_outputs(steps, call, slots, (int64_t *)(slots[sizes->slot] + sizes->offset))) return FAILED;
    }
}

/* Leaves the results in the frame, after the inputs. All memory is found before anything is written. */
static status replay(const plan *steps, frame *call) {
    const int threads = steps->work >= 2 * TASK_WORK ? nf_threads() : 1;
    const int64_t pointers = 2 * call->input_count + steps->output_count + steps->buffer_count + steps->most_views;
    const int64_t size = threads * (steps->workspace_size + GUARD_ZONE) + steps->shared_size + steps->scratch_size + GUARD_ZONE + 8 * pointers;
    _Alignas(64) char on_stack[STACK_SCRATCH];
    char *memory = size <= STACK_SCRATCH ? on_stack : allocate(NULL, size);
    if (!memory) return PyErr_Format(PyExc_MemoryError, "cannot allocate %lld bytes of scratch space", (long long)size), FAILED;
    status outcome = run_in(memory, steps, call, threads);
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    if (memory != on_stack) deallocate(NULL, memory, size);
    return outcome;
}
