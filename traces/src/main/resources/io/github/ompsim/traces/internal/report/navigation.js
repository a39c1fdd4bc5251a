// Moves, zooms and reads the timeline, by pointer and by keyboard.

/** @type {(() => void)[]} */
const onView = [drawTimeline];
const viewLength = () => view.to - view.from;
const perPixel = () => viewLength() / Math.max(1, timeline.clientWidth - MARGIN.left - MARGIN.right);
/** @param {number} x */
const timeAt = x => view.from + (x - MARGIN.left) * perPixel();
/** A time with the digits that the zoom can tell apart, and at least three. @param {number} ns */
const precisely = ns => instant(ns, Math.min(10 * perPixel(), ns / 100));

/** @param {number} from @param {number} length */
function show(from, length) {
  view.from = Math.max(0, Math.min(from, run.end - length));
  view.to = view.from + length;
  shownRange.textContent = `${time(length)} of ${time(run.end)}` + (view.from > 0 ? ', from ' + precisely(view.from) : '');
  for (const draw of onView) draw();
}

/** @param {number} length */
const allowed = length => Math.min(run.end, Math.max(10, 16 * run.binWidth, length));

/** @param {number} factor */
function zoom(factor, centre = (view.from + view.to) / 2) {
  const length = allowed(viewLength() * factor);
  show(centre - (centre - view.from) * length / viewLength(), length);
}

/** @param {{start: number, end: number}} interval */
function zoomTo({start, end}) {
  const length = allowed(1.1 * (end - start));
  show((start + end - length) / 2, length);
}

/** @param {number} by */
const pan = by => show(view.from + by, viewLength());

add(zoomControls, 'button', {onclick: () => zoom(0.5)}, 'Zoom in');
add(zoomControls, 'button', {onclick: () => zoom(2)}, 'Zoom out');
add(zoomControls, 'button', {onclick: () => show(0, run.end)}, 'Whole run');
const shownRange = add(zoomControls, 'span', {id: 'range', className: 'note', role: 'status'});

/** @param {Span} span */
const spanText = span => [run.activities[span.activity], siteName(span.site), spanDetail(span),
  `${precisely(span.end - span.start)} from ${precisely(span.start)}`].filter(Boolean).join(', ');

/** @param {TimelineRow} row @param {number} from @param {number} to */
function sharesText(row, from, to) {
  const shares = [...columns(row, from, to, 1).slice(0, KINDS)];
  const lines = shares.map((share, activity) => share > 0.005 && `${percent(share)} ${run.activities[activity]}`).filter(Boolean);
  return `${row.label} at ${precisely(from)}\n${lines.join('\n') || 'idle'}`;
}

explain(timeline, (x, y) => {
  const row = rows.findLast(candidate => candidate.top <= y - MARGIN.top), at = timeAt(x), next = timeAt(x + 1);
  if (!row || y > MARGIN.top + rowsHeight || at < view.from || at > view.to) return '';
  const here = row.spans.filter(span => span.start <= next && span.end >= at);
  return row.lanes === 1 && here.length > 0 && here.length <= 3 ? [row.label, ...here.map(spanText)].join('\n') : sharesText(row, at, next);
});

// The wheel alone scrolls the page. A pinch comes as the wheel with Ctrl.
timeline.addEventListener('wheel', event => {
  if (event.ctrlKey || event.metaKey) zoom(2 ** (event.deltaY / (event.deltaMode ? 6 : 200)), timeAt(event.offsetX));
  else if (Math.abs(event.deltaX) > Math.abs(event.deltaY) && viewLength() < run.end) pan(event.deltaX * perPixel());
  else return;
  event.preventDefault();
}, {passive: false});
timeline.addEventListener('pointermove', event => event.buttons && pan(-event.movementX * perPixel()));
timeline.addEventListener('dblclick', () => show(0, run.end));
// A scroll bar that appears changes the width too.
addEventListener('load', () => show(0, run.end));
addEventListener('resize', () => pan(0));

/** @type {{row: number, at: number, span?: Span}} Where the keyboard reads: a span or, in a row that has none, a slice of time. */
let cursor = {row: 0, at: 0};

const slice = () => Math.max(run.binWidth, viewLength() / 40);
const underCursor = () => cursor.span ?? {start: cursor.at, end: Math.min(run.end, cursor.at + slice())};

function pointAtCursor() {
  const row = rows[cursor.row], {span} = cursor, {start, end} = underCursor();
  const [left, right] = [start, end].map(ns => MARGIN.left + Math.max(0, Math.min(viewLength(), ns - view.from)) / perPixel());
  point(timeline, {x: left, y: MARGIN.top + row.top, width: right - left, height: row.height,
    text: span ? `${row.engine ? row.label : run.threads[span.lane]}\n${spanText(span)}` : sharesText(row, start, end)});
}

/** Goes to a row's span at a time, or else to the next one or the last. @param {number} row @param {number} at */
function read(row, at) {
  row = Math.max(0, Math.min(rows.length - 1, row));
  const {spans} = rows[row];
  reveal({row, at: Math.max(0, Math.min(at, run.end - (spans.length ? 0 : slice()))), span: spans.find(span => span.end > at) ?? spans.at(-1)});
}

/** @param {typeof cursor} place */
function reveal(place) {
  cursor = place;
  const {start, end} = underCursor();
  if (end <= view.from || start >= view.to) show(start - viewLength() / 2, viewLength());
  pointAtCursor();
}

/** @param {number} by */
function step(by) {
  const {spans} = rows[cursor.row];
  if (!spans.length) return read(cursor.row, cursor.at + by * slice());
  const span = spans[Math.max(0, Math.min(spans.length - 1, spans.findIndex(each => each === cursor.span) + by))];
  reveal({row: cursor.row, at: span.start, span});
}

/** Changes the view, and keeps the cursor in it. @param {() => void} change */
const moving = change => () => {
  change();
  const {start, end} = underCursor(), {spans} = rows[cursor.row];
  if (end <= view.from || start >= view.to)
    cursor = {row: cursor.row, at: view.from, span: spans.find(span => span.end > view.from) ?? spans.at(-1)};
  pointAtCursor();
};

/** @param {number} factor */
const zoomAtCursor = factor => moving(() => {
  const {start, end} = underCursor();
  zoom(factor, (Math.max(start, view.from) + Math.min(end, view.to)) / 2);
});

if (rows.length) {
  timeline.addEventListener('focus', () => {
    if (!timeline.matches(':focus-visible')) return;
    read(cursor.row, cursor.at >= view.from && cursor.at < view.to ? cursor.at : view.from);
  });
  keys(timeline, {
    'ArrowLeft': () => step(-1), 'ArrowRight': () => step(1), 'Home': () => step(-Infinity), 'End': () => step(Infinity),
    'ArrowUp': () => read(cursor.row - 1, Math.max(cursor.at, view.from)),
    'ArrowDown': () => read(cursor.row + 1, Math.max(cursor.at, view.from)),
    'Shift+ArrowLeft': moving(() => pan(-viewLength() / 4)), 'Shift+ArrowRight': moving(() => pan(viewLength() / 4)),
    '+': zoomAtCursor(0.5), '=': zoomAtCursor(0.5), '-': zoomAtCursor(2),
    '0': moving(() => show(0, run.end)), 'Enter': moving(() => zoomTo(underCursor()))});
}
