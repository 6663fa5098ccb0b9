enum { QUERIES, KEYS, VALUES, MASK, OWN, OPERANDS = OWN + 4 };
enum { NO_MASK, FLAGS, BIASES };
enum { BAND = 12 * ROWS };
#define HIDDEN (-(number)__builtin_inf())

typedef nf_operand matrix;
typedef struct { i64 size, step[OPERANDS]; } axis;

typedef struct {
    i64 heads, queries, keys, width, value_width, mask_kind, is_scaled, has_weights;
    i64 row[OPERANDS], step[OPERANDS];
    axis axes[]; /* The leading ones, innermost first. */
} layout;

typedef struct {
    char *const *data;
    const layout *shape;
    number scale;
    i64 parts; /* Tasks for each head. */
} attention;

INLINE attention job_of(char *const *data, const i64 *parameters) {
    const layout *shape = (const layout *)parameters;
    return (attention){data, shape, shape->is_scaled ? 1 / __builtin_sqrt(MAX(shape->width, 1)) : 1, 1};
}

/* Keys that follow one another. */
typedef struct { i64 start, end; } stretch;

typedef struct {
    const layout *shape;
    matrix of[OPERANDS]; /* KEYS and VALUES come to hold only the keys that some query sees. */
    i64 seen, stretch_count;
    stretch *stretches;  /* Where those keys were. */
    number *biases;      /* For each of them, if `is_biased`; 0 where the mask differs between queries. */
    i64 reach;           /* The panel in hand sees none of them from here on. */
    bool is_biased, is_by_query, may_stop_short;
    number scale;
    strip *panel, *weights;
    char *room;          /* What is left of the workspace. */
} head;

INLINE void *take(head *h, i64 bytes) {
    char *taken = h->room;
    h->room += PIECES(bytes, sizeof(strip)) * sizeof(strip);
    return taken;
}

INLINE matrix from(matrix x, i64 row, i64 column) { return (matrix){x.data + row * x.row + column * x.step, x.row, x.step}; }
INLINE matrix transposed(matrix x) { return (matrix){x.data, x.step, x.row}; }
INLINE matrix as_matrix(const strip *rows) { return (matrix){(char *)rows, sizeof(strip), sizeof(number)}; }

