/* project.h: small projects for the harness to test. */
#ifndef GF_TESTS_HARNESS_PROJECT_H
#define GF_TESTS_HARNESS_PROJECT_H

#include "base/file.h"
#include "support/test.h"

#include <jansson.h>

/* Writes scenes/NAME.yaml: 32x16, 10 frames, filled with the GLSL vec3 `color`,
 * which may use u_time and the parameter `level`. `more` is further YAML. */
void write_scene(const char *name, const char *color, const char *more);

/* The same with only frame 0 tested. */
void write_still(const char *name, const char *color);

/* Writes a scene whose one frame takes many minutes. */
void write_endless(const char *name);

/* The names, inodes and hashes of the files below a folder. */
const char *snapshot(const char *folder);

/* The names of the files below a folder, each followed by a space. */
const char *files_in(const char *folder);

/* Follows a path such as "scenes/0/name" into a JSON file, and returns a string
 * as it is, anything else as JSON, and "absent" for nothing. */
const char *json_at(const char *file, const char *path);

#define RESULTS "goldframe-results/results.json"

#endif
