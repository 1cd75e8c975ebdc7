// A Shadertoy host for the reference renderer. It compiles every pass; given `frame`, it
// also draws the buffers and the image, from frame `first` on.
"use strict";

function shadertoySource(pass, common) {
    const samplers = [0, 1, 2, 3].map(channel => {
        const kind = pass.inputs.find(input => input.channel === channel)?.ctype;
        const type = { cubemap: "samplerCube", volume: "sampler3D" }[kind] ?? "sampler2D";
        return `uniform ${type} iChannel${channel};`;
    });
    const entry = pass.type === "cubemap"
        ? ["mainCubemap(out vec4 c, in vec2 p, in vec3 o, in vec3 d)",
           "mainCubemap(c, gl_FragCoord.xy, vec3(0), vec3(1))"]
        : ["mainImage(out vec4 c, in vec2 p)", "mainImage(c, gl_FragCoord.xy)"];
    return `#version 300 es
        #define HW_PERFORMANCE 1
        precision highp float; precision highp int;
        precision highp sampler2D; precision highp sampler3D; precision highp samplerCube;
        uniform vec3 iResolution, iChannelResolution[4];
        uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
        uniform vec4 iMouse, iDate;
        uniform int iFrame;
        ${samplers.join("\n")}
        void ${entry[0]};
        out vec4 hostColor;
        void main() {
            vec4 c = vec4(0);
            ${entry[1]};
            hostColor = ${pass.type === "image" ? "vec4(c.rgb, 1)" : "c"};
        }
        ${common}\n${pass.code}\n`;
}

function shadertoyTarget(gl, job) {
    const texture = gl.createTexture(), framebuffer = gl.createFramebuffer();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, job.width, job.height, 0, gl.RGBA, gl.FLOAT, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    return { target: gl.TEXTURE_2D, texture, framebuffer, size: [job.width, job.height] };
}

// Returns a texture, a cubemap, or a keyboard with no key down.
async function shadertoyMedia(gl, job, input) {
    const cube = input.ctype === "cubemap", target = cube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
    const texture = gl.createTexture();
    gl.bindTexture(target, texture);
    if (input.ctype === "keyboard") {
        gl.texImage2D(target, 0, gl.R8, 256, 3, 0, gl.RED, gl.UNSIGNED_BYTE, null);
        return { target, texture, size: [256, 3] };
    }
    const images = await Promise.all(job.media.slice(0, cube ? 6 : 1).map(loadImage));
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, input.sampler.vflip === "true");
    for (const [face, image] of images.entries()) {
        gl.texImage2D(cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : target, 0, gl.RGBA8, gl.RGBA,
                      gl.UNSIGNED_BYTE, image);
    }
    return { target, texture, size: [images[0].width, images[0].height] };
}

function shadertoyBind(gl, job, pass, buffers) {
    for (let channel = 0; channel < 4; channel++) {
        const input = pass.inputs.find(given => given.channel === channel);
        const buffer = input && buffers.find(other => other.outputs[0]?.id === input.id);
        const shown = input?.media ?? buffer?.targets[0];
        gl.activeTexture(gl.TEXTURE0 + channel);
        gl.bindTexture(shown?.target ?? gl.TEXTURE_2D, shown?.texture ?? null);
        setUniform(gl, pass.program, "1i", `iChannel${channel}`, channel);
        if (!shown)
            continue;
        setUniform(gl, pass.program, "3f", `iChannelResolution[${channel}]`, ...shown.size, 1);
        // A buffer has one wrap mode, that of the last input in the file that reads it.
        const last = job.passes.flatMap(other => other.inputs).findLast(
            other => other.ctype === "buffer" && other.id === input.id);
        const { wrap } = (input.ctype === "buffer" ? last : input).sampler;
        const { filter } = input.sampler, sampler = gl.createSampler();
        const shrink = { linear: gl.LINEAR, mipmap: gl.LINEAR_MIPMAP_LINEAR }[filter];
        gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, shrink ?? gl.NEAREST);
        gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, shrink ? gl.LINEAR : gl.NEAREST);
        for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
            gl.samplerParameteri(sampler, axis, wrap === "clamp" ? gl.CLAMP_TO_EDGE : gl.REPEAT);
        gl.bindSampler(channel, sampler);
        if (filter === "mipmap")
            gl.generateMipmap(shown.target);
    }
}

function shadertoyDraw(gl, job, pass, buffers, frame) {
    const set = (...values) => setUniform(gl, pass.program, ...values);
    gl.useProgram(pass.program);
    set("3f", "iResolution", job.width, job.height, 1);
    set("1f", "iTime", frame / job.fps);
    set("1f", "iTimeDelta", 1 / job.fps);
    set("1f", "iFrameRate", job.fps);
    set("1f", "iSampleRate", 44100);
    set("1i", "iFrame", frame);
    set("4f", "iDate", 2020, 0, 1, frame / job.fps);
    shadertoyBind(gl, job, pass, buffers);
    gl.bindFramebuffer(gl.FRAMEBUFFER, pass.targets ? pass.targets[1].framebuffer : null);
    drawScreen(gl);
    // As on the site, the two are swapped with no copy.
    pass.targets?.reverse();
}

async function shadertoy(job) {
    const gl = createContext("webgl2", job.width, job.height);
    const ofType = type => job.passes.filter(pass => pass.type === type);
    const common = ofType("common").map(pass => pass.code).join("\n");
    const buffers = ofType("buffer"), images = ofType("image");
    if (images.length === 0)
        throw new Error("there is no Image pass");
    if (job.frame === undefined) {
        for (const pass of [...buffers, ...ofType("cubemap"), ...images])
            compileShader(gl, gl.FRAGMENT_SHADER, shadertoySource(pass, common));
        return [];
    }
    gl.getExtension("EXT_color_buffer_float");
    gl.getExtension("OES_texture_float_linear");
    const vertex = `#version 300 es
        in vec2 position;
        void main() { gl_Position = vec4(position, 0, 1); }`;
    const passes = [...buffers, images[0]];
    for (const pass of passes)
        pass.program = createProgram(gl, vertex, shadertoySource(pass, common));
    for (const pass of buffers)
        pass.targets = [shadertoyTarget(gl, job), shadertoyTarget(gl, job)];
    for (const input of passes.flatMap(pass => pass.inputs)) {
        if (input.ctype !== "buffer")
            input.media = await shadertoyMedia(gl, job, input);
    }
    for (let frame = job.first; frame <= job.frame; frame++) {
        for (const pass of passes)
            shadertoyDraw(gl, job, pass, buffers, frame);
    }
    return [readPicture(gl)];
}
