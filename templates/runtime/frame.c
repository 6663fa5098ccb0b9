/* One call's arguments: the data, in slot order, and the key that finds its plan.
 * Data is in the key by dtype, shape and strides; static arguments are in it by value. */

enum { SHORT_KEY = 512, LONGEST_KEY = 1 << 19, DEEPEST_LIST = 8, FEW_OPERANDS = 24 };

typedef enum { TAG_NONE = -100, TAG_BOOL, TAG_INT, TAG_FLOAT, TAG_TEXT, TAG_LIST, TAG_DTYPE, TAG_OBJECT, TAG_SCALAR, TAG_SEED } tag;

typedef struct {
    int key_length; /* Past LONGEST_KEY, the call cannot be remembered. */
    int key_room, count, capacity, input_count;
    int64_t *key;
    PyObject **operands; /* Owned: the inputs, then the arrays of `out`. */
    PyTypeObject *result_class;
    PyObject *few[FEW_OPERANDS];
    int64_t short_key[SHORT_KEY];
} frame;

static PyObject *plain_subclasses; /* Subclasses of ndarray that are known to be just arrays. */
static PyObject *pinned;           /* Objects that are in keys by address. */

INLINE void open_frame(frame *call) {
    call->key_length = call->count = 0;
    call->result_class = &PyArray_Type;
    call->operands = call->few, call->capacity = FEW_OPERANDS;
    call->key = call->short_key, call->key_room = SHORT_KEY;
}

INLINE void close_frame(frame *call) {
    for (int k = 0; k < call->count; k++) Py_DECREF(call->operands[k]);
    if (call->operands != call->few) PyMem_Free(call->operands);
    if (call->key != call->short_key) PyMem_Free(call->key);
}

INLINE void give_up_key(frame *call) { call->key_length = LONGEST_KEY + 1; }

/* Makes room for at least SHORT_KEY more words, or else gives the key up. */
static __attribute__((noinline)) bool grow_key(frame *call) {
    const bool may_grow = call->key_length <= LONGEST_KEY && 4 * call->key_room <= LONGEST_KEY;
    int64_t *more = may_grow ? PyMem_Malloc(4 * call->key_room * sizeof *more) : NULL;
    if (!more) return give_up_key(call), false;
    memcpy(more, call->key, call->key_length * sizeof *more);
    if (call->key != call->short_key) PyMem_Free(call->key);
    call->key = more, call->key_room *= 4;
    return true;
}

INLINE void note(frame *call, int64_t word) {
    if (call->key_length < call->key_room || grow_key(call)) call->key[call->key_length++] = word;
}

static PyObject *key_as_bytes(const frame *call) { return PyBytes_FromStringAndSize((char *)call->key, call->key_length * sizeof *call->key); }

static void note_bytes(frame *call, const char *bytes, int64_t size) {
    note(call, size);
    int64_t at = 0, word;
    for (; at + 8 <= size && call->key_length <= LONGEST_KEY; at += 8) memcpy(&word, bytes + at, 8), note(call, word);
    for (word = 0; size % 8; size--) word = word << 8 | (uint8_t)bytes[size - 1];
    note(call, word);
}

INLINE void note_layout(frame *call, PyArrayObject *array, int flags) {
    const int ndim = PyArray_NDIM(array), length = call->key_length;
    if (length + 1 + 2 * ndim > call->key_room && !grow_key(call)) return;
    const PyArray_Descr *dtype = PyArray_DESCR(array);
    int64_t *key = call->key + length;
    *key++ = (int64_t)(uint32_t)dtype->type_num << 24 | (PyArray_FLAGS(array) & flags) << 8 | !PyArray_ISNBO(dtype->byteorder) << 7 | ndim;
    for (int a = 0; a < ndim; a++) *key++ = PyArray_DIM(array, a), *key++ = PyArray_STRIDE(array, a);
    call->key_length = length + 1 + 2 * ndim;
}

INLINE bool add_operand(frame *call, PyObject *operand) {
    if (call->count == call->capacity) {
        PyObject **more = PyMem_Malloc(2 * call->capacity * sizeof *more);
        if (!more) return PyErr_NoMemory(), false;
        memcpy(more, call->operands, call->count * sizeof *more);
        if (call->operands != call->few) PyMem_Free(call->operands);
        call->operands = more, call->capacity *= 2;
    }
    call->operands[call->count++] = Py_NewRef(operand);
    return true;
}

INLINE bool is_array(PyObject *value) {
    return PyArray_CheckExact(value) || (PyArray_Check(value) && PySet_Contains(plain_subclasses, (PyObject *)Py_TYPE(value)) == 1);
}

