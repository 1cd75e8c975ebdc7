#include "glsl/ast/builtins.h"

#include "base/text.h"

#include <string.h>

/* An EXTENSION's function is seen only with an #extension, and only if the
 * author has none of that name. It may look at other pixels. */
typedef enum {
    PURE,
    EXTENSION,
    DERIVATIVE,
    READS_MEMORY,
    WRITES_MEMORY
} behaviour;

/* A signature is the result and then the parameters, a letter each. It exists
 * for each kind of component in `kinds`.
 *
 *   T        that kind, with as many components as the largest argument
 *   t 2 3 4  that kind: a scalar, or a vector of that size
 *   B I U F  bool, int, uint or float, sized like T;  b i u f d: scalars
 *   W        that kind, sized like the argument itself;  v: void
 *   M X O    a matrix like the first argument; its transpose; an outer product
 *   S        a sampler or an image;  G: its texel;  g: four of its components
 *   e Z      one of its components; its size
 *   & @      the next parameter is `out`, or `inout`;  *: any more arguments */
static const struct {
    const char *names, *kinds, *signatures;
    behaviour behaviour;
} functions[] = {
    {"radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh "
     "exp log exp2 log2",
     "f", "TT", PURE},
    {"sqrt inversesqrt floor ceil fract round roundEven trunc normalize", "fd",
     "TT", PURE},
    {"abs sign", "fdi", "TT", PURE},
    {"atan", "f", "TT TTT", PURE},
    {"pow", "f", "TTT", PURE},
    {"mod", "fd", "TTT TTt", PURE},
    {"min max", "fdiu", "TTT TTt", PURE},
    {"clamp", "fdiu", "TTTT TTtt", PURE},
    {"mix", "fd", "TTTT TTTt", PURE},
    {"mix", "fdiub", "TTTB", PURE},
    {"step", "fd", "TTT TtT", PURE},
    {"smoothstep", "fd", "TTTT TttT", PURE},
    {"length", "fd", "tT", PURE},
    {"distance dot", "fd", "tTT", PURE},
    {"cross", "fd", "333", PURE},
    {"reflect", "fd", "TTT", PURE},
    {"refract", "fd", "TTTt", PURE},
    {"faceforward fma", "fd", "TTTT", PURE},
    {"isnan isinf", "fd", "BT", PURE},
    {"modf", "fd", "TT&T", PURE},
    {"frexp", "fd", "TT&I", PURE},
    {"ldexp", "fd", "TTI", PURE},
    {"matrixCompMult", "fd", "MMM", PURE},
    {"inverse", "fd", "MM", PURE},
    {"transpose", "fd", "XM", PURE},
    {"determinant", "fd", "tM", PURE},
    {"outerProduct", "fd", "OWW", PURE},
    {"lessThan lessThanEqual greaterThan greaterThanEqual", "fdiu", "BTT",
     PURE},
    {"equal notEqual", "fdiub", "BTT", PURE},
    {"any all", "b", "bT", PURE},
    {"not", "b", "TT", PURE},
    {"floatBitsToInt", "f", "IT", PURE},
    {"floatBitsToUint", "f", "UT", PURE},
    {"intBitsToFloat", "i", "FT", PURE},
    {"uintBitsToFloat", "u", "FT", PURE},
    {"packUnorm2x16 packSnorm2x16 packHalf2x16", "f", "u2", PURE},
    {"packUnorm4x8 packSnorm4x8", "f", "u4", PURE},
    {"unpackUnorm2x16 unpackSnorm2x16 unpackHalf2x16", "f", "2u", PURE},
    {"unpackUnorm4x8 unpackSnorm4x8", "f", "4u", PURE},
    {"packDouble2x32", "u", "d2", PURE},
    {"unpackDouble2x32", "u", "2d", PURE},
    {"bitCount findLSB findMSB", "iu", "IT", PURE},
    {"bitfieldReverse", "iu", "TT", PURE},
    {"bitfieldExtract", "iu", "TTii", PURE},
    {"bitfieldInsert", "iu", "TTTii", PURE},
    {"uaddCarry usubBorrow", "u", "TTT&T", PURE},
    {"umulExtended imulExtended", "iu", "vTT&T&T", PURE},
    {"noise1", "f", "tT", PURE},
    {"noise2", "f", "2T", PURE},
    {"noise3", "f", "3T", PURE},
    {"noise4", "f", "4T", PURE},
    {"ftransform", "f", "4", PURE},
    {"dFdx dFdy fwidth dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse "
     "fwidthCoarse",
     "f", "TT", DERIVATIVE},
    {"interpolateAtCentroid interpolateAtSample interpolateAtOffset", "f",
     "WW*", DERIVATIVE},
    {"texture textureProj", "f", "GSW GSWW", DERIVATIVE},
    {"textureOffset textureProjOffset", "f", "GSW*", DERIVATIVE},
    {"texture1D texture2D texture3D textureCube texture1DProj texture2DProj "
     "texture3DProj texture2DRect texture2DRectProj shadow1D shadow2D "
     "shadow1DProj shadow2DProj shadow2DRect shadow2DRectProj",
     "f", "4SW 4SWf", DERIVATIVE},
    {"textureLod textureProjLod", "f", "GSWf", PURE},
    {"textureGrad textureProjGrad", "f", "GSWWW", PURE},
    {"textureLodOffset textureProjLodOffset textureGradOffset "
     "textureProjGradOffset",
     "f", "GSW*", PURE},
    {"texture1DLod texture2DLod texture3DLod textureCubeLod texture1DProjLod "
     "texture2DProjLod texture3DProjLod shadow1DLod shadow2DLod "
     "shadow1DProjLod shadow2DProjLod",
     "f", "4SWf", PURE},
    {"texelFetch", "i", "GSW GSWi", PURE},
    {"texelFetchOffset", "i", "GSW*", PURE},
    {"textureGather textureGatherOffset textureGatherOffsets", "f", "gSW*",
     PURE},
    {"textureSize imageSize", "i", "ZS ZSi", PURE},
    {"textureQueryLevels textureSamples imageSamples", "i", "iS", PURE},
    {"textureQueryLod", "f", "2SW", DERIVATIVE},
    {"imageLoad", "i", "gSW*", READS_MEMORY},
    {"imageStore", "i", "vSW*", WRITES_MEMORY},
    {"imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd "
     "imageAtomicOr imageAtomicXor imageAtomicExchange imageAtomicCompSwap",
     "i", "eSW*", WRITES_MEMORY},
    {"atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor "
     "atomicExchange atomicCompSwap",
     "iu", "t@t*", WRITES_MEMORY},
    {"atomicCounter atomicCounterIncrement atomicCounterDecrement", "u", "uS",
     WRITES_MEMORY},
    {"barrier memoryBarrier memoryBarrierAtomicCounter memoryBarrierBuffer "
     "memoryBarrierImage memoryBarrierShared groupMemoryBarrier EmitVertex "
     "EndPrimitive",
     "f", "v", WRITES_MEMORY},
    {"EmitStreamVertex EndStreamPrimitive", "i", "vi", WRITES_MEMORY},
    {"min3 max3 mid3", "fiu", "TTTT", EXTENSION},
    {"anyInvocationARB allInvocationsARB allInvocationsEqualARB", "b", "tt",
     EXTENSION},
    {"textureQueryLOD", "f", "2SW", EXTENSION},
};

