#include "import/dialects.h"
#include "import/import.h"
#include "support/test.h"

#include <string.h>

#define MAIN "void main() { gl_FragColor = vec4(1); }"
#define MAIN_IMAGE "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }\n"
#define WEB "precision mediump float;\n"

static const struct {
    gf_dialect dialect;
    const char *text;
} cases[] = {
    {GF_DIALECT_GLSL, MAIN},
    {GF_DIALECT_GLSL, WEB "uniform float u_time, amount;" MAIN},
    {GF_DIALECT_GLSL, "uniform float time, amount;" MAIN},
    {GF_DIALECT_GLSL, "#version 330\n" WEB "uniform float time, gain;" MAIN},
    {GF_DIALECT_GLSL, "uniform sampler2D u_texture;" MAIN},
    {GF_DIALECT_GLSL, "/* {braces} in prose */ // mainImage\n" MAIN},
    {GF_DIALECT_GLSL, "float transition(vec2 p) { return 0.; }" MAIN},
    {GF_DIALECT_SHADERTOY, MAIN_IMAGE},
    {GF_DIALECT_SHADERTOY, "/* void main() */" MAIN_IMAGE},
    {GF_DIALECT_SHADERTOY, MAIN_IMAGE "#ifdef STANDALONE\n" MAIN "\n#endif"},
    {GF_DIALECT_SHADERTOY, "#if HW_PERFORMANCE\n#endif\n" MAIN_IMAGE},
    {GF_DIALECT_SHADERTOY, "float transition;" MAIN_IMAGE},
    {GF_DIALECT_SHADERTOY, " {\"Shader\": {}}"},
    {GF_DIALECT_SHADERTOY, "[{}]"},
    {GF_DIALECT_ISF, "/*{}*/" MAIN},
    {GF_DIALECT_ISF, "// by /* me\n/* MIT */ /*\n {\"INPUTS\": []}*/" MAIN},
    {GF_DIALECT_TRANSITION, "vec4 transition(vec2 p) { return vec4(1); }"},
    {GF_DIALECT_TRANSITION, "vec4 mainImage(vec2 p); vec4 transition(vec2 p);"},
    {GF_DIALECT_SHADERTOY, "vec4 transition(vec2 p);" MAIN_IMAGE},
    {GF_DIALECT_SANDBOX, "uniform float time; uniform vec2 resolution;" MAIN},
    {GF_DIALECT_SANDBOX, WEB "uniform float time, other;" MAIN_IMAGE MAIN},
    {GF_DIALECT_SANDBOX, WEB "varying vec2 surfacePosition;" MAIN},
    {GF_DIALECT_GLSLVIEWER, "uniform vec2 u_mouse;" MAIN},
    {GF_DIALECT_GLSLVIEWER, "#version 410\nuniform sampler2D u_buffer0;" MAIN},
    {GF_DIALECT_GLSLVIEWER, "#ifdef GL_ES\n" WEB "#endif\n" MAIN},
    {GF_DIALECT_GLSLVIEWER, "varying vec4 v_normal;" MAIN},
    {GF_DIALECT_GLSLVIEWER, "uniform sampler2D a; // a.png?repeat=true\n" MAIN},
    {GF_DIALECT_GLSLVIEWER, "#ifdef VERTEX\n#else\n" MAIN "\n#endif"},
    {GF_DIALECT_GLSL, "#version 330\n#ifdef VERTEX\n#else\n" MAIN "\n#endif"},
    {GF_DIALECT_GLSL, "// a comment goes on \\\n mainImage GL_ES\n" MAIN},
};

TEST_LOOP(a_shader_is_known_by_what_it_defines_and_declares, GF_COUNT(cases))
{
    gf_inputs inputs = {0};
    const gf_source source = {"a.glsl", cases[_i].text, strlen(cases[_i].text)};
    gf_diags diags = {0};
    const gf_import_desc desc = {.source = &source};
    gf_doc doc = gf_doc_start(&inputs, &desc, &diags);
    const gf_dialect found = gf_import_recognise(&doc);
    ck_assert_str_eq(gf_dialect_names[found],
                     gf_dialect_names[cases[_i].dialect]);
    gf_inputs_clear(&inputs);
}
