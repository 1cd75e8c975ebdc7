/* test.h: what every suite uses.
 * Each test runs in its own process, in a new empty working folder that is
 * removed afterwards. CK_RUN_CASE=<file name without .c> runs one file. */
#ifndef GF_TESTS_TEST_H
#define GF_TESTS_TEST_H

#include "base/arena.h"

#include <check.h>

/* Defines and registers a test that runs for each `_i` from 0 below `count`. */
#define TEST_LOOP(name, count)                                                 \
    static void name(int _i);                                                  \
    __attribute__((constructor)) static void register_##name(void)             \
    {                                                                          \
        static const TTest test = {#name, name, __FILE__, __LINE__};           \
        test_register(&test, (int)(count));                                    \
    }                                                                          \
    static void name(int _i __attribute__((unused)))

#define TEST(name) TEST_LOOP(name, 1)

void test_register(const TTest *test, int count);

/* Memory that lasts as long as the test. */
gf_arena *test_arena(void);
const char *test_format(const char *format, ...) GF_PRINTF(1, 2);

/* The absolute path of something in the source tree. */
const char *test_source_path(const char *path);

/* Writes a file, creating its folders. */
void test_write(const char *path, const char *text);
const char *test_read(const char *path);

/* Returns what follows `label` on its line, or "" if the text lacks it. */
const char *test_rest_of_line(const char *text, const char *label);

/* Call when something that a test needs is not installed, then return. It is a
 * visible skip, and a failure if CI is set. */
void test_skip(const char *reason);

typedef struct {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
} test_result;

/* Runs a line of /bin/sh, in which `goldframe` is the program under test. */
test_result test_run(const char *format, ...) GF_PRINTF(1, 2);

/* The same, and fails the test with the output unless the status is right. */
test_result test_expect(int status, const char *format, ...) GF_PRINTF(2, 3);

void test_contains_at(const char *file, int line, const char *text,
                      const char *part);
#define ASSERT_CONTAINS(text, part)                                            \
    test_contains_at(__FILE__, __LINE__, text, part)

#endif
