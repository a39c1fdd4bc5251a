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

/** @type {Record<string, string>} Each has a contrast of 4.5 with white. Waits are hatched. */
const COLOURS = {
  'serial code': '#59636f', 'parallel code': '#1b3f73', 'loop': '#2f6fbd', 'task': '#1f7f56', 'critical or ordered': '#8260c2',
  'fork and join': '#7a5c12', 'overhead': '#c22f47', 'barrier': '#b85c0e', 'wait for tasks': '#5c7d17',
  'wait for a lock': '#c22f47', 'wait for a GPU': '#6b7685', 'copy in': '#147d8f', 'launch': '#872a6b',
  'kernel': '#b85c0e', 'copy out': '#b0458c'};
const ENGINES = ['copy in', 'kernel', 'copy out', 'launch'].map(name => run.activities.indexOf(name));

/** @param {number} activity */
const colour = activity => COLOURS[run.activities[activity]];
/** @param {number} activity */
const waits = activity => /^(barrier|wait)/.test(run.activities[activity]);
/** @param {string} ink */
const hatched = ink => `repeating-linear-gradient(135deg, ${ink} 0 1px, ${ink}20 1px 4px)`;
/** For CSS. @param {number} activity */
const background = activity => waits(activity) ? hatched(colour(activity)) : colour(activity);

/** @param {number} number */
function siteName(number) {
  const site = run.sites[number];
  return site.place + (run.sources.length > 1 && site.file >= 0 ? ' of ' + run.sources[site.file].name : '');
}

/** @param {number} first @param {number} amount */
const iterations = (first, amount) =>
  amount === 1 ? 'iteration ' + count(first) : `iterations ${count(first)}–${count(first + amount - 1)}`;
