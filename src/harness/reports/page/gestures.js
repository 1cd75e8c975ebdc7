// The mouse and the fingers on the viewer's canvas: point or tap, drag, and wheel or pinch.

const TAP_SLOP = 8, HANDLE_REACH = 18;

class Gestures {
  pointers = new Map(); // those that are down, with where each was last
  press = null;

  constructor(viewer) {
    this.viewer = viewer;
    this.viewport = viewer.viewport;
    const { canvas } = this.viewport;
    const listen = (type, handle) =>
      canvas.addEventListener(type, (event) => viewer.layers && handle.call(this, event), { passive: false });
    listen("pointerdown", this.onDown);
    listen("pointermove", this.onMove);
    listen("pointerup", this.onUp);
    listen("wheel", this.onWheel);
    // The browser would take two fingers that move up or down for a swipe.
    listen("touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault());
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => this.pointers.delete(event.pointerId));
  }

  pointOf(event) {
    const { left, top } = this.viewport.canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  isOnHandle(point) { return this.viewer.mode === "slider" && Math.abs(point.x - this.viewer.splitX) < HANDLE_REACH; }

  pickPixel(point) {
    const { x, y } = this.viewport.placeOf(point);
    this.viewer.cursor = { x: Math.floor(x), y: Math.floor(y) };
  }

  onDown(event) {
    const point = this.pointOf(event);
    if (event.button) return;
    if (event.pointerType === "mouse") this.viewport.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, point);
    this.press = { point, isTap: this.pointers.size === 1, holdsHandle: this.isOnHandle(point) };
  }

  onMove(event) {
    const point = this.pointOf(event), before = this.pointers.get(event.pointerId);
    this.viewport.canvas.style.cursor = this.isOnHandle(point) ? "ew-resize" : "";
    if (before) {
      this.press.isTap &&= Math.hypot(point.x - this.press.point.x, point.y - this.press.point.y) < TAP_SLOP;
      const other = [...this.pointers.values()].find((place) => place !== before);
      this.pointers.set(event.pointerId, point);
      if (other) this.pinch(other, before, point);
      else this.drag(before, point, event.pointerType === "touch");
    } else {
      this.pickPixel(point);
    }
    this.viewer.draw();
  }

  onUp(event) {
    if (this.pointers.has(event.pointerId) && this.press.isTap) this.pickPixel(this.pointOf(event));
    this.viewer.draw();
  }

  onWheel(event) {
    event.preventDefault();
    this.viewer.zoomBy(2 ** (-clamp(event.deltaY, -120, 120) / 240), this.viewport.placeOf(this.pointOf(event)));
  }

  drag(from, to, byTouch) {
    if (this.press.holdsHandle) byId("split").value = (100 * to.x) / this.viewport.canvas.clientWidth;
    else if (!byTouch || this.viewport.isZoomedIn) this.viewport.dragBy(to.x - from.x, to.y - from.y);
  }

  /** One finger rests at `still`, and the other has moved. Pinching in stops where the picture fits. */
  pinch(still, from, to) {
    const span = ({ x, y }) => Math.max(Math.hypot(x - still.x, y - still.y), 1);
    const { viewport } = this;
    viewport.zoomBy(span(to) / span(from), viewport.placeOf({ x: (still.x + from.x) / 2, y: (still.y + from.y) / 2 }));
    viewport.dragBy((to.x - from.x) / 2, (to.y - from.y) / 2);
    if (!viewport.isZoomedIn) viewport.fit();
  }
}
