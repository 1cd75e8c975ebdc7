// What every host in the reference renderer's page shares. See reference.py.
"use strict";

const openContexts = [];

// Returns a context ("webgl" or "webgl2") that lasts for one request.
function createContext(kind, width, height) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const gl = canvas.getContext(kind, {
        antialias: false, depth: false, preserveDrawingBuffer: true, premultipliedAlpha: false,
    });
    openContexts.push(gl);
    return gl;
}

// Throws the log if a stage does not compile.
function compileShader(gl, stage, source) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
        throw new Error(gl.getShaderInfoLog(shader));
    return shader;
}

// Returns a program whose attribute `position` is fed by drawScreen().
function createProgram(gl, vertex, fragment) {
    const program = gl.createProgram();
    gl.attachShader(program, compileShader(gl, gl.VERTEX_SHADER, vertex));
    gl.attachShader(program, compileShader(gl, gl.FRAGMENT_SHADER, fragment));
    gl.bindAttribLocation(program, 0, "position");
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
        throw new Error(gl.getProgramInfoLog(program));
    return program;
}

// Sets a uniform of the program in use: setUniform(gl, program, "2f", "size", 4, 3).
function setUniform(gl, program, type, name, ...values) {
    gl["uniform" + type](gl.getUniformLocation(program, name), ...values);
}

// Covers the viewport with one triangle.
function drawScreen(gl) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
}

function readPicture(gl) {
    const width = gl.drawingBufferWidth, height = gl.drawingBufferHeight;
    const bytes = new Uint8Array(width * height * 4);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return { width, height, rgba: btoa(Array.from(bytes, b => String.fromCharCode(b)).join("")) };
}

async function respond(host, job) {
    let reply;
    keptOwnSine = false;
    try {
        reply = { pictures: await host(job), keptOwnSine };
    } catch (error) {
        reply = { refusal: String(error.message || error) };
    }
    for (const gl of openContexts.splice(0)) {
        // A browser in trouble must not pass for one that refused the shader.
        if (!gl || gl.isContextLost())
            throw new Error("no WebGL context");
        gl.getExtension("WEBGL_lose_context").loseContext();
    }
    return reply;
}
