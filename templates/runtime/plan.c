/* A plan: the outputs to allocate and the kernels to launch, read from what `Planner` describes.
 * Data is named by slot: the inputs, then the outputs, then scratch space and constants. */

typedef enum { LOOP, ROUTINE, REFUSE_IF, ALLOCATE, MOVE, TILE } launch_kind; /* A loop may turn out to be a tile. */

typedef struct {
    launch_kind kind;
    loop nest;
    nf_routine *routine;
    int view_count;
    array *views;
    int64_t *parameters;
    int64_t bytes; /* Of a move. */
} launch;

typedef struct {
    PyArray_Descr *dtype;
    int ndim;
    npy_intp *shape, *strides; /* A negative size comes from the data; NULL strides are C order. */
    bool is_late, is_large;
} output;

typedef struct {
    int64_t offset;  /* In the call's scratch space. */
    char *constant;  /* Or the plan's own bytes. */
} buffer;

typedef struct {
    int size, precision; /* A precision of 0 is an integer, and of -1 a bool. */
} literal_format;

typedef struct chunk {
    struct chunk *next;
    size_t used, size;
    _Alignas(16) char data[];
} chunk;

typedef struct {
    chunk *memory;
    size_t bytes;
    int references; /* A plan may be evicted while another thread is running it. */
    int output_count, buffer_count, launch_count, most_views;
    literal_format *literals;
    output *outputs;
    buffer *buffers;
    launch *launches;
    int64_t work, scratch_size, shared_size, workspace_size;
    bool has_late_outputs;
    bool works_in_place; /* An output may be the very same elements as an input. */
    int64_t *key;
    int key_length;
} plan;

static void release_plan(plan *self) {
    if (--self->references) return;
    for (int k = 0; k < self->output_count; k++) Py_DECREF(self->outputs[k].dtype);
    for (chunk *next, *each = self->memory; each; each = next) next = each->next, free(each);
    free(self);
}

/* Zeroed memory that lasts as long as the plan. */
static void *reserve(plan *self, size_t count, size_t size) {
    size = round_up(count * size, 16);
    if (!self->memory || self->memory->used + size > self->memory->size) {
        size_t room = MAX(size, 960);
        chunk *more = calloc(1, sizeof *more + room);
        if (!more) return PyErr_NoMemory();
        more->next = self->memory, more->size = room;
        self->memory = more, self->bytes += room;
    }
    self->memory->used += size;
    return self->memory->data + self->memory->used - size;
}

/* Descriptions come from the planner alone, so their form is trusted; all but sizes. */
#define ITEM(sequence, k) PySequence_Fast_GET_ITEM(sequence, k)
#define LENGTH(sequence) ((int)PySequence_Fast_GET_SIZE(sequence))
#define INTEGER(sequence, k) PyLong_AsLongLong(ITEM(sequence, k))

/* The fields of a `View`. */
enum { SLOT, OFFSET, SHAPE, STRIDES, ITEMSIZE, IS_SWAPPED };

static int64_t *read_integers(plan *self, PyObject *sequence) {
    int64_t *values = reserve(self, LENGTH(sequence), sizeof *values);
    for (int k = 0; values && k < LENGTH(sequence); k++) values[k] = INTEGER(sequence, k);
    return values;
}

static array *read_views(plan *self, PyObject *views) {
    array *arrays = reserve(self, LENGTH(views), sizeof *arrays);
    for (int k = 0; arrays && k < LENGTH(views); k++) {
        PyObject *view = ITEM(views, k);
        arrays[k] = (array){INTEGER(view, SLOT), INTEGER(view, OFFSET), INTEGER(view, ITEMSIZE), ITEM(view, IS_SWAPPED) == Py_True};
    }
    return arrays;
}

/* Views broadcast to the loop's shape. One with a value per slice may leave out the reduced axes. */
static bool read_strides(const loop *nest, PyObject *views, axis *axes, int rank, uint64_t reduced) {
    for (int k = 0; k < LENGTH(views); k++) {
        if (!nest->program->arrays[k].size) continue;
        PyObject *shape = ITEM(ITEM(views, k), SHAPE), *strides = ITEM(ITEM(views, k), STRIDES);
        int own = LENGTH(shape);
        const bool per_slice = nest->program->arrays[k].per_slice, skips = per_slice && own < rank;
        for (int a = rank - 1; a >= 0 && own; a--) {
            if (skips && reduced >> a & 1) continue;
            int64_t size = INTEGER(shape, --own);
            if (size == 1) continue;
            if (size != axes[a].size || (per_slice && reduced >> a & 1)) return false;
            axes[a].stride[k] = INTEGER(strides, own);
        }
        if (own) return false;
    }
    return true;
}

