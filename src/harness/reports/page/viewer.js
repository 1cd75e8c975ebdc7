// Shows a pair of pictures on one canvas, with one zoom and position for all views.

const byId = (id) => document.getElementById(id);

const MODES = ["side", "slider", "flicker", "heat"];
const VALUES_FROM_ZOOM = 48, MOST_ZOOM = 128, FLICKER_MS = 450, PANE_GAP = 8, CAPTION_HEIGHT = 24;

class Viewer {
  constructor() {
    this.canvas = byId("canvas");
    this.context = this.canvas.getContext("2d");
    this.chosenMode = "side";
    this.layers = null;
    this.showsExpected = false;
    this.listenToControls();
    this.listenToPointer();
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    setInterval(() => {
      if (!this.layers || this.mode !== "flicker") return;
      this.showsExpected = !this.showsExpected;
      this.draw();
    }, FLICKER_MS);
    const legend = byId("legend").querySelector("canvas"), context = legend.getContext("2d");
    for (let x = 0; x < legend.width; x++) {
      context.fillStyle = `rgb(${heatColor(x / (legend.width - 1))})`;
      context.fillRect(x, 0, 1, 1);
    }
  }

  /** `expected` is null for a picture that has no golden. */
  show(expected, actual, verdict, captions) {
    const layer = (picture, caption) => picture && { picture, caption };
    this.layers = { expected: layer(expected, captions[0]), actual: layer(actual, captions[1]) };
    this.verdict = verdict ?? {};
    this.width = Math.max(expected?.width ?? 0, actual.width);
    this.height = Math.max(expected?.height ?? 0, actual.height);
    this.cursor = null;
    this.fit();
  }

