// The results, worst first. report_page.c says what they hold besides results.json.

const WORST_FIRST = ["error", "failed", "missing", "updated", "passed"];
const results = JSON.parse(byId("results").textContent);

const severity = (item) => WORST_FIRST.indexOf(item.outcome);
const hasFailed = (item) => severity(item) < WORST_FIRST.indexOf("updated");
const hasPictures = (check) => check?.rank !== undefined;

for (const scene of results.scenes) {
  scene.checks.sort((a, b) => severity(a) - severity(b));
  for (const check of scene.checks) {
    check.scene = scene;
    check.name = check.frame === undefined ? scene.name : `${scene.name}/${check.file}`;
  }
  scene.largestChange = scene.checks.filter(hasPictures).sort((a, b) => a.rank - b.rank)[0];
  scene.outcomes = new Set([scene.outcome, ...scene.checks.filter(hasFailed).map((check) => check.outcome)]);
}

/** The checks that have pictures, from the largest change to the least. */
const changes = results.scenes.flatMap((scene) => scene.checks.filter(hasPictures)).sort((a, b) => a.rank - b.rank);

/** Those that `approve` can take. */
const candidates = changes.filter((check) => check.operand);

/** Tells whether a scene is wrong in a way that no picture shows. */
const failsUnseen = (scene) => scene.outcome === "error" || scene.checks.some((check) => hasFailed(check) && !hasPictures(check));

const scenes = [...results.scenes].sort((a, b) =>
  severity(a) - severity(b)
  || (a.largestChange?.rank ?? -1) - (b.largestChange?.rank ?? -1)
  || b.unnoticed.length - a.unnoticed.length);

const causes = results.causes.map(({ files, scenes: names }) => ({ files, names: new Set(names) }));
