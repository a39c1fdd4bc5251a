// The page of a sweep. Configurations come fastest first.
const OWN = 'as written';
const all = data.ranked.map(([machine, defines, schedule, threads, mean, min, max]) => {
  const [kind, chunk = ''] = (schedule || OWN).split(',').map(part => part.trim());
  return {setting: [machine, defines].filter(Boolean).join(', '), schedule: schedule || OWN, kind, chunk, threads, mean, min, max};
});
const distinct = (rows, field) => [...new Set(rows.map(row => row[field]))];
const ascending = (a, b) => a - b;
const describe = row => `${row.schedule} on ${counted(row.threads, 'thread')}: ${time(row.mean)}` +
  (row.min === row.max ? '' : ` (${time(row.min)} to ${time(row.max)} over seeds)`);
const slowdown = (row, best) => Math.max(1, row.mean) / Math.max(1, best.mean);

heading(data.title, [
  ['Sweep', `${counted(data.runs, 'run')} of ${counted(data.configurations, 'configuration')}` +
    (all.length < data.configurations ? `, of which the fastest ${count(all.length)} are shown` : '')],
  ...all.slice(0, 1).map(row => ['Fastest', `${describe(row)}, on ${row.setting}`])]);

const settings = distinct(all, 'setting');
const setting = menu(add(main, 'div', {className: 'controls'}), 'Machine and macros', settings, drawSweep);
setting.parentNode.hidden = settings.length < 2;
const chosen = () => all.filter(row => row.setting === settings[setting.selectedIndex]);

const scaling = section('Scaling', 'Time against threads, for each schedule. The dashed line is perfect scaling, and whiskers span the seeds.');
const chunkSizes = distinct(all, 'chunk').slice(0, 100).sort(ascending);
const chunkSize = menu(add(scaling, 'div', {className: 'controls'}), 'Chunk size',
  ['the best of each', ...chunkSizes.map(chunk => chunk || 'default')], drawScaling);
const legend = add(scaling, 'div', {className: 'legend'});
const curves = add(scaling, 'canvas', {id: 'scaling'});
const heat = section('Schedule by chunk size', 'Mean time. The darker a cell, the further it is from the best one, which is framed.');
const teamSizes = distinct(all, 'threads').sort(ascending);
const team = menu(add(heat, 'div', {className: 'controls'}), 'Threads', teamSizes, drawHeatMap);
team.selectedIndex = teamSizes.indexOf(all[0]?.threads);
const cells = table(heat, 'heat');
const ranking = table(section('Ranking', 'The fastest configurations.'), 'ranking');

let points = [];
explain(curves, (x, y) => points.filter(point => Math.hypot(point.x - x, point.y - y) < 8).map(point => describe(point.row)).join('\n'));

function drawScaling() {
  const rows = chosen().filter(row => !chunkSize.selectedIndex || row.chunk === chunkSizes[chunkSize.selectedIndex - 1]);
  const sizes = distinct(rows, 'threads').sort(ascending);
  legend.replaceChildren();
  curves.style.display = rows.length ? '' : 'none';
  if (!rows.length) return;
  const series = distinct(rows, 'kind').slice(0, SERIES.length).map(kind => {
    const own = rows.filter(row => row.kind === kind);
    return sizes.map(size => own.find(row => row.threads === size)).filter(Boolean);
  });
  const shown = series.flat(), base = rows.find(row => row.threads === sizes[0]);
  const perfect = size => base.mean * sizes[0] / size;
  const low = Math.max(1, smallest(shown.map(row => row.min))), high = Math.max(1, largest(shown.map(row => row.max)));
  const {pen, x, y, width, height} = plot(curves, 320,
    logarithmic(sizes[0], sizes.at(-1), sizes, size => counted(size, 'thread')),
    logarithmic(low, high, high < 5 * low ? linear(low * 0.9, high * 1.1, 8).ticks.map(([value]) => value) : ROUND_NUMBERS, time));
  const line = (colour, corners) => {
    pen.strokeStyle = colour;
    pen.beginPath();
    for (const [size, ns] of corners) pen.lineTo(x(size), y(Math.max(1, ns)));
    pen.stroke();
  };
  pen.rect(MARGIN.left, MARGIN.top, width, height);
  pen.clip();
  pen.setLineDash([5, 4]);
  line(INK, sizes.map(size => [size, perfect(size)]));
  pen.setLineDash([]);
  pen.lineWidth = 2;
  series.forEach((curve, i) => key(legend, SERIES[i], curve[0].kind));
  points = shown.map(row => ({x: x(row.threads), y: y(Math.max(1, row.mean)), row}));
  for (let i = series.length - 1; i >= 0; i--) {
    line(SERIES[i], series[i].map(row => [row.threads, row.mean]));
    for (const row of series[i]) {
      line(SERIES[i], [[row.threads, row.min], [row.threads, row.max]]);
      const half = 3 + Math.min(i, 3) * 1.5; // So that curves which coincide can all be seen.
      fill(pen, SERIES[i], x(row.threads) - half, y(Math.max(1, row.mean)) - half, 2 * half, 2 * half);
    }
  }
}

function drawHeatMap() {
  const rows = chosen().filter(row => row.threads === teamSizes[team.selectedIndex]);
  const chunks = distinct(rows, 'chunk').slice(0, 100).sort(ascending);
  cells.replaceChildren();
  const head = add(cells, 'tr');
  for (const label of ['chunk', ...chunks]) add(head, 'th', {}, label || 'default');
  for (const kind of distinct(rows, 'kind').slice(0, 100)) {
    const line = add(cells, 'tr'), own = rows.filter(row => row.kind === kind);
    add(line, 'th', {}, kind);
    for (const chunk of chunks) {
      const row = own.find(candidate => candidate.chunk === chunk), cell = add(line, 'td', {}, row ? time(row.mean) : '');
      if (!row) continue;
      // The scale is fixed, so that a small difference never looks large: the darkest is four times the best.
      const shade = Math.sqrt(Math.min(1, Math.log2(slowdown(row, rows[0])) / 2));
      cell.style.background = `hsl(${45 - 40 * shade} 80% ${96 - 58 * shade}%)`;
      if (shade > 0.72) cell.style.color = '#fff';
      cell.className = row.mean === rows[0].mean ? 'best' : '';
      cell.title = `${describe(row)}, ${slowdown(row, rows[0]).toFixed(2)}× the best`;
    }
  }
}

function drawRanking() {
  const rows = chosen();
  ranking.replaceChildren();
  const line = (tag, texts) => {
    const element = add(ranking, 'tr');
    texts.forEach((text, i) => add(element, tag, {className: i ? '' : 'left'}, text));
  };
  line('th', ['schedule', 'threads', 'mean', 'fastest seed', 'slowest seed', 'against the best']);
  for (const row of rows.slice(0, 15))
    line('td', [row.schedule, count(row.threads), time(row.mean), time(row.min), time(row.max), slowdown(row, rows[0]).toFixed(3) + '×']);
}

function drawSweep() {
  if (!all.length) return;
  drawScaling();
  drawHeatMap();
  drawRanking();
}

addEventListener('resize', drawSweep);
drawSweep();
