// Shows a pair of pictures in one of four views, with the values of a pixel.

const MODES = ["side", "slider", "flicker", "heat"];
const FLICKER_MS = 450, WORST_PIXEL_ZOOM = 64;

class Viewer {
  viewport = new Viewport(byId("canvas"));
  painter = new Painter(this.viewport);
  chosenMode = "side";
  layers = null;
  cursor = null;
  subject = null; // the zoom is kept while this stays the same
  showsExpected = false;

  constructor() {
    for (const button of byId("modes").children) button.onclick = () => this.setMode(button.dataset.mode);
    byId("split").oninput = () => this.draw();
    byId("zoom-in").onclick = () => this.zoomBy(2);
    byId("zoom-out").onclick = () => this.zoomBy(0.5);
    byId("zoom-fit").onclick = () => this.fit();
    byId("worst").onclick = () => this.showWorst();
    byId("legend-scale").style.background = HEAT_GRADIENT;
    new ResizeObserver(() => this.draw()).observe(this.viewport.canvas);
    setInterval(() => {
      this.showsExpected = !this.showsExpected;
      if (this.layers && this.mode === "flicker") this.draw();
    }, FLICKER_MS);
  }

  /** What a reload keeps. */
  get view() {
    const { chosenMode, cursor, subject, viewport: { chosenZoom, centre } } = this;
    return { chosenMode, cursor, subject, chosenZoom, centre };
  }

  set view({ chosenZoom, centre, ...own }) {
    Object.assign(this, own);
    Object.assign(this.viewport, { chosenZoom, centre });
  }

  /** One of the two pictures may be null. */
  show(sceneName, pictures, captions, verdict) {
    const [expected, actual] = pictures.map((picture, i) => picture && {
      picture,
      caption: captions[i] + (isDeep(picture) ? " (16-bit)" : ""),
      canvas: toCanvas(picture, verdict.ignore_alpha || verdict.wholly_transparent),
      valuesAt: (x, y) => pixelAt(picture, x, y),
    });
    this.layers = { expected, actual };
    this.comparable = [matchDepth(pictures[0], pictures[1]), matchDepth(pictures[1], pictures[0])];
    this.verdict = verdict;
    const { viewport } = this;
    for (const side of ["width", "height"]) viewport[side] = Math.max(...pictures.map((picture) => picture?.[side] ?? 0));
    const subject = `${sceneName} ${viewport.width}x${viewport.height}`;
    if (subject !== this.subject) {
      Object.assign(this, { subject, cursor: null });
      viewport.fit();
    }
    this.draw();
  }

  clear() {
    this.layers = null;
    this.painter.begin();
  }

  get mode() { return this.layers.expected && this.layers.actual ? this.chosenMode : "single"; }

  get splitX() { return (this.viewport.canvas.clientWidth * byId("split").value) / 100; }

  get heat() {
    if (!this.layers.heat) {
      const picture = heatMap(...this.comparable, this.verdict);
      this.layers.heat = { picture, caption: "Difference", canvas: toCanvas(picture), valuesAt: (x, y) => this.changeAt(x, y) };
    }
    return this.layers.heat;
  }

  setMode(mode) {
    this.chosenMode = mode;
    this.draw();
  }

  fit() {
    this.viewport.fit();
    this.draw();
  }

  zoomBy(factor, anchor) {
    if (this.layers) this.viewport.zoomBy(factor, anchor);
    this.draw();
  }

  pointAt(x, y) {
    const { viewport } = this;
    this.cursor = { x: clamp(x, 0, viewport.width - 1), y: clamp(y, 0, viewport.height - 1) };
    if (viewport.chosenZoom) viewport.moveTo(this.cursor.x + 0.5, this.cursor.y + 0.5);
    this.draw();
  }

  stepCursor(right, down) {
    const from = this.cursor ?? this.viewport.centre;
    this.pointAt(Math.floor(from.x) + right, Math.floor(from.y) + down);
  }

  showWorst() {
    if (!this.layers || !this.verdict.worst_pixel) return;
    this.viewport.chosenZoom = WORST_PIXEL_ZOOM;
    this.pointAt(this.verdict.worst_pixel.x, this.verdict.worst_pixel.y);
  }

  draw() {
    const { viewport, painter } = this;
    if (!this.layers || !viewport.canvas.clientWidth) return;
    viewport.paneCount = this.mode === "side" ? 2 : 1;
    const { expected, actual } = this.layers, [first, second] = viewport.panes;
    painter.begin(this.verdict, this.cursor);
    if (this.mode === "side") {
      painter.layer(expected, first);
      painter.layer(actual, second);
    } else if (this.mode === "slider") {
      painter.layer(expected, first, 0, this.splitX);
      painter.layer(actual, first, this.splitX, first.width);
      painter.sliderHandle(first, this.splitX);
    } else if (this.mode === "heat") {
      painter.layer(this.heat, first);
    } else {
      painter.layer(this.mode === "flicker" && this.showsExpected ? expected : actual ?? expected, first);
    }
    this.updateControls();
  }

  /** Signed, as text; null unless both pictures have the pixel. */
  changeAt(x, y) {
    const [before, after] = this.comparable.map((picture) => pixelAt(picture, x, y));
    return before && after && after.map((value, c) => (value > before[c] ? "+" : "") + (value - before[c]));
  }

  get readout() {
    const { x, y } = this.cursor ?? { x: -1, y: -1 }, { expected, actual } = this.layers;
    const parts = [expected, actual].filter(Boolean)
      .map((layer) => [layer.caption.toLowerCase(), layer.valuesAt(x, y)])
      .concat([["change", this.changeAt(x, y)]])
      .filter(([, values]) => values)
      .map(([label, values]) => `${label} ${values.join(" ")}`);
    if (parts.length) return [`(${x}, ${y})`, ...parts].flatMap((part) => ["    ", element("span", {}, part)]).slice(1);
    return [matchMedia("(pointer: coarse)").matches
      ? "Tap a pixel for its R G B A. Pinch to zoom." : "Point at a pixel for its R G B A. Scroll to zoom, drag to move."];
  }

  updateControls() {
    const { viewport } = this;
    for (const button of byId("modes").children) {
      button.ariaPressed = String(button.dataset.mode === this.mode);
      button.disabled = this.mode === "single";
    }
    byId("split").hidden = this.mode !== "slider";
    byId("legend").hidden = this.mode !== "heat";
    if (this.mode === "heat") {
      byId("legend-top").textContent = `${this.heat.picture.peak} levels; the largest here is ${this.heat.picture.largest}`;
    }
    byId("worst").disabled = !this.verdict.worst_pixel;
    byId("zoom-fit").textContent = `${Math.round(viewport.zoom * 100)}%`;
    byId("readout").replaceChildren(...this.readout);
    // A swipe scrolls the page, unless there is more of the picture to bring into sight.
    viewport.canvas.style.touchAction = viewport.isZoomedIn ? "none" : "pan-y";
  }
}
