/* A Function that is a method of an ndarray subclass, and gives results of that class.
 * It replays the plans that its handler agreed to (src/ndforge/ndarray/routing.py). Every other
 * call goes to the handler's `elsewhere`, as does one that it declines with NotImplementedError. */

enum { REFLECTED = 'r', IN_PLACE = 'i' };

typedef struct {
    function base;
    PyTypeObject *owner;
    int form;
} method;

/* Other subclasses have operators and priorities of their own, and NumPy takes no list for an axis. */
INLINE bool is_ordinary(const method *self, PyObject *value, char role) {
    if (PyArray_CheckExact(value) || Py_IS_TYPE(value, self->owner)) {
        const int type = PyArray_TYPE((PyArrayObject *)value);
        return type <= NPY_DOUBLE || type == NPY_HALF || PyTypeNum_ISUSERDEF(type);
    }
    if (role == STATIC) return !PyList_CheckExact(value);
    return role == BACKEND || (role == OUT ? value == Py_None : is_literal(value));
}

/* NULL with no error set declines the call. */
INLINE PyObject *run_method(const method *self, PyObject **values) {
    const function *base = &self->base;
    PyObject *first = values[0];
    if (self->form == REFLECTED) values[0] = values[1], values[1] = first;
    if (self->form == IN_PLACE) values[base->out] = first;
    for (int k = 0; k < base->count; k++)
        if (!is_ordinary(self, values[k], base->roles[k])) return NULL;
    PyObject *result = run(base, values, self->owner);
    if (!result && PyErr_ExceptionMatches(PyExc_NotImplementedError)) PyErr_Clear();
    return result && values[base->out] == Py_None ? PyArray_Return((PyArrayObject *)result) : result;
}

static PyObject *call_method(PyObject *object, PyObject *const *args, size_t flags, PyObject *keywords) {
    const method *self = (method *)object;
    PyObject *room[MOST_PARAMETERS + 1], **values = room + 1;
    if (self->owner && bind(&self->base, values, args, (int)PyVectorcall_NARGS(flags), keywords)) {
        PyObject *scalar = NULL;
        if (self->base.roles[1] == TENSOR && !Py_IS_TYPE(values[1], self->owner) && PyArray_IsScalar(values[1], Number) &&
            !(values[1] = scalar = PyArray_FromScalar(values[1], NULL)))
            return NULL;
        PyObject *result = run_method(self, values);
        Py_XDECREF(scalar);
        if (result || PyErr_Occurred()) return result;
    }
    return call_elsewhere(&self->base, args, flags, keywords);
}

/* Takes Function's arguments. */
static PyObject *new_method(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    function *self = (function *)new_function(type, args, keywords);
    if (self) self->vectorcall = call_method;
    return (PyObject *)self;
}

static PyObject *method_set_name(PyObject *self, PyObject *args) {
    PyTypeObject *owner;
    PyObject *name;
    if (!PyArg_ParseTuple(args, "O!U", &PyType_Type, &owner, &name)) return NULL;
    if (!((method *)self)->owner && PyType_IsSubtype(owner, &PyArray_Type)) ((method *)self)->owner = (PyTypeObject *)Py_NewRef(owner);
    Py_RETURN_NONE;
}

static PyObject *method_get(PyObject *self, PyObject *instance, PyObject *owner) {
    return instance && instance != Py_None ? PyMethod_New(self, instance) : Py_NewRef(self);
}

static PyObject *method_name(PyObject *self, PyObject *unused) { return PyObject_GetAttrString(self, "__qualname__"); }

static PyTypeObject method_type = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "ndforge.Method",
    .tp_base = &function_type,
    .tp_basicsize = sizeof(method),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_new = new_method,
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = method_get,
    .tp_vectorcall_offset = offsetof(function, vectorcall),
    .tp_members = (PyMemberDef[]){{"form", T_INT, offsetof(method, form)}, {0}},
    .tp_methods = (PyMethodDef[]){{"__set_name__", method_set_name, METH_VARARGS, NULL},
                                  {"__reduce__", method_name, METH_NOARGS, NULL}, {0}},
};

static bool install_methods(PyObject *exports) {
    return PyType_Ready(&method_type) == 0 && !PyDict_SetItemString(exports, "Method", (PyObject *)&method_type);
}
