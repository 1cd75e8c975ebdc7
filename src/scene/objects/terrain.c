#include "scene/objects/terrain.h"

static const gf_field hill_fields[] = {
    {GF_FIELD(gf_hill, at, REAL), .count = 2, .fallback = "[0, 0]",
     GF_SIGNED_RANGE, .doc = "Its centre, as `[x, z]`."},
    {GF_FIELD(gf_hill, radius, REAL), .count = 2, .spread = true,
     .required = true, .above_min = true, .max = 1e6,
     .doc = "How far it reaches along X and Z."},
    {GF_FIELD(gf_hill, height, REAL), .required = true, GF_SIGNED_RANGE,
     .doc = "What it adds at its centre. A negative height digs a pit."},
    {GF_FIELD(gf_hill, plateau, REAL), .fallback = "0", .max = 0.99,
     .doc = "The part of the radius that has the full height."},
    {GF_FIELD(gf_hill, ragged, REAL), .fallback = "0", .max = 0.9,
     .doc = "The part of the radius by which its outline wanders inwards."},
    {GF_FIELD(gf_hill, steps, INT), .fallback = "0", .max = 1000,
     .doc = "Cuts the slope into this many terraces."},
    {GF_FIELD(gf_hill, color, FIXED_COLOR), .fallback = "[1, 1, 1, 0]",
     .doc = "Painted over the ground, as strongly as its alpha."},
    {0},
};

static const gf_schema hill_schema = {
    .title = "hill",
    .doc = "A round rise or hollow in a terrain.",
    .size_bytes = sizeof(gf_hill),
    .fields = hill_fields,
};

static const gf_field roadbed_fields[] = {
    {GF_FIELD(gf_roadbed, path, REF), .section = GF_SECTION_PATHS,
     .required = true, .doc = "The path that the ground is brought to."},
    {GF_FIELD(gf_roadbed, width, REAL), .fallback = "2", .max = 1e6,
     .doc = "Of the level part."},
    {GF_FIELD(gf_roadbed, shoulder, REAL), .fallback = "2", .above_min = true,
     .max = 1e6, .doc = "The width of the slope on each side."},
    {GF_FIELD(gf_roadbed, depth, REAL), .fallback = "0.1", GF_SIGNED_RANGE,
     .doc = "How far below the path the ground lies."},
    {GF_FIELD(gf_roadbed, color, FIXED_COLOR), .fallback = "[1, 1, 1, 0]",
     .doc = "Painted over the ground, as strongly as its alpha."},
    {0},
};

static const gf_schema roadbed_schema = {
    .title = "roadbed",
    .doc = "Cuttings and embankments that carry a path through a terrain.",
    .size_bytes = sizeof(gf_roadbed),
    .fields = roadbed_fields,
    .shorthand = "path",
};

static const gf_field terrain_fields[] = {
    {GF_FIELD(gf_terrain, size, REAL), .count = 2, .spread = true,
     .fallback = "20", .min = 1e-3, .max = 1e6,
     .doc = "Along X and Z, centred on the origin."},
    {GF_FIELD(gf_terrain, cells, INT), .fallback = "64", .min = 1, .max = 2000,
     .doc = "Squares along the longer side."},
    {GF_FIELD(gf_terrain, texture, REF), .section = GF_SECTION_TEXTURES,
     .doc = "A noise texture or an image whose red channel gives the heights. "
            "Its top is at -Z."},
    {GF_FIELD(gf_terrain, height, REAL), .count = 2, .fallback = "[0, 1]",
     GF_SIGNED_RANGE,
     .doc = "The heights for black and for white. Without a texture, the "
            "ground is at the first."},
    {GF_FIELD(gf_terrain, hills, OBJECTS), .schema = &hill_schema,
     .doc = "Added to the heights."},
    {GF_FIELD(gf_terrain, roadbeds, OBJECTS), .schema = &roadbed_schema,
     .doc = "Applied after the hills, in order."},
    {0},
};

const gf_schema gf_terrain_schema = {
    .title = "terrain",
    .doc = "Ground, as heights over a grid.",
    .size_bytes = sizeof(gf_terrain),
    .fields = terrain_fields,
};
