/* Runs the examples of the docs. Within a page, in one folder and in order, a
 * block fenced as "```LANGUAGE file=NAME" is written to that file, and one
 * fenced as "```sh run" must end with status 0. Where docs/PAGE.md shows
 * images/PAGE/FILE, the examples above must have made FILE. */
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "support/test.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* Returns NULL past the last page. */
static const char *page_path(const char *root, size_t index)
{
    glob_t found;
    glob(test_format("%s{README,docs/*,docs/*/*}.md", root), GLOB_BRACE, NULL,
         &found);
    const char *path = index < found.gl_pathc
                           ? test_format("%s", found.gl_pathv[index])
                           : NULL;
    globfree(&found);
    return path;
}

static size_t page_count(void)
{
    size_t count = 0;
    while (page_path("", count))
        count++;
    return count;
}

static void run_block(const char *page, const char *info, const char *body)
{
    const char *file = strstr(info, " file=");
    if (file) {
        test_write(file + strlen(" file="), body);
    } else if (gf_text_equals(info, "sh run")) {
        test_write(".example.sh", body);
        const test_result result = test_run("sh -e .example.sh");
        ck_assert_msg(result.status == 0, "%s:\n%.1000s%.1000s%.1500s", page,
                      body, result.out, result.err);
    }
}

/* Checks the pictures that the prose at `text` shows, up to the next block. */
static void check_pictures(const char *page, const char *text)
{
    const char *name = gf_path_name(page), *block = strstr(text, "\n```");
    const char *own =
        test_format("](images/%.*s/", (int)strcspn(name, "."), name);
    while ((text = strstr(text, own)) && (!block || text < block)) {
        text += strlen(own);
        const char *file = test_format("%.*s", (int)strcspn(text, ")"), text);
        ck_assert_msg(gf_file_exists(file), "no example in %s makes %s", page,
                      file);
    }
}

TEST_LOOP(a_page_s_examples_run, page_count())
{
    const char *page = page_path(test_source_path(""), _i);
    for (const char *at = test_read(page); (at = strstr(at, "\n```"));) {
        const char *info = at + strlen("\n```"),
                   *body = info + strcspn(info, "\n");
        const char *end = strstr(body, "\n```");
        ck_assert_msg(end, "%s has a block that does not end", page);
        run_block(page, gf_arena_copy(test_arena(), info, body - info),
                  gf_arena_copy(test_arena(), body + 1, end - body));
        at = end + 1;
        check_pictures(page, at);
    }
}

TEST_LOOP(a_page_s_links_lead_to_files, page_count())
{
    const char *page = page_path(test_source_path(""), _i);
    for (const char *at = test_read(page); (at = strstr(at, "]("));) {
        at += strlen("](");
        const char *target = gf_arena_copy(test_arena(), at, strcspn(at, "#)"));
        ck_assert_msg(
            !target[0] || strchr(target, ':') ||
                gf_file_exists(gf_path_beside(test_arena(), page, target)),
            "%s links to %s", page, target);
    }
}

TEST(the_pictures_take_under_10_megabytes)
{
    const test_result total =
        test_expect(0, "find '%s' -type f -exec cat {} + | wc -c",
                    test_source_path("docs/images"));
    ck_assert_int_lt(strtol(total.out, NULL, 10), 10000000);
}

TEST(the_showreel_loads_and_compiles)
{
    test_expect(0, "goldframe check '%s' --size 64x36",
                test_source_path("examples/showreel"));
}
