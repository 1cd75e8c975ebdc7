// The filters, and the list of scenes.

/** A bar whose length grows with the square root of the change, so that small ones show. */
function changeBar(check) {
  const bar = element("span", { className: "bar", title: check.change });
  bar.style.setProperty("--size", Math.sqrt(check.rms_error / (changes[0].rms_error || 1)));
  return bar;
}

const rows = new Map(scenes.map((scene, index) => {
  const row = element("li", { id: `row-${index}`, role: "option", className: `outcome ${scene.outcome}` },
    pathLabel(scene.name), scene.largestChange?.change ? changeBar(scene.largestChange) : null);
  row.onclick = () => choose(scene);
  return [scene, row];
}));
byId("scenes").append(...rows.values());

for (const outcome of WORST_FIRST) {
  const count = scenes.filter((scene) => scene.outcomes.has(outcome)).length;
  const onclick = () => setFilter({ outcome: state.outcome === outcome ? null : outcome });
  if (count) byId("outcomes").append(element("button", { className: `outcome ${outcome}`, value: outcome, onclick }, `${count} ${outcome}`));
}

byId("unused").hidden = !results.unused.length;
byId("unused").append(
  element("summary", {}, `Goldens ${results.pruned ? "removed" : "that no test uses"}: ${results.unused.length}`),
  element("ul", {}, ...results.unused.map((path) => element("li", {}, pathLabel(path)))));

byId("filter").oninput = () => setFilter({ filter: byId("filter").value });
byId("show-overview").onclick = () => choose(null);
byId("clear-cause").onclick = () => setFilter({ cause: null });

/** Scrolls the list alone; on a phone, scrollIntoView() would move the page too. */
function revealRow(row) {
  const list = byId("scenes");
  list.scrollTop = clamp(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop);
}

function selectRow(row) {
  const list = byId("scenes"), before = list.querySelector('[aria-selected="true"]') ?? undefined;
  if (row === before) return;
  before?.removeAttribute("aria-selected");
  row?.setAttribute("aria-selected", true);
  list.setAttribute("aria-activedescendant", row?.id ?? "");
  if (row) revealRow(row);
}

renderers.push(() => {
  if (byId("filter").value !== state.filter) byId("filter").value = state.filter;
  for (const button of byId("outcomes").children) button.ariaPressed = String(button.value === state.outcome);
  byId("clear-cause").hidden = !state.cause;
  byId("clear-cause").textContent = state.cause ? `✕ Readers of ${state.cause.files[0]}` : "";
  byId("show-overview").ariaPressed = String(!state.scene);
  for (const [scene, row] of rows) row.hidden = !isShown(scene);
  selectRow(rows.get(state.scene));
});
