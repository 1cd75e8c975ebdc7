#include "glsl/advice.h"

#include "base/spell.h"
#include "base/text.h"

#include <string.h>

static const char *const common_names[] = {"abs",
                                           "acos",
                                           "asin",
                                           "atan",
                                           "bool",
                                           "break",
                                           "ceil",
                                           "clamp",
                                           "const",
                                           "continue",
                                           "cos",
                                           "cross",
                                           "dFdx",
                                           "dFdy",
                                           "degrees",
                                           "discard",
                                           "distance",
                                           "dot",
                                           "exp",
                                           "exp2",
                                           "false",
                                           "float",
                                           "floor",
                                           "fract",
                                           "ftransform",
                                           "fwidth",
                                           "gl_Color",
                                           "gl_FragColor",
                                           "gl_FragCoord",
                                           "gl_FragDepth",
                                           "gl_FrontColor",
                                           "gl_ModelViewMatrix",
                                           "gl_ModelViewProjectionMatrix",
                                           "gl_MultiTexCoord0",
                                           "gl_Normal",
                                           "gl_NormalMatrix",
                                           "gl_Position",
                                           "gl_ProjectionMatrix",
                                           "gl_TexCoord",
                                           "gl_Vertex",
                                           "int",
                                           "inverse",
                                           "inversesqrt",
                                           "ivec2",
                                           "length",
                                           "log",
                                           "log2",
                                           "mat2",
                                           "mat3",
                                           "mat4",
                                           "max",
                                           "min",
                                           "mix",
                                           "mod",
                                           "normalize",
                                           "pow",
                                           "radians",
                                           "reflect",
                                           "refract",
                                           "return",
                                           "round",
                                           "sampler2D",
                                           "sign",
                                           "sin",
                                           "smoothstep",
                                           "sqrt",
                                           "step",
                                           "tan",
                                           "texelFetch",
                                           "texture",
                                           "texture2D",
                                           "textureLod",
                                           "textureSize",
                                           "transpose",
                                           "true",
                                           "uniform",
                                           "varying",
                                           "vec2",
                                           "vec3",
                                           "vec4",
                                           "void"};

/* `phrases` are separated by '|'. */
static bool says(const char *message, const char *phrases)
{
    for (const char *phrase = phrases; *phrase; phrase += *phrase == '|') {
        size_t length = strcspn(phrase, "|");
        if (memmem(message, strlen(message), phrase, length))
            return true;
        phrase += length;
    }
    return false;
}

/* Returns false, with no hint, if the name is in fact known. */
static bool advise_spelling(const gf_glsl_tokens *shader, const gf_token *name,
                            gf_diags *diags)
{
    gf_spell spell = {.word = name->word->text};
    if (name->kind != GF_TOKEN_NAME || name->declaration)
        return false;
    for (size_t i = 0; i < shader->declarations.count; i++) {
        const gf_token *declared =
            &shader->text.tokens[shader->declarations.items[i]->name];
        if (declared->word != name->word && declared->kind == GF_TOKEN_NAME)
            gf_spell_offer(&spell, declared->word->text);
    }
    for (size_t i = 0; i < GF_COUNT(common_names); i++) {
        if (gf_token_is(name, common_names[i]))
            return false;
        gf_spell_offer(&spell, common_names[i]);
    }
    return gf_spell_hint(&spell, diags);
}

static bool is_declared_somewhere(const gf_glsl_tokens *shader,
                                  const gf_token *name)
{
    for (size_t i = 0; i < shader->declarations.count; i++) {
        if (shader->text.tokens[shader->declarations.items[i]->name].word ==
            name->word)
            return true;
    }
    return false;
}

