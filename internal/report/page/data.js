// The data that the Go code embeds in the page.
/* exported readReport, parseRange */

/**
 * @typedef {object} Signal
 * @property {string} Name
 * @property {number} Share
 * @property {number[][]} Bases
 * @property {number[]} Spacers
 *
 * @typedef {object} Run
 * @property {string} title
 * @property {string} version
 * @property {string} prefix
 * @property {{subject: string, choice: string, reason: string}[] | null} decisions
 * @property {{TrainingGenes: number, UpstreamSignals: Signal[] | null} | null} profile
 *
 * @typedef {object} Totals
 * @property {number} records
 * @property {number} bases
 * @property {number} codingBases
 * @property {number} genes
 * @property {number} partialGenes
 * @property {Record<string, number> | null} startCodons
 * @property {number} lengthBinWidth
 * @property {number[]} completeLengths
 * @property {number[]} partialLengths
 * @property {number[]} probabilities
 * @property {number[]} startProbabilities
 * @property {number[][]} upstream
 * @property {number} expectedFalse
 *
 * @typedef {{name: string, description: string, length: number, circular: boolean}} Heading
 * @typedef {[number, number, number, string, string, string, number, number]} GeneRow
 * @typedef {Heading & {genes: Gene[]}} Contig
 *
 * @typedef {object} Gene
 * @property {Contig} record
 * @property {number} order its place among all listed genes
 * @property {string} id
 * @property {number} number
 * @property {number} start
 * @property {number} end may pass the end of a circular record
 * @property {number} length
 * @property {string} strand
 * @property {string} partial no, 5prime, 3prime or both
 * @property {string} startCodon empty when the start is not in the sequence
 * @property {number} probability
 * @property {number | null} startProbability
 */

/** @returns {{run: Run, totals: Totals, records: Contig[]}} */
function readReport() {
  /** @type {{run: Run, totals: Totals, records: (Heading & {genes: GeneRow[]})[] | null}} */
  const data = JSON.parse(byId("data", HTMLScriptElement).text);
  let order = 0;
  const records = (data.records ?? []).map((listed) => {
    /** @type {Contig} */
    const record = { ...listed, genes: [] };
    record.genes = listed.genes.map(([number, start, end, strand, partial, startCodon, p, startP]) => ({
      record, number, start, end, strand, partial, startCodon,
      order: order++,
      id: `${data.run.prefix}${listed.name}_${number}`,
      length: end - start + 1,
      probability: p / 1000,
      startProbability: startCodon ? startP / 1000 : null,
    }));
    return record;
  });
  return { ...data, records };
}

/**
 * Reads "1,000-2,000".
 * @param {string} text
 * @returns {[number, number] | null}
 */
function parseRange(text) {
  const match = /^(\d+)(?:-|–|\.\.)(\d+)$/.exec(text.replace(/[,\s]/g, ""));
  return match && Number(match[1]) <= Number(match[2]) ? [Number(match[1]), Number(match[2])] : null;
}
