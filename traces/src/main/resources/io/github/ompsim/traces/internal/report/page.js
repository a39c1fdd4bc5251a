'use strict';
// What both pages use. Text reaches the page only as text nodes and on canvases, never as HTML.

/** @typedef {[value: number, label: string]} Tick */
/** @typedef {{at: (value: number) => number, ticks: Tick[], rows?: boolean}} Axis It places values between 0 and 1. */
/** @typedef {{x: number, y: number, width: number, height: number}} Box In a canvas's pixels. */
/** @typedef {Box & {text: string}} Mark */
/** @typedef {{name: string, colour: string, value: number}} Part */

/** @type {unknown} Each page states its own type for it. */
const data = JSON.parse(document.getElementById('data')?.textContent ?? '');
const main = /** @type {HTMLElement} */ (document.querySelector('main'));
const INK = '#5b6675', GRID = '#e6e9ee', FONT = '12px system-ui, sans-serif';
// Each colour of a mark has a contrast of at least 3 with the white around it.
const SERIES = ['#2f6fbd', '#d4731c', '#2c9a6b', '#c9445a', '#8260c2', '#1d98ac', '#a8862a', '#d268ae', '#59636f', '#739826'];

/** @type {Record<string, {name: string, colour: string}>} By the name of each Cause, in lower case. */
const CAUSES = {
  work: {name: 'useful work', colour: '#2f6fbd'},
  serial: {name: 'serial code', colour: '#59636f'},
  imbalance: {name: 'imbalance', colour: '#d4731c'},
  forks_and_barriers: {name: 'forks and barriers', colour: '#7a5c12'},
  dispatch: {name: 'dispatch', colour: '#d268ae'},
  tasks: {name: 'tasks', colour: '#2c9a6b'},
  locks: {name: 'locks', colour: '#c22f47'},
  bandwidth: {name: 'bandwidth', colour: '#8260c2'},
  latency: {name: 'latency', colour: '#1d98ac'},
  sharing: {name: 'sharing', colour: '#739826'},
  kernels: {name: 'kernels', colour: '#1b3f73'},
  launches: {name: 'launches', colour: '#a8862a'},
  copies: {name: 'copies', colour: '#872a6b'},
  cores: {name: 'shared cores', colour: '#15573b'},
  callbacks: {name: 'callbacks', colour: '#1c2430'}};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {string | number | null} text
 */
function add(parent, tag, properties = {}, text = null) {
  const element = parent.appendChild(document.createElement(tag));
  Object.assign(element, properties);
  if (text !== null) element.textContent = String(text);
  return element;
}

/** @param {string} title @param {string[][]} facts Names and values. */
function heading(title, facts) {
  document.title = title + ' – ompsim';
  add(main, 'h1', {}, title);
  const list = add(main, 'dl', {className: 'facts'});
  for (const [name, value] of facts) {
    add(list, 'dt', {}, name);
    add(list, 'dd', {}, value);
  }
}

/** @param {string} title @param {string} note */
function section(title, note) {
  const element = add(main, 'section', {ariaLabel: title});
  add(element, 'h2', {}, title);
  if (note) add(element, 'p', {className: 'note'}, note);
  return element;
}

/** A wide table scrolls, so it takes the keyboard. @param {Element} parent @param {string} className */
function table(parent, className, ariaLabel = parent.ariaLabel) {
  return add(add(parent, 'div', {className: 'scroll', tabIndex: 0, role: 'group', ariaLabel}), 'table', {className, ariaLabel});
}

/** @param {Element} legend @param {string} colour Any CSS background. @param {string} text */
function key(legend, colour, text) {
  const entry = add(legend, 'span');
  add(entry, 'i').style.background = colour;
  entry.append(text);
}

/** @param {Element} parent @param {string} label @param {(string | number)[]} choices @param {() => void} onchange */
function menu(parent, label, choices, onchange) {
  const select = add(add(parent, 'label', {}, label + ' '), 'select', {onchange});
  for (const choice of choices) add(select, 'option', {}, choice);
  return select;
}

/**
 * The parts side by side, each as wide as its share of the whole.
 * @param {Element} parent @param {Part[]} parts @param {number} whole @param {(value: number) => string} label
 */
