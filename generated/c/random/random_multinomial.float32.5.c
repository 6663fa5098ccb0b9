/* Finds where a row's running totals pass given shares of the last, by bisection. */
#include "abi.h"

enum { TOGETHER = 8, TASK = 2048 };

typedef struct {
    const float *weights;
    const double *totals, *shares;
    int64_t *z, count, per_row, length;
} search_job;

#define EACH_SEARCH _Pragma("GCC unroll 8") for (int k = 0; k < TOGETHER; k++)

/* Several searches advance together and without branches, so that their loads overlap. */
static void search_part(void *context, int64_t part, char *workspace) {
    const search_job job = *(search_job *)context;
    const int64_t start = part * TASK, end = start + TASK < job.count ? start + TASK : job.count;
    int64_t row = start / job.per_row * job.length, in_row = start % job.per_row;
    for (int64_t i = start; i < end; i += TOGETHER) {
        int64_t rows[TOGETHER], at[TOGETHER];
        double targets[TOGETHER];
        EACH_SEARCH {
            at[k] = rows[k] = i + k < end ? row : 0;
            targets[k] = i + k < end ? job.shares[i + k] * job.totals[row + job.length - 1] : 0;
            if (++in_row == job.per_row) in_row = 0, row += job.length;
        }
        for (int64_t left = job.length, half; (half = left / 2); left -= half)
            EACH_SEARCH at[k] += half & -(int64_t)(job.totals[at[k] + half - 1] <= targets[k]);
        EACH_SEARCH if (i + k < end) {
            while (at[k] > rows[k] && !job.weights[at[k]]) at[k]--; /* Only rounding leads there. */
            job.z[i + k] = at[k] - rows[k];
        }
    }
}

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    search_job job = {(void *)data[0], (double *)data[1], (double *)data[2], (int64_t *)data[3], parameters[0], parameters[1], parameters[2]};
    host->parallel(host, search_part, &job, (job.count + TASK - 1) / TASK);
    return false;
}
