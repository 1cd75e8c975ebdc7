// Paints the viewer's canvas.

/** @typedef {{picture: Picture, caption: string, canvas: HTMLCanvasElement, valuesAt: function(number, number): ?Array}} Layer */

const VALUES_FROM_ZOOM = 48, CURSOR_COLOR = "#e6b84a";

class Painter {
  constructor(viewport) {
    this.viewport = viewport;
    this.context = viewport.canvas.getContext("2d");
    const side = 16, data = new Uint8ClampedArray(side * side * 4).map((_, i) =>
      (i % 4 === 3 ? 255 : ((i >> 5) ^ (i >> 9)) & 1 ? 150 : 110));
    this.chequers = this.context.createPattern(toCanvas({ width: side, height: side, data }), "repeat");
  }

  /** Clears the canvas. The verdict's regions and the cursor are outlined on all that follows. */
  begin(verdict, cursor) {
    const { canvas } = this.viewport;
    Object.assign(this, { verdict, cursor });
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.context.scale(devicePixelRatio, devicePixelRatio);
  }

  clipped(rectangle, paint) {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(...rectangle);
    context.clip();
    context.fillStyle = "#2a2c31";
    context.fill();
    paint();
    context.restore();
  }

  /** Paints the part of a pane between `left` and `right`. */
  layer(layer, pane, left = pane.x, right = pane.x + pane.width) {
    const { context, viewport: { zoom } } = this, { width, height } = layer.picture, origin = this.viewport.origin(pane);
    this.clipped([left, pane.y - CAPTION_HEIGHT, right - left, CAPTION_HEIGHT], () => {
      context.font = "600 12px system-ui, sans-serif";
      context.fillStyle = "#d8d6d0";
      context.fillText(`${layer.caption}  ·  ${width}×${height}`, left + 10, pane.y - 8);
    });
    this.clipped([left, pane.y, right - left, pane.height], () => {
      const box = [origin.x, origin.y, width * zoom, height * zoom];
      context.fillStyle = this.chequers;
      context.fillRect(...box);
      context.imageSmoothingEnabled = zoom * devicePixelRatio < 1;
      context.drawImage(layer.canvas, ...box);
      if (zoom >= VALUES_FROM_ZOOM) this.values(layer, pane, origin);
      this.outlines(origin);
    });
  }

  /** Writes each pixel's numbers on it. */
  values(layer, pane, origin) {
    const { context, viewport: { zoom } } = this, bright = isDeep(layer.picture) ? 420 * 257 : 420;
    const firstX = Math.floor((pane.x - origin.x) / zoom), firstY = Math.floor((pane.y - origin.y) / zoom);
    context.font = `${Math.round(zoom / 5.5)}px ui-monospace, monospace`;
    Object.assign(context, { textAlign: "center", textBaseline: "middle", strokeStyle: "#8884" });
    for (let y = firstY; y <= firstY + pane.height / zoom + 1; y++) {
      for (let x = firstX; x <= firstX + pane.width / zoom + 1; x++) {
        const values = layer.valuesAt(x, y);
        if (!values) continue;
        const [red, green, blue] = pixelAt(layer.picture, x, y), left = origin.x + x * zoom, top = origin.y + y * zoom;
        context.strokeRect(left, top, zoom, zoom);
        context.fillStyle = red + 2 * green + blue / 2 > bright ? "#000" : "#fff";
        values.forEach((value, c) => context.fillText(value, left + zoom / 2, top + zoom * (0.2 + 0.2 * c)));
      }
    }
  }

  outlines(origin) {
    const { context, cursor, viewport: { zoom } } = this;
    const outline = ([x, y, width, height], margin, color, dashes = []) => {
      context.strokeStyle = color;
      context.setLineDash(dashes);
      context.strokeRect(origin.x + x * zoom - margin, origin.y + y * zoom - margin, width * zoom + 2 * margin, height * zoom + 2 * margin);
    };
    context.lineWidth = 1.5;
    for (const region of ignoredRegions(this.verdict)) outline(region, 0, "#5cc0e0", [5, 4]);
    // A few changed pixels are easily missed.
    const { x, y, width, height } = this.verdict.bounds ?? {};
    if (width && width * height * zoom * zoom < 1600 && zoom < VALUES_FROM_ZOOM) outline([x, y, width, height], 6, "#ff5c5c");
    context.lineWidth = 2;
    if (cursor) outline([cursor.x, cursor.y, 1, 1], Math.max(3 - zoom / 2, 0), CURSOR_COLOR);
  }

  sliderHandle(pane, x) {
    const { context } = this;
    context.fillStyle = CURSOR_COLOR;
    context.fillRect(x - 1, 0, 2, pane.y + pane.height);
    context.beginPath();
    context.arc(x, pane.y + pane.height - 18, 8, 0, 2 * Math.PI);
    context.fill();
  }
}
