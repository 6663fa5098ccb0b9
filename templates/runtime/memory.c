/* The pool that large outputs and scratch space come from, since fresh pages cost as much as the
 * arithmetic. The GIL guards it. */

enum {
    POOLED_FROM = 32 << 10,
    POOL_CAP = 256 << 20,
    POOL_SLOTS = 32,
    HUGE_PAGE = 2 << 20,
    PAGE = 4096,
    /* Holds the block's capacity. It also puts results half a page from where large arrays begin:
     * a load waits for any recent store to the same place in another page. */
    HEADER = PAGE / 2,
};

static struct {
    char *blocks[POOL_SLOTS]; /* Oldest first. */
    int count;
    size_t bytes;
} spare;

static size_t capacity_of(const char *data) { return *(const size_t *)(data - HEADER); }

static char *take_spare(int slot) {
    char *data = spare.blocks[slot];
    memmove(spare.blocks + slot, spare.blocks + slot + 1, (--spare.count - slot) * sizeof data);
    spare.bytes -= capacity_of(data);
    return data;
}

static void discard(char *data) { free(data - HEADER); }

static void release_spares(void) {
    while (spare.count) discard(take_spare(0));
}

static void *allocate(void *context, size_t size) {
    for (int slot = spare.count - 1; slot >= 0; slot--) {
        size_t capacity = capacity_of(spare.blocks[slot]);
        if (size <= capacity && capacity - size <= size / 4) return take_spare(slot);
    }
    bool is_huge = size >= 2 * HUGE_PAGE;
    void *block;
    while (posix_memalign(&block, is_huge ? HUGE_PAGE : PAGE, size + HEADER)) {
        if (!spare.count) return NULL;
        release_spares();
    }
#ifdef MADV_HUGEPAGE
    if (is_huge) madvise(block, size + HEADER, MADV_HUGEPAGE);
#endif
    *(size_t *)block = size;
    return (char *)block + HEADER;
}

static void deallocate(void *context, void *data, size_t size) {
    if (!data) return;
    size_t capacity = capacity_of(data);
    if (capacity < POOLED_FROM || capacity >= POOL_CAP || GUARD_ZONE) {
        discard(data);
        return;
    }
    while (spare.count == POOL_SLOTS || spare.bytes + capacity > POOL_CAP) discard(take_spare(0));
    spare.blocks[spare.count++] = data;
    spare.bytes += capacity;
}

static void *allocate_zeros(void *context, size_t count, size_t size) {
    void *data = allocate(context, count * size);
    return data ? memset(data, 0, count * size) : NULL;
}

static void *reallocate(void *context, void *data, size_t size) {
    void *moved = allocate(context, size);
    if (moved && data) {
        memcpy(moved, data, MIN(size, capacity_of(data)));
        deallocate(context, data, 0);
    }
    return moved;
}

static PyDataMem_Handler pool_handler = {
    "ndforge", 1, {NULL, allocate, allocate_zeros, reallocate, deallocate}};

/* NumPy finds its allocator in a context variable. Entering a context in which that is the pool
 * costs far less than setting the variable and setting it back. */
static PyObject *pool_context;

static bool install_pool(void) {
    if (!(pool_context = PyContext_New()) || PyContext_Enter(pool_context) < 0) return false;
    PyObject *capsule = PyCapsule_New(&pool_handler, "mem_handler", NULL), *usual = capsule ? PyDataMem_SetHandler(capsule) : NULL;
    const bool is_set = usual;
    Py_XDECREF(capsule), Py_XDECREF(usual);
    return PyContext_Exit(pool_context) == 0 && is_set;
}

/* An ordinary array that owns its data. NULL strides are C order. */
static PyObject *new_array(PyTypeObject *type, PyArray_Descr *dtype, int ndim, const npy_intp *shape,
                           const npy_intp *strides, bool is_large) {
    /* It is already entered only while NumPy words another thread's MemoryError. */
    if (is_large && PyContext_Enter(pool_context) < 0) PyErr_Clear(), is_large = false;
    /* Python 3.11 collects garbage as it allocates, and finalisers must see the caller's context. */
    const bool was_collecting = is_large && PyGC_Disable();
    Py_INCREF(dtype);
    PyObject *array = PyArray_NewFromDescr(type, dtype, ndim, shape, strides, NULL, 0, NULL);
    if (was_collecting) PyGC_Enable();
    if (is_large && PyContext_Exit(pool_context) < 0) Py_CLEAR(array);
    return array;
}
