// The source with the time beside each construct, and then the constructs that have no source here.

/** @param {HTMLTableRowElement} row @param {Site} site */
function timeCells(row, site) {
  const onDevice = ENGINES.some(activity => site.times[activity] > 0);
  const parts = site.times.map((value, activity) => ({name: run.activities[activity], colour: background(activity), value}))
    .filter(part => !(onDevice && part.name === 'wait for a GPU'));
  const share = site.elapsed / run.end;
  row.className = 'timed';
  add(row, 'td', {}, time(site.elapsed));
  add(row, 'td', {}, percent(share));
  const cell = add(row, 'td'), sum = parts.reduce((total, part) => total + part.value, 0);
  if (sum > 0) stackedBar(cell, parts, sum / share);
}

const listing = table(section('Time by construct', 'The time for which some thread or GPU was in a construct, and not in one within it. ' +
  'The bars have the colours of the timeline, and their parts are summed over threads and GPUs.' + UNFOCUSED), 'source');
const unplaced = new Set(run.sites.filter(site => site.elapsed > 0));

/** @param {Site | undefined} site @param {string} number @param {string} text */
function listingRow(site, number, text) {
  const row = add(listing, 'tr');
  if (site) timeCells(row, site);
  else add(row, 'td', {colSpan: 3});
  add(row, 'td', {className: 'number'}, number);
  add(row, 'td', {className: 'code'}, text);
  if (site) unplaced.delete(site);
}

/** @param {string} text */
const listingHead = text => add(add(listing, 'tr'), 'th', {colSpan: 5, className: 'left'}, text);

run.sources.forEach((source, file) => {
  const byLine = new Map(run.sites.filter(site => site.file === file).map(site => [String(site.line), site]));
  listingHead(source.name);
  for (const [line, text] of Object.entries(source.lines)) listingRow(byLine.get(line), line, text);
});
if (run.sources.length && unplaced.size) listingHead('Elsewhere');
for (const site of [...unplaced].sort((a, b) => b.elapsed - a.elapsed)) listingRow(site, site.place, site.what);