function stackedBar(parent, parts, whole, label = time) {
  const shown = parts.filter(part => part.value > 0), texts = shown.map(part => `${part.name}: ${label(part.value)}`);
  const bar = add(parent, 'div', {className: 'bar', role: 'img', ariaLabel: texts.join(', '), tabIndex: 0});
  for (const {colour, value} of shown) {
    // A white line would hide a thin part.
    const part = add(bar, 'span', {className: value > whole / 50 ? 'parted' : ''});
    Object.assign(part.style, {width: 100 * value / whole + '%', background: colour});
  }
  explain(bar, () => texts.join('\n'));
  bar.onfocus = () => tell(bar, 0, 0, texts.join('\n'));
  return bar;
}

const tip = add(document.body, 'div', {id: 'tip', role: 'status'});
addEventListener('keydown', event => event.key === 'Escape' && tip.replaceChildren());
addEventListener('focusout', () => tip.replaceChildren());

/** Shows text beside a place in an element. @param {Element} element @param {number} x @param {number} y @param {string} text */
function tell(element, x, y, text) {
  const box = element.getBoundingClientRect();
  tip.textContent = text;
  tip.style.left = '0';
  tip.style.left = scrollX + Math.max(0, Math.min(box.left + x + 14, innerWidth - tip.offsetWidth - 20)) + 'px';
  tip.style.top = scrollY + box.top + y + 16 + 'px';
}

/** Tells of the place under the pointer. @param {HTMLElement} element @param {(x: number, y: number) => string} describe */
function explain(element, describe) {
  element.addEventListener('pointerleave', () => tip.replaceChildren());
  element.addEventListener('pointermove', event => {
    const box = element.getBoundingClientRect(), x = event.clientX - box.left, y = event.clientY - box.top;
    tell(element, x, y, describe(x, y));
  });
}

/** A canvas that has a name and takes the keyboard. @param {Element} parent @param {string} id @param {string} ariaLabel */
function picture(parent, id, ariaLabel) {
  const canvas = add(add(parent, 'div', {className: 'picture'}), 'canvas', {id, tabIndex: 0, role: 'application', ariaLabel});
  canvas.after(add(parent, 'div', {className: 'cursor'}));
  return canvas;
}

/** Frames a mark of a picture, and tells of it. @param {HTMLCanvasElement} canvas @param {Mark} mark */
function point(canvas, {x, y, width, height, text}) {
  const cursor = /** @type {HTMLElement} */ (canvas.nextElementSibling);
  Object.assign(cursor.style, {left: x + 'px', top: y + 'px', width: width + 'px', height: height + 'px'});
  cursor.scrollIntoView({block: 'nearest'});
  tell(canvas, x, y + height - 8, text);
}

