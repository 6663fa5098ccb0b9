enum { RUN = 16, ROWS = 4, TASK = 1 << 14, MOST_PIECES = 32, MOST_COLUMNS = 1536 };

/* `count` lanes of `length` steps, or of `width` columns side by side. Strides are in bytes. */
typedef struct {
    int64_t count, length, width, x_lane, x_step, z_lane, z_step;
} layout;

typedef struct {
    layout at;
    const char *x;
    char *z;
    int64_t lanes_per_task, piece, pieces, shares;
    state *carries;
} job;

/* Along a lane */

INLINE state shuffled(state x, vbool lanes) { return PICK(x, x, lanes); }

