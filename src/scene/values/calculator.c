#include "scene/values/calculator.h"

#include "base/library.h"
#include "base/random.h"
#include "base/text.h"
#include "base/units.h"

#include <math.h>
#include <muParserDLL.h>
#include <stdlib.h>
#include <string.h>

#define NAME_CHARACTERS                                                        \
    "0123456789_.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// clang-format off
#define MUPARSER_FUNCTIONS(X) \
    X(mupClearConst) X(mupClearFun) X(mupCreate) X(mupDefineFun1) \
    X(mupDefineFun2) X(mupDefineFun3) X(mupDefineMultFun) \
    X(mupDefineNameChars) X(mupDefineVar) X(mupError) X(mupEval) \
    X(mupGetErrorMsg) X(mupRelease) X(mupSetExpr)
// clang-format on

typedef struct {
    MUPARSER_FUNCTIONS(GF_SYMBOL_MEMBER)
} muparser;

/* Linking it would bring C++ and OpenMP into every start, `diff` included. */
static muparser mu;

static bool open_muparser(gf_span span, gf_diags *diags)
{
#define ROW(function) GF_SYMBOL_ROW(muparser, function)
    static const gf_symbol symbols[] = {MUPARSER_FUNCTIONS(ROW)};
    static const gf_library_desc library = {"libmuparser.so.2", "expressions",
                                            "libmuparser2v5", symbols,
                                            GF_COUNT(symbols)};
    static bool opened;
    opened = opened || gf_library_open(&library, &mu, span, diags);
    return opened;
}

static double radians(double x)
{
    return x * M_PI / 180;
}

static double degrees(double x)
{
    return x * 180 / M_PI;
}

static double inverse_root(double x)
{
    return 1 / sqrt(x);
}

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

static double fract(double x)
{
    return x - floor(x);
}

static double modulo(double x, double y)
{
    return x - y * floor(x / y);
}

/* Unlike fmin and fmax, these let a NaN through to be reported. */
static double minimum(double x, double y)
{
    return x < y || isnan(x) ? x : y;
}

static double maximum(double x, double y)
{
    return x > y || isnan(x) ? x : y;
}

static double step(double edge, double x)
{
    return x >= edge;
}

static double clamp(double x, double low, double high)
{
    return minimum(maximum(x, low), high);
}

static double mix(double x, double y, double part)
{
    return x * (1 - part) + y * part;
}

static double smoothstep(double low, double high, double x)
{
    const double part = clamp((x - low) / (high - low), 0, 1);
    return part * part * (3 - 2 * part);
}

static double arctangent(const double *x, int count)
{
    return count == 1 ? atan(x[0]) : count == 2 ? atan2(x[0], x[1]) : NAN;
}

static double length(const double *x, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i] * x[i];
    return sqrt(sum);
}

static gf_random_key mix_in(gf_random_key key, double value)
{
    uint64_t bits = 0;
    value += 0.0; /* -0 is 0 */
    memcpy(&bits, &value, sizeof bits);
    return gf_random_bits(key, bits);
}

/* The next two take the seed first. Users' goldens depend on their results. */
static double random_of(const double *x, int count)
{
    gf_random_key key = 0;
    for (int i = 0; i < count; i++) {
        if (!isfinite(x[i]))
            return NAN;
        key = mix_in(key, x[i]);
    }
    return gf_random_unit(key, 0);
}

static double value_noise(gf_random_key key, const double *x, int count)
{
    if (count == 0)
        return gf_random_unit(key, 0);
    const double cell = floor(*x);
    return mix(value_noise(mix_in(key, cell), x + 1, count - 1),
               value_noise(mix_in(key, cell + 1), x + 1, count - 1),
               smoothstep(0, 1, *x - cell));
}

static double noise(const double *x, int count)
{
    return count > 1 + GF_NOISE_MAX_ARGUMENTS
               ? NAN
               : value_noise(mix_in(1, x[0]), x + 1, count - 1);
}

static const struct {
    const char *name;
    muFun1_t of_one;
    muFun2_t of_two;
    muFun3_t of_three;
    muMultFun_t of_any;
} functions[] = {
    {"sin", .of_one = sin},          {"cos", .of_one = cos},
    {"tan", .of_one = tan},          {"asin", .of_one = asin},
    {"acos", .of_one = acos},        {"atan", .of_any = arctangent},
    {"sinh", .of_one = sinh},        {"cosh", .of_one = cosh},
    {"tanh", .of_one = tanh},        {"radians", .of_one = radians},
    {"degrees", .of_one = degrees},  {"pow", .of_two = pow},
    {"exp", .of_one = exp},          {"log", .of_one = log},
    {"exp2", .of_one = exp2},        {"log2", .of_one = log2},
    {"sqrt", .of_one = sqrt},        {"inversesqrt", .of_one = inverse_root},
    {"abs", .of_one = fabs},         {"sign", .of_one = sign},
    {"floor", .of_one = floor},      {"ceil", .of_one = ceil},
    {"round", .of_one = round},      {"trunc", .of_one = trunc},
    {"fract", .of_one = fract},      {"mod", .of_two = modulo},
    {"min", .of_two = minimum},      {"max", .of_two = maximum},
    {"step", .of_two = step},        {"clamp", .of_three = clamp},
    {"mix", .of_three = mix},        {"smoothstep", .of_three = smoothstep},
    {"length", .of_any = length},    {"noise", .of_any = noise},
    {"random", .of_any = random_of},
};

