/* What users stored with goldframe 0.1.0 must keep working. */
#include "project.h"
#include "support/picture.h"

static void copy_project(void)
{
    test_expect(0, "cp -r '%s/.' .",
                test_source_path("tests/harness/release_0_1"));
}

TEST(goldens_of_0_1_pass_and_still_notice_a_change)
{
    copy_project();
    const char *before = snapshot("reference_images");
    ASSERT_CONTAINS(test_expect(0, "goldframe test --update --prune").out,
                    "2 passed");
    ck_assert_str_eq(snapshot("reference_images"), before);
    test_expect(1, "goldframe test --set blue=0.5");
    test_expect(0, "goldframe test --set blue=0.5 --update --out shard-1");
}

TEST(results_of_0_1_merge_and_are_approved)
{
    copy_project();
    ASSERT_CONTAINS(test_expect(1, "goldframe merge shard-1 shard-2").out,
                    "2 failed");
    test_expect(0, "goldframe approve --from shard-1 --all");
    ASSERT_PIXEL(test_picture("reference_images/fx/bars/00000.png"), 31, 0, 255,
                 0, 255, 0);
    test_expect(0, "goldframe approve --all && goldframe test --set blue=1");
}

TEST(frames_of_0_1_are_encoded_at_their_own_rate_and_drawn_again)
{
    copy_project();
    test_expect(0, "goldframe encode frames -o a.y4m");
    ASSERT_CONTAINS(test_read("a.y4m"), " F2997:100 ");
    ASSERT_CONTAINS(
        test_expect(0, "goldframe render scenes/ramp.yaml --resume").out,
        "wrote 3 frames");
    test_expect(0, "goldframe encode frames -o a.y4m");
    ASSERT_CONTAINS(test_read("a.y4m"), " F30000:1001 ");
}

TEST(goldens_of_0_1_are_pruned_only_from_the_project_s_own_folder)
{
    copy_project();
    test_expect(0, "cp -r reference_images shared && rm -r scenes/fx");
    const char *before = snapshot("shared");
    ASSERT_CONTAINS(
        test_expect(0, "goldframe test --prune --goldens shared").err,
        "nothing proves");
    ck_assert_str_eq(snapshot("shared"), before);
    test_expect(0, "goldframe test --prune");
    ck_assert(!gf_file_exists("reference_images/fx"));
}
