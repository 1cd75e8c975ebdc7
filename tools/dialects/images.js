// For hosts that take images. See images.py.
"use strict";

async function loadImage(url) {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    return image;
}
