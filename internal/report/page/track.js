// The view of one record, to pan and zoom, and the line under it that describes a gene.
/* exported Track */

const narrowestView = 60; // bases
const basesAPixelAtFirst = 18;
const geneMargin = 1000; // bases on each side of a chosen gene, at the least

class Track {
  /**
   * @param {Contig[]} records at least one
   * @param {{choose: (gene: Gene) => void, move: () => void}} on
   */
  constructor(records, on) {
    this.records = records;
    this.on = on;
    this.canvas = byId("track", HTMLCanvasElement);
    this.menu = byId("record", HTMLSelectElement);
    this.range = byId("range", HTMLInputElement);
    this.record = records.reduce((a, b) => (b.length > a.length ? b : a));
    /** The view, in bases from the record's beginning. */
    this.from = 0;
    this.span = 1;
    /** @type {Gene | undefined} */
    this.chosen = undefined;

    for (const { name, length, otherCode, table } of records) {
      this.menu.add(new Option(`${name} (${count(length)} bp${otherCode ? `, code ${table}` : ""})`));
    }
    this.listenToControls();
    this.listenToPointer();
    new ResizeObserver(() => paintTrack(this.canvas, this)).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => paintTrack(this.canvas, this));
  }

  /** @param {Contig} record */
  open(record, from = 0, span = 1000 * Math.ceil((basesAPixelAtFirst * this.canvas.clientWidth) / 1000)) {
    this.record = record;
    this.menu.selectedIndex = this.records.indexOf(record);
    this.view(from, span);
    this.describe(this.chosen);
  }

  /** @param {Gene} gene */
  show(gene) {
    this.chosen = gene;
    const extent = gene.end - gene.start + 1;
    const margin = Math.max(geneMargin, extent >> 1);
    this.open(gene.record, gene.start - 1 - margin, extent + 2 * margin);
  }

  /** @type {(from: number, span: number) => void} */
  view(from, span) {
    const widening = Math.max(narrowestView - span, 0);
    this.span = Math.min(span + widening, this.record.length);
    this.from = Math.min(Math.max(from - widening / 2, 0), this.record.length - this.span);
    this.range.value = `${count(this.from + 1)}-${count(this.from + this.span)}`;
    paintTrack(this.canvas, this);
    this.on.move();
  }

  /**
   * @param {number} factor by which the view widens
   * @param {number} anchor the point that stays in place, as a share of the width
   */
  zoom(factor, anchor = 0.5) {
    const span = Math.max(this.span * factor, narrowestView);
    this.view(this.from + anchor * (this.span - span), span);
  }

  listenToControls() {
    /** @type {[string, string[], () => void][]} */
    const actions = [
      ["pan-left", ["ArrowLeft"], () => this.view(this.from - this.span / 2, this.span)],
      ["pan-right", ["ArrowRight"], () => this.view(this.from + this.span / 2, this.span)],
      ["zoom-in", ["+", "="], () => this.zoom(0.5)],
      ["zoom-out", ["-"], () => this.zoom(2)],
      ["zoom-all", ["0"], () => this.view(0, Infinity)],
    ];
    for (const [id, , act] of actions) byId(id, HTMLButtonElement).onclick = act;
    this.canvas.onkeydown = (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey) actions.find(([, keys]) => keys.includes(event.key))?.[2]();
    };
  }

  listenToPointer() {
    const canvas = this.canvas;
    /** @param {MouseEvent} event */
    const share = (event) => (event.offsetX - trackLayout.left) / (canvas.clientWidth - trackLayout.left);
    /** @param {MouseEvent} event */
    const jump = (event) => this.view(share(event) * this.record.length - this.span / 2, this.span);
    /** @param {MouseEvent} event */
    const geneAt = (event) => {
      const from = this.from + share(event) * this.span;
      const slack = (3 * this.span) / canvas.clientWidth;
      const under = (/** @type {number} */ margin) =>
        shapesIn({ record: this.record, from: from - margin, span: 1 + 2 * margin }).find(({ lane }) => lane === laneAt(event.offsetY));
      return (under(0) ?? under(slack))?.gene;
    };
    /** @type {{share: number, x: number, from: number, onOverview: boolean} | undefined} */
    let grip;
    canvas.onpointerdown = (event) => {
      grip = { share: share(event), x: event.offsetX, from: this.from, onOverview: event.offsetY < 2 * trackLayout.overview };
      canvas.setPointerCapture(event.pointerId);
      if (grip.onOverview) jump(event);
    };
    canvas.onpointermove = (event) => {
      if (!grip) this.describe(geneAt(event) ?? this.chosen);
      else if (grip.onOverview) jump(event);
      else this.view(grip.from - (share(event) - grip.share) * this.span, this.span);
    };
    canvas.onpointerup = (event) => {
      const gene = grip && Math.abs(event.offsetX - grip.x) < 5 ? geneAt(event) : undefined;
      grip = undefined;
      if (!gene) return;
      this.chosen = gene;
      this.open(this.record, this.from, this.span);
      this.on.choose(gene);
    };
    canvas.onpointercancel = () => (grip = undefined);
    canvas.onpointerleave = () => this.describe(this.chosen);
    canvas.addEventListener("wheel", (event) => {
      // Until the track is clicked the wheel scrolls the page, as a reader passing over it expects.
      if (document.activeElement !== canvas && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(2 ** (event.deltaY / 300), share(event));
    }, { passive: false });
  }

  /** @param {Gene | undefined} gene */
  describe(gene) {
    const { description, name, circular, table } = this.record;
    byId("detail", HTMLElement).textContent = gene?.record === this.record
      ? describeGene(gene)
      : `${description || name}${circular ? " (circular)" : ""}, genetic code ${table}. Drag to pan; click, then scroll, to zoom.`;
  }
}

/** @param {Gene} gene */
function describeGene(gene) {
  const { start, end, strand, probability, brokenProbability } = gene;
  const [from, to] = startingPart(gene);
  /** @param {Reading} reading */
  const isRival = (reading) => reading.hasStart && reading.strand === strand && reading.probability >= leastRival &&
    (strand === "+" ? reading.end === to && reading.start !== from : reading.start === from && reading.end !== to);
  const rivals = gene.kind === "cds" ? evidenceOf(gene.record).filter(isRival).sort((a, b) => b.probability - a.probability) : [];
  /** @param {Reading} rival */
  const odds = (rival) => `${count(strand === "+" ? rival.start : rival.end)} (${(rival.probability / (probability || 1)).toFixed(2)})`;
  return [
    gene.id,
    gene.locusTag,
    `${count(start)}–${count(end)}${gene.kind === "crispr" ? "" : ` (${strand})`}`,
    counted(gene.length, "base"),
    noteOf(gene),
    `probability ${thousandths(probability)}`,
    gene.startCodon && `start ${gene.startCodon} with probability ${thousandths(gene.startProbability)}`,
    rivals.length && `other starts: ${rivals.slice(0, 3).map(odds).join(", ")}`,
    brokenProbability && `piece of a pseudogene with probability ${thousandths(brokenProbability)}`,
  ].filter(Boolean).join(" · ");
}
