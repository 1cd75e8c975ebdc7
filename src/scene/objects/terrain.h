/* terrain.h: ground, as heights over a grid. */
#ifndef GF_SCENE_OBJECTS_TERRAIN_H
#define GF_SCENE_OBJECTS_TERRAIN_H

#include "scene/reader/schema.h"

typedef struct {
    gf_label label;
    double at[2], radius[2];
    double height, plateau, ragged;
    int steps;
    double color[4];
} gf_hill;

typedef struct {
    gf_label label;
    gf_ref path;
    double width, shoulder, depth;
    double color[4];
} gf_roadbed;

typedef struct {
    gf_label label;
    double size[2];
    int cells;
    gf_ref texture;
    double height[2];
    GF_LIST(gf_hill) hills;
    GF_LIST(gf_roadbed) roadbeds;
} gf_terrain;

extern const gf_schema gf_terrain_schema;

#endif