/* Appends the reduced or the kept axes, made up to at least `fewest` with axes of size 1. */
static void add_axes(loop *nest, const axis *given, int rank, uint64_t chosen, int fewest, int64_t *zeros) {
    axis *axes = nest->axes + nest->rank;
    int count = 0;
    for (int a = 0; a < rank; a++)
        if (chosen >> a & 1 && given[a].size != 1) axes[count++] = given[a];
    count = simplify_axes(nest, axes, count);
    for (; count < fewest; count++) {
        memmove(axes + 1, axes, count * sizeof *axes);
        axes[0] = (axis){1, .stride = zeros};
    }
    for (int a = 0; a < count; a++) axes[a].step = 1, axes[a].count = axes[a].size;
    nest->rank += count;
}

/* Whether a map is a single tile that its kernel can take as it lies, so that there is nothing to walk. */
static bool is_plain_tile(const loop *nest) {
    const nf_program *program = nest->program;
    const axis *lane = nest->axes + 1;
    if (nest->rank != 2 || nest->blocks != 1 || nest->folded || nest->is_flat || nest->streams || lane->size < program->lanes) return false;
    for (int j = 0; j < program->steps->reads + program->steps->writes; j++) {
        const int k = program->steps->operands[j];
        const array *each = &nest->arrays[k];
        const bool is_splat = j < program->steps->reads && !lane->stride[k];
        if (each->convert || each->is_swapped || !(is_splat || lane->stride[k] == each->size)) return false;
    }
    return true;
}

/* (LOOP, views, program, shape, reduced axes, a converter or 0 for each view) */
static bool read_loop(plan *self, launch *into, PyObject *description) {
    PyObject *views = ITEM(description, 1), *shape = ITEM(description, 3);
    PyObject *reduced_axes = ITEM(description, 4), *converters = ITEM(description, 5);
    loop *nest = &into->nest;
    const nf_program *program = nest->program = PyLong_AsVoidPtr(ITEM(description, 2));
    const int rank = LENGTH(shape), columns = program->array_count + 1;
    if (rank > NPY_MAXDIMS) return PyErr_Format(PyExc_ValueError, "a loop of rank %d is over the limit of %d", rank, NPY_MAXDIMS), false;
    nest->arrays = into->views;
    for (int k = 0; k < LENGTH(converters); k++) nest->arrays[k].convert = PyLong_AsVoidPtr(ITEM(converters, k));
    int64_t *strides = reserve(self, (rank + 1) * columns, sizeof *strides);
    if (!strides || !(nest->axes = reserve(self, rank + 2, sizeof(axis)))) return false;

    uint64_t reduced = 0;
    for (int k = 0; k < LENGTH(reduced_axes); k++) reduced |= 1ULL << INTEGER(reduced_axes, k);
    axis given[NPY_MAXDIMS];
    int64_t slices = 1;
    nest->length = 1;
    for (int a = rank - 1; a >= 0; a--) {
        given[a] = (axis){INTEGER(shape, a), .stride = strides + (a + 1) * columns};
        if (reduced >> a & 1 && program->counts_positions) given[a].stride[columns - 1] = nest->length;
        *(reduced >> a & 1 ? &nest->length : &slices) *= given[a].size;
    }
    if (LENGTH(views) != program->array_count || !read_strides(nest, views, given, rank, reduced))
        return PyErr_SetString(PyExc_SystemError, "a recipe's views do not fit its loop"), false;
    if (!slices) return true;
    /* Empty slices are one piece of no rows, whatever their axes. */
    if (!nest->length) given[__builtin_ctzll(reduced)] = (axis){0, .stride = strides};
    if (__builtin_mul_overflow(slices, MAX(nest->length, 1), &nest->work) ||
        __builtin_mul_overflow(nest->work, program->cost, &nest->work) || nest->work > INT64_MAX >> 13)
        return PyErr_SetString(PyExc_MemoryError, "the arrays have too many elements to loop over"), false;

    add_axes(nest, given, rank, ~reduced, program->is_map ? 2 : 1, strides);
    nest->kept = nest->rank;
    if (program->is_map) plan_map(nest);
    else add_axes(nest, given, rank, nest->length ? reduced : reduced & -reduced, 1, strides), plan_reduce(nest);
    if (program->is_map && is_plain_tile(nest)) into->kind = TILE;
    self->work += nest->work;
    self->workspace_size = MAX(self->workspace_size, nest->workspace_size);
    self->shared_size = MAX(self->shared_size, nest->shared_size);
    return true;
}

