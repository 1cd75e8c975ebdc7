// Draws the golden, the actual picture and their difference in small, as they come into sight.

const THUMBNAIL = { width: 200, height: 140 }; // twice what is shown, for dense screens

const decodeQuickly = (bytes) => createImageBitmap(new Blob([bytes]), { colorSpaceConversion: "none" });

function scaled(bitmap, scale) {
  const width = Math.max(Math.round(bitmap.width * scale), 1), height = Math.max(Math.round(bitmap.height * scale), 1);
  const canvas = element("canvas", { width, height }), context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingEnabled = scale < 1;
  context.imageSmoothingQuality = "medium";
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas;
}

function smallHeatMap(expected, actual, verdict, scale) {
  const pixelsOf = (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const ignored = ignoredRegions(verdict).map((region) => region.map((value) => Math.round(value * scale)));
  const canvas = toCanvas(heatMap(pixelsOf(expected), pixelsOf(actual), { ...verdict, ignored }));
  // Scaling may average a small change away.
  const { bounds } = verdict, context = canvas.getContext("2d"), margin = 6;
  if (bounds && bounds.width * bounds.height * scale * scale < (canvas.width * canvas.height) / 8) {
    Object.assign(context, { strokeStyle: "#ff5c5c", lineWidth: 3 });
    context.strokeRect(bounds.x * scale - margin, bounds.y * scale - margin,
      bounds.width * scale + 2 * margin, bounds.height * scale + 2 * margin);
  }
  return canvas;
}

async function drawThumbnails(strip, check) {
  const bitmaps = await loadPictures(check, decodeQuickly);
  if (!bitmaps) return;
  const scale = Math.min(...bitmaps.filter(Boolean).flatMap(({ width, height }) => [THUMBNAIL.width / width, THUMBNAIL.height / height]));
  const [expected, actual] = bitmaps.map((bitmap) => bitmap && scaled(bitmap, scale));
  const panels = [
    expected ?? "no golden",
    actual ?? "no picture",
    expected && actual && smallHeatMap(expected, actual, check.verdict ?? {}, scale),
  ];
  for (const canvas of panels.filter((panel) => panel?.width)) canvas.style.width = `${(100 * canvas.width) / THUMBNAIL.width}%`;
  strip.replaceChildren(...panels.map((panel) => element("span", {}, panel)));
}

/** The check of each strip that is yet to be drawn, and those of the strips that are in sight. */
const undrawnStrips = new Map(), stripsInSight = new Set();
let isDrawingStrips = false;

/** One at a time, so that those which are scrolled past cost nothing. */
async function drawStripsInSight() {
  isDrawingStrips = true;
  for (const strip of stripsInSight) {
    stripObserver.unobserve(strip);
    await drawThumbnails(strip, undrawnStrips.get(strip));
    stripsInSight.delete(strip);
    undrawnStrips.delete(strip);
  }
  isDrawingStrips = false;
}

const stripObserver = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    stripsInSight[isIntersecting && undrawnStrips.has(target) ? "add" : "delete"](target);
  }
  if (!isDrawingStrips) whileBusy(drawStripsInSight());
});

function thumbnailStrip(check) {
  const strip = element("span", { className: "strip" });
  undrawnStrips.set(strip, check);
  stripObserver.observe(strip);
  return strip;
}
