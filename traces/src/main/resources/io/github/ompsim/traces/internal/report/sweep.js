// The page of a sweep. Entries come in the order of their ranks.

/** @typedef {{title: string, alignment: string, rows: string[][], footnote: string}} Listing Its first row has the headings. */
/** @typedef {[setting: string, schedule: string, threads: number, mean: number, margin: number, rank: number, error: number]} Packed */
/** @typedef {{table: Listing, teams: {entry: Packed, breakdown: Record<string, number>}[]}} Scaling */
/** @typedef {{search: string, proposals: Listing[], caution: string}} Search */
/** @typedef {ReturnType<typeof unpack>} Entry */

const sweep = /** @type {{title: string, size: string, trust: string[], searches: Search[], scalings: Scaling[], ranking: Listing, entries: Packed[]}} */ (data);
const FIRST_ROWS = 15, MAX_HEAT = 100, MAX_SETTINGS = 8;

/** @param {Packed} packed */
function unpack([setting, schedule, threads, mean, margin, rank, error]) {
  const [, kind, chunk = '', forced = ''] = /^(.*?)(?:, *(\d+))?( forced)?$/s.exec(schedule) ?? [];
  return {setting, schedule, kind: kind + forced, chunk, threads, mean, margin, rank, error};
}

/** @template T @param {T[]} values */
const distinct = values => [...new Set(values)];
/** @param {number | string} a @param {number | string} b */
const ascending = (a, b) => Number(a) - Number(b);
/** @param {Entry} entry */
const describe = entry => `${entry.schedule} on ${counted(entry.threads, 'thread')}: ${time(entry.mean)}` +
  (entry.margin ? ' ± ' + time(entry.margin) : '');

/**
 * Ranks alone do not tell, since a rank of the whole sweep may begin between two close times, or be led by a machine with a large error.
 * @param {Entry} entry @param {Entry} best
 */
const ties = (entry, best) => entry.mean - best.mean <= Math.max(entry.error, best.error) ||
  entry.rank === best.rank && entry.mean - best.mean <= entry.margin + best.margin;

/** Returns its rows. @param {Element} parent @param {Listing} listing @param {string} name */
function listing(parent, {alignment, rows, footnote}, name) {
  const element = table(parent, 'ranking', name);
  const lines = rows.map((texts, row) => {
    const line = add(element, 'tr');
    texts.forEach((text, i) => add(line, row ? 'td' : 'th', {className: alignment[i] === 'l' ? 'left' : ''}, text));
    return line;
  });
  if (footnote) add(parent, 'p', {}, footnote);
  return lines;
}

/** Gives a menu other choices, and keeps the chosen one if it is among them. @param {HTMLSelectElement} select @param {string[]} choices */
function offer(select, choices, otherwise = choices[0]) {
  const chosen = choices.includes(select.value) ? select.value : otherwise;
  select.replaceChildren(...choices.map(choice => new Option(choice, choice, false, choice === chosen)));
}

/** A menu of settings, and one that depends on it. @param {Element} parent @param {Entry[]} entries @param {string} second @param {() => void} draw */
function menus(parent, entries, second, draw) {
  const controls = add(parent, 'div', {className: 'controls'}), setting = menu(controls, 'Machine and macros', [], draw);
  offer(setting, distinct(entries.map(entry => entry.setting)));
  return [setting, menu(controls, second, [], draw)];
}

/** The fastest first. @param {string} setting */
const entriesOf = setting => entries.filter(entry => entry.setting === setting).sort((a, b) => a.mean - b.mean);

function showClauses() {
  const part = section('Recommended clauses', '');
  for (const {search, proposals, caution} of sweep.searches) {
    search.split('\n').forEach((line, i) => add(part, i ? 'p' : 'h3', {}, line));
    for (const proposal of proposals) {
      add(part, 'p', {}, proposal.title + ':');
      listing(part, proposal, proposal.title);
    }
    if (caution) add(part, 'p', {}, caution);
  }
  if (sweep.searches.length) return;
  for (const setting of distinct(entries.map(entry => entry.setting)).slice(0, MAX_SETTINGS)) {
    const [best, ...others] = entriesOf(setting);
    if (best.schedule === 'as written') continue;
    const rivals = others.filter(entry => entry.threads === best.threads && ties(entry, best)).map(entry => entry.schedule);
    add(part, 'p', {}, `On ${setting}, the fastest schedule that was tried is ${best.schedule}, with ${counted(best.threads, 'thread')}.` +
      (rivals.length ? ` It ties with ${rivals.slice(0, 5).join('; ')}${rivals.length > 5 ? ' and others' : ''}.` : ''));
  }
  add(part, 'p', {className: 'note'}, 'No loop was searched. A sweep finds a clause for each unless it has a schedule option, --no-search or --shard.');
}

