// Loads the pictures of a check. They are decoded here because a canvas rounds
// translucent colours, and the report must show the values that were compared.

/** @typedef {{width: number, height: number, data: Uint8ClampedArray}} Picture */

const awaitedScripts = new Map();

/** Called by the scripts in report-data/. */
function deliverPictures(format, id, text) {
  awaitedScripts.get(id)?.(text);
  awaitedScripts.delete(id);
}

function pictureText(id) {
  const inline = document.getElementById(`pictures-${id}`);
  if (inline) return Promise.resolve(inline.textContent);
  return new Promise((resolve, reject) => {
    awaitedScripts.set(id, resolve);
    const script = document.createElement("script");
    script.src = `report-data/${id}.js`;
    script.onload = () => script.remove();
    script.onerror = () => reject(new Error(`report-data/${id}.js must lie beside this page`));
    document.head.append(script);
  });
}

function paeth(left, up, corner) {
  const toLeft = Math.abs(up - corner), toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
}

/** Undoes the filters in place. Each row keeps its first byte. */
function unfilter(rows, rowBytes, pixelBytes) {
  for (let start = 0; start < rows.length; start += rowBytes + 1) {
    const filter = rows[start];
    for (let i = 0, at = start + 1; filter && i < rowBytes; i++, at++) {
      const left = i < pixelBytes ? 0 : rows[at - pixelBytes];
      const up = start ? rows[at - rowBytes - 1] : 0;
      if (filter === 1) rows[at] += left;
      else if (filter === 2) rows[at] += up;
      else if (filter === 3) rows[at] += (left + up) >> 1;
      else rows[at] += paeth(left, up, start && i >= pixelBytes ? rows[at - rowBytes - 1 - pixelBytes] : 0);
    }
  }
}

/** Reads a PNG as goldframe writes them for results: RGB or RGBA, not interlaced.
 * @returns {Promise<Picture>} */
async function decodePng(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const view = new DataView(bytes.buffer), parts = [];
  for (let at = 8; at < bytes.length; at += view.getUint32(at) + 12) {
    if (text.startsWith("IDAT", at + 4)) parts.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const width = view.getUint32(16), height = view.getUint32(20);
  const sampleBytes = bytes[24] / 8, channels = { 2: 3, 6: 4 }[bytes[25]];
  if (!channels || bytes[28]) throw new Error("a picture is not as goldframe wrote it");

  const inflated = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
  const rows = new Uint8Array(await new Response(inflated).arrayBuffer());
  unfilter(rows, width * channels * sampleBytes, channels * sampleBytes);
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0, from = 1, to = 0; y < height; y++, from++) {
    for (let x = 0; x < width; x++, to += 4) {
      for (let c = 0; c < channels; c++, from += sampleBytes) data[to + c] = rows[from];
    }
  }
  return { width, height, data };
}

/** @returns {Promise<Array<?Picture>>} the expected picture, if any, and the actual one */
async function loadPictures(id) {
  return Promise.all((await pictureText(id)).split(",").map((text) => (text ? decodePng(text) : null)));
}

/** R, G, B and A; null outside the picture. */
function pixelAt(picture, x, y) {
  if (!picture || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return null;
  const at = 4 * (y * picture.width + x);
  return [...picture.data.subarray(at, at + 4)];
}

const HEAT_STOPS = [[59, 91, 219], [190, 60, 190], [250, 110, 50], [255, 244, 140]];

function heatColor(fraction) {
  const place = fraction * (HEAT_STOPS.length - 1);
  const index = Math.min(Math.floor(place), HEAT_STOPS.length - 2);
  return HEAT_STOPS[index].map((low, c) => low + (HEAT_STOPS[index + 1][c] - low) * (place - index));
}

/** The largest difference of each pixel's channels; 255 where one picture ends. */
function differences(expected, actual, ignored, width, height) {
  const errors = new Uint8Array(width * height).fill(255), a = expected.data, b = actual.data;
  for (let y = 0; y < Math.min(expected.height, actual.height); y++) {
    let i = 4 * y * expected.width, j = 4 * y * actual.width;
    for (let x = 0; x < Math.min(expected.width, actual.width); x++, i += 4, j += 4) {
      let error = Math.abs(a[i + 3] - b[j + 3]);
      for (let c = 0; c < 3 && (a[i + 3] || b[j + 3]); c++) error = Math.max(error, Math.abs(a[i + c] - b[j + c]));
      errors[y * width + x] = error;
    }
  }
  for (const [left, top, across, down] of ignored) {
    for (let y = top; y < Math.min(top + down, height); y++) {
      errors.fill(0, y * width + left, y * width + Math.min(left + across, width));
    }
  }
  return errors;
}

/** Differences in colour over a dim copy of the picture, with the largest of them. */
function heatMap(expected, actual, ignored) {
  const width = Math.max(expected.width, actual.width), height = Math.max(expected.height, actual.height);
  const errors = differences(expected, actual, ignored, width, height);
  const largest = errors.reduce((a, b) => Math.max(a, b), 1);
  const colors = Array.from({ length: largest + 1 }, (_, error) =>
    heatColor(largest > 1 && error ? Math.log(error) / Math.log(largest) : 1));
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      const at = 4 * (y * actual.width + x);
      const grey = (actual.data[at] + actual.data[at + 1] + actual.data[at + 2]) / 14;
      for (let c = 0; c < 3; c++) data[4 * i + c] = errors[i] ? colors[errors[i]][c] : grey;
    }
  }
  return { width, height, data, largest };
}
