// Building the page. Strings only ever become text nodes, never markup.
/* exported byId, html, svg, count, counted, percent, thousandths */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const wholeNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

/** @param {number} n */
const count = (n) => wholeNumber.format(n);

/** @type {(n: number, noun: string) => string} */
const counted = (n, noun) => `${count(n)} ${noun}${count(n) === "1" ? "" : "s"}`;

/**
 * A share, with a decimal only if it rests on a thousand observations.
 * @type {(share: number, observations: number) => string}
 */
function percent(share, observations) {
  if (Number.isNaN(share)) return "–";
  const digits = observations >= 1000 ? 1 : 0;
  const text = (100 * share).toFixed(digits);
  if (share > 0 && Number(text) === 0) return `<${10 ** -digits}%`;
  return share < 1 && Number(text) === 100 ? `>${100 - 10 ** -digits}%` : `${text}%`;
}

/** @param {number | null} probability */
const thousandths = (probability) => probability?.toFixed(3) ?? "";
