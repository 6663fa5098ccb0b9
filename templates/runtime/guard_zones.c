/* A call's workspaces and scratch buffers are one block, in which AddressSanitizer would see no
 * step from one to the next. Under it, each ends in a zone that must not be touched. */

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { GUARD_ZONE = 256 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GUARD_ZONE = 0 };
#endif

#define GUARD_BEFORE(end) ASAN_POISON_MEMORY_REGION((end) - GUARD_ZONE, GUARD_ZONE)
