// The timeline of a run. Each column of pixels shows how a row's time there divides among activities.
const COLOURS = {
  'serial code': '#59636f', 'parallel code': '#6aa9dc', 'loop': '#2f6fbd', 'task': '#2c9a6b',
  'critical or ordered': '#8260c2', 'fork and join': '#a8862a', 'barrier': '#f6c9a8', 'wait for tasks': '#f1e2a0',
  'wait for a lock': '#d9485f', 'wait for a GPU': '#d5d9e0', 'copy in': '#22a3b8', 'kernel': '#e0802b', 'copy out': '#d268ae',
  'overhead': '#c9a227', 'launch': '#f0b98a'};
const ENGINES = ['copy in', 'kernel', 'copy out', 'launch'].map(name => data.activities.indexOf(name));
const KINDS = data.activities.length;
const colour = activity => COLOURS[data.activities[activity]];
const view = {from: 0, to: data.end};
const onView = [];

heading(data.title, Object.entries(data.facts));

if (data.kernels.length > 1) {
  const kernels = table(section('Kernels', 'Each is summed over its runs. Its rates leave out the launches.'), 'ranking');
  data.kernels.forEach((cells, number) => {
    const row = add(kernels, 'tr');
    for (const cell of cells) add(row, number === 0 ? 'th' : 'td', {}, cell);
  });
}

function siteName(number) {
  const site = data.sites[number];
  return site.place + (data.sources.length > 1 && site.file >= 0 ? ' of ' + data.sources[site.file].name : '');
}

// A row is a thread or an engine or, where there are many, some that follow one another.
const rowsByKey = new Map();

function rowOf(lane, activity) {
  const engine = ENGINES.indexOf(activity), group = engine < 0 ? data.threads : data.devices;
  const first = lane - lane % group.perRow, order = engine < 0 ? first : 2 ** 32 + 3 * first + engine;
  if (!rowsByKey.has(order)) {
    const lanes = Math.min(group.perRow, group.lanes - first), range = lanes > 1 ? `${first}–${first + lanes - 1}` : first;
    const label = engine >= 0 ? `GPU ${range} ${data.activities[activity]}` : (lanes > 1 ? 'threads ' : 'thread ') + range;
    rowsByKey.set(order, {order, label, lanes, engine: engine >= 0, spans: [], shares: []});
  }
  return rowsByKey.get(order);
}

const seen = new Set();
for (let lane = 0; lane < data.threads.lanes; lane += data.threads.perRow) rowOf(lane, 0);
for (const [lane, activity, site, start, length, amount, first] of data.spans) {
  rowOf(lane, activity).spans.push({activity, site, start, end: start + length, amount, first});
  seen.add(activity);
}
for (const group of [data.threads, data.devices]) {
  for (const [row, activity, text] of group.shares) {
    // The 64 characters from "?" on are the levels, with "!" for the backslash.
    const levels = new TextEncoder().encode(text.replaceAll('!', '\\')).map(code => code - 63);
    rowOf(row * group.perRow, activity).shares.push({activity, levels});
    seen.add(activity);
  }
}
const used = [...seen].sort((a, b) => a - b);
const rows = [...rowsByKey.values()].sort((a, b) => a.order - b.order);
const ROW = Math.max(7, Math.min(22, Math.floor(480 / rows.length)));
let rowsHeight = 0;
for (const row of rows) {
  Object.assign(row, {top: rowsHeight, height: row.engine ? Math.max(16, ROW) : ROW});
  rowsHeight += row.height;
}

const timelineSection = section('Timeline', 'Scroll to zoom, drag to move, and double-click to see it all.' +
  (data.binWidth ? ` Its ${count(data.spanCount)} spans are summed in bins of ${time(data.binWidth)}; --perfetto keeps each one.` : ''));
const zoomControls = add(timelineSection, 'div', {className: 'controls'});
const timeline = add(timelineSection, 'canvas', {id: 'timeline'});
const activityLegend = add(timelineSection, 'div', {className: 'legend'});
for (const activity of used) key(activityLegend, colour(activity), data.activities[activity]);

// The share of each activity in each of so many columns. Whole columns are summed from their differences.
function columns(row, from, to, width) {
  const shares = new Float64Array(KINDS * (width + 1)), steps = new Float64Array(shares.length), scale = width / (to - from);
  const edge = (activity, when, change) => {
    const at = Math.max(0, Math.min(width, (when - from) * scale)), column = Math.floor(at);
    shares[KINDS * column + activity] += change * (column + 1 - at);
    steps[KINDS * column + activity] += change;
  };
  const spread = (activity, start, end, weight) => {
    if (end <= from || start >= to || !weight) return;
    edge(activity, start, weight);
    edge(activity, end, -weight);
  };
  for (const span of row.spans) spread(span.activity, span.start, span.end, 1 / row.lanes);
  for (const {activity, levels} of row.shares)
    levels.forEach((level, bin) => spread(activity, bin * data.binWidth, (bin + 1) * data.binWidth, level / 63));
  for (let i = KINDS; i < shares.length; i++) {
    shares[i] += steps[i - KINDS];
    steps[i] += steps[i - KINDS];
  }
  return shares;
}

function spanDetail(span) {
  if (!span.amount) return '';
  if (span.activity === ENGINES[1]) return counted(span.amount, 'team');
  if (ENGINES.includes(span.activity)) return bytes(span.amount);
  return span.amount === 1 ? 'iteration ' + count(span.first) : `iterations ${count(span.first)}–${count(span.first + span.amount - 1)}`;
}

