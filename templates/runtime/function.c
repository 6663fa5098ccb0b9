/* The callable behind every named function. It binds arguments, finds the plan and replays it.
 * Whatever else there is to do, it asks of its `Handler` (src/ndforge/functions.py). */

enum { MOST_PARAMETERS = 48 };

/* A parameter's role is the letter that `Handler` gives it. */
enum { TENSOR = 't', TENSORS = 'l', SCALAR = 's', SEED = 'r', STATIC = 'k', OUT = 'o', BACKEND = 'b' };

typedef struct {
    PyObject_HEAD
    vectorcallfunc vectorcall;
    PyObject *dict, *handler;
    PyObject *names, *defaults; /* Tuples over the parameters; Ellipsis is no default. */
    PyObject *current_backend;  /* A context variable. */
    PyTypeObject *dtype_class;
    int count, positional, out, backend;
    int required;    /* The parameters after this many have defaults. */
    int keeps_tuple; /* Whether even one result comes in a tuple. */
    char roles[MOST_PARAMETERS];
} function;

static struct {
    PyObject *c, *plan, *convert, *elsewhere, *detour, *refuse;
} names;

static int parameter_called(const function *self, PyObject *name) {
    for (int k = 0; k < self->count; k++)
        if (PyTuple_GET_ITEM(self->names, k) == name) return k;
    for (int k = 0; k < self->count; k++)
        if (!PyUnicode_Compare(PyTuple_GET_ITEM(self->names, k), name)) return k;
    return -1;
}

/* Of a `backend` argument, and the context variable that stands in for None. */
INLINE bool is_c_backend(PyObject *backend, PyObject *current) {
    if (backend != Py_None) return PyUnicode_Check(backend) && !PyUnicode_Compare(backend, names.c);
    if (PyContextVar_Get(current, NULL, &backend) < 0) return PyErr_Clear(), false;
    Py_DECREF(backend); /* Backends' names are interned constants. */
    return backend == names.c;
}

/* False for a call that is malformed or meant for another backend. */
INLINE bool bind(const function *self, PyObject **values, PyObject *const *args, int given, PyObject *keywords) {
    if (given > self->positional) return false;
    PyObject *const *defaults = &PyTuple_GET_ITEM(self->defaults, 0);
    for (int k = 0, count = self->count; k < count; k++) values[k] = (k < given ? args : defaults)[k];
    for (int j = 0; keywords && j < PyTuple_GET_SIZE(keywords); j++) {
        int k = parameter_called(self, PyTuple_GET_ITEM(keywords, j));
        if (k < given || args[given + j] == Py_Ellipsis) return false;
        values[k] = args[given + j];
    }
    for (int k = given; k < self->required; k++)
        if (values[k] == Py_Ellipsis) return false;
    return is_c_backend(values[self->backend], self->current_backend);
}

static bool are_arrays(PyObject *value) {
    if (!is_list(value)) return false;
    for (int k = 0; k < LENGTH(value); k++)
        if (!is_array(ITEM(value, k))) return false;
    return true;
}

static bool add_arrays(frame *call, PyObject *arrays, int flags) {
    note(call, TAG_LIST), note(call, LENGTH(arrays));
    for (int k = 0; k < LENGTH(arrays); k++)
        if (!add_array(call, ITEM(arrays, k), flags)) return false;
    return true;
}

INLINE bool is_ready(PyObject *value, char role) {
    if (value == Py_None) return true;
    switch (role) {
    case TENSOR: return is_array(value) || is_literal(value);
    case SCALAR:
    case SEED: return is_literal(value);
    case TENSORS: return are_arrays(value);
    case OUT: return is_array(value) || are_arrays(value);
    default: return true;
    }
}

INLINE bool add_out(frame *call, PyObject *out) {
    call->input_count = call->count;
    if (out == Py_None) return true;
    return is_list(out) ? add_arrays(call, out, NPY_ARRAY_WRITEABLE) : add_array(call, out, NPY_ARRAY_WRITEABLE);
}

