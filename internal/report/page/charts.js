// Histograms and sequence logos, as SVG.
/* exported roundStep, panel, histogram, logo, positionLabels */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * The smallest of 1, 2, 5, 10, 20, … times a power of ten that is at least this.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((m) => m * power >= least) ?? 10);
}

/** @type {(title: string, note: string, width: number, height: number, marks: SVGElement[]) => HTMLElement} */
const panel = (title, note, width, height, marks) =>
  html("figure", {},
    html("figcaption", {}, html("h3", {}, title), html("p", { class: "note" }, note)),
    html("div", {}, svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title }, ...marks)));

/** @type {(x: number, y: number, text: string, anchor?: string) => SVGElement} */
const label = (x, y, text, anchor = "middle") => svg("text", { x, y, "text-anchor": anchor }, text);

/**
 * Grid lines with their values, from 0 to at least `most`.
 * @param {Box} box
 * @param {number} most
 * @param {number} leastStep
 * @param {(value: number) => string} format
 */
function valueAxis(box, most, leastStep, format) {
  const step = roundStep(Math.max(most / Math.floor(box.height / 30), leastStep));
  const steps = Math.max(1, Math.ceil(most / step));
  const marks = [];
  for (let i = 0; i <= steps; i++) {
    const y = box.y + box.height * (1 - i / steps);
    marks.push(svg("line", { class: "grid", x1: box.x, x2: box.x + box.width, y1: y, y2: y }));
    marks.push(label(box.x - 6, y + 4, format(i * step), "end"));
  }
  return { marks, scale: box.height / (steps * step) };
}

/**
 * Bars, with the second series stacked on the first.
 * @param {Box} box
 * @param {object} chart
 * @param {number[][]} chart.series
 * @param {[number, string][]} chart.ticks places in bins, and their labels
 * @param {string} chart.axis
 * @param {(bin: number) => string} chart.describe names a bin
 * @param {boolean} [chart.shares] the values are shares and not counts
 */
function histogram(box, { series, ticks, axis, describe, shares }) {
  const sums = series[0].map((_, bin) => series.reduce((sum, values) => sum + values[bin], 0));
  const compact = new Intl.NumberFormat("en", shares ? { style: "percent" } : { notation: "compact" });
  const { marks, scale } = valueAxis(box, Math.max(...sums), shares ? 0.01 : 1, compact.format);
  const width = box.width / sums.length;
  const bottom = box.y + box.height;
  sums.forEach((sum, bin) => {
    let y = bottom;
    series.forEach((values, layer) => {
      const height = values[bin] * scale;
      y -= height;
      marks.push(svg("rect", { class: layer ? "second" : "main", x: box.x + width * (bin + 0.07), y, width: width * 0.86, height },
        svg("title", {}, `${describe(bin)}: ${shares ? percent(sum, 0) : count(sum)}`)));
    });
  });
  marks.push(...ticks.map(([bin, text]) => label(box.x + bin * width, bottom + 15, text)));
  return [...marks, label(box.x + box.width / 2, bottom + 31, axis)];
}

/** Outlines in a unit square, so that letters fill their height whatever fonts there are. */
const letterOutlines = {
  A: "M0 1 .38 0H.62L1 1H.78L.69 .74H.31L.22 1ZM.37 .56H.63L.5 .2Z",
  C: "M.97 .22A.53 .5 0 1 0 .97 .78L.79 .67A.31 .32 0 1 1 .79 .33Z",
  G: "M.95 .22A.52 .5 0 1 0 1 .69V.47H.54V.64H.79A.3 .32 0 1 1 .77 .33Z",
  T: "M0 0H1V.18H.61V1H.39V.18H0Z",
};

/**
 * A sequence logo: each stack is as tall as its information, in bits.
 * @param {Box} box
 * @param {number[][]} columns weights of A, C, G and T at each position
 * @param {number} leastBits the axis reaches at least this
 * @param {boolean} counts the weights are counts, so the information that so few would show by chance is taken off
 */
function logo(box, columns, leastBits, counts) {
  const stacks = columns.map((weights) => {
    const total = weights.reduce((a, b) => a + b);
    const shares = weights.map((weight) => (total ? weight / total : 0.25));
    const chance = counts ? 3 / (2 * Math.LN2 * total) : 0;
    const bits = Math.max(0, shares.reduce((sum, p) => sum + (p ? p * Math.log2(p) : 0), 2 - chance));
    return { bits, total, letters: Object.entries(letterOutlines).map(([letter, d], i) => ({ letter, d, share: shares[i] })) };
  });
  const most = Math.max(leastBits, ...stacks.map((stack) => stack.bits));
  const { marks, scale } = valueAxis(box, most, 0.01, (bits) => String(Number(bits.toFixed(2))));
  marks.push(svg("text", { transform: `translate(10 ${box.y + box.height / 2}) rotate(-90)`, "text-anchor": "middle" }, "bits"));
  const width = box.width / columns.length;
  stacks.forEach(({ bits, total, letters }, position) => {
    let y = box.y + box.height;
    for (const { letter, d, share } of letters.sort((a, b) => a.share - b.share)) {
      const height = share * bits * scale;
      y -= height;
      const transform = `translate(${box.x + width * (position + 0.05)} ${y}) scale(${width * 0.9} ${height})`;
      marks.push(svg("path", { class: letter, d, transform, "fill-rule": "evenodd" }, svg("title", {}, `${letter} ${percent(share, counts ? total : 0)}`)));
    }
  });
  return marks;
}

/** @type {(box: Box, names: string[], axis: string) => SVGElement[]} */
const positionLabels = (box, names, axis) => [
  ...names.map((name, i) => label(box.x + (box.width * (i + 0.5)) / names.length, box.y + box.height + 15, name)),
  label(box.x + box.width / 2, box.y + box.height + 31, axis),
];
