// What the other scripts share. They are joined into one module, so each sees the names of those before it.
// Pages are built from elements and text nodes alone: what players wrote can never become markup.

const byId = (id) => document.getElementById(id);
const readJson = (id) => JSON.parse(byId(id).textContent);

const STRINGS = Object.assign(
  {},
  ...[...document.querySelectorAll("script.strings")].map((script) => JSON.parse(script.textContent)),
);
const NUMBERS = new Intl.NumberFormat(document.documentElement.lang);

function say(key, values = {}) {
  return STRINGS[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** An element. A function among the attributes listens to that event; false and null are left out. */
function el(tag, attributes = {}, ...children) {
  return fill(setAttributes(document.createElement(tag), attributes), ...children);
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return element;
}

/** Replaces an element's children. The focus stays on the control with the same `data-key`. */
function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset?.key;
  element.replaceChildren(...children.flat(2).filter(Boolean));
  if (focused) element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  return element;
}

function button(label, click, attributes = {}) {
  return el("button", { type: "button", click, ...attributes }, label);
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The form in which words are compared, as on the host: no case, accents or extra spaces. */
function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replaceAll("’", "'")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .trim();
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Puts the interactive part in the place that the page keeps for it, or else at its end. */
function mountViewer() {
  const place = byId("viewer") ?? document.querySelector("main").appendChild(el("div", { id: "viewer" }));
  place.append(byId("viewer-markup").content);
}
