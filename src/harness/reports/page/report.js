// The list of scenes, the chosen scene and the keyboard. Everything from the
// results reaches the page through textContent.

const WORST_FIRST = ["error", "failed", "missing", "updated", "passed"];
const results = JSON.parse(byId("results").textContent);
const rank = (item) => WORST_FIRST.indexOf(item.outcome);
const scenes = [...results.scenes].sort((a, b) => rank(a) - rank(b) || b.unnoticed.length - a.unnoticed.length);
const viewer = new Viewer();
const chosen = { outcome: null, scene: null, check: null };

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

async function copy(code, button) {
  getSelection().selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected"; // a page that came over plain HTTP has no clipboard
  }
}

function commandBox(label, command) {
  const box = element("div", "", "command"), code = element("code", command), button = element("button", "Copy");
  button.onclick = () => copy(code, button);
  box.append(element("span", label), code, button);
  return box;
}

async function showPictures(check) {
  viewer.clear();
  byId("viewer").hidden = check?.pictures === undefined;
  if (byId("viewer").hidden) return;
  byId("readout").textContent = "Loading…";
  const captions = check.kind === "loop" ? ["Frame 0", `Frame ${check.frame}`]
    : check.outcome === "updated" ? ["Old golden", "New golden"] : ["Golden", "Actual"];
  try {
    const [expected, actual] = await loadPictures(check.pictures);
    if (check === chosen.check) viewer.show(expected, actual, check.verdict, captions);
  } catch (error) {
    if (check === chosen.check) byId("readout").textContent = `The pictures cannot be shown: ${error.message}`;
  }
}

function chooseCheck(check) {
  const { scene } = chosen;
  chosen.check = check;
  scene.checks.forEach((other, i) => byId("checks").children[i].setAttribute("aria-pressed", other === check));
  byId("checks").querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  byId("message").textContent = check
    ? check.message ?? (check.kind === "golden" ? "It is identical to its golden." : "It holds.") : "";
  const several = scene.checks.filter((other) => other.accept).length > 1;
  byId("accept").replaceChildren(
    ...(scene.accept ? [commandBox("Accept this scene", scene.accept)] : []),
    ...(several && check.accept ? [commandBox("or this picture", check.accept)] : []));
  showPictures(check);
}

function chooseScene(scene) {
  chosen.scene?.row.setAttribute("aria-selected", false);
  chosen.scene = scene;
  byId("scene").hidden = !scene;
  byId("nothing").hidden = Boolean(scene);
  if (!scene) return;
  scene.row.setAttribute("aria-selected", true);
  scene.row.scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", `#${encodeURIComponent(scene.name)}`);

  Object.assign(byId("outcome"), { textContent: scene.outcome, className: scene.outcome });
  byId("name").textContent = scene.name;
  byId("facts").textContent = [scene.path, `${scene.seconds.toFixed(2)} s`, scene.renderer].filter(Boolean).join("  ·  ");
  byId("diagnostics").textContent = scene.diagnostics;
  const notes = [...scene.notes, ...scene.unnoticed.map((name) => `no golden notices a change to ${name}`)];
  byId("notes").replaceChildren(...notes.map((note) => element("li", note)));
  byId("checks").replaceChildren(...scene.checks.map((check) =>
    Object.assign(element("button", check.label, `marked ${check.outcome}`), { onclick: () => chooseCheck(check) })));
  chooseCheck(scene.checks.reduce((worst, check) => (rank(check) < rank(worst) ? check : worst), scene.checks[0]));
}

const shownScenes = () => scenes.filter((scene) => !scene.row.hidden);

function applyFilter() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  for (const scene of scenes) {
    scene.row.hidden = (chosen.outcome && scene.outcome !== chosen.outcome)
      || !words.every((word) => scene.name.toLowerCase().includes(word));
  }
  for (const button of byId("outcomes").children) button.setAttribute("aria-pressed", button.value === chosen.outcome);
  if (!chosen.scene || chosen.scene.row.hidden) chooseScene(shownScenes()[0]);
}

function step(items, current, by, choose) {
  const next = items[items.indexOf(current) + by];
  if (next) choose(next);
}

const KEYS = {
  j: () => step(shownScenes(), chosen.scene, 1, chooseScene),
  k: () => step(shownScenes(), chosen.scene, -1, chooseScene),
  l: () => step(chosen.scene?.checks ?? [], chosen.check, 1, chooseCheck),
  h: () => step(chosen.scene?.checks ?? [], chosen.check, -1, chooseCheck),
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
  c: () => byId("accept").querySelector("button")?.click(),
  "/": () => byId("filter").focus(),
};

function handleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === byId("filter")) {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  const arrowIsTaken = event.target === byId("split") || byId("viewer").hidden;
  if (!Object.hasOwn(KEYS, event.key) || (event.key.startsWith("Arrow") && arrowIsTaken)) return;
  event.preventDefault();
  KEYS[event.key]();
}

function listScenes() {
  for (const scene of scenes) {
    scene.row = element("li", scene.name, `marked ${scene.outcome}`);
    Object.assign(scene.row, { title: `${scene.name}: ${scene.outcome}`, onclick: () => chooseScene(scene) });
    scene.row.setAttribute("role", "option");
    byId("scenes").append(scene.row);
  }
  for (const outcome of WORST_FIRST.filter((name) => results.counts[name])) {
    const button = element("button", `${results.counts[outcome]} ${outcome}`, `marked ${outcome}`);
    button.value = outcome;
    button.onclick = () => {
      chosen.outcome = chosen.outcome === outcome ? null : outcome;
      applyFilter();
    };
    byId("outcomes").append(button);
  }
}

function listUnused() {
  const box = byId("unused");
  box.hidden = !results.unused.length;
  box.firstElementChild.textContent = `Goldens ${results.pruned ? "removed" : "that no test uses"}: ${results.unused.length}`;
  for (const path of results.unused) box.lastElementChild.append(element("li", path));
}

const linkedScene = () => scenes.find((scene) => `#${encodeURIComponent(scene.name)}` === location.hash);

document.title = `goldframe: ${results.summary}`;
Object.assign(byId("summary"), { textContent: results.summary, className: `marked ${results.outcome}` });
byId("run-diagnostics").textContent = results.diagnostics;
if (results.accept) byId("accept-all").append(commandBox("Accept all", results.accept));
listScenes();
listUnused();
chooseScene(linkedScene() ?? scenes[0]);
byId("filter").oninput = applyFilter;
addEventListener("keydown", handleKey);
addEventListener("hashchange", () => chooseScene(linkedScene() ?? chosen.scene));
