// The keyboard.

const copyOverview = () => copyCommand(byId("marks").hidden ? "accept-all" : "accept-marked");

const KEYS = {
  j: () => stepScene(1),
  k: () => stepScene(-1),
  l: () => stepCheck(1),
  h: () => stepCheck(-1),
  n: () => stepPicture(1),
  p: () => stepPicture(-1),
  o: () => choose(null),
  Escape: () => choose(null),
  "/": () => byId("filter").focus(),
  x: () => setMarks([state.check], !state.marks.has(state.check)),
  c: () => (state.scene ? copyCommand("accept-picture") : copyOverview()),
  s: () => (state.scene ? copyCommand("accept-scene") : copyOverview()),
  m: () => copyCommand("accept-marked"),
};

const LIST_KEYS = { ArrowDown: KEYS.j, ArrowUp: KEYS.k };

const VIEWER_KEYS = {
  ...Object.fromEntries(MODES.map((mode, i) => [i + 1, () => viewer.setMode(mode)])),
  "+": () => viewer.zoomBy(2),
  "=": () => viewer.zoomBy(2),
  "-": () => viewer.zoomBy(0.5),
  0: () => viewer.fit(),
  w: () => viewer.showWorst(),
  ArrowLeft: () => viewer.stepCursor(-1, 0),
  ArrowRight: () => viewer.stepCursor(1, 0),
  ArrowUp: () => viewer.stepCursor(0, -1),
  ArrowDown: () => viewer.stepCursor(0, 1),
};

const FILTER_KEYS = {
  Enter: () => byId("filter").blur(),
  Escape: () => {
    setFilter({ filter: "" });
    byId("filter").blur();
  },
};

function keysFor(target) {
  if (target === byId("filter")) return FILTER_KEYS;
  const viewerListens = !byId("viewer").hidden && target !== byId("split");
  return { ...KEYS, ...(viewerListens && VIEWER_KEYS), ...(target === byId("scenes") && LIST_KEYS) };
}

addEventListener("keydown", (event) => {
  const keys = keysFor(event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});
