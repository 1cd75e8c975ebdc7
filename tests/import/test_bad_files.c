#include "import/import.h"
#include "support/test.h"

#include "base/text.h"

#include <string.h>

#define MAIN "void main() { gl_FragColor = vec4(1); }"
#define IMAGE_WITH(inputs)                                                     \
    "{\"renderpass\": [{\"type\": \"image\", \"inputs\": [" inputs "],\n"      \
    "\"code\": \"void mainImage(out vec4 c, vec2 p) "                          \
    "{ c = texture(iChannel0, p); }\"}]}"

static const struct {
    const char *text, *message;
    const char *at; /* the text that the caret is under; or NULL */
} cases[] = {
    {" \n", "is empty", NULL},
    {"float f() { return 1.; }", "has no main()", NULL},
    {"{\"Shader\": {\n  \"renderpass\": [}}", "malformed JSON", "}}"},
    {"{\"Error\": \"Shader not found\"}", "Shader not found", "{"},
    {"{\"name\": \"a package\"}", "\"renderpass\"", "{"},
    {"{\"a\": null, \"renderpass\": 3}", "must be an array", "3}"},
    {"{\"renderpass\": []}", "no Image pass", "[]"},
    {"{\"renderpass\": [7]}", "pass type", "7"},
    {"{\"renderpass\": [{\"type\": \"image\"}]}", "\"code\"", "{\"type"},
    {"{\"renderpass\": [{\"type\": \"image\", \"code\": \"\"}, {\"type\": "
     "\"image\"}]}",
     "second Image pass", "{\"type\": \"image\"}"},
    {"[]", "holds 0 shaders", NULL},
    {"[{}, {}]", "holds 2 shaders", NULL},
    {IMAGE_WITH("{\"channel\": 4}"), "0, 1, 2 or 3", "4}"},
    {IMAGE_WITH("{\"channel\": 0, \"ctype\": \"smell\"}"), "smell", "{\"chan"},
    {"/*{\"INPUTS\": [\n{\"NAME\" \"a\"}]}*/" MAIN, "malformed JSON", "\"}]"},
    {"/*{\"INPUTS\": {}}*/" MAIN, "must be an array", "{}"},
    {"/*{\"INPUTS\": [{\"NAME\": \"a\"}]}*/" MAIN, "\"TYPE\"", "{\"NAME"},
    {"/*{\"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"flaot\"}]}*/" MAIN, "flaot",
     "\"flaot"},
    {"/*{\"INPUTS\": [{\"NAME\": \"a; b\", \"TYPE\": \"float\"}]}*/" MAIN,
     "cannot be the name", "\"a; b"},
    {"/*{\"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"float\"}], \"PASSES\": "
     "[{\"TARGET\": \"a\"}]}*/" MAIN,
     "declared twice", "{\"TARGET"},
    {"/*{\"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"color\", \"DEFAULT\": "
     "1}]}*/" MAIN,
     "must be an array", "1}"},
    {"/*{\"PASSES\": [{\"TARGET\": \"b\", \"WIDTH\": \"$WIDHT\"}]}*/" MAIN,
     "is not $WIDTH", "\"$WIDHT"},
    {"/*{\"IMPORTED\": {\"a\": {}}}*/" MAIN, "\"PATH\"", "{}"},
    {"uniform vec3 a; // = vec3(1, 2)\n"
     "vec4 transition(vec2 p) { return a.xyzz; }",
     "has 2 numbers", "a; //"},
};

static gf_diags refusal_of(const char *text)
{
    gf_inputs inputs = {0};
    gf_diags diags = {0};
    const gf_source source = {"bad.glsl", text, strlen(text)};
    const gf_import_desc desc = {.source = &source, .size = {8, 8}};
    ck_assert_ptr_null(gf_import(&inputs, &desc, &diags));
    ck_assert_uint_eq(diags.count, 1);
    gf_inputs_clear(&inputs);
    return diags;
}

TEST_LOOP(a_bad_file_gets_one_located_error, GF_COUNT(cases))
{
    gf_diags diags = refusal_of(cases[_i].text);
    const gf_diag *error = &diags.items[0];
    ASSERT_CONTAINS(error->message, cases[_i].message);
    if (cases[_i].at)
        ck_assert_msg(
            gf_text_starts(error->excerpt + error->caret_bytes, cases[_i].at),
            "the caret is at '%s'", error->excerpt + error->caret_bytes);
    gf_diags_clear(&diags);
}

static const struct {
    const char *start, *item, *end, *message;
} excesses[] = {
    {"", "[", "", "depth"},
    {"/*{\"PASSES\": [", "{},", "]}*/" MAIN, "more than 128 passes"},
    {"{\"renderpass\": [", "{\"type\": \"buffer\", \"code\": \"\"},",
     "{\"type\": \"image\"}]}", "more than 16 passes"},
};

TEST_LOOP(too_much_is_refused, GF_COUNT(excesses))
{
    gf_text text = {0};
    gf_text_format(&text, "%s", excesses[_i].start);
    for (int i = 0; i < 5000; i++)
        gf_text_add(&text, excesses[_i].item);
    gf_text_add(&text, excesses[_i].end);
    gf_diags diags = refusal_of(gf_text_finish(&text, test_arena()));
    ASSERT_CONTAINS(diags.items[0].message, excesses[_i].message);
    gf_diags_clear(&diags);
}
