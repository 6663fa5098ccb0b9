/* The order of 0, 1, 2... after each place in turn is swapped with one that is no later. */
#include "abi.h"

typedef int32_t place;
enum { AHEAD = 32 };

NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    const place *others = (const place *)data[0];
    place *order = (place *)data[1];
    for (int64_t k = 0, count = parameters[0]; k < count; k++) {
        if (k + AHEAD < count) __builtin_prefetch(order + others[k + AHEAD], 1);
        const place other = others[k];
        order[k] = k, order[k] = order[other], order[other] = k;
    }
    return false;
}
