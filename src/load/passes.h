/* passes.h: reads the declared passes, and checks them against each other. */
#ifndef GF_LOAD_PASSES_H
#define GF_LOAD_PASSES_H

#include "scene/reader/reader.h"

/* Leaves a whole gf_pass in each member of the section. If `deep`, a pass that
 * names no format gets one with more than 8 bits. */
bool gf_passes_read(gf_reader *reader, bool deep);

#endif