  clear() {
    this.layers = null;
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  get mode() { return this.layers.expected ? this.chosenMode : "single"; }

  get ignored() { return Array.isArray(this.verdict.ignored) ? this.verdict.ignored : []; }

  get heat() {
    const { expected, actual } = this.layers;
    return (this.layers.heat ??= { picture: heatMap(expected.picture, actual.picture, this.ignored), caption: "Difference" });
  }

  /** The rectangles of the canvas that each show the pictures. */
  get panes() {
    const count = this.mode === "side" ? 2 : 1;
    const width = (this.canvas.clientWidth - PANE_GAP * (count - 1)) / count;
    return Array.from({ length: count }, (_, i) =>
      ({ x: i * (width + PANE_GAP), y: CAPTION_HEIGHT, width, height: this.canvas.clientHeight - CAPTION_HEIGHT }));
  }

  /** Whole numbers keep all pixels the same size. */
  get zoom() {
    const [pane] = this.panes, fitting = Math.min(pane.width / this.width, pane.height / this.height);
    return this.chosenZoom ?? (fitting >= 2 ? Math.floor(fitting) : fitting);
  }

  /** Where the picture's top left corner falls. */
  origin(pane) {
    return {
      x: Math.round(pane.x + pane.width / 2 - this.centre.x * this.zoom),
      y: Math.round(pane.y + pane.height / 2 - this.centre.y * this.zoom),
    };
  }

  /** The place in the picture that the pointer is over. */
  placeOf(event) {
    const origin = this.origin(this.panes.findLast((pane) => event.offsetX >= pane.x) ?? this.panes[0]);
    return { x: (event.offsetX - origin.x) / this.zoom, y: (event.offsetY - origin.y) / this.zoom };
  }

  setMode(mode) {
    this.chosenMode = mode;
    this.draw();
  }

  fit() {
    this.chosenZoom = null;
    this.centre = { x: this.width / 2, y: this.height / 2 };
    this.draw();
  }

  /** Keeps `anchor` where it is on the screen. */
  zoomBy(factor, anchor = this.centre) {
    if (!this.layers) return;
    const before = this.zoom;
    this.chosenZoom = Math.min(Math.max(before * factor, 1 / 32), MOST_ZOOM);
    const kept = before / this.chosenZoom;
    this.moveTo(anchor.x + (this.centre.x - anchor.x) * kept, anchor.y + (this.centre.y - anchor.y) * kept);
  }

  moveTo(x, y) {
    this.centre = { x: Math.min(Math.max(x, 0), this.width), y: Math.min(Math.max(y, 0), this.height) };
    this.draw();
  }

  pointAt(x, y) {
    this.cursor = { x: Math.min(Math.max(x, 0), this.width - 1), y: Math.min(Math.max(y, 0), this.height - 1) };
    if (this.chosenZoom) this.moveTo(this.cursor.x + 0.5, this.cursor.y + 0.5);
    else this.draw();
  }

  stepCursor(right, down) {
    if (!this.layers) return;
    const from = this.cursor ?? { x: Math.floor(this.centre.x), y: Math.floor(this.centre.y) };
    this.pointAt(from.x + right, from.y + down);
  }

  showWorst() {
    if (!this.layers || !this.verdict.worst_pixel) return;
    this.chosenZoom = 64;
    this.pointAt(this.verdict.worst_pixel.x, this.verdict.worst_pixel.y);
  }

  listenToControls() {
    for (const button of byId("modes").children) button.onclick = () => this.setMode(button.dataset.mode);
    byId("split").oninput = () => this.draw();
    byId("zoom-in").onclick = () => this.zoomBy(2);
    byId("zoom-out").onclick = () => this.zoomBy(0.5);
    byId("zoom-fit").onclick = () => this.fit();
    byId("worst").onclick = () => this.showWorst();
  }

  listenToPointer() {
    const { canvas } = this;
    let drag = null;
    const overHandle = (event) => this.mode === "slider" && Math.abs(event.offsetX - this.splitX) < 14;
    canvas.onpointerdown = (event) => {
      if (!this.layers) return;
      canvas.setPointerCapture(event.pointerId);
      drag = { handle: overHandle(event), x: event.clientX, y: event.clientY, centre: this.centre };
    };
    canvas.onlostpointercapture = () => { drag = null; };
    canvas.onpointermove = (event) => {
      if (!this.layers) return;
      canvas.style.cursor = overHandle(event) ? "ew-resize" : "";
      if (drag?.handle) {
        byId("split").value = (100 * event.offsetX) / canvas.clientWidth;
      } else if (drag) {
        this.moveTo(drag.centre.x - (event.clientX - drag.x) / this.zoom, drag.centre.y - (event.clientY - drag.y) / this.zoom);
        return;
      } else {
        const place = this.placeOf(event);
        this.cursor = { x: Math.floor(place.x), y: Math.floor(place.y) };
      }
      this.draw();
    };
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      if (this.layers) this.zoomBy(2 ** (-Math.max(-120, Math.min(event.deltaY, 120)) / 240), this.placeOf(event));
    }, { passive: false });
  }

  get splitX() { return (this.canvas.clientWidth * byId("split").value) / 100; }

  draw() {
    const { canvas, context } = this;
    if (!this.layers || !canvas.clientWidth) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);

    const { expected, actual } = this.layers, [first, second] = this.panes;
    if (this.mode === "side") {
      this.drawLayer(expected, first);
      this.drawLayer(actual, second);
    } else if (this.mode === "slider") {
      this.drawLayer(expected, first, 0, this.splitX);
      this.drawLayer(actual, first, this.splitX, first.width);
      this.drawHandle(first);
    } else if (this.mode === "heat") {
      this.drawLayer(this.heat, first);
    } else {
      this.drawLayer(this.mode === "flicker" && this.showsExpected ? expected : actual, first);
    }
    this.updateControls();
  }

  /** Draws the part of a pane between `left` and `right`. */
  drawLayer(layer, pane, left = pane.x, right = pane.x + pane.width) {
    const { context, zoom } = this, { picture } = layer, origin = this.origin(pane);
    context.save();
    context.fillStyle = "#2a2c31";
    context.fillRect(left, 0, right - left, pane.y + pane.height);
    context.font = "600 12px system-ui, sans-serif";
    context.fillStyle = "#d8d6d0";
    context.beginPath();
    context.rect(left, 0, right - left, CAPTION_HEIGHT);
    context.save();
    context.clip();
    context.fillText(`${layer.caption}  ·  ${picture.width}×${picture.height}`, left + 10, 16);
    context.restore();

    context.beginPath();
    context.rect(left, pane.y, right - left, pane.height);
    context.clip();
    const box = [origin.x, origin.y, picture.width * zoom, picture.height * zoom];
    context.fillStyle = this.chequers;
    context.fillRect(...box);
    context.imageSmoothingEnabled = zoom * devicePixelRatio < 1;
    context.drawImage((layer.canvas ??= this.toCanvas(picture)), ...box);
    if (zoom >= VALUES_FROM_ZOOM) this.drawValues(layer, pane, origin);
    this.drawOutlines(origin);
    context.restore();
  }

  toCanvas({ width, height, data }) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").putImageData(new ImageData(data, width, height), 0, 0);
    return canvas;
  }

  get chequers() {
    const side = 16, data = new Uint8ClampedArray(side * side * 4).map((_, i) =>
      (i % 4 === 3 ? 255 : ((i >> 5) ^ (i >> 9)) & 1 ? 150 : 110));
    return (this.pattern ??= this.context.createPattern(this.toCanvas({ width: side, height: side, data }), "repeat"));
  }

  /** Writes each pixel's channels on it; on the heat map, their differences. */
  drawValues(layer, pane, origin) {
    const { context, zoom } = this;
    const firstX = Math.floor((pane.x - origin.x) / zoom), firstY = Math.floor((pane.y - origin.y) / zoom);
    context.font = `${Math.round(zoom / 5.5)}px ui-monospace, monospace`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.strokeStyle = "#8884";
    for (let y = firstY; y <= firstY + pane.height / zoom + 1; y++) {
      for (let x = firstX; x <= firstX + pane.width / zoom + 1; x++) {
        const shown = pixelAt(layer.picture, x, y);
        const values = layer === this.layers.heat ? this.changeAt(x, y) : shown;
        if (!values) continue;
        const left = origin.x + x * zoom, top = origin.y + y * zoom;
        context.strokeRect(left, top, zoom, zoom);
        context.fillStyle = shown[0] + 2 * shown[1] + shown[2] / 2 > 420 ? "#000" : "#fff";
        values.forEach((value, c) => context.fillText(value, left + zoom / 2, top + zoom * (0.2 + 0.2 * c)));
      }
    }
  }

  drawOutlines(origin) {
    const { context, zoom } = this;
    const outline = (x, y, width, height, color, dashes) => {
      context.strokeStyle = color;
      context.setLineDash(dashes);
      context.strokeRect(origin.x + x * zoom, origin.y + y * zoom, width * zoom, height * zoom);
    };
    context.lineWidth = 1.5;
    for (const region of this.ignored) outline(...region, "#5cc0e0", [5, 4]);
    /* A few changed pixels are easily missed. */
    const { bounds } = this.verdict, margin = 6 / zoom;
    if (bounds?.width && bounds.width * bounds.height * zoom * zoom < 1600 && zoom < VALUES_FROM_ZOOM) {
      outline(bounds.x - margin, bounds.y - margin, bounds.width + 2 * margin, bounds.height + 2 * margin, "#ff5c5c", []);
    }
    context.lineWidth = 2;
    if (this.cursor && zoom >= 6) outline(this.cursor.x, this.cursor.y, 1, 1, "#e6b84a", []);
  }

  drawHandle(pane) {
    const { context } = this;
    context.fillStyle = "#e6b84a";
    context.fillRect(this.splitX - 1, 0, 2, pane.y + pane.height);
    context.beginPath();
    context.arc(this.splitX, pane.y + pane.height - 18, 8, 0, 2 * Math.PI);
    context.fill();
  }

  /** Signed, as text; null unless both pictures have the pixel. */
  changeAt(x, y) {
    const before = pixelAt(this.layers.expected?.picture, x, y), after = pixelAt(this.layers.actual.picture, x, y);
    return before && after && after.map((value, c) => (value > before[c] ? "+" : "") + (value - before[c]));
  }

  get readout() {
    const { x, y } = this.cursor ?? { x: -1, y: -1 }, { expected, actual } = this.layers;
    const parts = [expected, actual].filter(Boolean)
      .map((layer) => [layer.caption.toLowerCase(), pixelAt(layer.picture, x, y)])
      .concat([["change", this.changeAt(x, y)]])
      .filter(([, values]) => values)
      .map(([label, values]) => `${label} ${values.join(" ")}`);
    return parts.length ? [`(${x}, ${y})`, ...parts].join("    ") : "Point at a pixel for its R G B A. Scroll to zoom, drag to move.";
  }

  updateControls() {
    for (const button of byId("modes").children) {
      button.setAttribute("aria-pressed", button.dataset.mode === this.mode);
      button.disabled = this.mode === "single";
    }
    byId("split").hidden = this.mode !== "slider";
    byId("legend").hidden = this.mode !== "heat" || this.heat.picture.largest < 2;
    if (this.mode === "heat") byId("legend-top").textContent = `${this.heat.picture.largest} levels`;
    byId("worst").disabled = !this.verdict.worst_pixel;
    byId("zoom-fit").textContent = `${Math.round(this.zoom * 100)}%`;
    byId("readout").textContent = this.readout;
  }
}
