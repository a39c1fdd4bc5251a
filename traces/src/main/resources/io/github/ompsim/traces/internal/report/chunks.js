// Chunk sizes over time, and which thread ran which iterations. Both follow the timeline's zoom.
if (data.loops.length) {
  const part = section('Chunks', 'Both pictures hold the chunks that start in the time shown above. Each colour is a thread.');
  const controls = add(part, 'div', {className: 'controls'});
  const choice = menu(controls, 'Loop', data.loops.map(loop => `${siteName(loop.site) || 'unknown code'}: ${counted(loop.total, 'chunk')}`), draw);
  const remark = add(controls, 'span', {className: 'note'});
  add(part, 'p', {}, 'Iterations in a chunk, by the time at which it was given out');
  const sizes = add(part, 'canvas', {id: 'sizes'});
  add(part, 'p', {}, 'Which thread ran which iterations');
  const owners = add(part, 'canvas', {id: 'owners'});
  const marks = new Map([[sizes, []], [owners, []]]);

  for (const [canvas] of marks) {
    explain(canvas, (x, y) => {
      const mark = marks.get(canvas).findLast(box => x >= box.x - 2 && x <= box.x + box.width + 2 && y >= box.y - 1 && y <= box.y + box.height + 1);
      if (!mark) return '';
      const [at, thread, first, amount] = mark.chunk;
      return `thread ${thread} at ${time(at)}: ${counted(amount, 'iteration')} from ${count(first)}`;
    });
  }

  function mark(canvas, pen, chunks, box) {
    marks.set(canvas, chunks.map(chunk => ({chunk, ...box(...chunk)})));
    for (const {chunk, x, y, width, height} of marks.get(canvas)) fill(pen, SERIES[chunk[1] % SERIES.length], x, y, width, height);
  }

  function draw() {
    const loop = data.loops[choice.selectedIndex];
    const chunks = loop.chunks.filter(([at]) => at >= view.from && at <= view.to), scaleOf = chunks.length ? chunks : loop.chunks;
    remark.textContent = (loop.chunks.length < loop.total ? `A random sample of ${count(loop.chunks.length)}. ` : '') +
      (data.loops.length < data.loopCount ? `Only the ${data.loops.length} longest loops are listed.` : '');

    const biggest = largest(loop.chunks.map(chunk => chunk[3]));
    const round = ROUND_NUMBERS.filter(value => biggest < 50 || String(value)[0] === '1');
    const above = plot(sizes, 150, timeAxis(view.from, view.to, 8), logarithmic(1, Math.max(2, biggest), round, count));
    const dot = chunks.length > 500 ? 3 : 6;
    mark(sizes, above.pen, chunks, (at, thread, first, amount) => ({x: above.x(at) - dot / 2, y: above.y(amount) - dot / 2, width: dot, height: dot}));

    const threads = 1 + largest(loop.chunks.map(chunk => chunk[1])), height = Math.min(320, 18 * threads), tall = height / threads;
    const ticks = linear(0, threads - 1, Math.ceil(height / 18)).ticks.map(([thread]) => [thread + 0.5, 'thread ' + thread]);
    const iterations = linear(smallest(scaleOf.map(chunk => chunk[2])), largest(scaleOf.map(chunk => chunk[2] + chunk[3])), 8);
    const below = plot(owners, height, iterations, {at: thread => 1 - thread / threads, ticks, rows: true});
    mark(owners, below.pen, chunks, (at, thread, first, amount) => ({
      x: below.x(first), y: below.y(thread),
      width: Math.max(1, below.x(first + amount) - below.x(first) - 1), height: Math.max(1, tall > 6 ? tall - 2 : tall)}));
  }

  onView.push(draw);
}
