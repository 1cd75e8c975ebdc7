#include "output/fixtures.h"

#include "base/random.h"

void write_shader(const char *path, const char *body)
{
    test_write(path, test_format("#version 330\n"
                                 "uniform float u_time;\n"
                                 "uniform int u_frame;\n"
                                 "uniform vec2 u_resolution;\n"
                                 "out vec4 color;\n"
                                 "void main() {\n"
                                 "  ivec2 p = ivec2(gl_FragCoord.xy);\n"
                                 "  %s\n"
                                 "}\n",
                                 body));
}

void write_counter(void)
{
    write_shader("count.frag",
                 "color = vec4(u_frame, 100.0 * u_time, 0, 255) / 255.0;");
}

void write_noise(void)
{
    write_shader(
        "noise.frag",
        "uint h = uint(p.x + 999 * p.y + 77777 * u_frame) * 747796405u;"
        "h = (h ^ h >> 15) * 2891336453u;"
        "color = vec4(uvec3(h >> 8, h >> 16, h >> 24) & 255u, 255) / "
        "255.0;");
}

const char *names_in(const char *folder)
{
    return test_expect(0, "LC_ALL=C ls -A '%s' | tr '\\n' ' '", folder).out;
}

void assert_same_files(const char *a, const char *b)
{
    ck_assert_str_ne(names_in(a), "");
    test_expect(0, "diff -r '%s' '%s'", a, b);
}

const char *await(const char *condition)
{
    return test_format("tries=0; until %s; do sleep 0.02; tries=$((tries+1)); "
                       "[ $tries -lt 6000 ] || exit 99; done",
                       condition);
}

gf_image noise_image(int width, int height, uint64_t seed)
{
    const size_t size = (size_t)width * (size_t)height * 4;
    gf_image image = {.width = width,
                      .height = height,
                      .top_row = GF_NEW_ARRAY(test_arena(), uint8_t, size),
                      .stride_bytes = (ptrdiff_t)width * 4};
    for (size_t i = 0; i < size; i++)
        image.top_row[i] = (uint8_t)gf_random_bits(seed, i);
    return image;
}
