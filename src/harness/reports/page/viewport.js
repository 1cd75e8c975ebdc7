// Where the pictures lie on the canvas: one zoom and one position for all of its panes.

const MOST_ZOOM = 128, PANE_GAP = 8, CAPTION_HEIGHT = 24, STACKED_BELOW_WIDTH = 520;

class Viewport {
  paneCount = 1;
  width = 1;
  height = 1;
  chosenZoom = null; // null fits the picture to its pane
  centre = { x: 0, y: 0 };

  constructor(canvas) { this.canvas = canvas; }

  /** The rectangles that each show the pictures. Each has a caption above it. */
  get panes() {
    const { clientWidth, clientHeight } = this.canvas, count = this.paneCount;
    const stacked = clientWidth < STACKED_BELOW_WIDTH;
    const pitch = ((stacked ? clientHeight : clientWidth) + PANE_GAP) / count;
    return Array.from({ length: count }, (_, i) => (stacked
      ? { x: 0, y: i * pitch + CAPTION_HEIGHT, width: clientWidth, height: pitch - PANE_GAP - CAPTION_HEIGHT }
      : { x: i * pitch, y: CAPTION_HEIGHT, width: pitch - PANE_GAP, height: clientHeight - CAPTION_HEIGHT }));
  }

  /** Whole numbers keep all pixels the same size. */
  get fittingZoom() {
    const [pane] = this.panes, zoom = Math.min(pane.width / this.width, pane.height / this.height);
    return zoom >= 2 ? Math.floor(zoom) : zoom;
  }

  get zoom() { return this.chosenZoom ?? this.fittingZoom; }

  get isZoomedIn() { return this.zoom > this.fittingZoom; }

  /** Where the picture's top left corner falls. */
  origin(pane) {
    return {
      x: Math.round(pane.x + pane.width / 2 - this.centre.x * this.zoom),
      y: Math.round(pane.y + pane.height / 2 - this.centre.y * this.zoom),
    };
  }

  /** The place in the picture that a point of the canvas shows. */
  placeOf({ x, y }) {
    const origin = this.origin(this.panes.findLast((pane) => x >= pane.x && y >= pane.y) ?? this.panes[0]);
    return { x: (x - origin.x) / this.zoom, y: (y - origin.y) / this.zoom };
  }

  fit() {
    this.chosenZoom = null;
    this.moveTo(this.width / 2, this.height / 2);
  }

  /** Keeps `anchor` where it is on the screen. */
  zoomBy(factor, anchor = this.centre) {
    const before = this.zoom;
    this.chosenZoom = clamp(before * factor, Math.min(1 / 32, before), Math.max(MOST_ZOOM, before));
    const kept = before / this.chosenZoom;
    this.moveTo(anchor.x + (this.centre.x - anchor.x) * kept, anchor.y + (this.centre.y - anchor.y) * kept);
  }

  /** In pixels of the screen. */
  dragBy(right, down) { this.moveTo(this.centre.x - right / this.zoom, this.centre.y - down / this.zoom); }

  moveTo(x, y) { this.centre = { x: clamp(x, 0, this.width), y: clamp(y, 0, this.height) }; }
}
