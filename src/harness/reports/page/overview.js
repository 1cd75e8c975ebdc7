// The overview: the causes, what failed without a picture, and a card for each picture, worst first.

const CAUSES_IN_SIGHT = 4, CARDS_AT_A_TIME = 120;

function linkTo(name, onclick, ...children) {
  const link = element("a", { href: addressOf(name) }, ...children);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onclick();
  };
  return link;
}

const causeButtons = new Map(causes.map((cause) => [cause, element("button",
  { onclick: () => setFilter({ cause: state.cause === cause ? null : cause }) },
  element("b", {}, counted(cause.names.size, "scene")), " ", cause.files.join(", "))]));
byId("causes").hidden = !causes.length;
byId("main-causes").append(...[...causeButtons.values()].slice(0, CAUSES_IN_SIGHT));
byId("more-causes").hidden = causes.length <= CAUSES_IN_SIGHT;
byId("more-causes").append(element("summary", {}, `${causes.length - CAUSES_IN_SIGHT} more`),
  ...[...causeButtons.values()].slice(CAUSES_IN_SIGHT));

const problemRows = new Map(scenes.filter(failsUnseen).map((scene) => {
  const check = scene.checks.find((other) => hasFailed(other) && !hasPictures(other));
  const lines = scene.diagnostics.split("\n");
  const reason = lines.find((line) => line.includes("error: ")) ?? `${check?.label}: ${check?.message}`;
  return [scene, element("li", { className: `outcome ${scene.outcome}` },
    linkTo(scene.name, () => choose(scene, check), scene.name), " ", element("span", { className: "dim" }, reason))];
}));
byId("problems").append(...problemRows.values());

const [coverageTotal, ...coverageGaps] = results.coverage;
Object.assign(byId("coverage"), { hidden: !coverageTotal, open: !changes.length });
byId("coverage").append(element("summary", {}, coverageTotal), element("ul", {}, ...coverageGaps.map((gap) => element("li", {}, gap))));

let lastTicked = null;

/** With Shift, everything since the last tick follows this one. */
function tick(check, event) {
  const shown = shownChanges(), ends = [shown.indexOf(check), shown.indexOf(lastTicked)].sort((a, b) => a - b);
  lastTicked = check;
  setMarks(event.shiftKey && ends[0] >= 0 ? shown.slice(ends[0], ends[1] + 1) : [check], event.target.checked);
}

function createCard(check) {
  const strip = thumbnailStrip(check);
  const box = element("input", { type: "checkbox", ariaLabel: `Mark ${check.name}`, onclick: (event) => tick(check, event) });
  const size = check.change ?? (check.actual ? "new" : "no longer drawn");
  const card = element("li", { className: `card ${check.outcome}` },
    linkTo(check.name, () => choose(check.scene, check), strip,
      element("span", { className: "card-name" }, pathLabel(check.scene.name), " ",
        check.frame === undefined ? null : element("span", { className: "dim" }, check.label))),
    element("label", {}, box, check.change ? changeBar(check) : null, element("span", { className: "size" }, size)),
    check.scene.refusal ? element("span", { className: "dim" }, "Cannot be accepted") : null);
  return { card, box, strip };
}

const cards = new Map();
let cardLimit = CARDS_AT_A_TIME;

function cardFor(check) {
  if (!cards.has(check)) cards.set(check, createCard(check));
  const { card, box, strip } = cards.get(check);
  box.hidden = !canAccept(check);
  box.checked = state.marks.has(check);
  if (unavailable.has(check)) strip.replaceChildren("Not in this copy of the report");
  return card;
}

/** Leaves the cards alone if they are right, so that the focus stays. */
function showCards(shown) {
  const wanted = shown.slice(0, cardLimit).map(cardFor), present = [...byId("cards").children];
  if (present.every((card, i) => card === wanted[i])) byId("cards").append(...wanted.slice(present.length));
  else byId("cards").replaceChildren(...wanted);
  byId("more-cards").hidden = shown.length <= cardLimit;
}

function showMoreCards() {
  cardLimit += CARDS_AT_A_TIME;
  update();
}

byId("more-cards").onclick = showMoreCards;
new IntersectionObserver((entries) => entries.at(-1).isIntersecting && showMoreCards()).observe(byId("more-cards"));
byId("mark-shown").onclick = () => setMarks(shownChanges(), true);

renderers.push(() => {
  byId("overview").hidden = Boolean(state.scene);
  if (state.scene) return;
  for (const [cause, button] of causeButtons) button.ariaPressed = String(cause === state.cause);
  for (const [scene, row] of problemRows) row.hidden = !isShown(scene);
  const shown = shownChanges();
  showCards(shown);
  byId("gallery").hidden = !shown.length;
  byId("gallery-title").textContent = `${counted(shown.length, "picture")}, largest change first`;
  byId("mark-shown").hidden = !shown.some(canAccept);
  byId("nothing").hidden = shown.length > 0 || [...problemRows.keys()].some(isShown);
  byId("nothing").textContent = isFiltered() ? "No failure matches the filter." : "There is nothing to review.";
});
