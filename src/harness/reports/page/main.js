// Starts the page.

/** With one scene to look at, the overview would only be in the way. */
function onlyScene() {
  const unsettled = scenes.filter((scene) => scene.outcome !== "passed");
  return unsettled.length > 1 || (!unsettled.length && results.coverage.length) ? null : scenes[0] ?? null;
}

async function start() {
  document.title = `goldframe: ${results.summary}`;
  Object.assign(byId("summary"), { textContent: results.summary, className: `outcome ${results.outcome}` });
  byId("run-diagnostics").textContent = results.diagnostics;
  await findOutsidePictures();

  Object.assign(state, readAddress());
  const saved = savedState();
  if (saved) {
    restoreState(saved);
    viewer.view = saved.view;
  }
  update();
  if (!location.href.includes("#") && onlyScene()) choose(onlyScene());
  addEventListener("hashchange", () => update(readAddress()));
  addEventListener("pagehide", () => saveState(viewer.view));
}

whileBusy(start());
