#include "import/date.h"

#include <time.h>

static const char default_date[] = "2020-01-01T00:00:00";

static bool parse(const char *text, struct tm *date)
{
    static const char *const formats[] = {"%Y-%m-%dT%H:%M:%S",
                                          "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M",
                                          "%Y-%m-%d %H:%M", "%Y-%m-%d"};
    for (size_t i = 0; i < GF_COUNT(formats); i++) {
        *date = (struct tm){0};
        const char *end = strptime(text, formats[i], date);
        if (end && !*end) {
            const int day = date->tm_mday;
            timegm(date); /* turns 30 February into a day of March */
            return date->tm_mday == day;
        }
    }
    return false;
}

bool gf_date_offer(gf_host_pass *pass, const char *name, int first_month)
{
    gf_doc *doc = pass->doc;
    const gf_node *text = gf_host_pass_find(pass, "date")
                              ? gf_doc_value(doc, "%s", default_date)
                              : gf_doc_option(doc, "date", default_date);
    if (!text)
        return false;
    struct tm date;
    if (!parse(text->text, &date)) {
        gf_error(doc->diags, GF_DIAG_BAD_VALUE, text->span,
                 "'%s' is not a date", text->text);
        gf_hint(doc->diags, "write it as 2024-06-21 or 2024-06-21T18:30:00");
        return false;
    }
    gf_host_pass_offer(
        pass, "vec4", name,
        gf_doc_value(doc, "%d %d %d %d+clock.seconds", date.tm_year + 1900,
                     date.tm_mon + first_month, date.tm_mday,
                     date.tm_hour * 3600 + date.tm_min * 60 + date.tm_sec));
    return true;
}