function showScaling() {
  const all = sweep.scalings.map(scaling => ({...scaling, curve: scaling.teams.map(team => unpack(team.entry))}));
  const part = section('Scaling', all.length
    ? 'Speed-up and efficiency are measured from the smallest team. Each cause has its share of the time, averaged over the threads.'
    : 'This needs several team sizes, as from --threads 1,2,4.');
  if (!all.length) return;
  const [setting, schedule] = menus(part, all.map(({curve}) => curve[0]), 'Schedule', draw);
  const breakdown = add(part, 'div', {id: 'breakdown'});
  add(part, 'p', {className: 'note'}, 'Time against threads, for this schedule and the best of each other kind. ' +
    'The dashed line is perfect scaling, and whiskers are 95% confidence intervals.');
  const legend = add(part, 'div', {className: 'legend'}), canvas = picture(part, 'scaling', 'Time against threads');
  /** @type {Mark[]} */
  let marks = [];
  readable(canvas, () => marks);

  function draw() {
    const own = all.filter(({curve}) => curve[0].setting === setting.value);
    offer(schedule, own.map(({curve}) => curve[0].schedule));
    const chosen = own[schedule.selectedIndex];
    drawBreakdown(breakdown, chosen);
    const curves = [chosen, ...own].map(({curve}) => curve)
      .filter((curve, i, others) => others.findIndex(other => other[0].kind === curve[0].kind) === i).slice(0, SERIES.length);
    legend.replaceChildren();
    curves.forEach((curve, i) => key(legend, SERIES[i], curve[0].schedule));
    marks = drawCurves(canvas, curves);
  }
  addEventListener('resize', draw);
  draw();
}

/** @param {Element} parent @param {Scaling} scaling */
function drawBreakdown(parent, {table: figures, teams}) {
  parent.replaceChildren();
  add(add(parent, 'p', {role: 'status'}), 'strong', {}, figures.footnote);
  const causes = Object.keys(CAUSES).filter(cause => teams.some(team => team.breakdown[cause] > 0.0005 * unpack(team.entry).mean));
  const legend = add(parent, 'div', {className: 'legend'});
  for (const cause of causes) key(legend, CAUSES[cause].colour, CAUSES[cause].name);
  const [head, ...lines] = listing(parent, {...figures, footnote: ''}, 'Scaling of ' + figures.title);
  if (!causes.length) return;
  head.cells[3].after(add(head, 'th', {className: 'left'}, 'breakdown'));
  teams.forEach(({entry, breakdown}, i) => {
    const cell = add(lines[i], 'td');
    lines[i].cells[3].after(cell);
    stackedBar(cell, causes.map(cause => ({...CAUSES[cause], value: breakdown[cause] ?? 0})), unpack(entry).mean).style.width = '280px';
  });
}

