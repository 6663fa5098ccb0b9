/* The callable behind `execute`. It remembers which named call each form of libnd4j's calls stands
 * for (src/ndforge/translation.py), and leaves every other call to Python. */

enum { MOST_ITEMS = 63, MOST_TRANSLATIONS = 4096 };

/* Its parameters. The members of the five lists, one after another, are a call's items. */
enum { LISTS = 5 };
enum { OP_NAME, FIRST_LIST, OUT_LIST = FIRST_LIST + LISTS, CHOSEN_BACKEND };

/* The fields of a `Translation`. */
enum { NAMED_FUNCTION, CONSTANTS, SOURCES, RESULT_ORDER };

/* Notes the lists' lengths, and the type or layout of each item. False if any is unusual. */
static bool describe_items(frame *call, PyObject *const *values, int *lengths) {
    for (int k = FIRST_LIST; k < OUT_LIST; k++) {
        if (!is_list(values[k]) || call->count + LENGTH(values[k]) > MOST_ITEMS) return false;
        note(call, lengths[k - FIRST_LIST] = LENGTH(values[k]));
        for (int j = 0; j < LENGTH(values[k]); j++) {
            PyObject *item = ITEM(values[k], j);
            if (k == FIRST_LIST && !PyArray_CheckExact(item)) return false;
            if (k == FIRST_LIST) note_layout(call, (PyArrayObject *)item, 0);
            else if (is_literal(item)) note(call, (intptr_t)Py_TYPE(item));
            else if (PyUnicode_CheckExact(item) || PyArray_DescrCheck(item) || PyType_Check(item)) note(call, TAG_DTYPE);
            else return false;
            if (!add_operand(call, item)) return PyErr_Clear(), false;
        }
    }
    return true;
}

/* Python sees the items that the key describes, and not the caller's lists, which another thread may change meanwhile. */
static PyObject *ask_to_translate(const function *self, const frame *call, PyObject *const *values, const int *lengths, uint64_t seen) {
    return PyObject_CallMethod(self->handler, "translate", "ON(iiiii)KO", values[OP_NAME], tuple_of(call->operands, call->count), lengths[0],
                               lengths[1], lengths[2], lengths[3], lengths[4], (unsigned long long)seen,
                               values[OUT_LIST] == Py_None ? Py_False : Py_True);
}

/* The table answers with a translation, with None, or with the items whose values it needs first.
 * An invalid call says nothing about others of its form, so it gets NotImplemented, which is not kept. */
static PyObject *find_translation(const function *self, frame *call, PyObject *const *values, const int *lengths) {
    for (uint64_t seen = 0; call->key_length <= SHORT_KEY;) {
        PyObject *key = key_as_bytes(call);
        PyObject *answer = key ? Py_XNewRef(PyDict_GetItem(translations, key)) : NULL;
        if (key && !answer && (answer = ask_to_translate(self, call, values, lengths, seen)) && answer != Py_NotImplemented) {
            if (PyDict_GET_SIZE(translations) >= MOST_TRANSLATIONS) PyDict_Clear(translations);
            if (PyDict_SetItem(translations, key, answer) < 0) Py_CLEAR(answer);
        }
        Py_XDECREF(key);
        if (!answer || !PyLong_CheckExact(answer)) return answer;
        const uint64_t needed = PyLong_AsUnsignedLongLong(answer);
        Py_DECREF(answer);
        note(call, needed); /* Once the table has been cleared, the same key may ask for other items. */
        for (int k = 0; k < call->count; k++)
            if ((needed & ~seen) >> k & 1) note_static(call, call->operands[k], self->dtype_class, 0);
        seen |= needed;
    }
    Py_RETURN_NONE;
}

