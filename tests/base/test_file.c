#include "base/inputs.h"
#include "support/test.h"

#include <sys/stat.h>

TEST(text_loses_its_byte_order_mark_and_carriage_returns)
{
    test_write("a.txt", "\xEF\xBB\xBFone\r\ntwo\rthree");
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    const gf_source *source =
        gf_inputs_text(&inputs, "a.txt", GF_NOWHERE, &diags);
    ck_assert_str_eq(source->text, "one\ntwo\nthree");
    gf_inputs_clear(&inputs);
}

TEST(a_pipe_is_refused_without_waiting)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    gf_diags diags = {0};
    gf_blob blob;
    ck_assert(!gf_file_read("pipe", 100, GF_NOWHERE, &blob, &diags));
    ASSERT_CONTAINS(diags.items[0].message, "a pipe or a device");
    ck_assert(!gf_file_write("pipe", "x", 1, GF_WRITE_FAST, &diags));
    gf_diags_clear(&diags);
}

TEST(an_atomic_file_changes_nothing_until_it_is_committed)
{
    test_write("out/a.txt", "old");
    gf_diags diags = {0};
    gf_atomic_file file;
    ck_assert(gf_atomic_file_open(&file, "out/a.txt", &diags));
    ck_assert(gf_file_write_all(file.fd, "new", 3));
    ck_assert_str_eq(test_read("out/a.txt"), "old");
    ck_assert(gf_atomic_file_commit(&file, GF_WRITE_DURABLE, &diags));
    ck_assert_str_eq(test_read("out/a.txt"), "new");

    ck_assert(gf_atomic_file_open(&file, "out/b.txt", &diags));
    gf_atomic_file_discard(&file);
    ck_assert_str_eq(test_run("ls -A out").out, "a.txt\n");
}