// Stacks the activities of each column, and draws columns that are alike as one.
function stack(pen, shares, width, top, tall) {
  const below = new Float64Array(width);
  for (const activity of used) {
    pen.fillStyle = colour(activity);
    for (let column = 0, start = 0, base = 0, height = 0; column <= width; column++) {
      const nextBase = column < width ? below[column] : 0;
      const next = column < width ? Math.min(tall - nextBase, Math.round(8 * tall * shares[KINDS * column + activity]) / 8) : 0;
      if (next > 0) below[column] += next;
      if (next === height && nextBase === base) continue;
      if (height > 0) pen.fillRect(MARGIN.left + start, top + tall - base - height, column - start, height);
      start = column;
      base = nextBase;
      height = next;
    }
  }
}

let frame;

function drawTimeline() {
  const every = Math.ceil(16 / ROW), gap = ROW > 10 ? 2 : 1;
  const ticks = rows.filter((row, i) => row.engine || i % every === 0).map(row => [row.top + row.height / 2, row.label]);
  frame = plot(timeline, rowsHeight, timeAxis(view.from, view.to, 8), {at: y => 1 - y / rowsHeight, ticks, rows: true});
  const {pen, x, width} = frame;
  pen.textAlign = 'left';
  rows.forEach(row => {
    const top = MARGIN.top + row.top, tall = row.height - gap;
    stack(pen, columns(row, view.from, view.to, width), width, top, tall);
    for (const span of row.lanes === 1 ? row.spans : []) {
      if (span.end < view.from || span.start > view.to) continue;
      const left = Math.max(MARGIN.left, x(span.start)), room = Math.min(MARGIN.left + width, x(span.end)) - left;
      if (row.engine && room < 1) fill(pen, colour(span.activity), Math.floor(left), top, 1, tall);
      if (room >= 4 && span.start > view.from) fill(pen, '#fff', Math.floor(left), top, 1, tall);
      if (room < 40 || row.height < 16) continue;
      const name = data.activities[span.activity], detail = spanDetail(span), place = siteName(span.site);
      const choices = detail ? [`${place}: ${detail}`, detail.replace(/^iterations? /, ''), name] : [`${place}: ${name}`, name];
      const text = choices.slice(place ? 0 : 1).find(choice => pen.measureText(choice).width < room - 8);
      pen.fillStyle = /barrier|tasks|GPU/.test(name) ? INK : '#fff';
      if (text) pen.fillText(text, left + 5, top + tall / 2 + 1);
    }
  });
}

const timeAt = x => view.from + (x - MARGIN.left) / frame.width * (view.to - view.from);

explain(timeline, (x, y) => {
  const row = rows.findLast(candidate => candidate.top <= y - MARGIN.top), at = timeAt(x), next = timeAt(x + 1);
  if (!row || y > MARGIN.top + rowsHeight || at < view.from || at > view.to) return '';
  const here = row.spans.filter(span => span.start <= next && span.end >= at);
  if (row.lanes === 1 && here.length > 0 && here.length <= 3) {
    return [row.label, ...here.map(span => [data.activities[span.activity], siteName(span.site), spanDetail(span),
      `${time(span.end - span.start)} from ${time(span.start)}`].filter(Boolean).join(', '))].join('\n');
  }
  const shares = [...columns(row, at, next, 1).slice(0, KINDS)];
  const lines = shares.map((share, activity) => share > 0.005 && `${percent(share)} ${data.activities[activity]}`).filter(Boolean);
  return `${row.label} at ${time(at)}\n${lines.join('\n') || 'idle'}`;
});

function show(from, length) {
  view.from = Math.max(0, Math.min(from, data.end - length));
  view.to = view.from + length;
  shownRange.textContent = `${time(length)} of ${time(data.end)}`;
  drawTimeline();
  for (const draw of onView) draw();
}

function zoom(factor, centre = (view.from + view.to) / 2) {
  const before = view.to - view.from, length = Math.min(data.end, Math.max(10, 16 * data.binWidth, before * factor));
  show(centre - (centre - view.from) * length / before, length);
}

add(zoomControls, 'button', {onclick: () => zoom(0.5)}, 'Zoom in');
add(zoomControls, 'button', {onclick: () => zoom(2)}, 'Zoom out');
add(zoomControls, 'button', {onclick: () => show(0, data.end)}, 'Whole run');
const shownRange = add(zoomControls, 'span', {id: 'range', className: 'note'});

const pan = pixels => show(timeAt(MARGIN.left + pixels), view.to - view.from);
timeline.addEventListener('wheel', event => {
  const all = view.to - view.from >= data.end;
  if (all && event.deltaY > 0) return; // Let the page scroll.
  event.preventDefault();
  if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(event.deltaX);
  else zoom(2 ** (event.deltaY / (event.deltaMode ? 6 : 200)), timeAt(event.clientX - timeline.getBoundingClientRect().left));
}, {passive: false});
timeline.addEventListener('pointermove', event => event.buttons && pan(-event.movementX));
timeline.addEventListener('dblclick', () => show(0, data.end));
// A scroll bar that appears changes the width too.
addEventListener('load', () => show(0, data.end));
addEventListener('resize', () => pan(0));
