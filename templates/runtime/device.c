/* The two parts of a call on a GPU that would take Python longer than the driver: telling that it
 * is like an earlier one, and launching a kernel. The rest is in src/ndforge/cuda/. */

enum { MOST_SHORTCUTS = 2048, DLPACK_CUDA = 2 };

/* DLTensor and the start of DLPackExchangeAPI, of DLPack's version 1. */
typedef struct {
    char *data;
    int32_t device_kind, ordinal, ndim;
    uint32_t dtype;
    int64_t *shape, *strides;
    uint64_t offset;
} shared_tensor;

typedef struct {
    uint32_t major, minor;
    void *older, *allocate, *export, *import;
    int (*view)(PyObject *tensor, shared_tensor *into);
} exchange;

static struct {
    PyObject *shortcuts;
    PyObject *array_types; /* None for DeviceArray. For PyTorch's tensors, its exchange and what gives its stream. */
    PyObject *address, *layout, *stream, *handle, *device, *requires_grad, *is_neg, *shortcut;
} gpu;

/* Of an attribute that its owner keeps alive. */
static PyObject *field(PyObject *owner, PyObject *name) {
    PyObject *value = owner ? PyObject_GetAttr(owner, name) : NULL;
    Py_XDECREF(value);
    return value;
}

static PyObject *address_of_own(frame *call, PyObject *array) {
    PyObject *stream = field(array, gpu.stream), *handle = field(stream, gpu.handle);
    if (!handle) return NULL;
    note(call, (intptr_t)field(array, gpu.layout)), note(call, (intptr_t)field(stream, gpu.device)), note(call, PyLong_AsLongLong(handle));
    return PyObject_GetAttr(array, gpu.address);
}

static PyObject *address_of_tensor(frame *call, PyObject *tensor, PyObject *torch) {
    const exchange *library = PyCapsule_GetPointer(ITEM(torch, 0), "dlpack_exchange_api");
    shared_tensor seen;
    if (!library || library->major != 1 || !library->view || library->view(tensor, &seen) || seen.device_kind != DLPACK_CUDA) return NULL;
    if (field(tensor, gpu.requires_grad) != Py_False) return NULL;
    PyObject *is_negated = PyObject_CallMethodNoArgs(tensor, gpu.is_neg);
    Py_XDECREF(is_negated);
    if (is_negated != Py_False || (seen.ndim && !seen.strides)) return NULL;
    PyObject *stream = PyObject_CallFunction(ITEM(torch, 1), "i", seen.ordinal);
    if (!stream) return NULL;
    note(call, seen.ndim), note(call, seen.dtype), note(call, seen.ordinal), note(call, PyLong_AsUnsignedLongLongMask(stream));
    Py_DECREF(stream);
    for (int a = 0; a < seen.ndim; a++) note(call, seen.shape[a]), note(call, seen.strides[a]);
    return PyLong_FromVoidPtr(seen.data + seen.offset);
}

/* Its address becomes the call's operand. */
static bool add_device_array(frame *call, PyObject *array) {
    PyObject *library = PyDict_GetItem(gpu.array_types, (PyObject *)Py_TYPE(array));
    if (!library) return false;
    PyObject *address = library == Py_None ? address_of_own(call, array) : address_of_tensor(call, array, library);
    if (!address) return false;
    note(call, PyLong_AsUnsignedLongLongMask(address) % 16);
    const bool is_added = add_operand(call, address);
    Py_DECREF(address);
    return is_added;
}

static bool describe_on_gpu(const function *self, frame *call, PyObject *const *values) {
    note(call, (intptr_t)self);
    for (int k = 0; k < self->count; k++) {
        PyObject *value = values[k];
        const char role = self->roles[k];
        if (role == STATIC || (value == Py_None && role != SEED)) {
            note_static(call, value, self->dtype_class, 0);
        } else if (role == TENSORS && is_list(value)) {
            note(call, TAG_LIST), note(call, LENGTH(value));
            for (int j = 0; j < LENGTH(value); j++)
                if (!add_device_array(call, ITEM(value, j))) return false;
        } else if (role == TENSOR && !is_literal(value) ? !add_device_array(call, value)
                   : role == OUT || role == BACKEND || !is_literal(value) || !add_literal(call, value)) {
            return false;
        }
    }
    return call->key_length <= SHORT_KEY && !PyErr_Occurred();
}

