// Pixel values and their differences.

/** RGBA from the top left, with straight alpha; a Uint16Array holds 16-bit samples.
 * @typedef {{width: number, height: number, data: (Uint8ClampedArray|Uint16Array)}} Picture */

const isDeep = (picture) => picture?.data instanceof Uint16Array;

/** R, G, B and A; null outside the picture. */
function pixelAt(picture, x, y) {
  if (!picture || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return null;
  const at = 4 * (y * picture.width + x);
  return [...picture.data.subarray(at, at + 4)];
}

/** Brings an 8-bit picture to 16 bits if the other has them, so that their samples can be subtracted. */
function matchDepth(picture, other) {
  if (!picture || isDeep(picture) || !isDeep(other)) return picture;
  return { ...picture, data: new Uint16Array(picture.data).map((sample) => sample * 257) };
}

function toCanvas(picture, opaque = false) {
  const { width, height } = picture, canvas = element("canvas", { width, height });
  const data = new Uint8ClampedArray(isDeep(picture) ? picture.data.map((sample) => (sample + 128) / 257) : picture.data);
  for (let i = 3; opaque && i < data.length; i += 4) data[i] = 255;
  canvas.getContext("2d").putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
}

const ignoredRegions = (verdict) => (Array.isArray(verdict.ignored) ? verdict.ignored.filter(Array.isArray) : []);

/** The largest difference of each pixel's channels, as the comparison saw it; `peak` where only one picture has it. */
function differences(expected, actual, verdict, peak) {
  const width = Math.max(expected.width, actual.width), height = Math.max(expected.height, actual.height);
  const errors = new Uint16Array(width * height), a = expected.data, b = actual.data;
  const withoutAlpha = verdict.ignore_alpha || verdict.wholly_transparent;
  for (let y = 0; y < height; y++) {
    const across = [expected, actual].map((picture) => (y < picture.height ? picture.width : 0));
    const shared = Math.min(...across);
    for (let x = 0, i = 4 * y * expected.width, j = 4 * y * actual.width; x < shared; x++, i += 4, j += 4) {
      let error = withoutAlpha ? 0 : Math.abs(a[i + 3] - b[j + 3]);
      const isVisible = withoutAlpha || a[i + 3] || b[j + 3];
      for (let c = 0; isVisible && c < 3; c++) error = Math.max(error, Math.abs(a[i + c] - b[j + c]));
      errors[y * width + x] = error;
    }
    errors.fill(peak, y * width + shared, y * width + Math.max(...across));
  }
  for (const [left, top, across, down] of ignoredRegions(verdict)) {
    for (let y = Math.max(top, 0); y < Math.min(top + down, height); y++) {
      errors.fill(0, y * width + clamp(left, 0, width), y * width + clamp(left + across, 0, width));
    }
  }
  return { width, height, errors };
}

const HEAT_STOPS = [[59, 91, 219], [190, 60, 190], [250, 110, 50], [255, 244, 140]];
const HEAT_GRADIENT = `linear-gradient(to right, ${HEAT_STOPS.map((stop) => `rgb(${stop})`)})`;

/** The scale is logarithmic and fixed, so a colour means the same in every picture of one depth. */
function heatColor(error, peak) {
  const place = (Math.log(error) / Math.log(peak)) * (HEAT_STOPS.length - 1);
  const index = Math.min(Math.floor(place), HEAT_STOPS.length - 2);
  return HEAT_STOPS[index].map((low, c) => low + (HEAT_STOPS[index + 1][c] - low) * (place - index));
}

/** Differences in colour, over a dim copy of the actual picture. Both pictures have one depth.
 * @returns {Picture & {largest: number, peak: number}} */
function heatMap(expected, actual, verdict) {
  const peak = isDeep(actual) ? 65535 : 255, colors = [];
  const { width, height, errors } = differences(expected, actual, verdict, peak);
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      const at = 4 * (y * actual.width + x), error = errors[i];
      const sum = x < actual.width && y < actual.height ? actual.data[at] + actual.data[at + 1] + actual.data[at + 2] : 0;
      const color = error ? (colors[error] ??= heatColor(error, peak)) : null;
      for (let c = 0; c < 3; c++) data[4 * i + c] = color ? color[c] : (sum * 18) / peak;
    }
  }
  return { width, height, data, peak, largest: Math.max(colors.length - 1, 0) };
}
