// Draws the timeline. Each column of pixels shows how a row's time there divides among activities.
const KINDS = run.activities.length;
const ROW = Math.max(7, Math.min(22, Math.floor(480 / run.rows.length)));
const view = {from: 0, to: run.end};

let rowsHeight = 0;
const rows = run.rows.map(row => {
  const height = row.engine ? Math.max(16, ROW) : ROW;
  rowsHeight += height;
  return {
    ...row, height, top: rowsHeight - height,
    spans: row.spans.map(([lane, activity, site, start, length, amount, first]) =>
      ({lane, activity, site, start, end: start + length, amount, first})).sort((a, b) => a.start - b.start),
    // The 64 characters from "?" on are the levels, with "!" for the backslash.
    shares: row.shares.map(({activity, text}) => ({activity, levels: new TextEncoder().encode(text.replaceAll('!', '\\')).map(code => code - 63)}))};
});
/** @typedef {typeof rows[0]} TimelineRow */
/** @typedef {TimelineRow['spans'][0]} Span */
const used = [...new Set(rows.flatMap(row => [...row.spans, ...row.shares].map(each => each.activity)))].sort((a, b) => a - b);

const timelineSection = section('Timeline', 'Drag to move, and scroll with Ctrl to zoom. By keyboard, the arrows read spans, ' +
  'Shift with ← or → moves, + and − zoom, Enter zooms to a span, and 0 shows it all.' + UNFOCUSED +
  (run.binWidth ? ` The ${count(run.spanCount)} spans are summed in bins of ${time(run.binWidth)}; --perfetto keeps each one.` : ''));
const zoomControls = add(timelineSection, 'div', {className: 'controls'});
const timeline = picture(timelineSection, 'timeline', 'Timeline. The arrows read spans, Shift with an arrow moves, and plus and minus zoom.');
const activityLegend = add(timelineSection, 'div', {className: 'legend'});
for (const activity of used) key(activityLegend, background(activity), run.activities[activity]);

const paints = run.activities.map((_, activity) => {
  if (!waits(activity)) return colour(activity);
  const tile = Object.assign(document.createElement('canvas'), {width: 5, height: 5});
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext('2d'));
  fill(pen, colour(activity) + '30', 0, 0, 5, 5);
  for (let i = 0; i < 5; i++) fill(pen, colour(activity), i, 4 - i, 1, 1);
  return /** @type {CanvasPattern} */ (pen.createPattern(tile, 'repeat'));
});

/**
 * The share of each activity in each of so many columns. Whole columns are summed from their differences.
 * @param {TimelineRow} row @param {number} from @param {number} to @param {number} width
 */
function columns(row, from, to, width) {
  const shares = new Float64Array(KINDS * (width + 1)), steps = new Float64Array(shares.length), scale = width / (to - from);
  /** @param {number} activity @param {number} when @param {number} change */
  const edge = (activity, when, change) => {
    const at = Math.max(0, Math.min(width, (when - from) * scale)), column = Math.floor(at);
    shares[KINDS * column + activity] += change * (column + 1 - at);
    steps[KINDS * column + activity] += change;
  };
  /** @param {number} activity @param {number} start @param {number} end @param {number} weight */
  const spread = (activity, start, end, weight) => {
    if (end <= from || start >= to || !weight) return;
    edge(activity, start, weight);
    edge(activity, end, -weight);
  };
  for (const span of row.spans) spread(span.activity, span.start, span.end, 1 / row.lanes);
  for (const {activity, levels} of row.shares) {
    for (let bin = Math.floor(from / run.binWidth); bin < Math.min(levels.length, to / run.binWidth); bin++)
      spread(activity, bin * run.binWidth, (bin + 1) * run.binWidth, levels[bin] / 63);
  }
  for (let i = KINDS; i < shares.length; i++) {
    shares[i] += steps[i - KINDS];
    steps[i] += steps[i - KINDS];
  }
  return shares;
}

/** @param {Span} span */
function spanDetail(span) {
  if (!span.amount) return '';
  if (span.activity === ENGINES[1]) return counted(span.amount, 'team');
  return ENGINES.includes(span.activity) ? bytes(span.amount) : iterations(span.first, span.amount);
}

/**
 * Stacks the activities of each column, and draws columns that are alike as one.
 * @param {CanvasRenderingContext2D} pen @param {Float64Array} shares @param {number} width @param {number} top @param {number} tall
 */
function stack(pen, shares, width, top, tall) {
  const below = new Float64Array(width);
  for (const activity of used) {
    pen.fillStyle = paints[activity];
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

function drawTimeline() {
  const every = Math.ceil(16 / ROW), gap = ROW > 10 ? 2 : 1;
  const labelled = rows.filter((row, i) => row.engine || i % every === 0);
  const {pen, x, width} = plot(timeline, rowsHeight, timeAxis(view.from, view.to, 8),
    {at: y => 1 - y / rowsHeight, ticks: labelled.map(row => [row.top + row.height / 2, row.label]), rows: true});
  pen.textAlign = 'left';
  for (const row of rows) {
    const top = MARGIN.top + row.top, tall = row.height - gap;
    stack(pen, columns(row, view.from, view.to, width), width, top, tall);
    for (const span of row.lanes === 1 ? row.spans : []) {
      if (span.end < view.from || span.start > view.to) continue;
      const left = Math.max(MARGIN.left, x(span.start)), room = Math.min(MARGIN.left + width, x(span.end)) - left;
      if (row.engine && room < 1) fill(pen, colour(span.activity), Math.floor(left), top, 1, tall);
      if (room >= 4 && span.start > view.from) fill(pen, '#fff', Math.floor(left), top, 1, tall);
      if (room < 40 || row.height < 16) continue;
      const name = run.activities[span.activity], detail = spanDetail(span), place = siteName(span.site);
      const choices = detail ? [`${place}: ${detail}`, detail.replace(/^iterations? /, ''), name] : [`${place}: ${name}`, name];
      const text = choices.slice(place ? 0 : 1).find(choice => pen.measureText(choice).width < room - 8);
      if (!text) continue;
      if (waits(span.activity)) fill(pen, '#fff', left + 3, top + tall / 2 - 6, pen.measureText(text).width + 4, 13);
      pen.fillStyle = waits(span.activity) ? INK : '#fff';
      pen.fillText(text, left + 5, top + tall / 2 + 1);
    }
  }
}