bool gf_calculator_has_function(gf_spell *spell)
{
    for (size_t i = 0; i < GF_COUNT(functions); i++) {
        if (gf_text_equals(functions[i].name, spell->word))
            return true;
        gf_spell_offer(spell, functions[i].name);
    }
    return false;
}

static void define_functions(muParserHandle_t parser)
{
    for (size_t i = 0; i < GF_COUNT(functions); i++) {
        const char *name = functions[i].name;
        if (functions[i].of_one)
            mu.mupDefineFun1(parser, name, functions[i].of_one, true);
        else if (functions[i].of_two)
            mu.mupDefineFun2(parser, name, functions[i].of_two, true);
        else if (functions[i].of_three)
            mu.mupDefineFun3(parser, name, functions[i].of_three, true);
        else
            mu.mupDefineMultFun(parser, name, functions[i].of_any, true);
    }
}

struct gf_calculator {
    muParserHandle_t parser;
    double literals[];
};

static size_t literal_length(const char *at)
{
    size_t length = strspn(at, "0123456789.");
    if (length && (at[length] == 'e' || at[length] == 'E')) {
        length += at[length + 1] == '+' || at[length + 1] == '-' ? 2 : 1;
        length += strspn(at + length, "0123456789");
    }
    return length;
}

/* muparser works out constants by other rules than variables: it truncates the
 * operands of && and ||, and regroups sums and products. So each number becomes
 * a variable, and a value is the same whether written in place or named. */
static const char *hide_literals(gf_arena *arena, gf_calculator *calculator,
                                 const char *text)
{
    gf_text hidden = {0};
    gf_text_add(&hidden, "");
    size_t count = 0;
    for (const char *at = text; *at;) {
        size_t length = literal_length(at);
        double *value = &calculator->literals[count];
        if (length && gf_real_parse(gf_arena_copy(arena, at, length), value)) {
            const char *name = gf_arena_format(arena, "$%zu$", count++);
            mu.mupDefineVar(calculator->parser, name, value);
            gf_text_add(&hidden, name);
        } else {
            length = strspn(at, NAME_CHARACTERS);
            length += !length;
            gf_text_format(&hidden, "%.*s", (int)length, at);
        }
        at += length;
    }
    return gf_text_finish(&hidden, arena);
}

static bool parses(muParserHandle_t parser, const char *text)
{
    mu.mupSetExpr(parser, text);
    mu.mupEval(parser); /* the first run parses */
    return !mu.mupError(parser);
}

gf_calculator *gf_calculator_create(const char *text, const char *const *names,
                                    double *values, size_t count, gf_span span,
                                    gf_diags *diags)
{
    if (!open_muparser(span, diags))
        return NULL;
    gf_calculator *calculator = gf_memory_require(
        malloc(sizeof *calculator + strlen(text) * sizeof(double)));
    muParserHandle_t parser = gf_memory_require(mu.mupCreate(muBASETYPE_FLOAT));
    calculator->parser = parser;
    mu.mupClearFun(parser);
    mu.mupClearConst(parser);
    mu.mupDefineNameChars(parser, NAME_CHARACTERS "$");
    define_functions(parser);
    for (size_t i = 0; i < count; i++)
        mu.mupDefineVar(parser, names[i], &values[i]);
    gf_arena arena = {0};
    const bool parsed = parses(parser, hide_literals(&arena, calculator, text));
    gf_arena_clear(&arena);
    if (parsed)
        return calculator;
    /* The author's own text gives a message that quotes it. */
    (void)parses(parser, text);
    gf_error(diags, GF_DIAG_SYNTAX, span, "cannot read the expression: %s",
             mu.mupGetErrorMsg(parser));
    gf_calculator_destroy(calculator);
    return NULL;
}

double gf_calculator_run(const gf_calculator *calculator)
{
    return mu.mupEval(calculator->parser);
}

void gf_calculator_destroy(gf_calculator *calculator)
{
    mu.mupRelease(calculator->parser);
    free(calculator);
}
