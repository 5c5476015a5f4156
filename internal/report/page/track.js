// The genes of one record in their six frames, to pan and zoom.
/* exported Track */

const trackLayout = { left: 30, overview: 12, axis: 40, top: 52, lane: 30, arrow: 20 };
const frameNames = ["+1", "+2", "+3", "−1", "−2", "−3"];
const narrowestView = 60; // bases
const firstView = 20000;

/**
 * The lane of a gene. Frame −1 begins at the record's last base.
 * @param {Gene} gene
 */
function laneOf(gene) {
  return gene.strand === "+" ? (gene.start - 1) % 3 : 3 + ((((gene.record.length - gene.end) % 3) + 3) % 3);
}

class Track {
  /**
   * @param {Contig[]} records at least one
   * @param {(gene: Gene) => void} onChoose
   */
  constructor(records, onChoose) {
    this.records = records;
    this.canvas = byId("track", HTMLCanvasElement);
    this.menu = byId("record", HTMLSelectElement);
    this.range = byId("range", HTMLInputElement);
    this.record = records.reduce((a, b) => (b.length > a.length ? b : a));
    /** The view, in bases from the record's beginning. */
    this.from = 0;
    this.span = 1;
    /** @type {Gene | undefined} */
    this.chosen = undefined;

    for (const record of records) this.menu.add(new Option(`${record.name} (${count(record.length)} bp)`));
    this.listenToControls();
    this.listenToPointer(onChoose);
    this.open(this.record, 0, firstView);
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
  }

  /** @type {(record: Contig, from: number, span: number) => void} */
  open(record, from, span) {
    this.record = record;
    this.menu.selectedIndex = this.records.indexOf(record);
    this.view(from, span);
    this.describe(this.chosen?.record === record ? this.chosen : undefined);
  }

  /** @param {Gene} gene */
  show(gene) {
    this.chosen = gene;
    const margin = Math.max(gene.length, 3000);
    this.open(gene.record, gene.start - margin, gene.length + 2 * margin);
  }

