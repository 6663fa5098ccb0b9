/* What generated kernels and the runtime agree on. */
#ifndef NF_ABI_H
#define NF_ABI_H

#include <stdbool.h>
#include <stdint.h>

#define NF_EXPORT __attribute__((visibility("default")))

/* Programs: maps and staged reductions. The runtime walks any layout in two-dimensional tiles,
 * and hands each to a kernel in a form that needs only plain vector loads and stores. */

/* Bytes from one row to the next, and from one element to the next. `step` is the element's size,
 * or 0 where a map's input is constant along each row. */
typedef struct {
    char *data;
    int64_t row, step;
} nf_operand;

typedef struct {
    int64_t rows, n;                 /* A whole vector can be read and written in every row. */
    int64_t length;                  /* The elements in a whole slice. */
    int64_t position, position_step; /* Where the tile lies in its slices, in C order. */
    bool streams;                    /* Outputs are too large to be worth caching. */
    bool is_across;                  /* Slices run down the columns, not along the rows. */
    const nf_operand *ahead;         /* For each of a map's inputs, memory to fetch meanwhile; or NULL. */
} nf_tile;

typedef void nf_kernel(const nf_operand *operands, const nf_tile *tile);

typedef enum { NF_MAP_ELEMENTS, NF_MAP_SLICES, NF_REDUCE, NF_SAMPLE } nf_step_kind;

typedef struct {
    nf_step_kind kind;
    int guard; /* A bool temporary; the step is skipped where no slice sets it. Or -1. */
    /* Operands are the arrays' indices, then the temporaries'. They come as reads, then writes,
     * then, for a reduction, its results. */
    int reads, writes, results;
    const int *operands;
    nf_kernel *run;    /* Where slices are rows. */
    nf_kernel *across; /* The same, where slices are columns; or NULL if `run` serves. */
    nf_kernel *merge;  /* Folds a second set of results into a first. */
} nf_step;

typedef struct {
    int size; /* Bytes in an element; 0 for an argument that is never read. */
    bool per_slice;
} nf_array;

typedef struct {
    int lanes;
    int cost; /* Roughly, vector instructions for each vector of elements. */
    int array_count, temporary_count, step_count;
    bool is_map;          /* One step over elements, with no notion of a slice. */
    bool counts_positions;
    bool rereads_outputs; /* An output holds intermediate values between steps. */
    bool is_copy;         /* A map whose output is its input, bit for bit. */
    const nf_array *arrays; /* Followed by the temporaries, which hold a value for each slice. */
    const nf_step *steps;
} nf_program;

/* Routines: kernels with loops of their own. */

/* `workspace` is 64-byte aligned, of the planned size, and private to the running thread. */
typedef void nf_task(void *context, int64_t index, char *workspace);

typedef struct nf_host {
    /* Runs tasks 0 to count - 1. Each thread starts on a contiguous share of them. */
    void (*parallel)(const struct nf_host *host, nf_task *task, void *context, int64_t count);
    int threads;     /* May decide how work is shared out, never the order of arithmetic. */
    char *workspace; /* The calling thread's. */
    int64_t workspace_size;
    int64_t streams_from; /* Bytes read and written, past which outputs are not worth caching. */
} nf_host;

/* Streaming stores are the slower kind. They gain by sparing the cache for what is read, so a mere fill must be larger. */
static inline bool is_worth_streaming(int64_t read, int64_t written, int64_t streams_from) {
    return read + written > streams_from + (read < written / 4 ? streams_from / 2 : 0);
}

/* Returns true, having written to no `out` of the caller's, if the data is invalid. */
typedef bool nf_routine(char *const *data, const int64_t *parameters, const nf_host *host);

#endif
