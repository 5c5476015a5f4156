// Ties the track to the table and to what is typed, and keeps the view in the page's address.
/* exported Explorer */

const saveDelay = 300; // milliseconds; browsers refuse to change the address much more often

class Explorer {
  /** @param {Contig[]} records at least one */
  constructor(records) {
    this.records = records;
    this.genes = records.flatMap((record) => record.genes);
    this.search = byId("search", HTMLInputElement);
    this.message = byId("message", HTMLElement);
    /** The timer of the next save; null while the page sets itself up, which is not worth saving. @type {number | null} */
    this.saving = null;
    const move = () => {
      this.say("");
      if (this.saving === 0) this.saving = setTimeout(() => this.save(), saveDelay);
    };
    this.track = new Track(records, { move, choose: (gene) => this.table.show(gene) });
    this.table = new GeneTable(this.genes, {
      move,
      choose: (gene, byKey) => {
        this.track.show(gene);
        if (!byKey) this.track.canvas.scrollIntoView({ block: "nearest" });
      },
    });

    const { menu, range } = this.track;
    menu.onchange = () => this.open(records[menu.selectedIndex]);
    range.onkeydown = (event) => {
      if (event.key === "Enter") this.goToRange();
    };
    range.onchange = () => this.goToRange();
    this.search.oninput = () => this.find();
    this.search.onkeydown = (event) => {
      if (event.key === "Enter" && this.table.query) this.go(this.table.query, this.table.matches[0]);
      if (event.key !== "ArrowDown") return;
      event.preventDefault();
      this.table.choose(this.table.first, true);
    };
    addEventListener("hashchange", () => this.restore());
    this.restore();
  }

  /** @param {string} complaint about what is in the Range box */
  say(complaint) {
    this.message.textContent = complaint;
    byId("range", HTMLInputElement).ariaInvalid = String(Boolean(complaint));
  }

  /** @param {Contig} record */
  open(record) {
    this.search.value = "";
    this.track.open(record);
    this.table.showRecord(record);
  }

  find() {
    const typed = this.search.value.trim();
    this.table.query = typed ? new Query(typed, this.records, this.track.record) : undefined;
    this.table.select();
  }

  goToRange() {
    const query = new Query(this.track.range.value, this.records, this.track.record);
    const ranks = this.genes.map((gene) => query.rank(gene) ?? Infinity);
    const best = ranks.reduce((a, b) => Math.min(a, b));
    const before = this.track.record;
    if (!query.text) this.track.view(this.track.from, this.track.span);
    else if (!this.go(query, best < Infinity ? this.genes[ranks.indexOf(best)] : undefined)) this.say(query.failure());
    else if (this.track.record !== before && this.track.chosen?.record !== this.track.record) {
      this.search.value = "";
      this.table.showRecord(this.track.record);
    }
  }

  /**
   * Shows the place or the gene that a query names, and reports whether there is one.
   * @param {Query} query
   * @param {Gene | undefined} match its best
   */
  go(query, match) {
    const { track } = this;
    const [first, last] = query.range ?? [];
    const rank = match && query.rank(match);
    const record = match && rank === 1 ? match.record : [...query.records].find(({ length }) => (first ?? Infinity) <= length);
    if (record && first !== undefined && last !== undefined && rank !== 0) {
      const margin = first === last ? 2 * geneMargin : 0;
      const inside = first === last && rank === 1 ? match : undefined;
      track.chosen = inside ?? track.chosen;
      track.open(record, first - 1 - margin, last - first + 1 + 2 * margin);
      if (inside) this.table.show(inside);
    } else if (match && !query.range && rank === 1) {
      track.open(match.record);
    } else if (match && (rank === 0 || !query.range)) {
      track.show(match);
      this.table.show(match);
    } else {
      return false;
    }
    return true;
  }

  save() {
    const { track, table } = this;
    const state = {
      record: track.record.name,
      range: `${Math.round(track.from) + 1}-${Math.round(track.from + track.span)}`,
      gene: track.chosen?.id ?? "",
      search: this.search.value,
      show: table.filter.value,
      sort: String(table.direction * (table.sortColumn + 1)),
      row: String(table.first + 1),
    };
    this.saving = 0;
    history.replaceState(null, "", `#${new URLSearchParams(Object.entries(state).filter(([, value]) => value))}`);
  }

  /** Sets the view from the address. What is absent there, or belongs to another report, gets its default. */
  restore() {
    const { track, table } = this;
    const state = new URLSearchParams(location.hash.slice(1));
    clearTimeout(this.saving ?? 0);
    this.saving = null;
    const chosen = this.genes.find(({ id }) => id === state.get("gene"));
    track.chosen = table.chosen = chosen;
    this.open(this.records.find(({ name }) => name === state.get("record")) ?? chosen?.record ?? track.record);
    const range = parseRange(state.get("range") ?? "");
    if (range) track.view(range[0] - 1, range[1] - range[0] + 1);
    else if (chosen) track.show(chosen);

    const sort = Number(state.get("sort"));
    if (table.columns[Math.abs(sort) - 1]) [table.sortColumn, table.direction] = [Math.abs(sort) - 1, Math.sign(sort)];
    table.filter.selectedIndex = Math.max(0, [...table.filter.options].findIndex(({ value }) => value === state.get("show")));
    this.search.value = state.get("search") ?? "";
    const first = table.first;
    this.find();
    if (chosen) table.show(chosen);
    else if (!table.query) table.turnTo(first);
    if (Number.isInteger(Number(state.get("row") ?? NaN))) table.turnTo(Number(state.get("row")) - 1);
    this.saving = 0;
  }
}
