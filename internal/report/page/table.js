// The table of genes. Only one page of rows is ever in the document.
/* exported GeneTable */

const rowsPerPage = 15;

/** @type {Record<string, string>} */
const partialNames = { no: "", "5prime": "no start", "3prime": "no stop", both: "no start or stop" };

/** @type {{name: string, key: (gene: Gene) => number | string, text: (gene: Gene) => string, numeric?: boolean}[]} */
const columns = [
  { name: "ID", key: (g) => g.order, text: (g) => g.id },
  { name: "Start", key: (g) => g.start, text: (g) => count(g.start), numeric: true },
  { name: "End", key: (g) => g.end, text: (g) => count(g.end), numeric: true },
  { name: "Strand", key: (g) => g.strand, text: (g) => (g.strand === "+" ? "+" : "−") },
  { name: "Length", key: (g) => g.length, text: (g) => count(g.length), numeric: true },
  { name: "Start codon", key: (g) => g.startCodon, text: (g) => g.startCodon },
  { name: "Partial", key: (g) => g.partial, text: (g) => partialNames[g.partial] },
  { name: "Probability", key: (g) => g.probability, text: (g) => g.probability.toFixed(3), numeric: true },
  { name: "Start probability", key: (g) => g.startProbability ?? 2, text: (g) => g.startProbability?.toFixed(3) ?? "", numeric: true },
];

/** @type {Record<string, (gene: Gene) => boolean>} */
const filters = {
  all: () => true,
  doubtful: (g) => g.probability < 0.9,
  doubtfulStart: (g) => (g.startProbability ?? 1) < 0.9,
  partial: (g) => g.partial !== "no",
  complete: (g) => g.partial === "no",
};

/**
 * A query matches part of an ID, or as record:start-end the genes that touch that range.
 * @param {string} query
 * @returns {(gene: Gene) => boolean}
 */
function matcher(query) {
  const text = query.trim().toLowerCase();
  const colon = text.lastIndexOf(":");
  const name = text.slice(0, Math.max(colon, 0));
  const range = parseRange(text.slice(colon + 1));
  return (g) =>
    g.id.toLowerCase().includes(text) ||
    (range !== null &&
      ((g.start <= range[1] && g.end >= range[0]) || g.end - g.record.length >= range[0]) &&
      (name === "" || g.record.name.toLowerCase() === name));
}

class GeneTable {
  /**
   * @param {Gene[]} genes
   * @param {(gene: Gene) => void} onChoose
   */
  constructor(genes, onChoose) {
    this.genes = genes;
    this.onChoose = onChoose;
    this.matches = genes;
    this.first = 0;
    this.sortColumn = columns[0];
    this.direction = 1;
    /** @type {Gene | undefined} */
    this.chosen = undefined;
    this.table = byId("table", HTMLTableElement);
    this.search = byId("search", HTMLInputElement);
    this.filter = byId("filter", HTMLSelectElement);
    this.previous = byId("previous", HTMLButtonElement);
    this.next = byId("next", HTMLButtonElement);

    this.headings = columns.map((column) => {
      const button = html("button", {}, column.name);
      button.onclick = () => {
        this.direction = column === this.sortColumn ? -this.direction : 1;
        this.sortColumn = column;
        this.select();
      };
      return html("th", { scope: "col", class: column.numeric ? "number" : "" }, button);
    });
    this.table.tHead?.append(html("tr", {}, ...this.headings));
    this.search.oninput = this.filter.onchange = () => this.select();
    this.previous.onclick = () => this.turnTo(this.first - rowsPerPage);
    this.next.onclick = () => this.turnTo(this.first + rowsPerPage);
    this.select();
  }

  select() {
    const { key } = this.sortColumn;
    this.matches = this.genes
      .filter(filters[this.filter.value])
      .filter(matcher(this.search.value))
      .sort((a, b) => this.direction * (key(a) < key(b) ? -1 : Number(key(a) > key(b))));
    this.headings.forEach((heading, i) => {
      heading.ariaSort = columns[i] !== this.sortColumn ? "none" : this.direction > 0 ? "ascending" : "descending";
    });
    this.turnTo(0);
  }

  /** @param {Gene} gene */
  show(gene) {
    this.chosen = gene;
    const row = this.matches.indexOf(gene);
    this.turnTo(row < 0 ? this.first : row - (row % rowsPerPage));
  }

  /** @param {number} first */
  turnTo(first) {
    this.first = first;
    const page = this.matches.slice(first, first + rowsPerPage);
    this.table.tBodies[0].replaceChildren(...page.map((gene) => this.row(gene)));
    this.previous.disabled = first === 0;
    this.next.disabled = first + rowsPerPage >= this.matches.length;
    byId("count", HTMLElement).textContent = page.length
      ? `${count(first + 1)}–${count(first + page.length)} of ${count(this.matches.length)}`
      : "No gene matches";
  }

  /** @param {Gene} gene */
  row(gene) {
    const row = html("tr", { tabindex: 0, title: gene.id, class: gene === this.chosen ? "chosen" : "" },
      ...columns.map((column) => html("td", { class: column.numeric ? "number" : "" }, column.text(gene))));
    row.onclick = () => {
      this.chosen = gene;
      this.table.querySelector(".chosen")?.classList.remove("chosen");
      row.classList.add("chosen");
      this.onChoose(gene);
    };
    row.onkeydown = (event) => {
      if (event.key === "Enter") row.click();
    };
    return row;
  }
}
