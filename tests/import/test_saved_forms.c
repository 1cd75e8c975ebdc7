/* Files as editors save them give the picture of the clean file. */
#include "images.h"

#include "base/text.h"

/* Each draws (51, 102, 153) at frame 6. A '~' is where a remark may go. */
static const struct {
    const char *extension, *shouted, *text;
} shaders[] = {
    {"frag", "FRAG",
     "#version 330\n// ~\nuniform float u_time;\nout vec4 c;\n"
     "void main() { c = u_time * vec4(1, 2, 3, 5); } // ~"},
    {"glsl", "GLSL",
     "// ~\n#define RISE \\\n vec4(1, 2, 3, 5)\n"
     "void mainImage(out vec4 c, vec2 p) { c = iTime * RISE; } // ~"},
    {"json", "JSON",
     "{\n \"Shader\": {\"info\": {\"name\": \"~\"},\n \"renderpass\": [\n"
     "{\"type\": \"common\", \"code\": \"#define T iTime // ~\"},\n"
     "{\"type\": \"image\", \"code\": \"// ~\\r\\nvoid mainImage(out vec4 c, "
     "vec2 p) { c = T * vec4(1, 2, 3, 5); }\"}]}}"},
    {"fs", "FS",
     "/*\n{\n \"CREDIT\": \"~\",\n \"INPUTS\": [{\"NAME\": \"rise\", \"TYPE\": "
     "\"color\", \"DEFAULT\": [1, 2, 3, 5]}]\n}\n*/\n"
     "void main() { gl_FragColor = TIME * rise; } // ~"},
    {"glsl", "GLSL",
     "// ~\nuniform vec3 a; // = vec3(0.1, 0.2, 0.3)\n"
     "vec4 transition(vec2 p);\nuniform float b; // = 2.0 ; // ~\n"
     "vec4 transition(vec2 p) { return vec4(a * b, 1); } // ~"},
    {"frag", "FRAG",
     "// ~\nprecision mediump float;\nuniform float time;\n"
     "void main() { gl_FragColor = time * vec4(1, 2, 3, 5); } // ~"},
    {"frag", "FRAG",
     "uniform sampler2D u_buffer0; // 1x2 ~\nuniform vec2 u_resolution;\n"
     "void main() {\n#ifdef BUFFER_0\n"
     " gl_FragColor = vec4(u_resolution, 3, 5) / 5.;\n#else\n"
     " gl_FragColor = texture2D(u_buffer0, vec2(0));\n#endif\n} // ~"},
};

TEST_LOOP(a_mark_crlf_tabs_accents_and_capitals_change_nothing,
          GF_COUNT(shaders))
{
    gf_text text = {0};
    gf_text_add(&text, "\xEF\xBB\xBF");
    bool quoted = false;
    for (const char *at = shaders[_i].text; *at; at++) {
        quoted ^= *at == '"';
        if (*at == '\n')
            gf_text_add(&text, "\r\n");
        else if (*at == '~')
            gf_text_add(&text, "café, 着色器");
        else
            gf_text_append(&text, *at == ' ' && !quoted ? "\t" : at, 1);
    }
    const char *clean = test_format("clean.%s", shaders[_i].extension);
    const char *saved = test_format("Mon effet é.%s", shaders[_i].shouted);
    test_write(clean, test_format("%s\n", shaders[_i].text));
    test_write(saved, gf_text_finish(&text, test_arena()));
    ASSERT_PIXEL(test_render("%s --size 2 --frames 6 --placeholders", clean), 0,
                 0, 51, 102, 153, 0);
    ASSERT_PIXEL(test_render("'%s' --size 2 --frames 6 --placeholders", saved),
                 0, 0, 51, 102, 153, 0);
}
