// One scene: its diagnostics, its checks, and the pictures of the chosen check.

const viewer = new Viewer();
new Gestures(viewer);

function checkCounts({ checks }) {
  const counts = WORST_FIRST.map((outcome) => [checks.filter((check) => check.outcome === outcome).length, outcome]);
  return `${counted(checks.length, "check")}: ${counts.filter(([count]) => count).map((pair) => pair.join(" ")).join(", ")}`;
}

function notesOn(scene) {
  const files = causes.filter((cause) => cause.names.has(scene.name)).flatMap((cause) => cause.files);
  return [
    ...(files.length && scenes.length > 1 ? [`no passing scene reads ${files.join(", ")}`] : []),
    ...scene.notes,
    ...scene.unnoticed.map((name) => `no golden notices a change to ${name}`),
  ];
}

function showScene(scene) {
  Object.assign(byId("outcome"), { textContent: scene.outcome, className: scene.outcome });
  byId("name").replaceChildren(pathLabel(scene.name));
  byId("facts").textContent =
    [scene.path, scene.seconds && `${scene.seconds.toFixed(2)} s`, scene.renderer].filter(Boolean).join("  ·  ");
  byId("diagnostics").textContent = scene.diagnostics;
  byId("notes").replaceChildren(...notesOn(scene).map((note) => element("li", {}, note)));
  byId("check-counts").textContent = scene.checks.length > 1 ? checkCounts(scene) : "";
  byId("checks").hidden = scene.checks[0]?.frame === undefined;
  byId("checks").replaceChildren(...scene.checks.map((check) =>
    element("button", { className: `outcome ${check.outcome}`, onclick: () => choose(scene, check) },
      check.kind === "call" && check.message ? check.message.slice(0, 40) : check.label)));
  byId("scene").scrollIntoView();
}

function captionsOf(check) {
  if (check.kind === "loop") return ["Frame 0", `Frame ${check.frame}`];
  return check.outcome === "updated" ? ["Old golden", "New golden"] : ["Golden", "Actual"];
}

async function showPictures(check) {
  byId("readout").textContent = "Loading…";
  const pictures = await loadPictures(check, decodePng);
  if (pictures && check === state.check) viewer.show(check.scene.name, pictures, captionsOf(check), check.verdict ?? {});
}

function showCheck(scene, check) {
  scene.checks.forEach((other, i) => { byId("checks").children[i].ariaPressed = String(other === check); });
  byId("checks").querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  byId("check-diagnostic").textContent = check?.diagnostic ?? "";
  byId("message").textContent = check && !check.diagnostic
    ? check.message ?? (check.kind === "golden" ? "It is identical to its golden." : "It holds.") : "";
  viewer.clear();
  if (hasPictures(check)) whileBusy(showPictures(check));
}

function refusalOf(scene, check) {
  if (unavailable.has(check)) return `This picture cannot be shown, or accepted unseen: ${unavailable.get(check)}.`;
  return scene.refusal && hasFailed(scene) ? `Nothing here can be accepted: ${scene.refusal}.` : "";
}

function showCommands(scene, check) {
  const all = scene.checks.filter((other) => other.operand);
  byId("refusal").textContent = refusalOf(scene, check);
  byId("mark-label").hidden = !canAccept(check);
  byId("mark").checked = state.marks.has(check);
  showCommand("accept-picture", "Accept this picture", canAccept(check) ? pictureCommand(check) : "");
  showCommand("accept-scene", "Accept this scene", all.length && all.every(canAccept) ? sceneCommand(scene, all) : "");
  byId("accept-scene").hidden = all.length === 1 && all[0] === check;
}

byId("previous").onclick = () => stepPicture(-1);
byId("next").onclick = () => stepPicture(1);
byId("back").onclick = () => choose(null);
byId("mark").onchange = () => setMarks([state.check], byId("mark").checked);

let onShow = {};

renderers.push(() => {
  const { scene, check } = state, before = onShow;
  onShow = { scene, check };
  byId("scene").hidden = !scene;
  byId("viewer").hidden = !hasPictures(check) || unavailable.has(check);
  if (!scene) return cards.get(before.check)?.card.scrollIntoView({ block: "nearest" });
  if (scene !== before.scene) showScene(scene);
  if (scene !== before.scene || check !== before.check) showCheck(scene, check);
  showCommands(scene, check);
  const shown = shownChanges(), place = shown.indexOf(check);
  byId("previous").disabled = !shown[place - 1];
  byId("next").disabled = !shown[place + 1];
});
