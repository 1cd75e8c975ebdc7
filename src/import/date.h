/* date.h: the fixed date that stands in for a host's wall clock. */
#ifndef GF_IMPORT_DATE_H
#define GF_IMPORT_DATE_H

#include "import/host_pass.h"

/* Gives the vec4 `name` the year, month, day and seconds since midnight. These
 * start at the parameter `date`, and the seconds run with the frame's time.
 * January is `first_month`. */
bool gf_date_offer(gf_host_pass *pass, const char *name, int first_month);

#endif
