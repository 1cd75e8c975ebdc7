/* scope.h: lets code that was written for the program run out of memory inside
 * another one. The program ends, and leaves the cleaning up to the system. Here
 * a failed allocation abandons the call instead, and releases what the call has
 * acquired. */
#ifndef GF_LIBRARY_SCOPE_H
#define GF_LIBRARY_SCOPE_H

#include <stdbool.h>

/* Runs `body` in the "C" locale, and returns false if it was abandoned. No
 * memory or descriptor outlives the call. */
bool gf_scope_run(void (*body)(void *context), void *context);

#endif
