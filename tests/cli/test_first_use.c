#include "cli/command.h"
#include "support/test.h"

TEST(init_makes_a_project_that_passes_and_notices_a_change)
{
    test_expect(0, "goldframe init 'my project'");
    test_expect(1, "cd my* && goldframe test");
    test_expect(0, "cd my* && goldframe test --update && goldframe test");
    test_expect(1, "cd my* && goldframe test --set rings=10");
    ASSERT_CONTAINS(test_read("my project/.github/workflows/goldframe.yml"),
                    "upload-artifact");
}

TEST(init_overwrites_nothing)
{
    test_write("scenes/ripple.frag", "mine");
    test_expect(0, "ln -s elsewhere .gitignore");
    ASSERT_CONTAINS(test_expect(0, "goldframe init").out,
                    "kept   scenes/ripple.frag");
    ck_assert_str_eq(test_read("scenes/ripple.frag"), "mine");
    test_expect(0, "test -L .gitignore && test -f scenes/ripple.yaml");
}

TEST(a_copied_scene_is_whole_and_draws_what_the_built_in_one_does)
{
    ASSERT_CONTAINS(test_expect(0, "goldframe scenes").out,
                    "\nspheres_shaded  The marched spheres");
    test_expect(0, "goldframe scenes spheres_shaded -o mine");
    test_expect(0, "goldframe render mine/spheres_shaded.yaml --size 48x27 "
                   "--frames 3 -o a.png && "
                   "goldframe render builtin:spheres_shaded --size 48x27 "
                   "--frames 3 -o b.png && "
                   "goldframe diff --metric exact a.png b.png");
    ASSERT_CONTAINS(test_expect(2, "goldframe scenes cloud").err,
                    "did you mean 'clouds'?");
}

TEST(the_json_schema_takes_every_shipped_scene_and_refuses_a_misspelt_key)
{
    test_write(
        "validate.py",
        "import json, sys, jsonschema, yaml\n"
        "checker = jsonschema.Draft7Validator(json.load(open('schema.json')))\n"
        "checker.check_schema(checker.schema)\n"
        "for path in sys.argv[1:]:\n"
        "    checker.validate(yaml.safe_load(open(path)))\n");
    test_write("bad.yaml", "passes: [{ draws: [{ mesh: cube, scael: 2 }] }]");
    const char *root = test_source_path("");
    test_expect(0,
                "goldframe schema >schema.json && /usr/bin/python3 validate.py "
                "'%s'scenes/*.yaml '%s'shaders/effects/*.yaml",
                root, root);
    ASSERT_CONTAINS(test_expect(1, "/usr/bin/python3 validate.py bad.yaml").err,
                    "ValidationError");
}

TEST(help_lists_every_option_of_every_command)
{
    const char *overview = test_expect(0, "goldframe --help").out;
    for (const gf_command *const *command = gf_commands; *command; command++) {
        ASSERT_CONTAINS(overview, test_format("  %s ", (*command)->name));
        const char *help =
            test_expect(0, "goldframe %s --help", (*command)->name).out;
        const gf_option *option = NULL;
        for (size_t i = 0; (option = gf_command_option(*command, i)); i++)
            ASSERT_CONTAINS(help, test_format(" --%s ", option->name));
    }
}

static const char *const misuses[][2] = {
    {"", "usage:"},
    {"rendr", "did you mean 'render'?"},
    {"render a.yaml --szie 1x1", "did you mean '--size'?"},
    {"render a.yaml --size", "--size needs a value"},
    {"render a.yaml --size=big", "'big' is not a size"},
    {"render a.yaml --alpha=no", "--alpha takes no value"},
    {"render a.yaml -j0", "from 1 to 1024"},
    {"render a.yaml --timeout 0,5", "not '0,5'"},
    {"render a.yaml --set k", "NAME=VALUE"},
    {"diff a b --metric exakt", "did you mean 'exact'?"},
    {"--help >/dev/full", "cannot write to standard output"},
};

TEST_LOOP(a_wrong_command_line_ends_with_status_2_and_says_why,
          GF_COUNT(misuses))
{
    ASSERT_CONTAINS(test_expect(2, "goldframe %s", misuses[_i][0]).err,
                    misuses[_i][1]);
}
