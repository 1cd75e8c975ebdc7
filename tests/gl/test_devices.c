#include "base/text.h"
#include "gl/device.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

TEST(device_names_are_read_strictly)
{
    gf_diags diags = {0};
    gf_device device;
    ck_assert(gf_device_parse("gpu:12", &device, &diags));
    ck_assert(device.kind == GF_DEVICE_GPU && device.index == 12);
    ck_assert(gf_device_parse("osmesa", &device, &diags));
    ck_assert_int_eq(device.kind, GF_DEVICE_OSMESA);
    const char *const wrong[] = {"gpu:", "gpu:-1", "gpu:1x", "sofware", ""};
    for (size_t i = 0; i < GF_COUNT(wrong); i++)
        ck_assert(!gf_device_parse(wrong[i], &device, &diags));
    ck_assert_uint_eq(diags.count, GF_COUNT(wrong));
    gf_diags_clear(&diags);
}

TEST(software_is_llvmpipe_and_home_is_put_back)
{
    setenv("GALLIUM_DRIVER", "softpipe", 1);
    setenv("HOME", ".", 1);
    gf_diags diags = {0};
    gf_gl *gl = gf_gl_open((gf_device){.kind = GF_DEVICE_SOFTWARE}, 1, &diags);
    ck_assert_ptr_nonnull(gl);
    ck_assert_str_eq(gf_gl_describe(gl)->family, "llvmpipe");
    ck_assert(gf_gl_describe(gl)->software);
    ck_assert_str_eq(getenv("HOME"), ".");
    gf_gl_close(gl);
}

TEST(devices_lists_the_renderer_and_its_version)
{
    const char *list = test_expect(0, "goldframe devices").out;
    ck_assert_msg(gf_text_starts(list, "software  llvmpipe"), "%s", list);
    ASSERT_CONTAINS(list, "OpenGL ");
}

static void write_shader(void)
{
    test_write("a.frag", "void main() { gl_FragColor = vec4(1); }");
}

TEST(an_absent_gpu_is_an_error_that_names_packages)
{
    write_shader();
    const char *errors =
        test_expect(2, "goldframe render a.frag --device gpu:99 -o out").err;
    ASSERT_CONTAINS(errors, "cannot open gpu:99");
    ASSERT_CONTAINS(errors, "libegl-mesa0");
    ck_assert_str_eq(test_run("find . -name '*.png'").out, "");
}

/* The loader stops at the first file of a library's name, even an empty one. */
static const char *hide(const char *libraries)
{
    test_expect(0, "mkdir lib && cd lib && touch %s", libraries);
    return "LD_LIBRARY_PATH=lib:$LD_LIBRARY_PATH goldframe";
}

TEST(absent_osmesa_is_an_error_and_no_other_device_steps_in)
{
    write_shader();
    ASSERT_CONTAINS(test_expect(2, "%s check a.frag --device osmesa",
                                hide("libOSMesa.so.8"))
                        .err,
                    "install the package libosmesa6");
}

TEST(with_no_driver_at_all_the_error_names_the_packages)
{
    write_shader();
    const char *goldframe = hide("libEGL.so.1 libOSMesa.so.8");
    ASSERT_CONTAINS(test_expect(2, "%s render a.frag -o out", goldframe).err,
                    "libegl1 libegl-mesa0 libgl1-mesa-dri");
    ck_assert_str_eq(test_expect(2, "%s devices", goldframe).out, "");
}

TEST(without_egl_software_is_osmesa)
{
    if (test_run("goldframe devices | grep -q ^osmesa").status) {
        test_skip("OSMesa is not installed");
        return;
    }
    write_shader();
    test_expect(0, "%s render a.frag --size 4x4 --frames 0 -o a.png",
                hide("libEGL.so.1"));
    ASSERT_PIXEL(test_picture("a.png"), 0, 0, 255, 255, 255, 0);
}
