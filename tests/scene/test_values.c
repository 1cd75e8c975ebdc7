#include "base/random.h"
#include "base/text.h"
#include "support/loading.h"

#include <math.h>

static const gf_uniform *value_of(const char *value)
{
    return test_uniform(
        test_load(
            test_format("fps: 25\nduration: 2\n"
                        "params: { k: 3, v: [1, 2, 4], tint: '#ff8000', "
                        "fade: { keys: [[0, '#f00'], [1, '#00f']] }, "
                        "any_red: { random: ['#f00', '#f00'] }, "
                        "wave: sin(t), step: 5 }\n"
                        "passes:\n- fragment: a.frag\n  uniforms:\n    x: %s\n",
                        value),
            NULL),
        0, "x");
}

static const struct {
    const char *text;
    double seconds;
    size_t count;
    double values[4];
} values[] = {
    {"1e-3", 0, 1, {0.001}},
    {"-.5", 0, 1, {-0.5}},
    {"'2 * 1E2'", 0, 1, {200}},
    {"True", 0, 1, {1}},
    {"45 + 10 * t", 2, 1, {65}},
    {"0.5 && 1", 0, 1, {1}},
    {"0 || 0.25", 0, 1, {1}},
    {"sin(1) && t", 0.5, 1, {1}},
    {"1e10 && -.5", 0, 1, {1}},
    {"(t + 1e17) - 1e17", 1, 1, {0}},
    {"-2^2 + 2^-1", 0, 1, {-3.5}},
    {"!!float 2", 0, 1, {2}},
    {"frame", 0.28, 1, {7}},
    {"width / height + fps + duration", 0, 1, {16.0 / 9 + 27}},
    {"mod(-1, 3)", 0, 1, {2}},
    {"fract(-0.25)", 0, 1, {0.75}},
    {"smoothstep(0, 4, 1)", 0, 1, {0.15625}},
    {"atan(1, -1) / pi", 0, 1, {0.75}},
    {"log(exp(2)) + sign(-3)", 0, 1, {1}},
    {"step(1, step) + step", 0, 1, {6}},
    {"\"t >= 1 ? k : -k\"", 0.5, 1, {-3}},
    {"2 * wave", M_PI / 2, 1, {2}},
    {"v * k + t", 1, 3, {4, 7, 13}},
    {"[v.z, \"max(v.x, v.g)\"]", 0, 2, {4, 2}},
    {"'#f80'", 0, 4, {1, 8 / 15.0, 0, 1}},
    {"'#ff800033'", 0, 4, {1, 128 / 255.0, 0, 0.2}},
    {"[tint, 0.5]", 0, 4, {1, 128 / 255.0, 0, 0.5}},
    {"[fade, 0.5]", 0.5, 4, {0.5, 0, 0.5, 0.5}},
    {"fade * 0.5", 0, 4, {0.5, 0, 0, 1}},
    {"any_red * 0.5", 0, 4, {0.5, 0, 0, 1}},
    {"\"v * length(v.x + 2, (v.z))\"", 0, 3, {5, 10, 20}},
    {"\"length(k, 4) * v\"", 0, 3, {5, 10, 20}},
    {"tint * 0.5", 0, 4, {0.5, 64 / 255.0, 0, 1}},
    {"{ keys: [[0, 0], [2, 1]] }", 0.5, 1, {0.25}},
    {"{ keys: [[1, 4], [2, 1]] }", 0, 1, {4}},
    {"{ keys: [[1, 4], [2, 1]] }", 9, 1, {1}},
    {"{ keys: [[0, 0], [1, 1]], ease: hold }", 0.999, 1, {0}},
    {"{ keys: [[0, 0], [0.1 + 0.2, 1]], ease: hold }", 0.3, 1, {1}},
    {"{ keys: [[0, 0], [1, 1]], ease: smooth }", 0.25, 1, {0.15625}},
    {"{ keys: [[0, 0], [1, 1, in], [2, 0]] }", 0.5, 1, {0.125}},
    {"{ keys: [[0, 0], [1, 1, in], [2, 0]] }", 1.5, 1, {0.5}},
    {"{ keys: [[0, 0], [1, 1]], ease: out }", 0.5, 1, {0.875}},
    {"{ keys: [[0, 0], [1, 1]], ease: in_out }", 0.75, 1, {0.9375}},
    {"{ keys: [[0, 0], [3, 1]], ease: sine }", 1, 1, {0.25}},
    {"{ keys: [[0, 0], [1, 1]], ease: back }", 0.5, 1, {1.0875}},
    {"{ keys: [[0, 0], [1, 1], [1, 5], [2, 6]] }", 1, 1, {5}},
    {"{ keys: [[1, 0], [3, 1]], loop: repeat }", 5.5, 1, {0.25}},
    {"{ keys: [[1, 0], [3, 1]], loop: repeat }", 0.5, 1, {0.75}},
    {"{ keys: [[0, 0], [2, 1]], loop: mirror }", 2.5, 1, {0.75}},
    {"{ keys: [[0, v], [2, [3, t, 0]]] }", 1, 3, {2, 1.5, 2}},
    {"{ keys: [[0, [0, 0, 0]], [1, '#ffffff00']] }",
     0.5,
     4,
     {0.5, 0.5, 0.5, 0.5}},
};

TEST_LOOP(a_value_is_what_it_says, GF_COUNT(values))
{
    const gf_uniform *x = value_of(values[_i].text);
    ck_assert_uint_eq(x->count, values[_i].count);
    for (size_t c = 0; c < x->count; c++)
        ck_assert_double_eq_tol(
            test_number_at(&x->numbers[c], values[_i].seconds),
            values[_i].values[c], 1e-12);
}