/* The handler gives a shortcut, None if it has none yet, or False if it never will. */
static PyObject *find_shortcut(const function *self, const frame *call, PyObject **values) {
    PyObject *key = key_as_bytes(call), *shortcut = key ? Py_XNewRef(PyDict_GetItem(gpu.shortcuts, key)) : NULL;
    if (key && !shortcut && (shortcut = ask(self, gpu.shortcut, values)) && shortcut != Py_None) {
        if (PyDict_GET_SIZE(gpu.shortcuts) >= MOST_SHORTCUTS) PyDict_Clear(gpu.shortcuts);
        if (PyDict_SetItem(gpu.shortcuts, key, shortcut) < 0) Py_CLEAR(shortcut);
    }
    Py_XDECREF(key);
    return shortcut;
}

/* NULL with no error set leaves the call to the handler. */
static PyObject *by_shortcut(const function *self, PyObject **values) {
    if (!PyDict_GET_SIZE(gpu.array_types)) return NULL;
    frame call;
    open_frame(&call);
    PyObject *shortcut = NULL, *inputs = NULL, *result = NULL;
    if (describe_on_gpu(self, &call, values)) shortcut = find_shortcut(self, &call, values);
    else if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_Exception)) PyErr_Clear();
    if (shortcut && PyCallable_Check(shortcut) && (inputs = PyList_New(call.count))) {
        for (int k = 0; k < call.count; k++) PyList_SET_ITEM(inputs, k, Py_NewRef(call.operands[k]));
        PyObject *results = PyObject_CallOneArg(shortcut, inputs);
        if (results && results != Py_None) result = self->keeps_tuple || LENGTH(results) != 1 ? PyList_AsTuple(results) : Py_NewRef(ITEM(results, 0));
        Py_XDECREF(results);
    }
    Py_XDECREF(inputs), Py_XDECREF(shortcut);
    close_frame(&call);
    return result;
}

/* launch(step, slots, stream) gives the driver's status. `step` is 64-bit words: this header; then
 * (word, slot) for each word that the slot's value is added to; then the kernel's struct. */
typedef struct {
    int (*launch_kernel)(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *, void **, void **);
    void *kernel;
    int64_t grid[2], block[3], shared, patches, words, rest[];
} device_launch;

static PyObject *launch_on_gpu(PyObject *unused, PyObject *const *args, Py_ssize_t count) {
    const device_launch *step = (device_launch *)PyBytes_AS_STRING(args[0]);
    uint64_t words[step->words];
    memcpy(words, step->rest + 2 * step->patches, sizeof words);
    for (const int64_t *patch = step->rest; patch < step->rest + 2 * step->patches; patch += 2)
        words[patch[0]] += PyLong_AsUnsignedLongLongMask(ITEM(args[1], patch[1] < 0 ? LENGTH(args[1]) + patch[1] : patch[1]));
    void *stream = PyLong_AsVoidPtr(args[2]), *arguments = words;
    if (PyErr_Occurred()) return NULL;
    PyThreadState *saved = PyEval_SaveThread(); /* It waits if the GPU's queue is full. */
    const int status = step->launch_kernel(step->kernel, step->grid[0], step->grid[1], 1, step->block[0], step->block[1], step->block[2],
                                           step->shared, stream, &arguments, NULL);
    PyEval_RestoreThread(saved);
    return PyLong_FromLong(status);
}

static bool install_device(PyObject *exports) {
    static PyMethodDef definition = {"launch_on_gpu", (PyCFunction)(void (*)(void))launch_on_gpu, METH_FASTCALL, NULL};
    PyObject *launcher = PyCFunction_New(&definition, NULL);
#define NAMED(name) (gpu.name = PyUnicode_InternFromString(#name))
    return NAMED(address) && NAMED(layout) && NAMED(stream) && NAMED(handle) && NAMED(device) && NAMED(requires_grad) && NAMED(is_neg) &&
           NAMED(shortcut) && launcher && (gpu.shortcuts = PyDict_New()) && (gpu.array_types = PyDict_New()) &&
           !PyDict_SetItemString(exports, "launch_on_gpu", launcher) && !PyDict_SetItemString(exports, "gpu_shortcuts", gpu.shortcuts) &&
           !PyDict_SetItemString(exports, "gpu_array_types", gpu.array_types);
}
