/* workgroups.h: keeps a fixed dispatch from leaving part of its picture
 * unwritten, when the frame is made larger than the scene has it. */
#ifndef GF_LOAD_WORKGROUPS_H
#define GF_LOAD_WORKGROUPS_H

#include "scene/reader/reader.h"

/* For a compute pass that has a picture. Adds workgroups where it is plain how
 * many the shader needs, and fails with an error where it is not. */
bool gf_workgroups_fit(const gf_reader *reader, size_t pass,
                       const gf_glsl *shader);

#endif
