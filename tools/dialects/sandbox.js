// A GLSL Sandbox host for the reference renderer. It links the shader; given `frame`, it
// also draws, from frame `first` on.
"use strict";

function sandbox(job) {
    const gl = createContext("webgl", job.width, job.height);
    gl.getExtension("OES_standard_derivatives");
    const aspect = job.width / job.height;
    const program = createProgram(gl, `
        attribute vec2 position;
        varying vec2 surfacePosition;
        void main() {
            surfacePosition = position * vec2(${aspect}, 1) / 2.;
            gl_Position = vec4(position, 0, 1);
        }`, job.code);
    if (job.frame === undefined)
        return [];

    gl.useProgram(program);
    setUniform(gl, program, "2f", "resolution", job.width, job.height);
    setUniform(gl, program, "2f", "mouse", 0.5, 0.5);
    setUniform(gl, program, "2f", "surfaceSize", aspect, 1);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
        gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
    for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
    for (let frame = job.first; frame <= job.frame; frame++) {
        gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 0, 0, job.width, job.height, 0);
        gl.clear(gl.COLOR_BUFFER_BIT);
        setUniform(gl, program, "1f", "time", frame / job.fps);
        drawScreen(gl);
    }
    return [readPicture(gl)];
}
