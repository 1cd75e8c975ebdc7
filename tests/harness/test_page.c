/* The HTML report, driven in headless Chromium. */
#include "base/text.h"
#include "harness/reports/escape.h"
#include "project.h"
#include "support/picture.h"

#define AWKWARD "-it's<img src=x onerror=alert(1)>*"
#define TEXT(selector)                                                         \
    "print document.querySelector('" selector "').textContent"
#define LIST                                                                   \
    "print [...byId('scenes').children].filter(row => !row.hidden).map(row "   \
    "=> row.textContent).join()"
/* Defines colorAt(), which takes fractions of the canvas. */
#define HELPER                                                                 \
    "print void (colorAt = (x, y) => "                                         \
    "byId('canvas').getContext('2d').getImageData(byId('canvas').width * x, "  \
    "byId('canvas').height * y, 1, 1).data.slice(0, 3).join())"

/* An action for tools/drive_report.py, and the line that it must print. */
typedef struct {
    const char *action, *printed;
} step;

static bool has_chromium(void)
{
    const bool found = test_run("command -v chromium").status == 0;
    if (!found)
        test_skip("the report is not driven, since there is no chromium");
    return found;
}

static void drive(const char *page, const step *steps, size_t count)
{
    gf_text words = {0}, expected = {0};
    for (size_t i = 0; i < count; i++) {
        gf_text_format(&words, " %s",
                       gf_escape(test_arena(), GF_AS_WORD, steps[i].action));
        if (steps[i].printed)
            gf_text_format(&expected, "%s\n", steps[i].printed);
    }
    const test_result run = test_expect(
        0, "python3 '%s' %s%s", test_source_path("tools/drive_report.py"), page,
        gf_text_finish(&words, test_arena()));
    ck_assert_str_eq(run.out, gf_text_finish(&expected, test_arena()));
}

/* The text of an accept command, whose hash depends on the renderer. */
#define COMMAND(selector) TEXT(selector) ".replace(/ [0-9a-f]{12}/, ' HASH')"

static const step tour[] = {
    {HELPER, "None"},
    {LIST, "broken," AWKWARD ",shift,new,a_good"},
    {"print byId('diagnostics').textContent.includes('</script><!--')", "True"},
    {"keys j", NULL},
    {TEXT("#name"), AWKWARD},
    {COMMAND("#accept code"), "goldframe approve --reviewed HASH -- "
                              "'-it'\\''s<img src=x onerror=alert(1)>\\*'"},
    /* A canvas could not hold this colour at so little alpha. */
    {"keys w", NULL},
    {TEXT("#readout"), "(5, 3)    golden 51 102 153 3    actual 255 102 153 255"
                       "    change +204 0 0 +252"},
    {"keys {ArrowRight}", NULL},
    {TEXT("#readout"),
     "(6, 3)    golden 51 102 153 3    actual 51 102 153 3    change 0 0 0 0"},
    {"keys -", NULL},
    {TEXT("#zoom-fit"), "3200%"},

    {"keys j", NULL},
    {"print colorAt(0.25, 0.5) + ' ' + colorAt(0.75, 0.5)", "255,0,0 0,0,255"},
    {"click [data-mode=slider]", NULL},
    {"print colorAt(0.45, 0.5) + ' ' + colorAt(0.55, 0.5)", "255,0,0 0,0,255"},
    {"drag 0.5 0.5 0.6 0.5", NULL},
    {"print colorAt(0.55, 0.5)", "255,0,0"},
    {"keys 3", NULL},
    {"print new Promise(done => { const seen = new Set(); setInterval(() => "
     "seen.add(colorAt(0.5, 0.5)).size > 1 && done([...seen].sort().join(' "
     "')), 20) })",
     "0,0,255 255,0,0"},
    {"keys 4l", NULL},
    {"print colorAt(0.5, 0.5)", "255,244,140"},
    {TEXT("#checks [aria-pressed=true]"), "frame 5"},
    {COMMAND("#accept div + div code"),
     "goldframe approve shift/00005.png --reviewed HASH"},

    {"keys /NEW{Enter}", NULL},
    {LIST, "new"},
    {"point 0.501 0.6", NULL},
    {"print byId('readout').textContent.split(')')[1]",
     "    actual 0 255 0 255"},
    {"click #outcomes .passed", NULL},
    {LIST, ""},
    {"print void (byId('filter').value = '', applyFilter())", "None"},
    {LIST, "a_good"},
};

static void write_speck(const char *color)
{
    test_write("scenes/" AWKWARD ".yaml",
               test_format("size: 8x8\nalpha: true\ntest: {frames: [0]}\n"
                           "passes:\n- fragment:\n    code: 'void main() { "
                           "gl_FragColor = gl_FragCoord.xy == vec2(5.5, 4.5) ? "
                           "vec4(%s) : vec4(.2, .4, .6, .012); }'\n",
                           color));
}

TEST(the_page_alone_shows_every_view_and_answers_keys_and_pointer)
{
    if (!has_chromium())
        return;
    write_still("a_good", "vec3(1)");
    write_scene("shift", "vec3(1, 0, 0)", "");
    write_speck(".2, .4, .6, .012");
    test_expect(0, "goldframe test --update");
    write_scene("shift", "vec3(0, 0, 1)", "");
    write_speck("1, .4, .6, 1");
    write_still("new", "vec3(0, 1, 0)");
    test_write("scenes/broken.yaml", "oops: </script><!--<script>alert(1)");
    test_expect(2, "goldframe test");
    test_expect(0, "mv goldframe-results/index.html alone.html");
    drive("alone.html", tour, GF_COUNT(tour));
}

TEST(pictures_that_would_make_the_page_slow_are_loaded_when_they_are_shown)
{
    if (!has_chromium())
        return;
    write_scene("noise",
                "fract(sin(vec3(1, 2, 3) + gl_FragCoord.x * 1.7 + "
                "gl_FragCoord.y * 0.31 + u_time) * 43758.5)",
                "test: {size: 1280x1280, frames: [0, 1, 2, 3]}");
    test_expect(1, "goldframe test");
    ck_assert_str_eq(files_in("goldframe-results/report-data"), "3.js ");
    const uint8_t *pixel = test_pixel(
        test_picture("goldframe-results/actual/noise/00003.png"), 641, 640);
    const step steps[] = {
        {"click #checks :last-child", NULL},
        {"keys {ArrowRight}", NULL},
        {TEXT("#readout"), test_format("(641, 640)    actual %d %d %d 255",
                                       pixel[0], pixel[1], pixel[2])},
    };
    drive("goldframe-results/index.html", steps, GF_COUNT(steps));
    test_expect(1, "goldframe test --size 8x8");
    ck_assert(!gf_file_exists("goldframe-results/report-data"));
}
