/* The base class of fused functions (src/ndforge/fusion/function.py). A call checks the guards,
 * finds a trace by its arguments and a plan by its operands, and replays that. Where any of this
 * fails, the subclass's `_call` takes over. */

typedef struct {
    PyObject_HEAD
    PyObject *memory, *current_backend;
} replayer;

enum { GUARDS, TRACES, PINNED };  /* The fields of a `Memory`. */
enum { SERIAL, HIDDEN, PACKING }; /* Those of a `Replay`. */

static struct {
    PyObject *out, *backend, *renew, *call;
} fused_names;

/* Each of these gives false for what only Python can deal with. */

static bool add_data(frame *call, PyObject *value) {
    if (is_array(value)) return add_array(call, value, 0);
    if (is_literal(value)) return add_literal(call, value);
    if (!is_numpy_number(value)) return false;
    PyObject *array = PyArray_FromScalar(value, NULL);
    const bool is_added = array && add_array(call, array, 0);
    Py_XDECREF(array);
    return is_added;
}

static bool is_setting(PyObject *value) {
    if (!PyTuple_CheckExact(value))
        return value == Py_None || is_literal(value) || PyUnicode_CheckExact(value) ||
               (PyArray_DescrCheck(value) && PyDataType_ISNUMBER((PyArray_Descr *)value) && PyDataType_ISNOTSWAPPED((PyArray_Descr *)value)) ||
               (PyType_Check(value) && !PyType_HasFeature((PyTypeObject *)value, Py_TPFLAGS_HEAPTYPE) && PyType_IsSubtype((PyTypeObject *)value, &PyGenericArrType_Type));
    for (int k = 0; k < LENGTH(value); k++)
        if (PyTuple_CheckExact(ITEM(value, k)) || !is_setting(ITEM(value, k))) return false;
    return true;
}

/* `pinned` has a bit for each operand that is a number whose value steered a trace. */
static bool add_argument(frame *call, PyObject *value, uint64_t pinned) {
    if (is_array(value)) return add_array(call, value, 0);
    if (PyLong_CheckExact(value) || PyFloat_CheckExact(value) || is_numpy_number(value)) {
        if (call->count >= 64 || pinned >> call->count & 1) note_static(call, value, NULL, 0);
        if (is_literal(value)) return add_literal(call, value);
        PyArray_Descr *dtype = PyArray_DescrFromScalar(value);
        if (!dtype) return false;
        note(call, TAG_SCALAR), note(call, dtype->type_num);
        Py_DECREF(dtype);
        return add_operand(call, value);
    }
    if (is_setting(value)) return note_static(call, value, NULL, 0), true;
    if (are_arrays(value)) return note(call, PyList_CheckExact(value) ? TAG_LIST : TAG_OBJECT), add_arrays(call, value, 0);
    return false;
}

/* A keyword that has been unpickled or parsed is not interned. */
INLINE bool is_named(PyObject *name, PyObject *interned) {
    return name == interned || (PyUnicode_Check(name) && !PyUnicode_CHECK_INTERNED(name) && !PyUnicode_Compare(name, interned));
}

static bool add_arguments(frame *call, PyObject *args, PyObject *keywords, uint64_t pinned, PyObject **out, PyObject **backend) {
    PyObject *name, *value;
    note(call, LENGTH(args));
    for (int k = 0; k < LENGTH(args); k++)
        if (!add_argument(call, PyTuple_GET_ITEM(args, k), pinned)) return false;
    for (Py_ssize_t at = 0; keywords && PyDict_Next(keywords, &at, &name, &value);) {
        if (is_named(name, fused_names.out)) *out = value;
        else if (is_named(name, fused_names.backend)) *backend = value;
        else if (note_static(call, name, NULL, 0), !add_argument(call, value, pinned)) return false;
    }
    return call->key_length <= LONGEST_KEY;
}

INLINE PyObject *key_of(const frame *call) { return PyBytes_FromStringAndSize((char *)call->key, call->key_length * sizeof *call->key); }

static bool add_all_data(frame *call, PyObject *const *values, int count) {
    for (int k = 0; k < count; k++)
        if (!add_data(call, values[k])) return false;
    return true;
}

/* The results; or None if `out` overlaps something, the data is invalid, or there is no plan and
 * no `planner` to call for one. The operands are the given ones and then the hidden ones. */
static PyObject *replay_trace(PyObject *trace, PyObject *const *given, int count, PyObject *hidden, PyObject *out, PyObject *planner) {
    frame call;
    open_frame(&call);
    note(&call, TAG_OBJECT), note(&call, INTEGER(trace, SERIAL));
    plan *steps = NULL;
    if (add_all_data(&call, given, count) && add_all_data(&call, PySequence_Fast_ITEMS(hidden), LENGTH(hidden)) &&
        is_ready(out, OUT) && add_out(&call, out)) {
        if (call.key_length <= LONGEST_KEY) steps = find_plan(call.key, call.key_length);
        if (!steps && planner) steps = make_plan(&call, PyObject_CallNoArgs(planner));
    }
    PyObject *result = NULL, *packing = ITEM(trace, PACKING);
    if (steps && (out == Py_None || !out_overlaps(steps, &call)) && replay(steps, &call) == DONE) {
        result = results_of(&call, packing != Py_None);
        if (result && packing != Py_None && packing != (PyObject *)&PyTuple_Type) Py_SETREF(result, PyObject_CallOneArg(packing, result));
    }
    if (steps) release_plan(steps);
    close_frame(&call);
    return result || PyErr_Occurred() ? result : Py_NewRef(Py_None);
}

