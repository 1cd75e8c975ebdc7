/* gltf_file.h: small glTF files, written with their data in place. */
#ifndef GF_TESTS_WORLD_GLTF_FILE_H
#define GF_TESTS_WORLD_GLTF_FILE_H

#include "fixture.h"

/* Writes a.gltf and a.bin. `members` are those of the root, with ' for ". In
 * them, <VEC2 H 0 1 2 3> makes an accessor and stands for its index. The letter
 * is b, B, h, H, I or f, as in Python's struct; an n after it normalises. The
 * nth accessor has the nth buffer view. Unless given, there is one scene, with
 * node 0. */
void gltf_write(const char *members);

/* Writes it, and loads it as a mesh that also has the `keys`. */
test_world *gltf_load(const char *members, const char *keys);

#define TRIANGLE_POSITIONS "'POSITION': <VEC3 f 0 0 0  1 0 0  0 1 0>"

/* Node 0, with a mesh of one primitive. */
#define ONE_PRIMITIVE(members)                                                 \
    "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{" members "}]}]"

/* A strip along Y on two joints. The second stands at (0, 1, 0), and in one
 * second turns a quarter about Z. The skinned node's own transform is absurd.
 */
#define ELBOW                                                                  \
    "'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'skin': 0, "         \
    "'scale': [9, 9, 9]}, {'children': [2]}, {'translation': [0, 1, 0]}],"     \
    "'meshes': [{'primitives': [{'mode': 5, 'attributes': {"                   \
    "'POSITION': <VEC3 f -.25 0 0 .25 0 0 -.25 1 0 .25 1 0 -.25 2 0 .25 2 0>," \
    "'NORMAL': <VEC3 f 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 1 0>,"                  \
    "'JOINTS_0': <VEC4 B 0 0 0 0 0 0 0 0 0 1 0 0 0 1 0 0 1 0 0 0 1 9 9 9>,"    \
    "'WEIGHTS_0': <VEC4 f 1 0 0 0 1 0 0 0 .5 .5 0 0 .5 .5 0 0 1 0 0 0 "        \
    "1 0 0 0>}}]}], 'skins': [{'joints': [1, 2], 'inverseBindMatrices': "      \
    "<MAT4 f 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 "                                 \
    "1 0 0 0 0 1 0 0 0 0 1 0 0 -1 0 1>}],"                                     \
    "'animations': [{'channels': [{'sampler': 0, 'target': {'node': 2, "       \
    "'path': 'rotation'}}], 'samplers': [{'input': <SCALAR f 0 1>, "           \
    "'output': <VEC4 f 0 0 0 1 0 0 .70710678 .70710678>}]}]"

#endif
