// Gives every shader in the page goldframe's sine, cosine and tangent, since
// SwiftShader's own are far coarser than a GPU's. reference.py defines SINE_GLSL.
"use strict";

// Set when a shader compiles only with the browser's own functions.
let keptOwnSine = false;

const blankComments = code =>
    code.replace(/\/\/(?:\\\n|.)*|\/\*[^]*?\*\//g, text => " " + text.replace(/[^\n]/g, ""));

const FUNCTIONS = ["sin", "cos", "tan"];

function sineFunctions() {
    // GLSL ES 1.00 has no roundEven. A tie is half a turn, where either way gives one sine.
    const round = "genType gf_round(genType x) { return floor(x) + step(0.5, x - floor(x)); }";
    const own = blankComments(SINE_GLSL).replaceAll("precise", "")
        .replaceAll("roundEven", "gf_round");
    // WebGL has no `precise`. max() keeps the caller's constant factors apart from ours.
    const entries = FUNCTIONS.map(
        name => `genType reference_${name}(genType x) { return gf_${name}(max(x, x)); }`);
    const generic = [round, own, ...entries].join("");
    return ["float", "vec2", "vec3", "vec4"].map(t => generic.replaceAll("genType", t)).join("");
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
    const names = FUNCTIONS.filter(
        name => !new RegExp(`\\b(define|float|vec\\d)\\s+${name}\\b`).test(code));
    const defines = names.map(name => `#define ${name} reference_${name}\n`).join("");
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