INLINE bool describe(const function *self, frame *call, PyObject *const *values) {
    note(call, (intptr_t)self);
    for (int k = 0; k < self->count; k++) {
        PyObject *value = values[k];
        const char role = self->roles[k];
        if (role == OUT || role == BACKEND) continue;
        if (role == SEED) {
            if (!add_seed(call, value)) return false;
        } else if (value == Py_None) note(call, TAG_NONE);
        else if (role == STATIC) note_static(call, value, self->dtype_class, 0);
        else if (!(role == TENSORS ? add_arrays(call, value, 0) : is_literal(value) ? add_literal(call, value) : add_array(call, value, 0))) return false;
    }
    return add_out(call, values[self->out]);
}

/* Calls a method of the handler with every parameter's value. `values[-1]` is spare. */
static PyObject *ask(const function *self, PyObject *method, PyObject **values) {
    values[-1] = self->handler;
    return PyObject_VectorcallMethod(method, values - 1, self->count + 1, NULL);
}

/* Takes over the description. */
static plan *make_plan(const frame *call, PyObject *description) {
    if (!description) return NULL;
    plan *made = read_plan(description);
    Py_DECREF(description);
    if (!made || call->key_length > LONGEST_KEY || keep_plan(made, call->key, call->key_length)) return made;
    release_plan(made);
    return NULL;
}

INLINE PyObject *tuple_of(PyObject *const *items, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int k = 0; tuple && k < count; k++) PyTuple_SET_ITEM(tuple, k, Py_NewRef(items[k]));
    return tuple;
}

INLINE PyObject *results_of(const frame *call, bool as_tuple) {
    PyObject *const *results = call->operands + call->input_count;
    return as_tuple ? tuple_of(results, call->count - call->input_count) : Py_NewRef(results[0]);
}

static PyObject *run(const function *self, PyObject **values, PyTypeObject *result_class) {
    frame call;
    open_frame(&call);
    call.result_class = result_class;
    PyObject *result = NULL;
    plan *steps = NULL;
    if (describe(self, &call, values)) {
        if (call.key_length <= LONGEST_KEY) steps = find_plan(call.key, call.key_length);
        if (!steps) steps = make_plan(&call, ask(self, names.plan, values));
    }
    if (steps) {
        if (values[self->out] != Py_None && (steps->has_late_outputs || out_overlaps(steps, &call))) {
            result = ask(self, names.detour, values);
        } else {
            status outcome = replay(steps, &call);
            const bool as_tuple = self->keeps_tuple || call.count - call.input_count != 1;
            result = outcome == DONE ? results_of(&call, as_tuple) : outcome == FAILED ? NULL : ask(self, names.refuse, values);
        }
        release_plan(steps);
    }
    close_frame(&call);
    return result;
}

static PyObject *by_shortcut(const function *self, PyObject **values);

/* Lists, NumPy scalars and other frameworks' tensors are first seen as arrays or numbers.
 * A handler that has answered the call itself gives a tuple of the result. */
static PyObject *convert_and_run(const function *self, PyObject **values) {
    PyObject *on_gpu = by_shortcut(self, values);
    if (on_gpu || PyErr_Occurred()) return on_gpu;
    PyObject *converted = ask(self, names.convert, values);
    if (!converted) return NULL;
    if (PyTuple_Check(converted)) {
        Py_SETREF(converted, Py_NewRef(ITEM(converted, 0)));
        return converted;
    }
    bool are_ready = true;
    for (int k = 0; k < self->count; k++) are_ready &= is_ready(values[k] = ITEM(converted, k), self->roles[k]);
    PyObject *result = are_ready ? run(self, values, &PyArray_Type) : PyErr_Format(PyExc_SystemError, "an argument was not converted");
    Py_DECREF(converted);
    return result;
}

static PyObject *call_elsewhere(const function *self, PyObject *const *args, size_t flags, PyObject *keywords) {
    PyObject *elsewhere = PyObject_GetAttr(self->handler, names.elsewhere);
    PyObject *result = elsewhere ? PyObject_Vectorcall(elsewhere, args, flags, keywords) : NULL;
    Py_XDECREF(elsewhere);
    return result;
}

/* `values` has one for each parameter, and a spare place before them. */
INLINE PyObject *call_bound(const function *self, PyObject **values) {
    for (int k = 0; k < self->count; k++)
        if (!is_ready(values[k], self->roles[k])) return convert_and_run(self, values);
    return run(self, values, &PyArray_Type);
}

