/* build.h: builds programs against the installed library. `make suite-library`
 * installs it, and says where in the environment. */
#ifndef GF_TESTS_LIBRARY_BUILD_H
#define GF_TESTS_LIBRARY_BUILD_H

#include "support/test.h"

#define LIBDIR "\"$(pkg-config --variable=libdir goldframe)\""
#define WITH_LIBRARY                                                           \
    "$GOLDFRAME_CFLAGS $(pkg-config --cflags --libs goldframe) "               \
    "-Wl,-rpath," LIBDIR

/* Makes ./NAME from tests/library/programs/NAME.c. */
static inline void build_program(const char *name)
{
    test_expect(0, "cc -pthread -o %s '%s/%s.c' " WITH_LIBRARY " -O0 -ldl",
                name, test_source_path("tests/library/programs"), name);
}

#endif
