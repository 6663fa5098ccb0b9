/* Whether all that a fused function can read, apart from its arguments, is as it was when the
 * function was traced. A guard is (kind, owner, key, expected); src/ndforge/fusion/guards.py
 * makes them. */

enum { GUARD_ITEM, GUARD_ABSENT, GUARD_ATTRIBUTE, GUARD_CODE, GUARD_CONTENTS, GUARD_BYTES };

/* A method is bound anew at each reading, and a property may compute a new float. */
INLINE bool is_same(PyObject *now, PyObject *before) {
    if (now == before) return true;
    if (!now || Py_TYPE(now) != Py_TYPE(before)) return false;
    if (PyFloat_CheckExact(now)) return !memcmp(&(double){PyFloat_AS_DOUBLE(now)}, &(double){PyFloat_AS_DOUBLE(before)}, sizeof(double));
    return PyMethod_Check(now) && PyMethod_GET_FUNCTION(now) == PyMethod_GET_FUNCTION(before) && PyMethod_GET_SELF(now) == PyMethod_GET_SELF(before);
}

/* Of a list's items, or a dictionary's keys and values in turn. */
static bool has_contents(PyObject *owner, PyObject *expected) {
    if (PyList_Check(owner)) {
        if (LENGTH(owner) != LENGTH(expected)) return false;
        for (int k = 0; k < LENGTH(owner); k++)
            if (!is_same(ITEM(owner, k), ITEM(expected, k))) return false;
        return true;
    }
    if (2 * PyDict_GET_SIZE(owner) != LENGTH(expected)) return false;
    PyObject *key, *value;
    for (Py_ssize_t at = 0, k = 0; PyDict_Next(owner, &at, &key, &value); k += 2)
        if (key != ITEM(expected, k) || !is_same(value, ITEM(expected, k + 1))) return false;
    return true;
}

/* `twin` is a view that keeps the layout, which can be changed in place. */
static bool has_bytes(PyArrayObject *owner, PyArrayObject *twin, PyObject *expected) {
    return PyArray_DESCR(owner) == PyArray_DESCR(twin) && same_elements(owner, twin) &&
           !memcmp(PyArray_DATA(owner), PyBytes_AS_STRING(expected), PyBytes_GET_SIZE(expected));
}

INLINE PyObject *or_none(PyObject *value) { return value ? value : Py_None; }

INLINE bool guard_holds(PyObject *guard) {
    PyObject *owner = PyTuple_GET_ITEM(guard, 1), *key = PyTuple_GET_ITEM(guard, 2), *expected = PyTuple_GET_ITEM(guard, 3);
    switch (PyLong_AsLong(PyTuple_GET_ITEM(guard, 0))) {
    case GUARD_ITEM: return is_same(PyDict_GetItemWithError(owner, key), expected);
    case GUARD_ABSENT: return !PyDict_GetItemWithError(owner, key);
    case GUARD_CODE:
        return PyFunction_GET_CODE(owner) == ITEM(expected, 0) && or_none(PyFunction_GET_DEFAULTS(owner)) == ITEM(expected, 1) &&
               or_none(PyFunction_GET_KW_DEFAULTS(owner)) == ITEM(expected, 2);
    case GUARD_CONTENTS: return has_contents(owner, expected);
    case GUARD_BYTES: return has_bytes((PyArrayObject *)owner, (PyArrayObject *)key, expected);
    }
    PyObject *now = PyObject_GetAttr(owner, key);
    const bool holds = is_same(now, expected);
    Py_XDECREF(now);
    return holds;
}

/* An error on the way is left for the function itself to meet. */
static bool guards_hold(PyObject *guards) {
    for (int k = 0; k < LENGTH(guards); k++)
        if (!guard_holds(PyTuple_GET_ITEM(guards, k))) return PyErr_Clear(), false;
    return true;
}
