#include "base/text.h"
#include "harness/run/discover.h"
#include "support/test.h"

#include <string.h>
#include <unistd.h>

static gf_diags diags;

/* Returns "ROOT:NAME " for each scene in the space-separated paths. */
static const char *discover(const char *words)
{
    gf_strings paths = {0};
    char *rest = gf_arena_format(test_arena(), "%s", words);
    for (const char *word; (word = strsep(&rest, " "));)
        *GF_PUSH(test_arena(), &paths) = word;
    gf_scene_files found;
    if (!gf_discover(test_arena(), &paths, &found, &diags))
        return "refused";
    gf_text list = {0};
    for (size_t i = 0; i < found.count; i++)
        gf_text_format(&list, "%s:%s ", found.items[i].root,
                       found.items[i].name);
    return gf_text_finish(&list, test_arena());
}

TEST(a_folder_stands_for_its_scenes_in_order)
{
    test_expect(0,
                "mkdir -p scenes/fx scenes/_parts scenes/.git && cd scenes &&"
                "touch b.yml a.yaml _base.yaml c.frag fx/v1.2.yaml "
                "_parts/p.yaml .git/q.yml && ln -s .. fx/again");
    ck_assert_str_eq(discover("scenes"), ".:a .:b .:fx/v1.2 ");
    ck_assert_str_eq(discover("."), ".:a .:b .:fx/v1.2 ");
    ck_assert_str_eq(discover("scenes/c.frag ./scenes//b.yml scenes/"),
                     ".:c .:b .:a .:fx/v1.2 ");
    ck_assert_uint_eq(diags.count, 0);
}

TEST(the_root_is_the_nearest_folder_with_goldens)
{
    test_expect(0, "mkdir -p reference_images p/reference_images p/scenes/fx "
                   "p/more && touch p/scenes/fx/a.yaml p/more/b.frag");
    ck_assert_str_eq(discover("p/scenes p/more/b.frag"), "p:fx/a p:more/b ");
    const char *project = test_run("printf %%s \"$(pwd -P)/p\"").out;
    ck_assert_int_eq(chdir("p/scenes/fx"), 0);
    ck_assert_str_eq(discover("a.yaml ../../more/b.frag"),
                     test_format("%s:fx/a %s:more/b ", project, project));
}

TEST(no_name_leads_out_of_a_folder)
{
    test_expect(0, "mkdir -p here scenes/fx && touch a.frag scenes/fx/b.yaml");
    ck_assert_int_eq(chdir("here"), 0);
    ck_assert_str_eq(discover("../a.frag ../scenes builtin:fog"),
                     ".:a .:fx/b .:fog ");
    ck_assert_str_eq(discover("...yaml"), "refused");
    ck_assert_str_eq(discover("builtin:../x"), "refused");
}

TEST(two_inputs_with_one_name_are_refused)
{
    test_expect(0, "mkdir scenes && touch scenes/a.yaml scenes/a.yml");
    ck_assert_str_eq(discover("scenes"), "refused");
    ASSERT_CONTAINS(diags.items[0].message, "have the same name, 'a'");
}

TEST(a_folder_without_scenes_is_an_error_that_spares_the_rest)
{
    test_expect(0, "mkdir empty");
    ck_assert_str_eq(discover("empty a.yaml"), ".:a ");
    ASSERT_CONTAINS(diags.items[0].message, "no scenes in 'empty'");
    ck_assert_str_eq(discover("empty"), "refused");
}
