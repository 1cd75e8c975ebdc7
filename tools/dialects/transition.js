// A gl-transitions host for the reference renderer. The defaults become constants, so that
// WebGL's compiler reads them and not a parser like goldframe's.
"use strict";

function withConstants(code) {
    const declaration = /uniform\s+(\w+)\s+(\w+)\s*(?:;\s*\/\/\s*=([^;\n]+)|\/\*\s*=(.+?)\*\/\s*;)/g;
    return code.replace(declaration, (_, type, name, after, inside) =>
        `${type} ${name} = ${type}(${after ?? inside}); //`);
}

async function transition(job) {
    const gl = createContext("webgl", job.width, job.height);
    const program = createProgram(gl, `
        attribute vec2 position;
        varying vec2 _uv;
        void main() { _uv = 0.5 * position + 0.5; gl_Position = vec4(position, 0, 1); }`, `
        precision highp float;
        varying vec2 _uv;
        uniform sampler2D from, to;
        uniform float progress, ratio;
        vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
        vec4 getToColor(vec2 uv) { return texture2D(to, uv); }
        ${withConstants(job.code)}
        void main() { gl_FragColor = transition(_uv); }`);
    gl.useProgram(program);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    for (const [unit, [name, url]] of Object.entries(job.images).entries()) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, await loadImage(url));
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
        for (const side of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
            gl.texParameteri(gl.TEXTURE_2D, side, gl.CLAMP_TO_EDGE);
        setUniform(gl, program, "1i", name, unit);
    }
    setUniform(gl, program, "1f", "ratio", job.width / job.height);
    return job.progress.map(progress => {
        setUniform(gl, program, "1f", "progress", progress);
        drawScreen(gl);
        return readPicture(gl);
    });
}
