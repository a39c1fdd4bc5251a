// The summary's lines and tables, and its breakdown as bars.
heading(run.title, Object.entries(run.facts));

/** @param {Run['shares']} shares */
const total = shares => shares.reduce((sum, share) => sum + share.ns, 0);
/** @param {Run['shares']} shares */
const byCause = shares => Object.entries(CAUSES)
  .map(([cause, look]) => ({...look, value: total(shares.filter(share => share.cause === cause))})).filter(part => part.value > 0);

if (run.shares.length) {
  const part = section('Where the time went', 'The whole time by cause, averaged over the threads, and then the lines with the most of it.');
  const whole = total(run.shares), label = (/** @type {number} */ ns) => `${time(ns)} (${TENTHS.format(100 * ns / whole)}%)`;
  // As in the text, what would show as 0.0% is not listed.
  const least = 0.0005 * whole;
  stackedBar(part, byCause(run.shares), whole, label).id = 'breakdown';
  const legend = add(part, 'div', {className: 'legend'});
  for (const {name, colour, value} of byCause(run.shares)) if (value >= least) key(legend, colour, `${name} ${label(value)}`);

  /** @type {Map<string, Run['shares']>} */
  const places = new Map(run.shares.map(share => [share.place, []]));
  for (const share of run.shares) places.get(share.place)?.push(share);
  const lines = table(part, 'lines');
  for (const [place, shares] of [...places].sort((a, b) => total(b[1]) - total(a[1])).slice(0, 8)) {
    if (total(shares) < least) break;
    const row = add(lines, 'tr');
    add(row, 'th', {scope: 'row', className: 'left'}, place || 'no line');
    add(row, 'td', {}, label(total(shares)));
    stackedBar(add(row, 'td', {className: 'wide'}), byCause(shares), whole, label);
  }
}

/** @type {Record<string, string>} The text draws bars with characters, and their heading names them. */
const STROKES = {busy: COLOURS.loop, overhead: COLOURS.overhead, wait: hatched(INK), kernels: COLOURS.kernel, transfers: COLOURS['copy in']};

const summary = section('Summary', '');
for (const {alignment, rows: [headings, ...body], footnote} of run.tables) {
  const element = table(summary, 'ranking summary', headings[0]), head = add(element, 'tr');
  const align = (/** @type {number} */ column) => ({className: alignment[column] === 'l' ? 'left' : ''});
  const strokes = headings.map(text => text.startsWith('# ') ? text.split('  ') : []);
  headings.forEach((text, column) => {
    const cell = add(head, text ? 'th' : 'td', align(column), strokes[column].length ? '' : text);
    if (!strokes[column].length) return;
    const legend = add(cell, 'div', {className: 'legend'});
    for (const stroke of strokes[column]) key(legend, STROKES[stroke.slice(2)], stroke.slice(2));
  });
  for (const cells of body) {
    const row = add(element, 'tr');
    cells.forEach((text, column) => {
      const cell = add(row, 'td', align(column), strokes[column]?.length ? '' : text);
      if (!strokes[column]?.length) return;
      // The row has the same in figures.
      const bar = add(cell, 'div', {className: 'bar', ariaHidden: 'true'});
      for (const stroke of strokes[column]) {
        const width = 100 * (text.split(stroke[0]).length - 1) / text.length + '%';
        Object.assign(add(bar, 'span').style, {width, background: STROKES[stroke.slice(2)]});
      }
    });
  }
  if (footnote) add(summary, 'p', {className: 'note'}, footnote);
}
summary.hidden = !run.tables.length;
