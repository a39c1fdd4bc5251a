// Each loop's and kernel's rate of arithmetic against its operations per byte, under the limits of its hardware.
if (run.rates.length) {
  const part = section('Roofline', 'A mark near the slope is limited by memory, and one near the flat part by arithmetic. ' +
    'One far below both loses its time to something else. Code with no memory traffic is at the right edge.');
  const legend = add(part, 'div', {className: 'legend'});
  const canvas = picture(part, 'roofline', 'Roofline: GFLOP/s against operations per byte');
  add(part, 'p', {className: 'note axis'}, 'Operations per byte to and from memory');
  const figure = (/** @type {number} */ value) =>
    value < 1000 ? value.toLocaleString('en-US', {maximumSignificantDigits: 3}) : count(Math.round(value));
  const POWERS = Array.from({length: 31}, (_, i) => Number('1e' + (i - 15)));

  // Per nanosecond, bytes are GB/s and operations GFLOP/s.
  const dots = run.rates.map(({name, hardware, ns, bytes, flops, bandwidth = Infinity, peak = Infinity}) => {
    const limits = [bandwidth < Infinity && figure(bandwidth / 1e9) + ' GB/s', peak < Infinity && figure(peak / 1e9) + ' GFLOP/s'];
    return {name, ns, intensity: flops / bytes, speed: flops / ns, traffic: bytes / ns, bandwidth: bandwidth / 1e9, peak: peak / 1e9,
      roof: `${hardware}: ${limits.filter(Boolean).join(' and ') || 'no limit'}`};
  });
  const roofs = [...new Map(dots.map(dot => [dot.roof, dot])).values()];
  const colourOf = (/** @type {string} */ roof) => SERIES[roofs.findIndex(other => other.roof === roof) % SERIES.length];
  for (const {roof} of roofs) key(legend, colourOf(roof), roof);

  const across = [1, ...dots.flatMap(dot => [dot.intensity, dot.peak / dot.bandwidth])].filter(value => value > 0 && value < Infinity);
  const left = smallest(across) / 4, right = 8 * largest(across);
  const up = dots.flatMap(dot => [dot.speed, Math.min(dot.peak, dot.bandwidth * right)]).filter(Number.isFinite);
  /** @type {Mark[]} */
  let marks = [];
  readable(canvas, () => marks);

  const draw = () => {
    const {pen, x, y, width, height} = plot(canvas, 260, logarithmic(left, right, POWERS, figure),
      logarithmic(smallest(up) / 4, 2 * largest(up), POWERS, value => figure(value) + ' GFLOP/s'));
    pen.rect(MARGIN.left, MARGIN.top, width, height);
    pen.clip();
    for (const {roof, bandwidth, peak} of roofs) {
      Object.assign(pen, {strokeStyle: colourOf(roof), lineWidth: 2}).beginPath();
      for (const at of [left / 2, peak / bandwidth, 2 * right]) pen.lineTo(x(at), y(Math.min(peak, bandwidth * at)));
      pen.stroke();
    }
    /** @type {Box[]} */
    const labels = [];
    marks = dots.map(({name, ns, intensity, speed, traffic, roof}) => {
      const box = {x: x(Math.min(right, intensity)) - 4, y: y(speed) - 4, width: 8, height: 8};
      fill(pen, colourOf(roof), box.x, box.y, 8, 8);
      // The longest come first, and so get their labels.
      const room = pen.measureText(name).width, start = box.x + 12 + room < MARGIN.left + width ? box.x + 12 : box.x - 4 - room;
      if (!labels.some(other => Math.abs(other.y - box.y) < 13 && other.x < start + room && start < other.x + other.width)) {
        labels.push({...box, x: start, width: room});
        Object.assign(pen, {fillStyle: INK, textAlign: 'left'}).fillText(name, start, box.y + 11);
      }
      return {...box, text: `${name}: ${figure(speed)} GFLOP/s and ${figure(traffic)} GB/s for ${time(ns)}\n${roof}`};
    });
  };
  addEventListener('load', draw);
  addEventListener('resize', draw);
}
