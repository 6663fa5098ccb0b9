/* Places of coordinates */
#define WIDEST 8
#include "simd.h"

#include "../loops/finds_stray.93c82084.h"
NF_EXPORT bool kernel(char *const *data, const int64_t *parameters, const nf_host *host) {
    locator among = locator_of(data + 1, parameters);
    among.places = (int64_t *)data[0];
    return finds_stray(&among, host);
}
