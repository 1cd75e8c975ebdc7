// Gives every shader in the page goldframe's sine, cosine and tangent, since
// SwiftShader's own are far coarser than a GPU's. reference.py defines SINE_GLSL.
"use strict";

// Set when a shader compiles only with the browser's own functions.
let keptOwnSine = false;

const blankComments = code =>
    code.replace(/\/\/(?:\\\n|.)*|\/\*[^]*?\*\//g, text => " " + text.replace(/[^\n]/g, ""));

// WebGL has no `precise`, and GLSL ES 1.00 no roundEven. A tie is half a turn,
// where either way of rounding gives the same sine.
function sineFunctions() {
    const generic = `genType gf_round(genType x) { return floor(x) + step(0.5, x - floor(x)); }`
        + blankComments(SINE_GLSL).replace(/\bprecise\b/g, "")
            .replace(/\broundEven\b/g, "gf_round");
    return ["float", "vec2", "vec3", "vec4"]
        .map(type => generic.replaceAll("genType", type)).join("");
}

// WebGL allows only built-in functions in the initialiser of a constant or a global.
function aroundInitialisers(code, before, after) {
    let braces = 0, brackets = 0, inside = false;
    return code.replace(/^[ \t]*#(?:\\\n|.)*|\bconst\b|[{}();=]/gm, token => {
        braces += (token === "{") - (token === "}");
        brackets += (token === "(") - (token === ")");
        if (!inside && !brackets && token === (braces ? "const" : "=")) {
            inside = true;
            return `\n${before}${token}`;
        }
        if (inside && token === ";") {
            inside = false;
            return `;\n${after}`;
        }
        return token;
    });
}

// Yields versions of a shader, best first. One that defines a function itself keeps it.
function* withSine(source) {
    const code = blankComments(source);
    const version = /^\s*#\s*version.*\n/.exec(code)?.[0] ?? "";
    const names = ["sin", "cos", "tan"].filter(
        name => !new RegExp(`\\b(define|float|vec\\d)\\s+${name}\\b`).test(code));
    const defines = names.map(name => `#define ${name} gf_${name}\n`).join("");
    const undefines = names.map(name => `#undef ${name}\n`).join("");
    const header = `${version}precision highp float;\n${sineFunctions()}\n${defines}`
        + `#line ${version.split("\n").length}\n`;
    const body = code.slice(version.length);
    yield header + body;
    yield header + aroundInitialisers(body, undefines, defines);
}

for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const compile = prototype.compileShader;
    prototype.compileShader = function (shader) {
        const compiles = source => {
            this.shaderSource(shader, source);
            compile.call(this, shader);
            return this.getShaderParameter(shader, this.COMPILE_STATUS);
        };
        // Whether the host accepts a shader is decided on the text as it was written.
        const source = this.getShaderSource(shader);
        if (!compiles(source) || !/\b(sin|cos|tan)\b/.test(source))
            return;
        for (const changed of withSine(source)) {
            if (compiles(changed))
                return;
        }
        keptOwnSine = true;
        compiles(source);
    };
}