typedef struct {
    gf_ast *const *arguments;
    size_t count;
    gf_type_kind kind;
    int rows; /* of the largest argument */
} shape;

static gf_type_kind kind_of(char letter)
{
    static const char letters[] = "biufd";
    return GF_TYPE_BOOL + (unsigned)(strchr(letters, letter | 32) - letters);
}

/* Returns NULL if the arguments allow no such type. */
static const gf_type *type_for(const shape *call, char letter, size_t index)
{
    const gf_type *first =
        call->count ? call->arguments[0]->type : &gf_type_void;
    const gf_type *own =
        index < call->count ? call->arguments[index]->type : first;
    if (strchr("SGgeZ", letter) && first->kind != GF_TYPE_OPAQUE)
        return NULL;
    switch (letter) {
    case 'v':
        return &gf_type_void;
    case 'T':
        return gf_type_numeric(call->kind, call->rows, 1);
    case 't':
        return gf_type_numeric(call->kind, 1, 1);
    case '2':
    case '3':
    case '4':
        return gf_type_numeric(call->kind, letter - '0', 1);
    case 'W':
        return gf_type_numeric(call->kind, own->rows, 1);
    case 'M':
        return first->columns > 1 ? gf_type_with_kind(first, call->kind) : NULL;
    case 'X':
        return gf_type_numeric(call->kind, first->columns, first->rows);
    case 'O':
        return gf_type_numeric(call->kind, first->rows,
                               call->arguments[call->count - 1]->type->rows);
    case 'S':
        return first;
    case 'G':
    case 'g':
        return gf_type_numeric(
            first->element->kind,
            letter == 'G' && gf_text_ends(first->name, "Shadow") ? 1 : 4, 1);
    case 'e':
        return first->element;
    case 'Z':
        return gf_type_numeric(GF_TYPE_INT, first->rows, 1);
    default:
        return gf_type_numeric(kind_of(letter), letter < 'a' ? call->rows : 1,
                               1);
    }
}

