// Fetches the files of a check's pictures: from the page itself, or from a script in report-data/.

/** For each check whose pictures cannot be shown, the reason. */
const unavailable = new Map();

const inlineText = (check) => byId(`pictures-${check.rank}`)?.textContent;
const outsideChanges = changes.filter((check) => !byId(`pictures-${check.rank}`));

/** Called by the scripts in report-data/. */
function deliverPictures(format, review, text) {
  document.currentScript.delivery = { review, text };
}

function outsideText(check) {
  const src = `report-data/${check.rank}.js`;
  return new Promise((resolve, reject) => {
    const script = element("script", { src });
    script.onload = script.onerror = ({ type }) => {
      script.remove();
      if (script.delivery?.review === check.review) resolve(script.delivery.text);
      else reject(new Error(`${src} is ${type === "error" ? "not beside this page" : "damaged, or from another run"}`));
    };
    document.head.append(script);
  });
}

function fromBase64(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Returns the expected and the actual picture, of which one may be null; or null if they are unavailable. */
async function loadPictures(check, decode) {
  if (unavailable.has(check)) return null;
  try {
    const files = (inlineText(check) ?? await outsideText(check)).split(",");
    return await Promise.all(files.map((file) => (file ? decode(fromBase64(file)) : null)));
  } catch (error) {
    unavailable.set(check, error.message);
    update();
    return null;
  }
}

/** A page that was copied alone must know so before it offers any command. */
async function findOutsidePictures() {
  try {
    if (outsideChanges.length) await outsideText(outsideChanges[0]);
  } catch (error) {
    for (const check of outsideChanges) unavailable.set(check, error.message);
  }
}

renderers.push(() => {
  const [reason] = unavailable.values();
  byId("incomplete").textContent = reason
    ? `This copy of the report lacks ${unavailable.size} of its ${counted(changes.length, "picture")}: ${reason}. `
      + "No command here accepts those. Open the page in its results folder to see them all."
    : "";
});
