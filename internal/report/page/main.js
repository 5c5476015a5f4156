// Fills in the page, section by section.

/** @type {(run: Run, totals: Totals) => void} */
function showHeading(run, totals) {
  document.title = `${run.title} · genewren report`;
  byId("title", HTMLElement).textContent = run.title;
  byId("byline", HTMLElement).textContent = `Protein-coding genes found by genewren ${run.version}`;
  const figures = {
    Genes: count(totals.genes),
    Bases: count(totals.bases),
    Records: count(totals.records),
    "Coding density": percent(totals.codingBases, totals.bases),
    "Partial genes": count(totals.partialGenes),
    "Expected false calls": count(totals.expectedFalse),
  };
  byId("figures", HTMLElement).append(
    ...Object.entries(figures).map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

/** @param {Run} run */
function showDecisions(run) {
  byId("decisions", HTMLTableElement).tBodies[0].append(...(run.decisions ?? []).map(({ subject, choice, reason }) =>
    html("tr", {}, html("th", { scope: "row" }, subject), html("td", {}, choice), html("td", {}, reason))));
}

/** @param {Totals} totals */
function showCharts(totals) {
  const box = { x: 40, y: 8, width: 286, height: 150 };
  const width = totals.lengthBinWidth;
  const lastBin = totals.completeLengths.length - 1;
  const lengths = histogram(box, {
    series: [totals.completeLengths, totals.partialLengths],
    ticks: [0, 1, 2, 3, 4, 5].map((i) => [(i * lastBin) / 5, count((i * lastBin * width) / 5) + (i === 5 ? "+" : "")]),
    axis: "bases",
    describe: (bin) => (bin === lastBin ? `${bin * width} bases or more` : `${bin * width}–${(bin + 1) * width - 1} bases`),
  });

  /** @type {(title: string, counts: number[], axis: string) => HTMLElement} */
  const probabilities = (title, counts, axis) => {
    const bins = counts.length;
    const total = counts.reduce((a, b) => a + b);
    // The last bar would flatten the others, which are the ones to look at.
    return panel(title, `${percent(counts[bins - 1], total)} reach ${1 - 1 / bins}. These are the rest.`, 340, 195, histogram(box, {
      series: [counts.slice(0, -1)],
      ticks: [0, 0.25, 0.5, 0.75, 1 - 1 / bins].map((p) => [p * bins, String(p)]),
      axis,
      describe: (bin) => `${(bin / bins).toFixed(2)}–${((bin + 1) / bins).toFixed(2)}`,
    }));
  };
  byId("charts", HTMLElement).append(
    panel("Gene length", totals.partialGenes ? "Complete genes in blue, partial in orange." : "Every gene is complete.", 340, 195, lengths),
    probabilities("Probability", totals.probabilities, "that the stop codon ends a gene"),
    probabilities("Start probability", totals.startProbabilities, "that the start is right, given the gene"));
}

/** @param {Signal} signal */
function signalPanel(signal) {
  const logoBox = { x: 40, y: 8, width: 180, height: 90 };
  const spacers = histogram({ x: 275, y: 8, width: 255, height: 90 }, {
    series: [signal.Spacers],
    ticks: signal.Spacers.flatMap((_, bases) => (bases % 5 ? [] : [/** @type {[number, string]} */ ([bases + 0.5, String(bases)])])),
    axis: "spacer: bases to the start codon",
    describe: (bases) => `${bases} bases`,
    shares: true,
  });
  const commonest = signal.Spacers.indexOf(Math.max(...signal.Spacers));
  return panel(signal.Name, `${percent(signal.Share, 1)} of genes; commonest spacer ${commonest}`, 540, 135, [
    ...logo(logoBox, signal.Bases, 2),
    ...positionLabels(logoBox, signal.Bases.map((_, i) => String(i + 1)), "motif, 5′ to 3′"),
    ...spacers,
  ]);
}

/** @type {(run: Run, totals: Totals) => void} */
function showSignals(run, totals) {
  const signals = [...(run.profile?.UpstreamSignals ?? [])].sort((a, b) => b.Share - a.Share);
  const none = 1 - signals.reduce((sum, signal) => sum + signal.Share, 0);
  const origin = run.profile?.TrainingGenes ? `learned from about ${count(run.profile.TrainingGenes)} genes` : "built in, not learned from this input";
  byId("signals-note", HTMLElement).textContent = run.profile
    ? `The motifs that the model expects before a start codon, ${origin}. ` +
      `Each is named after the pattern that its training began from. ${percent(Math.max(none, 0), 1)} of genes have none.`
    : "Each record was called with a model chosen for it, so there is no one set of learned motifs.";
  const shown = 4;
  byId("signals", HTMLElement).append(...signals.slice(0, shown).map(signalPanel));
  byId("rarer-signals", HTMLElement).append(...signals.slice(shown).map(signalPanel));
  byId("rarer", HTMLElement).hidden = signals.length <= shown;

  const codons = Object.entries(totals.startCodons ?? {}).sort((a, b) => b[1] - a[1]);
  const starts = codons.reduce((sum, [, genes]) => sum + genes, 0);
  if (!starts) return;
  const box = { x: 46, y: 8, width: 1030, height: 90 };
  const positions = totals.upstream.map((_, i) => `−${totals.upstream.length - i}`);
  byId("upstream", HTMLElement).append(panel("Bases before the called starts",
    `Start codons: ${codons.map(([name, genes]) => `${name} ${percent(genes, starts)}`).join(", ")}`, 1086, 135,
    [...logo(box, totals.upstream, 0.1), ...positionLabels(box, positions, "position before the start codon")]));
}

/** @type {(records: Contig[], totals: Totals) => void} */
function showGenes(records, totals) {
  const genes = records.flatMap((record) => record.genes);
  if (genes.length < totals.genes) {
    const note = byId("listed-note", HTMLElement);
    note.hidden = false;
    note.textContent = `To stay quick, the track and table hold ${count(genes.length)} of ${count(totals.genes)} genes, ` +
      "with long records preferred. The figures and charts above cover all of them, and --format tsv lists them.";
  }
  const track = new Track(records, (gene) => table.show(gene));
  const table = new GeneTable(genes, (gene) => {
    track.show(gene);
    track.canvas.scrollIntoView({ block: "nearest" });
  });
}

function showReport() {
  const { run, totals, records } = readReport();
  showHeading(run, totals);
  showDecisions(run);
  if (totals.genes === 0) {
    for (const section of document.querySelectorAll(".needs-genes")) section.remove();
    return;
  }
  showCharts(totals);
  showSignals(run, totals);
  showGenes(records, totals);
}

showReport();
