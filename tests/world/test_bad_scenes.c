#include "fixture.h"

#define LINE "paths: {way: {segments: [10]}}\n"

static const struct {
    const char *scene, *culprit, *message;
} bad[] = {
    {"paths: {p: {points: [[1, 2, 3], [1, 2, 3]]}}", "[[1",
     "no length between points 1 and 2"},
    {"paths: {p: {points: [[1, 2, 3]]}}", "[[1", "at least 2 points"},
    {"paths: {p: {segments: []}}", "[]", "no length"},
    {"paths: {p: {segments: [{arc: 0, radius: 2}]}}", "0,", "no length"},
    {"paths: {p: {segments: [{arc: 90}]}}", "90", "without 'radius'"},
    {"paths: {p: {segments: [{arc: 350, radius: 2}], closed: true}}", "true",
     "10 degrees off"},
    {"paths: {p: {points: [[0, 0, 0], [1, 0, 0], [0, 0, 0]]}}", "[[0",
     "turns back on itself"},
    {"paths: {p: {points: [[0, 0, 0], [1, 0, 0]], closed: true}}", "[[0",
     "turns back on itself"},
    {"paths: {p: {points: [[0, 0, 0], [1, 0, 0], [0, 0, 0]], corners: 1}}",
     "[[0", "turns back on itself"},
    {"nodes: {a: {parent: b}, b: {parent: c}, c: {parent: b}}", "c}", "cycle"},
    {"nodes: {a: {parent: a}}", "a}", "cycle"},
    {"nodes: {a: {position: [sqrt(1 - t), 0, 0]}}", "sqrt", ""},
    {"camera: {position: [0, 0, 2 - t]}", "[0", "looks nowhere"},
    {"camera: {near: 0}", "0}", "above 0"},
    {"camera: {near: 5, far: 4}", "4}", "not beyond"},
    {"camera: {fov: 100 * t}", "100", "between 0 and 180"},
    {"particles: {p: {children: [p]}}", "{children", "never has any"},
    {"particles: {p: {life: -1}}", "-1", "life"},
    {"particles: {p: {rate: 1e9}}", "1e9", "the limit is 2000000"},
    {"particles: {p: {rate: 1e12 * t}}", "1e12", "the limit is 2000000"},
    {"particles: {p: {bursts: [[0, 1e9]]}}", "[[0", "more than 2000000"},
    {"particles: {p: {bursts: [[2, 9]], children: [{particles: p, at: 0, "
     "count: 999}]}}",
     "{bursts", "past 2000000 live"},
    {"particles: {p: {direction: [0, 0, 0]}}", "[0", "no length"},
    {"particles: {p: {wind: [1, 0, 0]}}", "[1", "without 'drag'"},
    {LINE "streams: {s: {path: way, loads: [[2, 1]]}}", "[[2",
     "before it starts"},
    {LINE "streams: {s: {path: way, loads: [[0, 1]], period: 1e-9}}", "1e-9",
     "loads on the path"},
    {"meshes: {a: {parts: [b]}, b: {parts: [cube, a]}}", "a]",
     "built from itself"},
    {"meshes: {a: {terrain: {roadbeds: [p]}}}\npaths: {p: {points: [[0, 0, 0], "
     "[1, 0, 0]], ground: a}}",
     "p]", "built from itself"},
    {"meshes: {a: {scatter: {mesh: cube, count: 1, ground: sphere}}}", "sphere",
     "not a terrain"},
    {"meshes: {a: {scatter: {mesh: cube, count: 1, ground: hill}}, "
     "hill: {terrain: {}, fit: true}}",
     "hill}", "'fit' moves"},
    {LINE "meshes: {a: {repeat: {mesh: sphere, path: way, spacing: 1e-20}}}",
     "{mesh", "vertices"},
    {LINE "meshes: {a: {sweep: {path: way, radius: 1, spacing: 1e-20}}}",
     "{path", "vertices"},
    {"meshes: {a: {positions: [[0, 0], [1, 1]]}}", "[[0", "whole triangles"},
    {"meshes: {a: {positions: [[0, 0], [1, 1]], indices: [0, 1, 2]}}",
     "[0, 1, 2", "index 2"},
    {"meshes: {a: {positions: [[0, 0]], colors: [[1, 1, 1], [1, 1, 1]]}}",
     "[[1", "2 colors for 1 positions"},
    {"meshes: {a: {shape: cube, color: [t, 0, 0]}}", "[t",
     "cannot change with time"},
};

TEST_LOOP(a_bad_scene_gets_a_located_error, GF_COUNT(bad))
{
    world_expect_error(bad[_i].scene, bad[_i].culprit, bad[_i].message);
}
