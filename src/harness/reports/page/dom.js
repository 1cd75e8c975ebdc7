// Small helpers. Everything from the results reaches the page as text, through these.

const byId = (id) => document.getElementById(id);

/** `children` are elements and strings; those that are null or undefined are left out. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null && child !== undefined));
  return made;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** A path that wraps after its slashes, with its folders dimmed. */
function pathLabel(path) {
  const steps = path.split("/"), last = steps.pop();
  const folders = steps.flatMap((step) => [`${step}/`, element("wbr")]);
  return element("span", { className: "path" }, steps.length ? element("span", { className: "dim" }, ...folders) : null, last);
}

let tasksUnderWay = 0;

/** Marks the page as busy until the promise settles. */
async function whileBusy(promise) {
  document.body.ariaBusy = String(++tasksUnderWay > 0);
  try {
    return await promise;
  } finally {
    document.body.ariaBusy = String(--tasksUnderWay > 0);
  }
}
