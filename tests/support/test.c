#include "support/test.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const TTest *test;
    int count;
} registration;

static gf_arena arena;
static GF_LIST(registration) registered;
static char source_root[PATH_MAX];
static char scratch[] = "/tmp/goldframe-test-XXXXXX";

void test_register(const TTest *test, int count)
{
    *GF_PUSH(&arena, &registered) = (registration){test, count};
}

gf_arena *test_arena(void)
{
    return &arena;
}

const char *test_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = gf_arena_vformat(&arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *test_source_path(const char *path)
{
    return gf_path_join(&arena, source_root, path);
}

const char *test_rest_of_line(const char *text, const char *label)
{
    const char *start = strstr(text, label);
    if (!start)
        return "";
    start += strlen(label);
    return gf_arena_copy(&arena, start, strcspn(start, "\n"));
}

void test_write(const char *path, const char *text)
{
    gf_diags diags = {0};
    ck_assert(gf_file_make_folders(gf_path_folder(&arena, path), &diags));
    ck_assert(gf_file_write(path, text, strlen(text), GF_WRITE_FAST, &diags));
}

const char *test_read(const char *path)
{
    gf_diags diags = {0};
    gf_blob blob;
    ck_assert_msg(
        gf_file_read(path, GF_FILE_MAX_BYTES, GF_NOWHERE, &blob, &diags),
        "cannot read %s", path);
    const char *text = gf_arena_copy(&arena, (char *)blob.bytes, blob.size);
    gf_blob_clear(&blob);
    return text;
}

void test_skip(const char *reason)
{
    ck_assert_msg(!getenv("CI"), "cannot be skipped in CI: %s", reason);
    fprintf(stderr, "SKIPPED: %s\n", reason);
}

static test_result run_line(const char *line)
{
    const char *log = test_format("%s/%d", scratch, getpid());
    const int status = system(
        test_format("(%s\n) >%s.out 2>%s.err </dev/null", line, log, log));
    return (test_result){
        .status =
            WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        .out = test_read(test_format("%s.out", log)),
        .err = test_read(test_format("%s.err", log)),
    };
}

test_result test_run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = gf_arena_vformat(&arena, format, arguments);
    va_end(arguments);
    return run_line(line);
}

test_result test_expect(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = gf_arena_vformat(&arena, format, arguments);
    va_end(arguments);
    const test_result result = run_line(line);
    ck_assert_msg(result.status == status,
                  "%.500s\nended with %d, not %d\n%.1200s%.2000s", line,
                  result.status, status, result.out, result.err);
    return result;
}

void test_contains_at(const char *file, int line, const char *text,
                      const char *part)
{
    ck_assert_msg(text && strstr(text, part), "%s:%d: no \"%s\" in:\n%.3000s",
                  file, line, part, text ? text : "(NULL)");
}

static void enter_new_folder(void)
{
    char *folder = gf_arena_format(&arena, "%s/XXXXXX", scratch);
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(chdir(folder), 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind,
                        struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

/* One case for each file; a file's tests are registered together. */
static Suite *build_suite(const char *name)
{
    Suite *suite = suite_create(name);
    TCase *tcase = NULL;
    const char *file = "";
    for (size_t i = 0; i < registered.count; i++) {
        const registration *entry = &registered.items[i];
        if (!gf_text_equals(file, entry->test->file)) {
            file = entry->test->file;
            const char *base = gf_path_name(file);
            tcase = tcase_create(gf_arena_copy(&arena, base, strlen(base) - 2));
            tcase_set_timeout(tcase, 300);
            tcase_add_checked_fixture(tcase, enter_new_folder, NULL);
            suite_add_tcase(suite, tcase);
        }
        tcase_add_loop_test(tcase, entry->test, 0, entry->count);
    }
    return suite;
}

int main(int argc, char **argv)
{
    if (argc < 1 || !getcwd(source_root, sizeof source_root) ||
        !mkdtemp(scratch))
        return EXIT_FAILURE;
    const char *program = getenv("GOLDFRAME");
    program = program ? program : test_source_path("build/goldframe");
    setenv(
        "PATH",
        test_format("%s:%s", gf_path_folder(&arena, program), getenv("PATH")),
        1);
    /* Tests must not write into the report of the job that runs them. */
    unsetenv("GITHUB_ACTIONS");
    unsetenv("GITHUB_STEP_SUMMARY");

    SRunner *runner = srunner_create(build_suite(gf_path_name(argv[0])));
    srunner_run_all(runner, CK_ENV);
    const bool passed =
        srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
