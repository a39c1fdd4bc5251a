// The data of a run's page, as RunReport writes them. Times are nanoseconds.

/** @typedef {[lane: number, activity: number, site: number, start: number, length: number, amount: number, first: number]} RawSpan */
/** @typedef {[start: number, length: number, thread: number, first: number, iterations: number]} Chunk */
/** @typedef {{number: number, start: number, end: number, total: number, chunks: Chunk[]}} LoopRun */
/** @typedef {{file: number, line: number, place: string, what: string, elapsed: number, times: number[]}} Site */
/**
 * @typedef {object} Run
 * @property {string} title
 * @property {Record<string, string>} facts
 * @property {{alignment: string, rows: string[][], footnote: string}[]} tables
 * @property {{cause: string, place: string, ns: number}[]} shares
 * @property {{name: string, hardware: string, ns: number, bytes: number, flops: number, bandwidth?: number, peak?: number}[]} rates
 * @property {string[]} activities
 * @property {string[]} threads Their names.
 * @property {number} end
 * @property {number} spanCount
 * @property {number} binWidth It is 0 if the rows have spans, and not shares.
 * @property {{label: string, engine: boolean, lanes: number, spans: RawSpan[], shares: {activity: number, text: string}[]}[]} rows
 * @property {Site[]} sites
 * @property {number} loopCount
 * @property {{site: number, schedule: string, total: number, runCount: number, runs: LoopRun[]}[]} loops
 * @property {{name: string, lines: Record<string, string>}[]} sources
 */
const run = /** @type {Run} */ (data);
const UNFOCUSED = run.facts.Focus ? ' This covers the whole run, and not only the focus.' : '';

/** @type {Record<string, string>} Each has a contrast of 4.5 with white. Waits are hatched. A GPU's are like those of the breakdown. */
const COLOURS = {
  'serial code': '#59636f', 'parallel code': '#147d8f', 'loop': '#2f6fbd', 'task': '#1f7f56', 'critical or ordered': '#8260c2',
  'fork and join': '#7a5c12', 'overhead': '#c22f47', 'barrier': '#b85c0e', 'wait for tasks': '#5c7d17',
  'wait for a lock': '#c22f47', 'wait for a GPU': '#6b7685', 'copy in': CAUSES.copies.colour, 'launch': '#8f7015',
  'kernel': CAUSES.kernels.colour, 'copy out': '#b0458c'};
const ENGINES = ['copy in', 'kernel', 'copy out', 'launch'].map(name => run.activities.indexOf(name));

/** @param {number} activity */
const colour = activity => COLOURS[run.activities[activity]];
/** @param {number} activity */
const waits = activity => /^(barrier|wait)/.test(run.activities[activity]);
/** @param {string} ink */
const hatched = ink => `repeating-linear-gradient(135deg, ${ink} 0 1px, ${ink}20 1px 4px)`;
/** For CSS. @param {number} activity */
const background = activity => waits(activity) ? hatched(colour(activity)) : colour(activity);

/** As in the summary, a line with no file is one of the model. @param {number} number */
function siteName(number) {
  const site = run.sites[number], file = run.sources[site.file]?.name ?? run.title;
  return site.place + (file === run.title ? '' : ' of ' + file);
}

/** @param {number} first @param {number} amount */
const iterations = (first, amount) =>
  amount === 1 ? 'iteration ' + count(first) : `iterations ${count(first)}–${count(first + amount - 1)}`;
