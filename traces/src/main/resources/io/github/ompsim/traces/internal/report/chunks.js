// One run of a loop: its chunks' sizes over time, and which thread ran which iterations. Both follow the timeline's view.
if (run.loops.length) {
  const part = section('Chunks', 'One run of a loop: the chunks that are running in the time shown above. Each colour is a thread.');
  const controls = add(part, 'div', {className: 'controls'});
  const loopMenu = menu(controls, 'Loop', run.loops.map(({site, schedule, total}) =>
    `${siteName(site) || 'unknown code'}: ${schedule && `schedule(${schedule}), `}${counted(total, 'chunk')}`), () => {
    listRuns();
    draw();
  });
  const runMenu = menu(controls, 'Run', [], () => inView(chosen()) ? draw() : show(chosen().start, viewLength()));
  add(controls, 'button', {onclick: () => zoomTo(chosen())}, 'Zoom to this run');
  const remark = add(controls, 'span', {id: 'remark', className: 'note'});
  const [sizes, owners] = [['sizes', 'Iterations in a chunk, by the time for which it ran'], ['owners', 'Which thread ran which iterations']]
    .map(([id, title]) => {
      add(part, 'p', {}, title);
      const chart = {canvas: picture(part, id, title), marks: /** @type {Mark[]} */ ([])};
      readable(chart.canvas, () => chart.marks);
      return chart;
    });

  const loop = () => run.loops[loopMenu.selectedIndex];
  const chosen = () => loop().runs[runMenu.selectedIndex];
  /** @param {{start: number, end: number}} interval */
  const inView = ({start, end}) => start < view.to && (end > view.from || start >= view.from);

  function listRuns() {
    runMenu.replaceChildren(...loop().runs.map(({number}) => new Option(`${count(number)} of ${count(loop().runCount)}`)));
  }

  /** @param {typeof sizes} chart @param {CanvasRenderingContext2D} pen @param {Chunk[]} chunks @param {(chunk: Chunk) => Box} place */
  function mark(chart, pen, chunks, place) {
    const placed = chunks.map(chunk => ({chunk, ...place(chunk)}));
    // The narrow ones go on top, or one chunk could hide all others of its size.
    for (const {chunk, x, y, width, height} of placed.toSorted((a, b) => b.width - a.width))
      fill(pen, SERIES[chunk[2] % SERIES.length], x, y, width, height);
    // Making every text at each step of zoom would be slow.
    chart.marks = placed.map(({chunk: [start, length, thread, first, amount], ...box}) => ({...box, get text() {
      return `${run.threads[thread]}: ${iterations(first, amount)}, ${precisely(length)} from ${precisely(start)}`;
    }}));
  }

  function draw() {
    if (!inView(chosen()) && loop().runs.some(inView)) runMenu.selectedIndex = loop().runs.findIndex(inView);
    const {start, end, total, chunks: all} = chosen();
    const chunks = all.filter(([at, length]) => inView({start: at, end: at + length}));
    remark.textContent = [
      counted(chunks.length, 'chunk') + ' in view.',
      all.length < total && `The page has a sample of ${count(all.length)} of this run's ${count(total)}.`,
      loop().runs.length < loop().runCount && `It has ${count(loop().runs.length)} of the runs.`,
      run.loops.length < run.loopCount && `Only the ${run.loops.length} longest loops are listed.`].filter(Boolean).join(' ');

    const from = inView(chosen()) ? Math.max(start, view.from) : view.from;
    const to = inView(chosen()) ? Math.max(from + 1, Math.min(end, view.to)) : view.to;
    const biggest = largest(all.map(chunk => chunk[4])), dot = chunks.length > 500 ? 3 : 5;
    const round = ROUND_NUMBERS.filter(value => biggest < 50 || String(value)[0] === '1');
    const above = plot(sizes.canvas, 150, timeAxis(from, to, 8), logarithmic(1, Math.max(2, biggest), round, count));
    mark(sizes, above.pen, chunks, ([at, length, , , amount]) => {
      const x = above.x(Math.max(from, at));
      return {x, y: above.y(amount) - dot / 2, width: Math.max(dot, above.x(Math.min(to, at + length)) - x - 1), height: dot};
    });

    const threads = [...new Set(all.map(chunk => chunk[2]))].sort((a, b) => a - b), rowOf = new Map(threads.map((thread, i) => [thread, i]));
    const height = Math.min(320, 18 * threads.length), tall = height / threads.length, scaleOf = chunks.length ? chunks : all;
    const labelled = linear(0, threads.length - 1, Math.ceil(height / 18)).ticks;
    const below = plot(owners.canvas, height,
      linear(smallest(scaleOf.map(chunk => chunk[3])), largest(scaleOf.map(chunk => chunk[3] + chunk[4])), 8),
      {at: row => 1 - row / threads.length, ticks: labelled.map(([row]) => [row + 0.5, run.threads[threads[row]]]), rows: true});
    mark(owners, below.pen, chunks, ([, , thread, first, amount]) => ({
      x: below.x(first), y: below.y(rowOf.get(thread) ?? 0),
      width: Math.max(1, below.x(first + amount) - below.x(first) - 1), height: Math.max(1, tall > 6 ? tall - 2 : tall)}));
  }

  listRuns();
  onView.push(draw);
}
