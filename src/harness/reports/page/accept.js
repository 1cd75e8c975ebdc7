// Marks, and the commands that accept pictures. accept.c makes their words.

const canAccept = (check) => Boolean(check?.operand) && !unavailable.has(check);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

/** As gf_review_add() does. */
const reviewHash = (checks) =>
  checks.reduce((hash, check) => hash ^ BigInt(`0x${check.review}`), 0n).toString(16).padStart(12, "0");

/** A scene's name stands for all of its pictures, which keeps long commands short. */
function operandsOf(checks) {
  return [...groupBy(checks, (check) => check.scene)].flatMap(([scene, chosen]) =>
    (chosen.length === scene.checks.filter((check) => check.operand).length
      ? [scene.operand] : chosen.map((check) => check.operand)));
}

function commandWith(prefix, checks, operands) {
  const reviewed = `--reviewed ${reviewHash(checks)}`, names = operands.join(" ");
  return operands.some((word) => /^'?-/.test(word)) ? `${prefix} ${reviewed} -- ${names}` : `${prefix} ${names} ${reviewed}`;
}

/** Each folder of goldens needs a command of its own. */
function commandFor(checks) {
  const batches = [...groupBy(checks, (check) => check.scene.prefix)];
  if (batches.length === 1 && checks.length === candidates.length && checks.length > 1) {
    return `${batches[0][0]} --all --reviewed ${reviewHash(checks)}`;
  }
  return batches.map(([prefix, batch]) => commandWith(prefix, batch, operandsOf(batch))).join(" && ");
}

const pictureCommand = (check) => commandWith(check.scene.prefix, [check], [check.operand]);
const sceneCommand = (scene, checks) => commandWith(scene.prefix, checks, operandsOf(checks));

const COPIED_MS = 1500;

async function copy(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code); // a page that came over plain HTTP has no clipboard
    button.textContent = "Selected";
  }
  clearTimeout(button.timer);
  button.timer = setTimeout(() => { button.textContent = "Copy"; }, COPIED_MS);
}

/** Fills the element `id` with a command and its button, or empties it if the command is "". */
function showCommand(id, label, command) {
  const box = byId(id);
  if (box.firstChild?.textContent === label && box.querySelector("code").textContent === command) return;
  const code = element("code", {}, command), button = element("button", { onclick: () => copy(code, button) }, "Copy");
  box.replaceChildren(...(command ? [element("span", {}, label), code, button] : []));
}

/** Where there is no command, an earlier one must not be pasted in its place. */
function copyCommand(id) {
  const button = byId(id).querySelector("button");
  if (button) return button.click();
  navigator.clipboard?.writeText("").catch(() => {});
  byId("status").textContent = "There is no such command to copy.";
  setTimeout(() => { byId("status").textContent = ""; }, 2 * COPIED_MS);
}

function setMarks(checks, marked) {
  for (const check of checks.filter(canAccept)) state.marks[marked ? "add" : "delete"](check);
  update();
}

byId("clear-marks").onclick = () => update({ marks: new Set() });

renderers.push(() => {
  const shown = shownChanges().filter(canAccept);
  const isAll = !isFiltered() && shown.length === changes.filter(hasFailed).length;
  const label = isAll ? "Accept all" : `Accept ${counted(shown.length, "picture")}${isFiltered() ? " shown" : ""}`;
  showCommand("accept-all", label, commandFor(shown));

  const marked = candidates.filter((check) => state.marks.has(check) && canAccept(check));
  const hidden = marked.length - shown.filter((check) => state.marks.has(check)).length;
  showCommand("accept-marked", `Accept ${marked.length} marked${hidden ? ` (${hidden} hidden by the filter)` : ""}`, commandFor(marked));
  byId("marks").hidden = !marked.length;
});
