// Drives npm's interactive-shader-format. See dialect_isf.py.
"use strict";

function isfRequire(path) {
    const module = { exports: {} };
    isfModules[path.replace(/^.*\/|\.js$/g, "")]?.call(module.exports, isfRequire, module,
                                                       module.exports);
    return module.exports;
}

const IsfRenderer = isfRequire("ISFRenderer"), IsfTexture = isfRequire("ISFTexture");

// Takes the place of the renderer's own rewriting of these two.
function withPixelMacros(code) {
    return code.replace("*/", `*/
        #define PIXEL_OF(image, size, at) texture2D(image, (at) / size)
        #define NORM_PIXEL_OF(image, at) texture2D(image, at)\n`)
        .replace(/\bIMG_PIXEL\(\s*(\w+)\s*,/g, "PIXEL_OF($1, _$1_imgSize,")
        .replace(/\bIMG_NORM_PIXEL\b/g, "NORM_PIXEL_OF");
}

// Lets the passes that follow read a buffer as soon as it is drawn.
function swapAfterEachPass(renderer) {
    const gl = renderer.gl, draw = gl.drawArrays.bind(gl), buffers = renderer.renderBuffers;
    const rebind = () => buffers.forEach((buffer, unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, buffer.readTexture().texture);
        if (buffer.name && buffer.width)
            renderer.setValue(`_${buffer.name}_imgSize`, [buffer.width, buffer.height]);
    });
    buffers.forEach(buffer => buffer.flip = () => {});
    gl.drawArrays = (...parts) => {
        if (gl.getParameter(gl.CURRENT_PROGRAM) !== renderer.program.program)
            return draw(...parts);
        const unit = gl.getParameter(gl.ACTIVE_TEXTURE);
        rebind();
        gl.activeTexture(unit);
        draw(...parts);
        const buffer = buffers[renderer.uniforms.PASSINDEX.value];
        buffer.flipFlop = !buffer.flipFlop;
    };
}

// The renderer binds its buffers from unit 0 in every frame, over any image that
// was there, and unbinds the last unit that it touched. Images go well above.
async function giveImages(renderer, images) {
    renderer.contextState.textureIndex = 24 - Object.keys(images).length;
    for (const [name, url] of Object.entries(images)) {
        const image = await loadImage(url);
        renderer.gl.activeTexture(renderer.gl.TEXTURE0 + 31);
        renderer.uniforms[name].texture ??= new IsfTexture({}, renderer.contextState);
        renderer.setValue(name, image);
    }
}

async function isf(job) {
    const gl = createContext("webgl", job.width, job.height);
    // The renderer leaves it to the page to ask for float buffers.
    for (const name of ["OES_texture_float", "OES_texture_float_linear", "WEBGL_color_buffer_float"])
        gl.getExtension(name);
    const renderer = new IsfRenderer(gl);
    renderer.loadSource(job.corrected ? withPixelMacros(job.code) : job.code, job.vertex);
    // ISF's own hosts are desktop ones, which take more than WebGL 1 does.
    if (!renderer.valid)
        return [];
    if (job.corrected)
        swapAfterEachPass(renderer);
    await giveImages(renderer, job.images);
    for (const [name, value] of Object.entries(job.values))
        renderer.setValue(name, value);
    for (const frame of job.frames) {
        renderer.setDateUniforms = () => {
            renderer.setValue("TIME", frame / job.fps);
            renderer.setValue("TIMEDELTA", frame ? 1 / job.fps : 0);
            renderer.setValue("FRAMEINDEX", frame);
            renderer.setValue("DATE", [2020, 1, 1, frame / job.fps]);
        };
        renderer.draw(gl.canvas);
    }
    return [readPicture(gl)];
}