TEST(only_what_depends_on_time_stays_a_formula)
{
    const gf_uniform *x = value_of("[k * 2, wave]");
    ck_assert_ptr_null(x->numbers[0].formula);
    ck_assert_ptr_nonnull(x->numbers[1].formula);
}

TEST(a_result_that_is_not_finite_names_its_line_and_time)
{
    gf_diags diags = {0};
    double value = 0;
    ck_assert(!gf_numbers_at(value_of("max(0, sqrt(1 - t))")->numbers, 1, 2,
                             &value, &diags));
    ck_assert_uint_eq(diags.items[0].line, 7);
    ck_assert_str_eq(diags.items[0].message, "this is not a number at t = 2");
    gf_diags_clear(&diags);
}

static double first_random(int seed, const char *name, int count)
{
    const gf_scene *scene = test_load(
        test_format("seed: %d\nparams: { %s: { random: [0, 1], count: %d } }\n"
                    "passes: [{ fragment: a.frag }]",
                    seed, name, count),
        NULL);
    return scene->params.items[0].numbers[0].constant;
}

TEST(a_random_value_depends_on_seed_name_and_index_alone)
{
    const double value = first_random(1, "a", 1);
    ck_assert_double_eq(first_random(1, "a", 50), value);
    ck_assert_double_ne(first_random(2, "a", 1), value);
    ck_assert_double_ne(first_random(1, "b", 1), value);
}

TEST(random_vectors_fill_their_range)
{
    const gf_uniform *x =
        value_of("{ random: [[-4, 0.5], [4, 2]], count: 2000 }");
    ck_assert_uint_eq(x->count, 4000);
    double low = 9, high = -9, sum = 0;
    for (size_t i = 1; i < x->count; i += 2) {
        low = fmin(low, x->numbers[i].constant);
        high = fmax(high, x->numbers[i].constant);
        sum += x->numbers[i - 1].constant;
    }
    ck_assert(low >= 0.5 && low < 0.51 && high < 2 && high > 1.99);
    ck_assert_double_eq_tol(sum / 2000, 0, 0.2);
}

/* Seeded keys: every key is met, a loop repeats, and no ease but `back` leaves
 * the range of the keys. */
TEST_LOOP(keyframes_keep_their_promises, 21)
{
    static const char *const eases[] = {"linear", "hold",   "smooth", "in",
                                        "out",    "in_out", "sine"};
    const gf_random_key key = gf_random_key_for(_i, "keys");
    double times[6] = {0}, heights[6];
    gf_text text = {0};
    for (int k = 0; k < 6; k++) {
        times[k] = k ? times[k - 1] + 0.01 + gf_random_unit(key, k) : 0;
        heights[k] = gf_random_unit(key, 10 + k);
        gf_text_format(&text, "[%.17g, %.17g], ", times[k], heights[k]);
    }
    const gf_number *x =
        value_of(test_format("{ keys: [%s], ease: %s, loop: mirror }",
                             gf_text_finish(&text, test_arena()),
                             eases[_i % 7]))
            ->numbers;
    for (int k = 0; k < 6; k++)
        ck_assert_double_eq_tol(test_number_at(x, times[k]), heights[k], 1e-9);
    for (int n = 0; n < 50; n++) {
        const double t = 20 * gf_random_unit(key, 100 + n) - 10;
        const double value = test_number_at(x, t);
        ck_assert(value >= 0 && value <= 1);
        ck_assert_double_eq_tol(test_number_at(x, t + 2 * times[5]), value,
                                1e-9);
        ck_assert_double_eq_tol(test_number_at(x, -t), value, 1e-9);
    }
}

static double value_at(const gf_uniform *uniform, double seconds)
{
    double value = 0;
    ck_assert(
        gf_numbers_at(uniform->numbers, 1, seconds, &value, &(gf_diags){0}));
    return value;
}

/* Between two cells it follows smoothstep(), whose steepest slope is 1.5. */
TEST(noise_is_smooth_and_spans_0_to_1)
{
    const gf_uniform *noise = value_of("noise(t - 50, 7)");
    double low = 1, high = 0, last = value_at(noise, 0);
    for (int i = 1; i < 1000; i++) {
        const double value = value_at(noise, i / 10.0);
        ck_assert_double_le(fabs(value - last), 0.15);
        low = fmin(low, value);
        high = fmax(high, value);
        last = value;
    }
    ck_assert(low >= 0 && low < 0.1 && high > 0.9 && high < 1);
    ck_assert_double_eq_tol(value_at(noise, 3.5),
                            (value_at(noise, 3) + value_at(noise, 4)) / 2,
                            1e-12);
}

TEST_LOOP(noise_and_random_follow_their_arguments_and_the_seed, 2)
{
    static const char *const cases[][2] = {
        {"0", "1"}, {"0", "1"}, {"0", "2"}, {"-3", "1"}};
    double results[GF_COUNT(cases)];
    for (size_t i = 0; i < GF_COUNT(cases); i++) {
        const char *scene =
            test_format("seed: %s\npasses:\n- fragment: a.frag\n  uniforms:\n  "
                        "  x: %s(t, %s)\n",
                        cases[i][0], _i ? "noise" : "random", cases[i][1]);
        results[i] =
            value_at(test_uniform(test_load(scene, NULL), 0, "x"), 0.3);
    }
    ck_assert(results[0] == results[1] && results[0] != results[2] &&
              results[0] != results[3]);
}
