typedef struct {
    int64_t length, target, target_step, source, source_step, fills;
} run;

/* The next axis follows its runs. */
typedef struct {
    int64_t cells; /* For each position along it. */
    int64_t run_count;
    run runs[];
} axis;

typedef struct {
    int64_t cell, cells, rank;
    int64_t batched, most_rows; /* The axis that goes several rows at a time. */
    int64_t is_packed;          /* Each of its rows is dense in the target. */
    int64_t read;               /* About how many different cells come from the source. */
} nest;

typedef struct {
    nest nest;
    const axis *axes;
    char *source, *target;
    int64_t tasks;
    bool streams;
    vector fill;
} job;