static PyObject *call_function(PyObject *object, PyObject *const *args, size_t flags, PyObject *keywords) {
    const function *self = (function *)object;
    PyObject *room[MOST_PARAMETERS + 1], **values = room + 1;
    if (!bind(self, values, args, (int)PyVectorcall_NARGS(flags), keywords)) return call_elsewhere(self, args, flags, keywords);
    return call_bound(self, values);
}

/* Function(handler, names, defaults, roles, positional, keeps_tuple, current_backend, dtype_class) */
static PyObject *new_function(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    function *self = (function *)type->tp_alloc(type, 0);
    const char *roles;
    if (!self || !PyArg_ParseTuple(args, "OO!O!sipO!O!", &self->handler, &PyTuple_Type, &self->names, &PyTuple_Type,
                                   &self->defaults, &roles, &self->positional, &self->keeps_tuple,
                                   &PyContextVar_Type, &self->current_backend, &PyType_Type, &self->dtype_class))
        return NULL;
    if (strlen(roles) > MOST_PARAMETERS) return PyErr_Format(PyExc_ValueError, "too many parameters");
    self->vectorcall = call_function;
    self->count = (int)strlen(roles);
    memcpy(self->roles, roles, self->count);
    for (int k = 0; k < self->count; k++)
        if (PyTuple_GET_ITEM(self->defaults, k) == Py_Ellipsis) self->required = k + 1;
    self->out = (int)(strchr(roles, OUT) - roles), self->backend = (int)(strchr(roles, BACKEND) - roles);
    /* Plans know a function by its address, so it lasts as long as the process, with what it holds. */
    Py_INCREF(args);
    return Py_NewRef(self);
}

static PyObject *function_name(PyObject *self, PyObject *unused) { return PyObject_GetAttrString(self, "__name__"); }

static PyObject *function_repr(PyObject *self) {
    PyObject *name = function_name(self, NULL);
    PyObject *text = name ? PyUnicode_FromFormat("<ndforge function %S>", name) : NULL;
    Py_XDECREF(name);
    return text;
}

/* Never binds, as a built-in does not; having this makes `help` and `inspect` see a routine. */
static PyObject *function_get(PyObject *self, PyObject *instance, PyObject *owner) { return Py_NewRef(self); }

static PyTypeObject function_type = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "ndforge.Function",
    .tp_basicsize = sizeof(function),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL,
    .tp_new = new_function,
    .tp_call = PyVectorcall_Call,
    .tp_repr = function_repr,
    .tp_descr_get = function_get,
    .tp_vectorcall_offset = offsetof(function, vectorcall),
    .tp_dictoffset = offsetof(function, dict),
    .tp_methods = (PyMethodDef[]){{"__reduce__", function_name, METH_NOARGS, NULL}, {0}},
    .tp_getset = (PyGetSetDef[]){{"__dict__", PyObject_GenericGetDict, PyObject_GenericSetDict}, {0}},
};

/* What Python calls through cffi, which has released the GIL. */

static bool install_methods(PyObject *exports), install_fused(PyObject *exports), install_execute(PyObject *exports), install_device(PyObject *exports);
static void forget_answers(void);

static bool install(PyObject *exports) {
    if (PyArray_ImportNumPyAPI() < 0 || PyType_Ready(&function_type) < 0) return false;
    pthread_atfork(NULL, NULL, forget_workers);
    pthread_atfork(NULL, NULL, forget_seed);
#define INTERN(name) (names.name = PyUnicode_InternFromString(#name))
    return INTERN(c) && INTERN(plan) && INTERN(convert) && INTERN(elsewhere) && INTERN(detour) && INTERN(refuse) &&
           install_pool() && (pinned = PySet_New(NULL)) &&
           (plain_subclasses = PySet_New(NULL)) && install_methods(exports) && install_fused(exports) && install_execute(exports) && install_device(exports) &&
           !PyDict_SetItemString(exports, "plain_subclasses", plain_subclasses) &&
           !PyDict_SetItemString(exports, "Function", (PyObject *)&function_type);
}

static void nf_install(void *exports) {
    PyGILState_STATE state = PyGILState_Ensure();
    if (!install(exports)) PyErr_WriteUnraisable(NULL);
    PyGILState_Release(state);
}

static void nf_release_memory(void) {
    PyGILState_STATE state = PyGILState_Ensure();
    release_spares();
    forget_plans_over(0);
    forget_answers();
    PyGILState_Release(state);
}

static size_t nf_spare_bytes(void) { return spare.bytes; }
