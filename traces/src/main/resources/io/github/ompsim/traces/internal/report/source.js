// The source with the time beside each construct, and then the constructs that have no source here.
function timeCells(row, site) {
  if (!site) return add(row, 'td', {colSpan: 3});
  const onDevice = ENGINES.reduce((sum, activity) => sum + site.times[activity], 0);
  const parts = site.times.map((ns, activity) => ({ns, activity}))
    .filter(({ns, activity}) => ns > 0 && !(onDevice && data.activities[activity] === 'wait for a GPU'));
  const elapsed = site.elapsed;
  const share = Math.min(1, elapsed / data.end), sum = parts.reduce((total, part) => total + part.ns, 0);
  row.className = 'timed';
  add(row, 'td', {}, time(elapsed));
  add(row, 'td', {}, percent(share));
  const bar = add(add(row, 'td'), 'div', {className: 'bar'});
  for (const {ns, activity} of parts)
    Object.assign(add(bar, 'span').style, {width: 100 * share * ns / sum + '%', background: colour(activity)});
  explain(row, () => ['Summed over threads and GPUs', ...parts.map(({ns, activity}) => `${data.activities[activity]}: ${time(ns)}`)].join('\n'));
}

const sourceSection = section('Time by construct',
  'The time for which some thread or GPU was in a construct, and not in one within it. The bars have the colours of the timeline.');
const listing = table(sourceSection, 'source');
const unplaced = new Set(data.sites.filter(site => site.times.some(ns => ns > 0)));

function listingRow(site, number, text) {
  const row = add(listing, 'tr');
  timeCells(row, site);
  add(row, 'td', {className: 'number'}, number);
  add(row, 'td', {className: 'code'}, text);
  unplaced.delete(site);
}

const listingHead = text => add(add(listing, 'tr'), 'th', {colSpan: 5, className: 'left'}, text);

data.sources.forEach((source, file) => {
  const byLine = new Map(data.sites.filter(site => site.file === file).map(site => [String(site.line), site]));
  listingHead(source.name);
  for (const [line, text] of Object.entries(source.lines)) listingRow(byLine.get(line), line, text);
});
if (data.sources.length && unplaced.size) listingHead('Elsewhere');
for (const site of [...unplaced].sort((a, b) => b.elapsed - a.elapsed)) listingRow(site, site.place, site.what);
