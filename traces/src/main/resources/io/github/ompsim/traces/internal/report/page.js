'use strict';
// What both pages use. Text reaches the page only as text nodes and on canvases, never as HTML.
const data = JSON.parse(document.getElementById('data').textContent);
const main = document.querySelector('main');
const INK = '#5b6675', GRID = '#e6e9ee', FONT = '12px system-ui, sans-serif';
const SERIES = ['#2f6fbd', '#e0802b', '#2c9a6b', '#c9445a', '#8260c2', '#22a3b8', '#a8862a', '#d268ae', '#59636f', '#7fa62f'];

function add(parent, tag, properties = {}, text = null) {
  const element = Object.assign(parent.appendChild(document.createElement(tag)), properties);
  if (text !== null) element.textContent = text;
  return element;
}

function heading(title, facts) {
  document.title = title + ' – ompsim';
  add(main, 'h1', {}, title);
  const list = add(main, 'dl', {className: 'facts'});
  for (const [name, value] of facts) {
    add(list, 'dt', {}, name);
    add(list, 'dd', {}, value);
  }
}

function section(title, note) {
  const element = add(main, 'section');
  add(element, 'h2', {}, title);
  add(element, 'p', {className: 'note'}, note);
  return element;
}

function table(parent, className) {
  return add(add(parent, 'div', {className: 'scroll'}), 'table', {className});
}

function key(legend, colour, text) {
  const entry = add(legend, 'span');
  add(entry, 'i').style.background = colour;
  entry.append(text);
}

function menu(parent, label, choices, onchange) {
  const select = add(add(parent, 'label', {}, label + ' '), 'select', {onchange});
  for (const choice of choices) add(select, 'option', {}, choice);
  return select;
}

const tip = add(document.body, 'div', {id: 'tip', hidden: true});

// Shows what describe(x, y) says of the place under the pointer, if anything.
function explain(element, describe) {
  element.addEventListener('pointerleave', () => tip.hidden = true);
  element.addEventListener('pointermove', event => {
    const box = element.getBoundingClientRect();
    tip.textContent = describe(event.clientX - box.left, event.clientY - box.top) || '';
    tip.hidden = !tip.textContent;
    tip.style.left = Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)) + 'px';
    tip.style.top = Math.min(event.clientY + 16, innerHeight - tip.offsetHeight) + 'px';
  });
}

function scaled(value, units) {
  let unit = 0;
  for (; unit < units.length - 1 && value >= 999.5; unit++) value /= 1000;
  return (unit === 0 || value >= 999.5 ? Math.round(value) : value.toPrecision(3)) + ' ' + units[unit];
}

const TIME_UNITS = ['ns', 'µs', 'ms', 's'];
const time = ns => scaled(ns, TIME_UNITS);
const bytes = amount => scaled(amount, ['B', 'kB', 'MB', 'GB', 'TB']);
const count = number => number.toLocaleString('en-US');
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
const percent = share => Math.round(100 * share) + '%';
const largest = values => values.reduce((a, b) => Math.max(a, b), -Infinity);
const smallest = values => values.reduce((a, b) => Math.min(a, b), Infinity);

// An axis places values between 0 and 1, and has ticks as [value, label].
function linear(from, to, most, label = count) {
  const rough = Math.max(1, (to - from) / most), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
  const first = Math.ceil(from / step), length = Math.min(most + 1, Math.floor(to / step) - first + 1);
  const ticks = Array.from({length}, (_, i) => (first + i) * step).map(value => [value, label(value, step)]);
  return {at: value => (value - from) / (to - from), ticks};
}

function timeAxis(from, to, most) {
  const unit = Math.max(0, Math.min(3, Math.floor(Math.log10(to) / 3))), size = 1000 ** unit;
  return linear(from, to, most, (value, step) =>
    (value / size).toFixed(Math.max(0, 3 * unit - Math.floor(Math.log10(step) + 1e-9))) + ' ' + TIME_UNITS[unit]);
}

function logarithmic(from, to, values, label) {
  const low = Math.log(from) - 0.15, high = Math.log(to) + 0.15;
  const at = value => (Math.log(value) - low) / (high - low), ticks = [];
  for (const value of values) {
    const clear = !ticks.length || at(value) - at(ticks.at(-1)[0]) > 0.07;
    if (at(value) >= 0 && at(value) <= 1 && clear) ticks.push([value, label(value)]);
  }
  return {at, ticks};
}

const ROUND_NUMBERS = Array.from({length: 19}, (_, power) => [1, 2, 5].map(digit => digit * 10 ** power)).flat();
const MARGIN = {left: 116, right: 24, top: 8, bottom: 24};

// Clears a canvas and draws its axes. The result turns values into pixels.
function plot(canvas, height, xAxis, yAxis) {
  canvas.style.height = height + MARGIN.top + MARGIN.bottom + 'px';
  const width = Math.max(1, canvas.clientWidth - MARGIN.left - MARGIN.right);
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext('2d');
  const x = value => MARGIN.left + width * xAxis.at(value), y = value => MARGIN.top + height * (1 - yAxis.at(value));
  pen.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(pen, {font: FONT, textBaseline: 'middle', textAlign: 'center'});
  for (const [value, label] of xAxis.ticks) {
    fill(pen, GRID, Math.round(x(value)), MARGIN.top, 1, height + 4);
    pen.fillStyle = INK;
    pen.fillText(label, Math.min(x(value), canvas.clientWidth - pen.measureText(label).width / 2), MARGIN.top + height + 14);
  }
  pen.textAlign = 'right';
  for (const [value, label] of yAxis.ticks) {
    if (!yAxis.rows) fill(pen, GRID, MARGIN.left, Math.round(y(value)), width, 1);
    pen.fillStyle = INK;
    pen.fillText(label, MARGIN.left - 8, y(value), MARGIN.left - 10);
  }
  return {pen, x, y, width, height};
}

function fill(pen, colour, x, y, width, height) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}
