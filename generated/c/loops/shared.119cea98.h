typedef struct {
    int64_t start, stop;
} span;

typedef struct {
    const span *spans;
    const number *weights;
    int64_t taps; /* From one new pixel's weights to the next's. */
} filter;

typedef struct {
    int64_t images, image_step, row_step, width, channels, new_height, new_width, down_taps, across_taps;
    int64_t is_down_first, band, block; /* A task's rows and columns. */
    int64_t rows, pitch;                /* Of the workspace. */
    int64_t is_direct;                  /* Whether wide pixels skip it. No filter has over two taps. */
} layout;

typedef struct {
    layout given;
    const char *x;
    char *z;
    filter down, across;
    bool streams;
} job;

enum { GROUP = 4 * LANES, SHORTEST_STREAM = 1024, RUN = 32 /* Longer sums are pairwise. */ };

