/* What `init` writes for CI. */
#include "support/test.h"

#include <string.h>

TEST(the_installer_holds_the_source_and_the_revision_as_text)
{
    const test_result init = test_expect(
        0, "goldframe init --revision v9 --source 'file:///a b/$(c).git'");
    ck_assert_str_eq(init.err, "");
    ck_assert_str_eq(
        test_expect(0, "sh -n ci/install-goldframe.sh && eval \"$(grep -E "
                       "'^(url|revision)=' ci/install-goldframe.sh)\" && echo "
                       "\"$url $revision\"")
            .out,
        "file:///a b/$(c).git v9\n");
}

TEST(no_workflow_needs_a_setting_that_init_did_not_make)
{
    test_expect(0, "goldframe init");
    const char *const paths[] = {
        ".github/workflows/goldframe.yml",
        test_source_path("examples/github-actions.yml"),
        test_source_path("examples/gitlab-ci.yml")};
    for (size_t i = 0; i < GF_COUNT(paths); i++) {
        const char *text = test_read(paths[i]);
        ck_assert(!strstr(text, "vars.") && !strstr(text, "secrets."));
        test_expect(0, "ls $(grep -oE '(ci|scenes)/[a-z.-]+' '%s')", paths[i]);
    }
}

static const char *const remotes[][2] = {
    {"git@host.test:team/gf.git", "https://host.test/team/gf.git"},
    {"ssh://git@host.test:22/team/gf", "https://host.test/team/gf"},
    {"https://me:token@host.test/gf", "https://host.test/gf"},
    {"/srv/gf@2", "/srv/gf@2"},
};

TEST_LOOP(a_build_notes_its_commit_and_an_address_without_credentials,
          GF_COUNT(remotes))
{
    const test_result made = test_expect(
        0,
        "git init -q && git remote add origin %s && git -c user.name=a -c "
        "user.email=a@a.test commit -qm a --allow-empty && git rev-parse HEAD",
        remotes[_i][0]);
    ASSERT_CONTAINS(
        test_expect(0, "SOURCE_URL= SOURCE_REVISION= '%s' 1.0",
                    test_source_path("tools/origin.sh"))
            .out,
        test_format("{\"%s\", \"%.40s\"}", remotes[_i][1], made.out));
}
