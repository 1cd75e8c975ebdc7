// What the reviewer has chosen. The address names the scene, and the rest survives a reload.

const state = {
  scene: null, // null for the overview
  check: null,
  filter: "",
  outcome: null,
  cause: null,
  marks: new Set(),
};

/** Each redraws one part of the page from the state. */
const renderers = [];

function update(changed = {}) {
  Object.assign(state, changed);
  for (const render of renderers) render();
}

const isFiltered = () => Boolean(state.filter.trim() || state.outcome || state.cause);

function isShown(scene) {
  const name = scene.name.toLowerCase();
  return (!state.outcome || scene.outcomes.has(state.outcome))
    && (!state.cause || state.cause.names.has(scene.name))
    && state.filter.toLowerCase().split(/\s+/).every((word) => name.includes(word));
}

const passesOutcomeFilter = (check) => [null, "error", check.outcome].includes(state.outcome);
const shownChanges = () => changes.filter((check) => passesOutcomeFilter(check) && isShown(check.scene));

function firstCheck(scene) {
  const wanted = scene.checks.filter((check) => check.outcome === (state.outcome ?? scene.outcome));
  return wanted.includes(scene.largestChange) ? scene.largestChange : wanted[0] ?? scene.checks[0] ?? null;
}

const addressOf = (name) => `#${name.split("/").map(encodeURIComponent).join("/")}`;

/** Opens a scene, or the overview for null. Back leads from a scene to the overview. */
function choose(scene, check = scene && firstCheck(scene)) {
  const method = Boolean(scene) === Boolean(state.scene) ? "replaceState" : "pushState";
  const isNew = scene !== state.scene;
  update({ scene, check });
  try {
    if (isNew) history[method](null, "", addressOf(scene?.name ?? ""));
  } catch {
    // Browsers refuse when a key is held down, and the address is only a convenience.
  }
}

function step(items, current, by, go) {
  const next = items[items.indexOf(current) + by];
  if (next !== undefined) go(next);
}

const stepScene = (by) => step([null, ...scenes.filter(isShown)], state.scene, by, (scene) => choose(scene));
const stepCheck = (by) => step(state.scene?.checks ?? [], state.check, by, (check) => choose(state.scene, check));
const stepPicture = (by) => step(shownChanges(), state.check, by, (check) => choose(check.scene, check));

function setFilter(changed) {
  update(changed);
  if (state.scene && !isShown(state.scene)) choose(scenes.find(isShown) ?? null);
}

/** Reads a scene's or a picture's name, as it was typed or percent-encoded. */
function readAddress() {
  const typed = location.hash.slice(1);
  const decoded = new URLSearchParams(`name=${typed.replace(/[+&]/g, encodeURIComponent)}`).get("name");
  const isNamed = ({ name }) => name === decoded || name === typed;
  const check = changes.find(isNamed), scene = scenes.find(isNamed) ?? check?.scene ?? null;
  byId("unknown-address").textContent = typed && !scene ? `This report has nothing named '${decoded}'.` : "";
  return { scene, check: scene && (check?.scene === scene ? check : firstCheck(scene)) };
}

const STORAGE_KEY = `goldframe ${location.pathname}`;

/** Marks are kept by hash, so that none passes to a picture of a later run. */
function saveState(view) {
  const saved = {
    scene: state.scene?.name,
    check: state.scene?.checks.indexOf(state.check),
    filter: state.filter,
    outcome: state.outcome,
    cause: state.cause?.files[0],
    marks: [...state.marks].map((check) => check.review),
    view,
  };
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
  } catch {
    // A sandboxed page has no storage.
  }
}

function savedState() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}

function restoreState(saved) {
  const marks = new Set(saved.marks);
  Object.assign(state, {
    filter: saved.filter,
    outcome: scenes.some((scene) => scene.outcomes.has(saved.outcome)) ? saved.outcome : null,
    cause: causes.find((cause) => cause.files[0] === saved.cause) ?? null,
    marks: new Set(candidates.filter((check) => marks.has(check.review))),
  });
  if (state.scene && state.scene.name === saved.scene) state.check = state.scene.checks[saved.check] ?? state.check;
}