/* A trace's hidden operands are fixed, or come from its arithmetic on the scalar arguments,
 * which gives None if it fails. */
static PyObject *replay_known(PyObject *trace, const frame *call, PyObject *out) {
    Py_INCREF(trace);
    PyObject *hidden = ITEM(trace, HIDDEN);
    hidden = PyTuple_CheckExact(hidden) ? Py_NewRef(hidden) : PyObject_Vectorcall(hidden, call->operands, call->count, NULL);
    PyObject *result = hidden && hidden != Py_None ? replay_trace(trace, call->operands, call->count, hidden, out, NULL) : Py_XNewRef(hidden);
    Py_XDECREF(hidden);
    Py_DECREF(trace);
    return result;
}

static PyObject *call_fused(PyObject *object, PyObject *args, PyObject *keywords) {
    replayer *self = (replayer *)object;
    PyObject *memory = Py_XNewRef(self->memory);
    if (!memory || !guards_hold(ITEM(memory, GUARDS))) Py_XSETREF(memory, PyObject_CallMethodNoArgs(object, fused_names.renew));
    if (!memory) return NULL;

    frame call;
    open_frame(&call);
    PyObject *out = Py_None, *backend = Py_None, *key = NULL, *trace = NULL;
    if (add_arguments(&call, args, keywords, PyLong_AsUnsignedLongLongMask(ITEM(memory, PINNED)), &out, &backend) &&
        is_c_backend(backend, self->current_backend) && (key = key_of(&call)))
        trace = PyDict_GetItemWithError(ITEM(memory, TRACES), key);
    PyObject *result = trace ? replay_known(trace, &call, out) : PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
    close_frame(&call);
    if (result == Py_None) Py_SETREF(result, PyObject_CallMethodObjArgs(object, fused_names.call, memory, or_none(key), args, or_none(keywords), NULL));
    Py_XDECREF(key);
    Py_DECREF(memory);
    return result;
}

/* _replay(trace, given, hidden, out, planner) */
static PyObject *replay_method(PyObject *self, PyObject *args) {
    PyObject *trace, *given, *hidden, *out, *planner;
    if (!PyArg_ParseTuple(args, "O!O!O!OO", &PyTuple_Type, &trace, &PyTuple_Type, &given, &PyTuple_Type, &hidden, &out, &planner)) return NULL;
    return replay_trace(trace, PySequence_Fast_ITEMS(given), LENGTH(given), hidden, out, planner);
}

/* _key(args, keywords, pinned), or None. */
static PyObject *key_method(PyObject *self, PyObject *given) {
    PyObject *args, *keywords, *unused;
    unsigned long long pinned;
    if (!PyArg_ParseTuple(given, "O!O!K", &PyTuple_Type, &args, &PyDict_Type, &keywords, &pinned)) return NULL;
    frame call;
    open_frame(&call);
    PyObject *key = add_arguments(&call, args, keywords, pinned, &unused, &unused) ? key_of(&call) : PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
    close_frame(&call);
    return key;
}

static PyObject *holds_method(PyObject *self, PyObject *guards) { return PyBool_FromLong(guards_hold(guards)); }

static int traverse_replayer(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(((replayer *)self)->memory);
    return 0;
}

static int clear_replayer(PyObject *self) {
    Py_CLEAR(((replayer *)self)->memory);
    return 0;
}

static void free_replayer(PyObject *self) {
    PyObject_GC_UnTrack(self);
    clear_replayer(self);
    Py_CLEAR(((replayer *)self)->current_backend);
    Py_TYPE(self)->tp_free(self);
}

static PyTypeObject replayer_type = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "ndforge.Replayer",
    .tp_basicsize = sizeof(replayer),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
    .tp_new = PyType_GenericNew,
    .tp_call = call_fused,
    .tp_traverse = traverse_replayer,
    .tp_clear = clear_replayer,
    .tp_dealloc = free_replayer,
    .tp_members = (PyMemberDef[]){{"_memory", T_OBJECT_EX, offsetof(replayer, memory)},
                                  {"_current_backend", T_OBJECT_EX, offsetof(replayer, current_backend)}, {0}},
    .tp_methods = (PyMethodDef[]){{"_replay", replay_method, METH_VARARGS, NULL}, {"_key", key_method, METH_VARARGS, NULL},
                                  {"_holds", holds_method, METH_O, NULL}, {0}},
};

static bool install_fused(PyObject *exports) {
    return (fused_names.out = PyUnicode_InternFromString("out")) && (fused_names.backend = PyUnicode_InternFromString("backend")) &&
           (fused_names.renew = PyUnicode_InternFromString("_renew")) && (fused_names.call = PyUnicode_InternFromString("_call")) &&
           PyType_Ready(&replayer_type) == 0 && !PyDict_SetItemString(exports, "Replayer", (PyObject *)&replayer_type);
}