/* Every launch begins (kind, views); a routine goes on (address, parameters, work, workspace),
 * and a move (bytes). */
static bool read_launch(plan *self, launch *into, PyObject *description) {
    into->kind = INTEGER(description, 0);
    into->view_count = LENGTH(ITEM(description, 1));
    if (!(into->views = read_views(self, ITEM(description, 1)))) return false;
    if (into->kind == LOOP) return read_loop(self, into, description);
    if (into->kind == MOVE) into->bytes = INTEGER(description, 2);
    if (into->kind != ROUTINE) return true;
    self->most_views = MAX(self->most_views, into->view_count);
    into->routine = (nf_routine *)PyLong_AsVoidPtr(ITEM(description, 2));
    self->work += INTEGER(description, 4);
    self->workspace_size = MAX(self->workspace_size, round_up(INTEGER(description, 5), 64));
    return (into->parameters = read_integers(self, ITEM(description, 3)));
}

/* (dtype, shape, strides or None) */
static bool read_output(plan *self, PyObject *description) {
    PyObject *shape = ITEM(description, 1), *strides = ITEM(description, 2);
    output *into = &self->outputs[self->output_count++];
    into->dtype = (PyArray_Descr *)Py_NewRef(ITEM(description, 0));
    into->ndim = LENGTH(shape);
    if (!(into->shape = (npy_intp *)read_integers(self, shape))) return false;
    if (strides != Py_None && !(into->strides = (npy_intp *)read_integers(self, strides))) return false;
    double bytes = PyDataType_ELSIZE(into->dtype);
    for (int a = 0; a < into->ndim; a++) bytes *= into->shape[a], into->is_late |= into->shape[a] < 0;
    into->is_large = bytes >= POOLED_FROM;
    self->has_late_outputs |= into->is_late;
    return true;
}

/* A size in bytes, or the bytes of a constant. */
static bool read_buffer(plan *self, buffer *into, PyObject *description) {
    if (!PyBytes_Check(description)) {
        int64_t size = PyLong_AsLongLong(description);
        if (size > INT64_MAX >> 12) return PyErr_NoMemory(), false;
        into->offset = self->scratch_size + GUARD_ZONE;
        self->scratch_size = into->offset + round_up(size, 64);
        return true;
    }
    if (!(into->constant = reserve(self, PyBytes_GET_SIZE(description), 1))) return false;
    memcpy(into->constant, PyBytes_AS_STRING(description), PyBytes_GET_SIZE(description));
    return true;
}

/* (literal formats, outputs, buffers, launches, works in place) */
static bool read_parts(plan *self, PyObject *description) {
    PyObject *literals = ITEM(description, 0), *outputs = ITEM(description, 1);
    PyObject *buffers = ITEM(description, 2), *launches = ITEM(description, 3);
    self->works_in_place = ITEM(description, 4) == Py_True;
    self->buffer_count = LENGTH(buffers), self->launch_count = LENGTH(launches);
    if (!(self->literals = reserve(self, LENGTH(literals), sizeof(literal_format))) ||
        !(self->outputs = reserve(self, LENGTH(outputs), sizeof(output))) ||
        !(self->buffers = reserve(self, self->buffer_count, sizeof(buffer))) ||
        !(self->launches = reserve(self, self->launch_count, sizeof(launch))))
        return false;
    for (int k = 0; k < LENGTH(literals); k++)
        self->literals[k] = (literal_format){INTEGER(ITEM(literals, k), 0), INTEGER(ITEM(literals, k), 1)};
    for (int k = 0; k < LENGTH(outputs); k++)
        if (!read_output(self, ITEM(outputs, k)) || PyErr_Occurred()) return false;
    for (int k = 0; k < self->buffer_count; k++)
        if (!read_buffer(self, &self->buffers[k], ITEM(buffers, k)) || PyErr_Occurred()) return false;
    for (int k = 0; k < self->launch_count; k++)
        if (!read_launch(self, &self->launches[k], ITEM(launches, k)) || PyErr_Occurred()) return false;
    return true;
}

static plan *read_plan(PyObject *description) {
    plan *self = calloc(1, sizeof *self);
    if (!self) return (plan *)PyErr_NoMemory();
    self->references = 1;
    if (read_parts(self, description)) return self;
    if (PyErr_ExceptionMatches(PyExc_OverflowError)) PyErr_SetString(PyExc_MemoryError, "a size does not fit in 64 bits");
    release_plan(self);
    return NULL;
}
