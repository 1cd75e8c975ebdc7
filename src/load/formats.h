/* formats.h: chooses the format of each pass that names none, and refuses what
 * its format or its lack of a picture rules out. */
#ifndef GF_LOAD_FORMATS_H
#define GF_LOAD_FORMATS_H

#include "scene/reader/reader.h"

/* Call it last. `deep` asks for 16 bits or more in each channel. */
bool gf_formats_derive(gf_reader *reader, bool deep);

#endif