  /** @type {(from: number, span: number) => void} */
  view(from, span) {
    this.span = Math.min(Math.max(span, narrowestView), this.record.length);
    this.from = Math.min(Math.max(from, 0), this.record.length - this.span);
    this.range.value = `${count(this.from + 1)}-${count(this.from + this.span)}`;
    this.range.ariaInvalid = "false";
    this.draw();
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
      if (!event.ctrlKey && !event.metaKey) actions.find(([, keys]) => keys.includes(event.key))?.[2]();
    };
    this.menu.onchange = () => this.open(this.records[this.menu.selectedIndex], 0, firstView);
    this.range.onchange = () => {
      const range = parseRange(this.range.value);
      if (range) this.view(range[0] - 1, range[1] - range[0] + 1);
      else this.range.ariaInvalid = "true";
    };
  }

  /** @param {(gene: Gene) => void} onChoose */
  listenToPointer(onChoose) {
    const canvas = this.canvas;
    /** @param {MouseEvent} event */
    const share = (event) => (event.offsetX - trackLayout.left) / (canvas.clientWidth - trackLayout.left);
    /** @param {MouseEvent} event */
    const jump = (event) => this.view(share(event) * this.record.length - this.span / 2, this.span);
    /** @param {MouseEvent} event */
    const geneAt = (event) => {
      const lane = Math.floor((event.offsetY - trackLayout.top) / trackLayout.lane);
      const base = this.from + share(event) * this.span;
      const slack = (2 * this.span) / canvas.clientWidth;
      return this.visible().find(({ gene, from }) => laneOf(gene) === lane && from - slack <= base && base <= from + gene.length + slack)?.gene;
    };
    /** @type {{share: number, from: number, onOverview: boolean} | undefined} */
    let grip;
    canvas.onpointerdown = (event) => {
      grip = { share: share(event), from: this.from, onOverview: event.offsetY < 2 * trackLayout.overview };
      canvas.setPointerCapture(event.pointerId);
      if (grip.onOverview) jump(event);
    };
    canvas.onpointermove = (event) => {
      if (!grip) this.describe(geneAt(event) ?? this.chosen);
      else if (grip.onOverview) jump(event);
      else this.view(grip.from - (share(event) - grip.share) * this.span, this.span);
    };
    canvas.onpointerup = (event) => {
      const gene = grip && Math.abs(share(event) - grip.share) < 0.004 ? geneAt(event) : undefined;
      grip = undefined;
      if (!gene) return;
      this.chosen = gene;
      this.describe(gene);
      this.draw();
      onChoose(gene);
    };
    canvas.onpointercancel = () => (grip = undefined);
    canvas.addEventListener("wheel", (event) => {
      // Until the track is clicked the wheel scrolls the page, as a reader passing over it expects.
      if (document.activeElement !== canvas && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(2 ** (event.deltaY / 300), share(event));
    }, { passive: false });
  }

  /** @param {Gene | undefined} gene */
  describe(gene) {
    const start = gene?.startCodon ? `start ${gene.startCodon} with probability ${gene.startProbability?.toFixed(3)}` : "no start in the sequence";
    byId("detail", HTMLElement).textContent = gene?.record === this.record
      ? `${gene.id} · ${count(gene.start)}–${count(gene.end)} (${gene.strand}) · ${count(gene.length)} bases · probability ${gene.probability.toFixed(3)} · ${start}`
      : `${this.record.description || this.record.name}${this.record.circular ? " (circular)" : ""}. ` +
        "Drag to pan; click, then scroll, to zoom. Paler genes are less probable.";
  }

  /** The genes in view and where each begins. One across the origin is there at both ends. */
  visible() {
    const pieces = [];
    for (const gene of this.record.genes) {
      for (const from of [gene.start - 1, gene.start - 1 - this.record.length]) {
        if (from < this.from + this.span && from + gene.length > this.from) pieces.push({ gene, from });
      }
    }
    return pieces;
  }

  draw() {
    const { canvas } = this;
    const { left, overview, axis, top, lane } = trackLayout;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const style = getComputedStyle(canvas);
    /** @param {string} name */
    const colour = (name) => style.getPropertyValue(`--${name}`);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `12px ${style.fontFamily}`;
    pen.textBaseline = "middle";
    const width = canvas.clientWidth - left;
    const scale = width / this.span;

    pen.fillStyle = colour("faint");
    frameNames.forEach((name, i) => pen.fillText(name, 0, top + lane * (i + 0.5)));
    pen.translate(left, 0);
    pen.rect(0, 0, width, canvas.clientHeight);
    pen.clip();

    pen.fillStyle = colour("rule");
    pen.fillRect(0, 2, width, overview - 4);
    frameNames.forEach((_, i) => pen.fillRect(0, top + lane * (i + 0.5), width, 1));
    pen.fillStyle = colour("accent");
    const thumb = Math.max(4, (width * this.span) / this.record.length);
    pen.fillRect(Math.min((width * this.from) / this.record.length, width - thumb), 0, thumb, overview);

    const step = roundStep(Math.max(1, 110 / scale));
    pen.textAlign = "center";
    for (let base = step * Math.ceil((this.from + 1) / step); base <= this.from + this.span; base += step) {
      const x = Math.round((base - 0.5 - this.from) * scale);
      pen.fillStyle = colour("rule");
      pen.fillRect(x, axis + 4, 1, canvas.clientHeight);
      pen.fillStyle = colour("faint");
      if (x > 30 && x < width - 30) pen.fillText(count(base), x, axis - 4);
    }

    const colours = { plus: colour("plus"), minus: colour("minus"), chosen: colour("accent"), text: colour("card") };
    for (const { gene, from } of this.visible()) {
      const x = (from - this.from) * scale;
      const right = x + Math.max(1, gene.length * scale);
      const y = top + lane * (laneOf(gene) + 0.5);
      pen.fillStyle = gene === this.chosen ? colours.chosen : gene.strand === "+" ? colours.plus : colours.minus;
      pen.globalAlpha = 0.25 + 0.75 * gene.probability ** 2;
      drawArrow(pen, gene.strand === "+" ? x : right, gene.strand === "+" ? right : x, y);
      pen.globalAlpha = 1;
      const [shownLeft, shownRight] = [Math.max(x, 0), Math.min(right, width)];
      if (shownRight - shownLeft < 24) continue;
      const name = [gene.id, String(gene.number)].find((text) => pen.measureText(text).width + 16 < shownRight - shownLeft);
      pen.fillStyle = colours.text;
      if (name) pen.fillText(name, (shownLeft + shownRight) / 2, y + 1);
    }
  }
}

/** @type {(pen: CanvasRenderingContext2D, tail: number, tip: number, y: number) => void} */
function drawArrow(pen, tail, tip, y) {
  const half = trackLayout.arrow / 2;
  const neck = tip - Math.sign(tip - tail) * Math.min(7, Math.abs(tip - tail) / 3);
  pen.beginPath();
  for (const [x, dy] of [[tail, -half], [neck, -half], [tip, 0], [neck, half], [tail, half]]) pen.lineTo(x, y + dy);
  pen.fill();
}