/* Looks before it allocates, since most overloads do not fit. */
static gf_symbol *instantiate(gf_unit *unit, const char *name,
                              const char *signature, const shape *call)
{
    const gf_type *types[4];
    gf_storage storage[4] = {0};
    size_t count = 0;
    const char *at = signature + 1;
    for (; *at && !strchr(" *", *at); at++, count++) {
        if (*at == '&' || *at == '@')
            storage[count] = *at++ == '&' ? GF_STORAGE_OUT : GF_STORAGE_INOUT;
        types[count] = count < call->count ? type_for(call, *at, count) : NULL;
        if (!types[count] ||
            gf_type_conversion_cost(call->arguments[count]->type,
                                    types[count]) < 0)
            return NULL;
    }
    const gf_type *result = type_for(call, *signature, 0);
    if (!result || (count < call->count && *at != '*'))
        return NULL;
    gf_symbol *function =
        gf_symbol_create(unit, GF_SYMBOL_FUNCTION, name, result, NULL);
    for (size_t i = 0; i < count; i++)
        gf_symbol_add_parameter(unit, function, types[i], storage[i]);
    return function;
}

static void describe(gf_symbol *function, behaviour does)
{
    function->built_in = true;
    function->effects = (gf_effects){
        .reads = does >= READS_MEMORY ? GF_EFFECTS_GLOBAL : 0,
        .writes = does == WRITES_MEMORY ? GF_EFFECTS_MEMORY : 0,
        .flags =
            does == DERIVATIVE || does == EXTENSION ? GF_EFFECT_DERIVATIVE : 0};
    /* ES 300 has these; desktop GLSL has them from 420. */
    if (strstr(function->name, "pack") && !strstr(function->name, "Double"))
        function->extension = "GL_ARB_shading_language_packing";
}

void gf_builtins_find(gf_unit *unit, const char *name, gf_ast *const *arguments,
                      size_t count, gf_symbols *overloads)
{
    shape call = {arguments, count, .rows = 1};
    bool doubles = false;
    for (size_t i = 0; i < count; i++) {
        const gf_type *type = arguments[i]->type;
        call.rows = type->rows > call.rows ? type->rows : call.rows;
        doubles |= type->kind == GF_TYPE_DOUBLE;
    }
    for (size_t i = 0; i < GF_COUNT(functions); i++) {
        if (!gf_words_listed(functions[i].names, name) ||
            (functions[i].behaviour == EXTENSION &&
             (overloads->count || !unit->has_extensions)))
            continue;
        for (const char *kind = functions[i].kinds; *kind; kind++) {
            call.kind = kind_of(*kind);
            for (const char *at = functions[i].signatures;
                 *at && (doubles || *kind != 'd');
                 at += strcspn(at, " "), at += *at == ' ') {
                gf_symbol *function = instantiate(unit, name, at, &call);
                if (function) {
                    describe(function, functions[i].behaviour);
                    *GF_PUSH(unit->arena, overloads) = function;
                    break;
                }
            }
        }
        if (!gf_text_equals(name, "mix")) /* the only name with two rows */
            break;
    }
}

bool gf_builtins_have(const char *name)
{
    for (size_t i = 0; name[0] && name[1] && name[2] && i < GF_COUNT(functions);
         i++) {
        if (gf_words_listed(functions[i].names, name))
            return functions[i].behaviour != EXTENSION;
    }
    return false;
}

void gf_builtins_offer(gf_arena *arena, gf_spell *spell)
{
    for (size_t i = 0; i < GF_COUNT(functions); i++) {
        for (const char *at = functions[i].names; *at; at += *at == ' ') {
            const size_t length = strcspn(at, " ");
            gf_spell_offer(spell, gf_arena_copy(arena, at, length));
            at += length;
        }
    }
}
