#include "scene/passes/format.h"

#define NAME(constant, name, ...) #name,
const char *const gf_format_names[] = {GF_FORMATS(NAME) NULL};

#define ROW(constant, name, internal, channels, bytes, widened)                \
    {channels, bytes, GF_FORMAT_##widened},
static const struct {
    int channels;
    unsigned bytes;
    gf_format widened;
} formats[] = {GF_FORMATS(ROW)};

size_t gf_format_bytes(gf_format format)
{
    return formats[format].bytes;
}

int gf_format_channels(gf_format format)
{
    return formats[format].channels;
}

gf_format gf_format_widened(gf_format format)
{
    return formats[format].widened;
}

gf_glsl_base gf_format_base(gf_format format)
{
    const gf_format widened = formats[format].widened;
    return widened == GF_FORMAT_RGBA32UI  ? GF_GLSL_UINT
           : widened == GF_FORMAT_RGBA32I ? GF_GLSL_INT
                                          : GF_GLSL_FLOAT;
}

bool gf_format_is_float(gf_format format)
{
    const gf_format widened = formats[format].widened;
    return widened == GF_FORMAT_RGBA16F ||
           (widened == GF_FORMAT_RGBA32F && format != GF_FORMAT_RGB10A2);
}

const char *gf_format_layout(gf_format format)
{
    if (format == GF_FORMAT_R11G11B10F)
        return "r11f_g11f_b10f";
    if (format == GF_FORMAT_RGB10A2)
        return "rgb10_a2";
    return format == GF_FORMAT_SRGB8 || formats[format].channels == 3
               ? NULL
               : gf_format_names[format];
}