/** Perfect scaling starts where the first curve does. @param {HTMLCanvasElement} canvas @param {Entry[][]} curves @returns {Mark[]} */
function drawCurves(canvas, curves) {
  const shown = curves.flat(), sizes = distinct(shown.map(entry => entry.threads)).sort(ascending), [base] = shown;
  const low = Math.max(1, smallest(shown.map(entry => entry.mean - entry.margin)));
  const high = Math.max(1, largest(shown.map(entry => entry.mean + entry.margin)));
  const {pen, x, y, width, height} = plot(canvas, 240,
    logarithmic(sizes[0], largest(sizes), sizes, size => counted(size, 'thread')),
    logarithmic(low, high, high < 5 * low ? linear(low * 0.9, high * 1.1, 8).ticks.map(([value]) => value) : ROUND_NUMBERS, time));
  const line = (/** @type {string} */ colour, /** @type {number[][]} */ corners) => {
    pen.strokeStyle = colour;
    pen.beginPath();
    for (const [size, ns] of corners) pen.lineTo(x(size), y(Math.max(1, ns)));
    pen.stroke();
  };
  pen.rect(MARGIN.left, MARGIN.top, width, height);
  pen.clip();
  pen.setLineDash([5, 4]);
  line(INK, sizes.map(size => [size, base.mean * base.threads / size]));
  pen.setLineDash([]);
  pen.lineWidth = 2;
  // Later curves have larger marks and lie below, so that those which coincide can all be seen.
  return [...curves.entries()].reverse().map(([i, curve]) => {
    line(SERIES[i], curve.map(entry => [entry.threads, entry.mean]));
    return curve.map(entry => {
      const {threads, mean, margin} = entry, side = 6 + 3 * Math.min(i, 3);
      const mark = {x: x(threads) - side / 2, y: y(Math.max(1, mean)) - side / 2, width: side, height: side, text: describe(entry)};
      line(SERIES[i], [[threads, mean - margin], [threads, mean + margin]]);
      fill(pen, SERIES[i], mark.x, mark.y, side, side);
      return mark;
    });
  }).reverse().flat();
}

function showRanking() {
  const part = section('Ranking', sweep.ranking.title), body = add(part, 'div', {id: 'ranking'});
  const rest = listing(body, sweep.ranking, 'Ranking').slice(1 + FIRST_ROWS);
  if (!rest.length) return;
  const button = add(part, 'button', {onclick: () => expand(rest[0].hidden === true)});
  /** @param {boolean} open */
  function expand(open) {
    for (const element of [...rest, ...body.querySelectorAll('p')]) element.hidden = !open;
    button.textContent = open ? `Show only the first ${FIRST_ROWS}` : `Show ${count(rest.length)} more`;
    button.ariaExpanded = String(open);
  }
  expand(false);
}

function showHeatMap() {
  const part = section('Schedule by chunk size', 'The darker a cell, the further it is from the best one. That one and its ties are framed.');
  const [setting, team] = menus(part, entries, 'Threads', draw), cells = table(part, 'heat');

  function draw() {
    const own = entriesOf(setting.value);
    offer(team, distinct(own.map(entry => String(entry.threads))).sort(ascending), String(own[0].threads));
    const shown = own.filter(entry => entry.threads === Number(team.value)), [best] = shown;
    const chunks = distinct(shown.map(entry => entry.chunk)).slice(0, MAX_HEAT).sort(ascending);
    cells.replaceChildren();
    const head = add(cells, 'tr');
    for (const label of ['chunk', ...chunks]) add(head, 'th', {scope: 'col'}, label || 'default');
    for (const kind of distinct(shown.map(entry => entry.kind)).slice(0, MAX_HEAT)) {
      const line = add(cells, 'tr'), ofKind = shown.filter(entry => entry.kind === kind);
      add(line, 'th', {scope: 'row'}, kind);
      for (const chunk of chunks) {
        const entry = ofKind.find(candidate => candidate.chunk === chunk), cell = add(line, 'td', {}, entry ? time(entry.mean) : '');
        if (!entry) continue;
        const slowdown = Math.max(1, entry.mean / Math.max(1, best.mean)), tied = ties(entry, best);
        // The scale is fixed, so that a small difference never looks large: the darkest is four times the best.
        const shade = Math.sqrt(Math.min(1, Math.log2(slowdown) / 2));
        cell.style.background = `hsl(${45 - 40 * shade} 80% ${96 - 30 * shade}%)`;
        cell.className = tied ? 'best' : '';
        add(cell, 'div', {}, entry === best ? ' best' : tied ? ' tie' : ` ${slowdown.toFixed(2)}×`);
      }
    }
  }
  draw();
}

const entries = sweep.entries.map(unpack), tying = entries.filter(entry => entry.rank === 1).length - 1;
heading(sweep.title, [
  ['Sweep', sweep.size],
  ['Fastest', `${describe(entries[0])}, on ${entries[0].setting}` + (tying ? `, in a tie with ${counted(tying, 'other')}` : '')],
  ['Error', sweep.trust.join('\n')]]);
showClauses();
showScaling();
showRanking();
showHeatMap();