/** Gives an element keys, by their names, and leaves it the browser's shortcuts. @param {HTMLElement} element @param {Record<string, () => void>} actions */
function keys(element, actions) {
  element.addEventListener('keydown', event => {
    const action = event.shiftKey && actions['Shift+' + event.key] || actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

/** Lets the pointer, and the arrow keys, read a picture's marks. @param {HTMLCanvasElement} canvas @param {() => Mark[]} marks */
function readable(canvas, marks) {
  explain(canvas, (x, y) => marks().filter(mark => x >= mark.x - 2 && x <= mark.x + mark.width + 2 &&
    y >= mark.y - 1 && y <= mark.y + mark.height + 1).slice(-5).map(mark => mark.text).join('\n'));
  let index = -1;
  const step = (/** @type {number} */ by) => () => {
    const all = marks();
    index = Math.max(0, Math.min(all.length - 1, index + by));
    if (all.length) point(canvas, all[index]);
  };
  keys(canvas, {ArrowLeft: step(-1), ArrowRight: step(1), Home: step(-Infinity), End: step(Infinity)});
  canvas.ariaLabel += '. The left and right arrows read its marks.';
}

// These round the decimal number, as the text does. toPrecision would take 8.055 down.
const THREE_DIGITS = new Intl.NumberFormat('en-US', {minimumSignificantDigits: 3, maximumSignificantDigits: 3, useGrouping: false});
const TENTHS = new Intl.NumberFormat('en-US', {minimumFractionDigits: 1, maximumFractionDigits: 1});

/** @param {number} value @param {string[]} units Each is a thousand of the one before. */
function scaled(value, units) {
  let unit = 0;
  for (; unit < units.length - 1 && value >= 999.5; unit++) value /= 1000;
  return (unit === 0 ? Math.round(value) : THREE_DIGITS.format(value)) + ' ' + units[unit];
}

const TIME_UNITS = ['ns', 'µs', 'ms', 's'];
/** @param {number} ns */
const time = ns => scaled(ns, TIME_UNITS);
/** @param {number} amount */
const bytes = amount => scaled(amount, ['B', 'kB', 'MB', 'GB', 'TB']);
/** @param {number} number */
const count = number => number.toLocaleString('en-US');
/** @param {number} number @param {string} noun */
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
/** @param {number} share */
const percent = share => Math.round(100 * share) + '%';
/** @param {number[]} values */
const largest = values => values.reduce((a, b) => Math.max(a, b), -Infinity);
/** @param {number[]} values */
const smallest = values => values.reduce((a, b) => Math.min(a, b), Infinity);

/** A time with the digits that tell it from one a step away, in the unit that suits `like`. @param {number} ns @param {number} step */
function instant(ns, step, like = ns) {
  const unit = Math.max(0, Math.min(3, Math.floor(Math.log10(like) / 3)));
  return (ns / 1000 ** unit).toFixed(Math.max(0, 3 * unit - Math.floor(Math.log10(Math.max(1, step)) + 1e-9))) + ' ' + TIME_UNITS[unit];
}

/**
 * @param {number} from @param {number} to @param {number} most Ticks.
 * @param {(value: number, step: number) => string} label @returns {Axis}
 */
function linear(from, to, most, label = count) {
  const rough = Math.max(1, (to - from) / most), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find(factor => factor * power >= rough) ?? 10);
  const first = Math.ceil(from / step), length = Math.min(most + 1, Math.floor(to / step) - first + 1);
  const values = Array.from({length}, (_, i) => (first + i) * step);
  return {at: value => (value - from) / (to - from), ticks: values.map(value => [value, label(value, step)])};
}

/** @param {number} from @param {number} to @param {number} most */
const timeAxis = (from, to, most) => linear(from, to, most, (value, step) => instant(value, step, to));

/** @param {number} from @param {number} to @param {number[]} values @param {(value: number) => string} label @returns {Axis} */
function logarithmic(from, to, values, label) {
  const low = Math.log(from) - 0.15, high = Math.log(to) + 0.15;
  /** @type {Axis} */
  const axis = {at: value => (Math.log(value) - low) / (high - low), ticks: []};
  let last = -1;
  for (const value of values) {
    const at = axis.at(value);
    if (at < 0 || at > 1 || at - last <= 0.07) continue;
    axis.ticks.push([value, label(value)]);
    last = at;
  }
  return axis;
}

const ROUND_NUMBERS = Array.from({length: 19}, (_, power) => [1, 2, 5].map(digit => digit * 10 ** power)).flat();
const MARGIN = {left: 116, right: 24, top: 8, bottom: 24};

/**
 * Clears a canvas and draws its axes. The result turns values into pixels.
 * @param {HTMLCanvasElement} canvas @param {number} height @param {Axis} xAxis @param {Axis} yAxis
 */
function plot(canvas, height, xAxis, yAxis) {
  canvas.style.height = height + MARGIN.top + MARGIN.bottom + 'px';
  const width = Math.max(1, canvas.clientWidth - MARGIN.left - MARGIN.right);
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const x = (/** @type {number} */ value) => MARGIN.left + width * xAxis.at(value);
  const y = (/** @type {number} */ value) => MARGIN.top + height * (1 - yAxis.at(value));
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, {font: FONT, textBaseline: 'middle', textAlign: 'center'});
  let taken = -Infinity;
  for (const [value, label] of xAxis.ticks) {
    fill(pen, GRID, Math.round(x(value)), MARGIN.top, 1, height + 4);
    const half = pen.measureText(label).width / 2, centre = Math.min(x(value), canvas.clientWidth - half);
    if (centre - half < taken) continue;
    taken = centre + half + 6;
    pen.fillStyle = INK;
    pen.fillText(label, centre, MARGIN.top + height + 14);
  }
  pen.textAlign = 'right';
  for (const [value, label] of yAxis.ticks) {
    if (!yAxis.rows) fill(pen, GRID, MARGIN.left, Math.round(y(value)), width, 1);
    pen.fillStyle = INK;
    pen.fillText(label, MARGIN.left - 8, y(value), MARGIN.left - 10);
  }
  return {pen, x, y, width, height};
}

/**
 * @param {CanvasRenderingContext2D} pen @param {string | CanvasPattern} colour
 * @param {number} x @param {number} y @param {number} width @param {number} height
 */
function fill(pen, colour, x, y, width, height) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}
