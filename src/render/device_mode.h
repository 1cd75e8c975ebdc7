/* device_mode.h: the fastest mode in which llvmpipe can draw a scene. Its
 * pixels are the same in each. */
#ifndef GF_RENDER_DEVICE_MODE_H
#define GF_RENDER_DEVICE_MODE_H

#include "gl/device.h"
#include "scene/scene.h"

/* Needs no driver. A scene with mistakes, which it does not report, gets
 * GF_DEVICE_GENERAL. */
gf_device_mode gf_scene_device_mode(const gf_scene *scene);

#endif
