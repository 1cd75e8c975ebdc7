// Drives glslCanvas, with a clock and a render loop of our own.
"use strict";

async function glslcanvas(job) {
    const { canvas } = createContext("webgl", job.width, job.height);
    const clocks = [performance.now, window.requestAnimationFrame];
    let frame = 0;
    performance.now = () => 1000 * frame / job.fps;
    window.requestAnimationFrame = () => 0;
    document.body.append(canvas);
    try {
        const host = new GlslCanvas(canvas);
        for (const [name, url] of Object.entries(job.images))
            host.loadTexture(name, await loadImage(url));
        host.load(job.code); // which draws frame 0
        // glslViewer takes desktop GLSL too.
        if (!host.isValid)
            return [];
        while (frame++ < job.frame) {
            host.forceRender = true;
            host.render();
        }
        return [readPicture(host.gl)];
    } finally {
        canvas.remove();
        [performance.now, window.requestAnimationFrame] = clocks;
    }
}
