#include "base/units.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

long long gf_whole_take(const char **text)
{
    if (!isdigit((unsigned char)**text))
        return -1;
    char *end = NULL;
    const long long value = strtoll(*text, &end, 10);
    *text = end;
    return value > GF_MAX_WHOLE ? GF_MAX_WHOLE + 1 : value;
}

bool gf_size_parse(const char *text, gf_span span, gf_size *size,
                   gf_diags *diags)
{
    const char *at = text;
    const long long width = gf_whole_take(&at);
    long long height = width;
    at += strspn(at, " ");
    if (*at == 'x' || *at == 'X') {
        at += 1 + strspn(at + 1, " ");
        height = gf_whole_take(&at);
    }
    if (*at || width <= 0 || height <= 0) {
        gf_error(diags, GF_DIAG_BAD_VALUE, span, "'%s' is not a size", text);
        gf_hint(diags, "write the width and height in pixels, as in 640x360");
        return false;
    }
    if (width > GF_MAX_SIDE || height > GF_MAX_SIDE)
        return GF_FAIL(diags, GF_DIAG_LIMIT, span,
                       "the size %s is over the limit of %d pixels a side",
                       text, GF_MAX_SIDE);
    *size = (gf_size){(int)width, (int)height};
    return true;
}

static long long common_divisor(long long a, long long b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* Video tools print the NTSC rates, N * 1000 / 1001, to two or more places. */
static bool parse_ntsc(const char *text, gf_rate *rate)
{
    static const int nominal_rates[] = {15, 24, 30, 48, 60, 120, 240};
    const char *point = strchr(text, '.');
    double value = 0;
    if (!point || !gf_real_parse(text, &value))
        return false;
    size_t places = strspn(point + 1, "0123456789");
    while (places && point[places] == '0')
        places--;
    const double rounding = fmax(0.5 * pow(10, -(double)places), 1e-5);
    for (size_t i = 0; places >= 2 && i < GF_COUNT(nominal_rates); i++) {
        if (fabs(value - nominal_rates[i] / 1.001) < rounding) {
            *rate = (gf_rate){nominal_rates[i] * 1000, 1001};
            return true;
        }
    }
    return false;
}

bool gf_rate_parse(const char *text, gf_span span, gf_rate *rate,
                   gf_diags *diags)
{
    if (parse_ntsc(text, rate))
        return true;
    const char *at = text;
    long long numerator = *at == '.' ? 0 : gf_whole_take(&at), denominator = 1;
    at += strspn(at, " ");
    if (*at == '/') {
        at += 1 + strspn(at + 1, " ");
        denominator = gf_whole_take(&at);
    } else if (*at == '.' && numerator >= 0) {
        for (at++; isdigit((unsigned char)*at) && denominator < 100000; at++) {
            numerator = numerator * 10 + (*at - '0');
            denominator *= 10;
        }
    }
    if (*at || numerator <= 0 || denominator <= 0 || numerator > GF_MAX_WHOLE ||
        denominator > GF_MAX_WHOLE || numerator > 10000 * denominator) {
        gf_error(diags, GF_DIAG_BAD_VALUE, span, "'%s' is not a frame rate",
                 text);
        gf_hint(diags, "write 30, 12.5 or 30000/1001; the most is 10000");
        return false;
    }
    const long long divisor = common_divisor(numerator, denominator);
    *rate = (gf_rate){(int)(numerator / divisor), (int)(denominator / divisor)};
    return true;
}

bool gf_real_parse(const char *text, double *value)
{
    if (text[strspn(text, "0123456789+-.eE")] != '\0')
        return false;
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

bool gf_bytes_parse(const char *text, uint64_t *bytes, gf_diags *diags)
{
    static const char prefixes[] = "kmg";
    char *unit = NULL;
    double value = strtod(text, &unit);
    const bool plain = (size_t)(unit - text) == strspn(text, "0123456789.");
    unit += *unit == ' ';
    const char *prefix = *unit ? strchr(prefixes, *unit | ' ') : NULL;
    if (prefix) {
        const bool binary = *++unit == 'i';
        value *= pow(binary ? 1024 : 1000, (double)(prefix - prefixes + 1));
        unit += binary;
    }
    unit += (*unit | ' ') == 'b';
    if (!plain || *unit || !(value >= 1 && value < 1e18))
        return GF_FAIL(
            diags, GF_DIAG_USAGE, GF_NOWHERE,
            "'%s' is not a number of bytes, such as 2M, 1.5MB or 500K", text);
    *bytes = (uint64_t)round(value);
    return true;
}

const char *gf_bytes_describe(gf_arena *arena, uint64_t bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB"};
    double value = (double)bytes;
    size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < GF_COUNT(units); unit++)
        value /= 1000;
    return gf_arena_format(arena, "%.3g %s", value, units[unit]);
}

double gf_rate_seconds(gf_rate rate, double frame)
{
    return frame * rate.denominator / rate.numerator;
}

int gf_rate_frame(gf_rate rate, double seconds)
{
    const double frame = round(seconds * rate.numerator / rate.denominator);
    return (int)fmax(-GF_MAX_FRAMES, fmin(frame, GF_MAX_FRAMES + 1));
}
