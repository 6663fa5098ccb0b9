/* The callable behind `execute`. It remembers which named call each form of libnd4j's calls stands
 * for (src/ndforge/translation.py), and leaves every other call to Python. */

enum { MOST_ITEMS = 63, MOST_ANSWERS = 4096 };

/* Its parameters. The members of the five lists, one after another, are a call's items. */
enum { LISTS = 5 };
enum { OP_NAME, FIRST_LIST, OUT_LIST = FIRST_LIST + LISTS, CHOSEN_BACKEND };

/* The fields of a `Translation`. */
enum { NAMED_FUNCTION, CONSTANTS, SOURCES, RESULT_ORDER, RESULT_DTYPES, CAST, MAKE_PLACEHOLDER };

/* And of a `Source`. */
enum { PARAMETER, FIRST_ITEM, ITEM_COUNT, NEW_SHAPE };

/* Python's answers by key, with open addressing. They are all forgotten when it is half full. */
static struct answer {
    uint64_t hash;
    PyObject *key, *value;
} answers[2 * MOST_ANSWERS];
static int answer_count;

static void forget_answers(void) {
    for (struct answer *each = answers; answer_count && each < answers + 2 * MOST_ANSWERS; each++) {
        const struct answer gone = *each;
        if (!gone.key) continue;
        *each = (struct answer){0}, answer_count--;
        Py_DECREF(gone.key), Py_DECREF(gone.value);
    }
}

/* The entry that has the call's key, or else the empty one that would get it. */
INLINE struct answer *place_of(const frame *call, uint64_t hash) {
    const Py_ssize_t size = call->key_length * sizeof *call->key;
    for (uint64_t at = hash >> 32;; at++) {
        struct answer *each = &answers[at % (2 * MOST_ANSWERS)];
        if (!each->key) return each;
        if (each->hash == hash && PyBytes_GET_SIZE(each->key) == size && !memcmp(PyBytes_AS_STRING(each->key), call->key, size)) return each;
    }
}

static bool remember(const frame *call, uint64_t hash, PyObject *value) {
    PyObject *key = key_as_bytes(call);
    if (!key) return false;
    if (answer_count >= MOST_ANSWERS) forget_answers();
    struct answer *place = place_of(call, hash), gone = *place;
    *place = (struct answer){hash, key, Py_NewRef(value)}, answer_count += !gone.key;
    Py_XDECREF(gone.key), Py_XDECREF(gone.value);
    return true;
}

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

/* The answer is a translation, or None, or the items whose values are needed first.
 * An invalid call says nothing about others of its form, so it gets NotImplemented, which is not kept.
 * New values in a known form may never come again, so they get False, and are translated the second time. */
static PyObject *find_translation(const function *self, frame *call, PyObject *const *values, const int *lengths) {
    bool has_asked = false;
    for (uint64_t seen = 0; call->key_length <= SHORT_KEY;) {
        const uint64_t hash = hash_key(call->key, call->key_length);
        PyObject *answer = place_of(call, hash)->value;
        if (answer && answer != Py_False) {
            Py_INCREF(answer);
        } else {
            has_asked |= answer || !seen;
            answer = has_asked ? ask_to_translate(self, call, values, lengths, seen) : Py_NewRef(Py_False);
            if (answer && answer != Py_NotImplemented && !remember(call, hash, answer)) Py_CLEAR(answer);
        }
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

static PyObject *value_from(PyObject *source, PyObject *const *items, char role) {
    items += INTEGER(source, FIRST_ITEM);
    PyArrayObject *array = (PyArrayObject *)*items;
    if (ITEM(source, ITEM_COUNT) != Py_None) return tuple_of(items, INTEGER(source, ITEM_COUNT));
    if (role == SCALAR && holds_one_number(*items)) return PyArray_GETITEM(array, PyArray_BYTES(array));
    return ITEM(source, NEW_SHAPE) == Py_None ? Py_NewRef(*items) : PyArray_Reshape(array, ITEM(source, NEW_SHAPE));
}

static PyObject *call_translated(PyObject *translation, const frame *call, PyObject *const *given) {
    const function *named = (function *)ITEM(translation, NAMED_FUNCTION);
    PyObject *sources = ITEM(translation, SOURCES), *room[MOST_PARAMETERS + 1], **values = room + 1, *owned[MOST_PARAMETERS];
    for (int k = 0; k < named->count; k++) values[k] = ITEM(ITEM(translation, CONSTANTS), k);
    values[named->out] = given[OUT_LIST], values[named->backend] = given[CHOSEN_BACKEND];
    int made = 0;
    for (; made < LENGTH(sources); made++) {
        const int64_t k = INTEGER(ITEM(sources, made), PARAMETER);
        if (!(owned[made] = values[k] = value_from(ITEM(sources, made), call->operands, named->roles[k]))) break;
    }
    PyObject *result = made == LENGTH(sources) ? call_bound(named, values) : NULL;
    while (made) Py_DECREF(owned[--made]);
    return result;
}

/* Output number `k` of libnd4j, in the dtype that it has there. */
static PyObject *output_from(PyObject *result, PyObject *translation, int k) {
    PyObject *order = ITEM(translation, RESULT_ORDER), *dtypes = ITEM(translation, RESULT_DTYPES);
    if (PyTuple_Check(result) && !(result = PyTuple_GetItem(result, LENGTH(order) == LENGTH(result) ? INTEGER(order, k) : k))) return NULL;
    PyObject *dtype = k < LENGTH(dtypes) ? ITEM(dtypes, k) : Py_None;
    if (dtype == Py_None || PyArray_EquivTypes(PyArray_DESCR((PyArrayObject *)result), (PyArray_Descr *)dtype)) return Py_NewRef(result);
    return PyObject_CallFunctionObjArgs(ITEM(translation, CAST), result, dtype, NULL);
}

/* Takes over what the named function returned. */
static PyObject *outputs_from(PyObject *result, PyObject *translation) {
    if (!result) return NULL;
    PyObject *make_placeholder = ITEM(translation, MAKE_PLACEHOLDER);
    const int count = PyTuple_Check(result) ? LENGTH(result) : 1;
    PyObject *list = PyList_New(count + (make_placeholder != Py_None));
    for (int k = 0; list && k < LENGTH(list); k++) {
        PyObject *each = k < count ? output_from(result, translation, k) : PyObject_CallNoArgs(make_placeholder);
        if (each) PyList_SET_ITEM(list, k, each);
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
        if (translation && PyTuple_Check(translation)) result = outputs_from(call_translated(translation, &call, values), translation);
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
    return maker && !PyDict_SetItemString(exports, "Execute", maker);
}