/* libnd4j gives some numbers as inputs. Reading them here spares the named function a call to Python. */
static bool holds_one_number(PyObject *item) {
    PyArrayObject *array = (PyArrayObject *)item;
    if (!PyArray_CheckExact(item) || PyArray_SIZE(array) != 1) return false;
    return PyArray_ISINTEGER(array) || PyArray_TYPE(array) == NPY_FLOAT || PyArray_TYPE(array) == NPY_DOUBLE;
}

/* A source is a parameter's number and its item's; or, for a tuple of items, the first and the count. */
static PyObject *call_translated(PyObject *translation, const frame *call, PyObject *const *given) {
    const function *named = (function *)ITEM(translation, NAMED_FUNCTION);
    PyObject *sources = ITEM(translation, SOURCES), *room[MOST_PARAMETERS + 1], **values = room + 1, *owned[MOST_PARAMETERS];
    for (int k = 0; k < named->count; k++) values[k] = ITEM(ITEM(translation, CONSTANTS), k);
    values[named->out] = given[OUT_LIST], values[named->backend] = given[CHOSEN_BACKEND];
    int made = 0;
    for (int k = 0; k < LENGTH(sources); k++) {
        PyObject *source = ITEM(sources, k), *const *items = call->operands + INTEGER(source, 1), *value = *items;
        if (LENGTH(source) > 2) {
            if (!(value = tuple_of(items, INTEGER(source, 2)))) break;
            owned[made++] = value;
        } else if (named->roles[INTEGER(source, 0)] == SCALAR && holds_one_number(value)) {
            if (!(value = PyArray_GETITEM((PyArrayObject *)value, PyArray_BYTES((PyArrayObject *)value)))) break;
            owned[made++] = value;
        }
        values[INTEGER(source, 0)] = value;
    }
    PyObject *result = PyErr_Occurred() ? NULL : call_bound(named, values);
    while (made) Py_DECREF(owned[--made]);
    if (!result) return NULL;

    const bool is_tuple = PyTuple_Check(result);
    PyObject *order = ITEM(translation, RESULT_ORDER), *list = PyList_New(is_tuple ? LENGTH(result) : 1);
    for (int k = 0; list && k < LENGTH(list); k++) {
        PyObject *each = !is_tuple ? result : PyTuple_GetItem(result, LENGTH(order) == LENGTH(list) ? INTEGER(order, k) : k);
        if (each) PyList_SET_ITEM(list, k, Py_NewRef(each));
        else Py_CLEAR(list);
    }
    Py_DECREF(result);
    return list;
}

static PyObject *call_execute(PyObject *object, PyObject *const *args, size_t flags, PyObject *keywords) {
    const function *self = (function *)object;
    PyObject *values[MOST_PARAMETERS], *result = NULL;
    if (bind(self, values, args, (int)PyVectorcall_NARGS(flags), keywords) && PyUnicode_CheckExact(values[OP_NAME])) {
        frame call;
        open_frame(&call);
        note(&call, values[OUT_LIST] == Py_None);
        note_static(&call, values[OP_NAME], self->dtype_class, 0);
        int lengths[LISTS];
        PyObject *translation = describe_items(&call, values, lengths) ? find_translation(self, &call, values, lengths) : NULL;
        if (translation && PyTuple_Check(translation)) result = call_translated(translation, &call, values);
        Py_XDECREF(translation);
        close_frame(&call);
    }
    return result || PyErr_Occurred() ? result : call_elsewhere(self, args, flags, keywords);
}

/* Takes Function's arguments. */
static PyObject *new_execute(PyObject *unused, PyObject *args) {
    function *self = (function *)new_function(&function_type, args, NULL);
    if (self) self->vectorcall = call_execute;
    return (PyObject *)self;
}

static bool install_execute(PyObject *exports) {
    static PyMethodDef definition = {"Execute", new_execute, METH_VARARGS, NULL};
    PyObject *maker = PyCFunction_New(&definition, NULL);
    return maker && (translations = PyDict_New()) && !PyDict_SetItemString(exports, "Execute", maker);
}
