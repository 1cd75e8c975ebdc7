/* coverage_file.h: the lcov file of `test` and `merge`. */
#ifndef GF_CLI_COVERAGE_FILE_H
#define GF_CLI_COVERAGE_FILE_H

#include "harness/results/results.h"
#include "output/write_guard.h"

/* Fails with an error among the results if the file may not be replaced. */
bool gf_coverage_file_check(const char *path, gf_write_guard *guard,
                            gf_results *results);

/* Writes the sum of all scenes. Errors go to the results. */
void gf_coverage_file_write(const char *path, gf_write_guard *guard,
                            gf_results *results);

#endif
