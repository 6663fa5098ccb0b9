/* Row i owns the entries from row_ptr[i] up to row_ptr[i + 1]. */
typedef struct {
    position *row_ptr, *cols;
    element *values;
    int64_t rows, columns, entries;
} csr;

INLINE csr csr_at(char *const *data, const int64_t *sizes) {
    return (csr){(position *)data[0], (position *)data[1], (element *)data[2], sizes[0], sizes[1], sizes[2]};
}

/* The first row of a part, when the rows are cut into parts of nearly equal entries. */
static int64_t first_row(const csr *matrix, int64_t part, int64_t parts) {
    const position *row_ptr = matrix->row_ptr;
    const int64_t rows = matrix->rows, whole = row_ptr[rows] - row_ptr[0] + rows;
    const int64_t before = whole / parts * part + MIN(part, whole % parts);
    int64_t low = 0, high = rows;
    while (low < high) {
        const int64_t middle = (low + high) / 2;
        if (row_ptr[middle] - row_ptr[0] + middle < before) low = middle + 1;
        else high = middle;
    }
    return low;
}

typedef struct {
    const csr *matrix;
    int64_t parts;
    bool found;
} search;

static void find_stray_column(void *context, int64_t part, char *workspace) {
    typedef position positions __attribute__((vector_size(REGISTER), aligned(1)));
    enum { STEP = REGISTER / sizeof(position) };
    search *job = context;
    const csr *matrix = job->matrix;
    const position last = MIN(matrix->columns - 1, INT32_MAX), *cols = matrix->cols;
    const int64_t end = matrix->row_ptr[first_row(matrix, part + 1, job->parts)];
    int64_t k = matrix->row_ptr[first_row(matrix, part, job->parts)];
    /* The sign bit is set in a negative column, and in what is left after too large a one. */
    positions signs = {0};
    for (; k + STEP <= end; k += STEP) signs |= *(const positions *)(cols + k) | (last - *(const positions *)(cols + k));
    for (; k < end; k++) signs |= cols[k] | (last - cols[k]);
    if (any((vbool)(signs < 0))) __atomic_store_n(&job->found, true, __ATOMIC_RELAXED);
}

static bool is_malformed(const csr *matrix, const nf_host *host) {
    const position *row_ptr = matrix->row_ptr;
    bool is_bad = row_ptr[0] < 0 || row_ptr[matrix->rows] > matrix->entries;
    for (int64_t i = 0; i < matrix->rows; i++) is_bad |= row_ptr[i] > row_ptr[i + 1];
    if (is_bad) return true;
    search job = {matrix, host->threads};
    host->parallel(host, find_stray_column, &job, job.parts);
    return job.found;
}

