/* Alone in its file, so that the library can link another in its place. */
#include "base/arena.h"

#include <stdio.h>
#include <unistd.h>

void gf_out_of_memory(void)
{
    fputs("error: out of memory\n", stderr);
    _exit(2);
}
