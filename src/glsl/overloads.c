#include "glsl/overloads.h"

#include <string.h>

/* A signature is the result and then the parameters, a letter each. Capitals
 * stand for each size in turn; see type_for(). */
static const struct {
    const char *names, *signatures;
} built_ins[] = {
    {"radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh "
     "exp log exp2 log2 sqrt inversesqrt floor ceil fract round roundEven "
     "trunc normalize dFdx dFdy fwidth",
     "FF"},
    {"abs sign", "FF II"},
    {"atan", "FF FFF"},
    {"pow reflect", "FFF"},
    {"mod", "FFF FFf"},
    {"min max", "FFF FFf III IIi UUU UUu"},
    {"clamp", "FFFF FFff IIII IIii UUUU UUuu"},
    {"mix", "FFFF FFFf FFFB"},
    {"step", "FFF FfF"},
    {"smoothstep", "FFFF FffF"},
    {"isnan isinf", "BF"},
    {"length", "fF"},
    {"distance dot", "fFF"},
    {"cross", "333"},
    {"faceforward", "FFFF"},
    {"refract", "FFFf"},
    {"matrixCompMult", "MMM"},
    {"transpose inverse", "MM"},
    {"determinant", "fM"},
    {"outerProduct", "MVV"},
    {"lessThan lessThanEqual greaterThan greaterThanEqual", "WVV WJJ"},
    {"equal notEqual", "WVV WJJ WWW"},
    {"any all", "bW"},
    {"not", "WW"},
    {"floatBitsToInt", "IF"},
    {"floatBitsToUint", "UF"},
    {"intBitsToFloat", "FI"},
    {"uintBitsToFloat", "FU"},
    {"texture2D", "4s2"},
    {"textureCube", "4c3"},
    {"texture", "4s2 4c3"},
    {"textureLod", "4s2f 4c3f"},
    {"textureGrad", "4s222 4c333"},
    {"texelFetch", "4sji"},
    {"textureSize", "jsi jci"},
    /* Shaders define these only where their version lacks them. */
    {"noise1 noise2 noise3 noise4 ftransform texture1D texture3D shadow1D "
     "shadow2D texture2DLod textureCubeLod modf textureProj "
     "textureOffset texelFetchOffset textureGather "
     "packUnorm2x16 unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16 packHalf2x16 "
     "unpackHalf2x16 packUnorm4x8 unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8 "
     "fma frexp ldexp bitCount bitfieldExtract bitfieldInsert bitfieldReverse "
     "findLSB findMSB uaddCarry usubBorrow umulExtended imulExtended",
     ""},
};

static const char *signatures_of(const char *name)
{
    for (size_t i = 0; i < GF_COUNT(built_ins); i++) {
        if (gf_words_listed(built_ins[i].names, name))
            return built_ins[i].signatures;
    }
    return NULL;
}

bool gf_overloads_is_built_in(const char *name)
{
    return signatures_of(name) != NULL;
}

/* `size` is 0 to 3. Types that have no scalar form repeat their smallest. */
static const char *type_for(char letter, size_t size)
{
    static const char letters[] = "FIUBVJWMfiub234jsc";
    static const char *const types[][4] = {
        {"float", "vec2", "vec3", "vec4"},
        {"int", "ivec2", "ivec3", "ivec4"},
        {"uint", "uvec2", "uvec3", "uvec4"},
        {"bool", "bvec2", "bvec3", "bvec4"},
        {"vec2", "vec2", "vec3", "vec4"},
        {"ivec2", "ivec2", "ivec3", "ivec4"},
        {"bvec2", "bvec2", "bvec3", "bvec4"},
        {"mat2", "mat2", "mat3", "mat4"},
        {"float"},
        {"int"},
        {"uint"},
        {"bool"},
        {"vec2"},
        {"vec3"},
        {"vec4"},
        {"ivec2"},
        {"sampler2D"},
        {"samplerCube"},
    };
    const char *const *row = types[strchr(letters, letter) - letters];
    return row[size] ? row[size] : row[0];
}

/* Adds each of the author's parameter lists to `taken`, as "vec2,float, ". */
static void list_written(const gf_rewrite *rewrite, const gf_word *name,
                         gf_text *taken)
{
    for (const gf_declaration *function = name->function; function;
         function = function->overload) {
        for (size_t i = 0; function->body && i < function->members.count; i++) {
            const gf_type *type = &function->members.items[i]->type;
            gf_text_format(taken, "%s%s,",
                           rewrite->tokens[type->name].word->text,
                           type->rank > 0 ? "[]" : "");
        }
        gf_text_add(taken, " ");
    }
}

static void forward(gf_rewrite *rewrite, const char *name,
                    const char *signature, size_t size, gf_text *taken)
{
    gf_text key = {0}, parameters = {0}, arguments = {0};
    for (size_t i = 1; signature[i] && signature[i] != ' '; i++) {
        const char *type = type_for(signature[i], size);
        gf_text_format(&key, "%s,", type);
        gf_text_format(&parameters, ", %s p%zu", type, i);
        gf_text_format(&arguments, ", p%zu", i);
    }
    if (!gf_words_listed(taken->bytes, key.bytes))
        gf_text_format(
            &rewrite->declarations,
            "%s " GF_RENAMED "%s(%s) { return %s(%s); } ",
            type_for(*signature, size), name, parameters.bytes + 2,
            gf_rewrite_stand_in(rewrite, name, strcspn(signature, " ") - 1),
            arguments.bytes + 2);
    gf_text_format(taken, "%s ", key.bytes);
    gf_text_clear(&key);
    gf_text_clear(&parameters);
    gf_text_clear(&arguments);
}

static void forward_all(gf_rewrite *rewrite, const gf_word *name)
{
    const char *signature = signatures_of(name->text);
    if (!signature || (rewrite->shader->stage == GF_STAGE_VERTEX &&
                       gf_words_listed("dFdx dFdy fwidth", name->text)))
        return;
    gf_text taken = {0};
    list_written(rewrite, name, &taken);
    for (; *signature; signature += *signature == ' ') {
        for (size_t size = 0; size < 4; size++)
            forward(rewrite, name->text, signature, size, &taken);
        signature += strcspn(signature, " ");
    }
    gf_text_clear(&taken);
}

void gf_overloads_forward(gf_rewrite *rewrite)
{
    const gf_declarations *declarations = &rewrite->shader->declarations;
    for (size_t i = 0; i < declarations->count; i++) {
        const gf_declaration *declaration = declarations->items[i];
        if (declaration->kind == GF_DECLARES_FUNCTION && !declaration->overload)
            forward_all(rewrite, rewrite->tokens[declaration->name].word);
    }
}