INLINE bool is_literal(PyObject *value) { return PyFloat_CheckExact(value) || PyLong_CheckExact(value) || PyBool_Check(value); }
INLINE bool is_numpy_number(PyObject *value) { return PyArray_IsScalar(value, Number) || PyArray_IsScalar(value, Bool); }
INLINE bool is_list(PyObject *value) { return PyTuple_CheckExact(value) || PyList_CheckExact(value); }

INLINE bool add_array(frame *call, PyObject *array, int flags) {
    note_layout(call, (PyArrayObject *)array, NPY_ARRAY_ALIGNED | flags);
    return add_operand(call, array);
}

/* An integer's value is data, but which dtypes can hold it is part of the key. */
static bool add_literal(frame *call, PyObject *number) {
    note(call, PyFloat_CheckExact(number) ? TAG_FLOAT : PyBool_Check(number) ? TAG_BOOL : TAG_INT);
    if (PyLong_CheckExact(number)) {
        int overflow;
        long long value = PyLong_AsLongLongAndOverflow(number, &overflow);
        int bits = 64 - __builtin_clzll((value < 0 ? ~value : value) | 1);
        if (overflow) give_up_key(call);
        else note(call, (bits / 8 * 2 + (bits % 8 != 0)) * 2 + (value < 0));
    }
    return add_operand(call, number);
}

/* Fresh seeds count up from a random start, which a forked process draws again. */
static uint64_t last_seed;

static void forget_seed(void) { last_seed = 0; }

/* Every valid seed has the same key. For any other, planning will fail. */
static bool add_seed(frame *call, PyObject *seed) {
    if (seed != Py_None) {
        if (PyLong_CheckExact(seed) && (PyLong_AsUnsignedLongLong(seed) != UINT64_MAX || !PyErr_Occurred())) note(call, TAG_SEED);
        else PyErr_Clear(), give_up_key(call);
        return add_operand(call, seed);
    }
    if (!last_seed && getentropy(&last_seed, sizeof last_seed)) return PyErr_SetFromErrno(PyExc_OSError), false;
    note(call, TAG_NONE);
    PyObject *fresh = PyLong_FromUnsignedLongLong(++last_seed);
    const bool is_added = fresh && add_operand(call, fresh);
    Py_XDECREF(fresh);
    return is_added;
}

static void note_static_array(frame *call, PyArrayObject *array) {
    if (!PyArray_ISNUMBER(array) || PyArray_SIZE(array) > LONGEST_KEY) return give_up_key(call);
    PyArrayObject *packed = PyArray_GETCONTIGUOUS(array);
    if (!packed) return PyErr_Clear(), give_up_key(call);
    note_layout(call, packed, 0);
    note_bytes(call, PyArray_DATA(packed), PyArray_NBYTES(packed));
    Py_DECREF(packed);
}

static void note_static(frame *call, PyObject *value, PyTypeObject *dtype_class, int depth) {
    if (value == Py_None) {
        note(call, TAG_NONE);
    } else if (PyLong_CheckExact(value) || PyBool_Check(value)) {
        int overflow;
        note(call, PyBool_Check(value) ? TAG_BOOL : TAG_INT);
        note(call, PyLong_AsLongLongAndOverflow(value, &overflow));
        if (overflow) give_up_key(call);
    } else if (is_list(value) && depth < DEEPEST_LIST) {
        note(call, TAG_LIST), note(call, LENGTH(value));
        for (int k = 0; k < LENGTH(value) && call->key_length <= LONGEST_KEY; k++) note_static(call, ITEM(value, k), dtype_class, depth + 1);
    } else if (PyFloat_CheckExact(value)) {
        note(call, TAG_FLOAT), note_bytes(call, (char *)&(double){PyFloat_AS_DOUBLE(value)}, sizeof(double));
    } else if (PyUnicode_CheckExact(value) && PyUnicode_IS_COMPACT_ASCII(value)) {
        note(call, TAG_TEXT), note_bytes(call, PyUnicode_DATA(value), PyUnicode_GET_LENGTH(value));
    } else if (PyArray_DescrCheck(value)) {
        note(call, TAG_DTYPE), note(call, ((PyArray_Descr *)value)->type_num);
    } else if (is_array(value)) {
        note_static_array(call, (PyArrayObject *)value);
    } else if (is_numpy_number(value)) {
        PyObject *array = PyArray_FromScalar(value, NULL);
        if (array) note_static_array(call, (PyArrayObject *)array), Py_DECREF(array);
        else PyErr_Clear(), give_up_key(call);
    } else if ((PyType_Check(value) || Py_IS_TYPE(value, dtype_class)) && PySet_Add(pinned, value) == 0) {
        note(call, TAG_OBJECT), note(call, (intptr_t)value);
    } else {
        PyErr_Clear(), give_up_key(call);
    }
}
