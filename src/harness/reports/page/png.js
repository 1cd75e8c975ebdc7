// Decodes PNG files. A canvas rounds translucent colours and 16-bit samples, and
// the report must show the values that were compared.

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

/** Takes RGB or RGBA of 8 or 16 bits, not interlaced.
 * @param {Uint8Array} bytes
 * @returns {Promise<Picture>} */
async function decodePng(bytes) {
  const IDAT = 0x49444154, view = new DataView(bytes.buffer), parts = [];
  for (let at = 8; at + 12 <= bytes.length; at += view.getUint32(at) + 12) {
    if (view.getUint32(at + 4) === IDAT) parts.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const width = view.getUint32(16), height = view.getUint32(20);
  const deep = bytes[24] === 16, sampleBytes = deep ? 2 : 1, channels = bytes[25] === 6 ? 4 : 3;

  const inflated = new Blob(parts).stream().pipeThrough(new DecompressionStream("deflate"));
  const rows = new Uint8Array(await new Response(inflated).arrayBuffer());
  unfilter(rows, width * channels * sampleBytes, channels * sampleBytes);
  const data = new (deep ? Uint16Array : Uint8ClampedArray)(width * height * 4).fill(deep ? 65535 : 255);
  for (let y = 0, from = 1, to = 0; y < height; y++, from++) {
    for (let x = 0; x < width; x++, to += 4) {
      for (let c = 0; c < channels; c++, from += sampleBytes) {
        data[to + c] = deep ? rows[from] * 256 + rows[from + 1] : rows[from];
      }
    }
  }
  return { width, height, data };
}