static bool advise_name(const gf_glsl_tokens *shader, const gf_token *name,
                        gf_diags *diags)
{
    static const struct {
        const char *names, *hint;
    } known[] = {
        {"u_time", "declare it first: uniform float u_time;"},
        {"u_resolution", "declare it first: uniform vec2 u_resolution;"},
        {"u_frame", "declare it first: uniform int u_frame;"},
        {"iTime iResolution iMouse iFrame iChannel0",
         "that is Shadertoy's, and is given to files that have mainImage() "
         "and no main()"},
        {"lerp frac saturate rsqrt fmod atan2 float2 float3 float4 tex2D",
         "that is HLSL; GLSL has mix, fract, clamp, inversesqrt, mod, atan, "
         "vec2 to vec4 and texture"},
    };
    for (size_t i = 0; i < GF_COUNT(known); i++) {
        if (!name->declaration && gf_token_in(name, known[i].names)) {
            gf_hint(diags, "%s", known[i].hint);
            return true;
        }
    }
    if (name->declaration || !is_declared_somewhere(shader, name))
        return advise_spelling(shader, name, diags);
    gf_hint(diags, "'%s' is declared further down, or in another scope",
            name->word->text);
    return true;
}

static void advise_syntax(const gf_glsl_tokens *shader, const gf_token *token,
                          gf_diags *diags)
{
    const gf_token *before = token > shader->text.tokens ? token - 1 : token;
    if (token->starts_line && !gf_token_in(before, "; { } ,"))
        gf_hint(diags, "is a ';' missing after '%s', on the line before?",
                before->word->text);
    else if (token->kind != GF_TOKEN_NAME ||
             !(advise_name(shader, before, diags) ||
               (token[1].kind == GF_TOKEN_NAME &&
                advise_name(shader, token, diags))))
        gf_hint(diags,
                "look just before '%s' for a missing ';', ',' or operand",
                token->word->text);
}

/* The phrases are Mesa's and NVIDIA's. The first row that fits is taken. */
static const struct {
    const char *phrases, *hint;
} general[] = {
    {"is not supported. Supported|not supported by|unsupported in|not "
     "supported",
     "this driver lacks it; `goldframe devices` lists the others"},
    {"undefined function", GF_ADVICE_NO_BODY},
    {"push_constant|'set'|layout specifier|layout identifier",
     "this is OpenGL, which lacks Vulkan's `set` and `push_constant`; use "
     "plain uniforms"},
    {"required|requires|illegal in GLSL",
     "raise the shader's #version, or enable the extension"},
    {"undeclared|undefined variable|no function with name",
     "declare it above this line, or #include the file that does"},
    {"(sampler2D, vec3", "a vec3 looks into a samplerCube or a sampler3D; in a "
                         "Shadertoy file, say which "
                         "with --set iChannel0Type=cubemap or =volume"},
    {"no matching function|unable to find compatible|ambiguous",
     "check the number and the types of the arguments"},
    {"constructor", "give one number for each component, or one for all"},
    {"swizzle|field",
     "check that the value has these components or this member"},
    {"read-only|lvalue|l-value|assignment to",
     "uniforms, inputs and constants cannot change; copy it to a variable"},
    {"redeclared|redefin|conflicts", "rename one of the two"},
    {"constant", "use only literals, `const` values and built-in functions"},
    {"return", "every path must return a value of the function's type"},
    {"type|operand|convert|mismatch|cast|must be",
     "convert one side with a constructor, as in float(n) or vec4(rgb, 1.0)"},
};

void gf_advise(const gf_glsl_tokens *shader, const gf_token *token,
               gf_diags *diags)
{
    const char *message = diags->items[diags->count - 1].message;
    if (says(message, "syntax error")) {
        advise_syntax(shader, token, diags);
        return;
    }
    if (says(message, "undeclared|undefined variable|no function with name") &&
        advise_name(shader, token, diags))
        return;
    for (size_t i = 0; i < GF_COUNT(general); i++) {
        if (says(message, general[i].phrases)) {
            gf_hint(diags, "%s", general[i].hint);
            return;
        }
    }
    gf_hint(diags, "the driver compiled this as GLSL %d, compatibility profile",
            shader->text.target_version);
}
