// The five shapes of chart, drawn with D3. Each gives its height, its key, and any scale of places.

const DASHES = ['', '9 4', '2 3', '9 3 2 3'];
const AXIS_ROOM = 40;

/** Past this many bars, intervals and markers would hide them. */
const ROOMY_BARS = 125;

const ruler = document.createElement('canvas').getContext('2d');
ruler.font = '13px sans-serif';

export const measure = (text) => ruler.measureText(text).width;

const widest = (texts) => d3.max(texts, measure) ?? 0;
const valueOf = (point) => point.exact ?? point.simulated;
const has = (side) => (point) => side in point;

/** Names that are cut short differ most often at their ends. */
function fitted(text, width) {
  const keep = Math.floor((text.length * width) / measure(text) / 2) - 1;
  return measure(text) <= width ? text : `${text.slice(0, keep)}…${text.slice(text.length - keep)}`.toWellFormed();
}

function tickText(value, chance) {
  const number = Number((chance ? 100 * value : value).toPrecision(12));
  const plain = number === 0 || (Math.abs(number) >= 1e-4 && Math.abs(number) < 1e15);
  return (plain ? number.toLocaleString('en', { maximumSignificantDigits: 12 }) : number.toExponential()) + (chance ? '%' : '');
}

const add = (plot, tag, data) => plot.append('g').selectAll().data(data).join(tag);

const label = (plot, text, x, y) => plot.append('text').attr('x', x).attr('y', y).attr('text-anchor', 'middle').text(text);

function axis(plot, drawn, x, y, colours) {
  return plot.append('g').attr('transform', `translate(${x},${y})`).call(drawn.tickSizeOuter(0)).attr('font-size', 12).attr('color', colours.faint);
}

function ruled(lines, colours) {
  lines.select('.domain').remove();
  lines.selectAll('line').attr('stroke', colours.line);
}

/** Draws both axes, with values up the side, and gives their scales. */
function frame(plot, chart, width, height, colours, places, [low, high]) {
  const y = d3.scaleLinear([low, high > low ? high : low + (chart.chance ? 0.01 : 1)], [height - AXIS_ROOM, 8]);
  const values = y.ticks(height / 55).filter((value) => !chart.chance || value <= 1);
  const left = 26 + widest(values.map((value) => tickText(value, chart.chance)));
  const x = places.range([left, width - 22]);
  const logarithmic = chart.shape === 'convergence';
  const room = (width - left) / (22 + widest(x.domain().map((end) => tickText(Math.round(end)))));
  const all = x.ticks(logarithmic ? undefined : Math.min(room, 24));
  const whole = chart.traces.every(({ points }) => points.every((point) => Number.isInteger(point.x)));
  const ticks = all.filter((tick) => (logarithmic ? /^10*$/.test(tick) : !whole || Number.isInteger(tick)));
  const every = logarithmic ? Math.ceil(ticks.length / room) : 1;
  ruled(axis(plot, d3.axisLeft(y).tickValues(values).tickFormat((value) => tickText(value, chart.chance)).tickSize(left + 22 - width), left, 0, colours), colours);
  axis(plot, d3.axisBottom(x).tickValues(ticks.filter((_, at) => at % every === 0)).tickFormat((tick) => tickText(tick)), 0, height - AXIS_ROOM, colours);
  label(plot, fitted(chart.across, width - left), (left + width - 22) / 2, height - 5);
  label(plot, fitted(chart.up, height - AXIS_ROOM), -(height - AXIS_ROOM) / 2, 12).attr('transform', 'rotate(-90)');
  return [x, y.clamp(true)];
}

const symbol = (type, size) => d3.symbol(type, size)();
const diamond = (size) => symbol(d3.symbolDiamond2, size);

/** Simulated bars have their intervals and the exact values on top. */
function barKey({ key }, points, colours, whisker) {
  const simulated = points.some(has('simulated'));
  return [
    [simulated ? key.simulated : key.exact, (at) => at.append('path').attr('d', 'M-6,-6h12v12h-12z').attr('fill', colours.bar)],
    points.some(has('low')) && [key.interval, (at) => at.append('path').attr('d', whisker).attr('stroke', colours.whisker)],
    simulated && points.some(has('exact')) && [key.exact, (at) => at.append('path').attr('d', diamond(60)).attr('fill', colours.exact)],
  ].filter(Boolean);
}

function histogram(plot, chart, width, height, colours) {
  const { points } = chart.traces[0];
  const step = points.length > 1 ? points[1].x - points[0].x : 1;
  const reach = step * (points.length < 3 ? 1.4 : 0.7);
  const [x, y] = frame(plot, chart, width, height, colours, d3.scaleLinear([points[0].x - reach, points.at(-1).x + reach], []), [0, 1.06 * chart.most]);
  const roomy = points.length <= ROOMY_BARS;
  const wide = (x(step) - x(0)) * (roomy ? 0.88 : 1.1);
  const tall = (point) => point.simulated ?? point.exact;
  add(plot, 'path', points).attr('fill', colours.bar).attr('d', (point) => `M${x(point.x) - wide / 2},${y(0)}V${y(tall(point))}h${wide}V${y(0)}z`);
  add(plot, 'path', points.filter((point) => roomy && point.high > point.low && point.exact !== 0)).attr('stroke', colours.whisker)
    .attr('d', (point) => `M${x(point.x)},${y(point.low)}V${y(point.high)}`);
  add(plot, 'path', points.filter((point) => 'simulated' in point && point.exact > 0)).attr('fill', colours.exact)
    .attr('d', diamond(Math.min(60, 4 + wide * wide))).attr('transform', (point) => `translate(${x(point.x)},${y(point.exact)})`);
  add(plot, 'path', points.filter((point) => tall(point) > y.domain()[1])).attr('class', 'clipped')
    .attr('d', symbol(d3.symbolTriangle, 50)).attr('transform', (point) => `translate(${x(point.x)},4)`);
  return { height, x, key: barKey(chart, roomy ? points : points.map(({ low, ...rest }) => rest), colours, 'M0,-6v12') };
}

function bars(plot, chart, width, _, colours) {
  const { points } = chart.traces[0];
  const row = 28;
  const left = 12 + Math.min(0.42 * width, widest(points.map(({ name }) => name)));
  const right = width - 18 - widest(points.map(({ text }) => text));
  const [low, high] = [Math.min(0, chart.least), Math.max(0, chart.most)];
  const x = d3.scaleLinear([low, high > low ? high : low + 1], [left, right]).clamp(true);
  const bottom = row * points.length + 4;
  const y = (at) => row * (at + 0.5) + 2;
  ruled(axis(plot, d3.axisBottom(x).ticks((right - left) / 70).tickFormat((value) => tickText(value, chart.chance)).tickSize(bottom), 0, 0, colours), colours);
  const rows = add(plot, 'g', points).attr('transform', (point, at) => `translate(0,${y(at)})`);
  rows.append('title').text(({ name, detail }) => `${name}: ${detail}`);
  rows.append('text').attr('x', left - 8).attr('y', 4).attr('text-anchor', 'end').text(({ name }) => fitted(name, left - 12));
  rows.append('path').attr('fill', colours.bar).attr('d', (point) => `M${x(0)},-9H${x(point.simulated ?? point.exact)}v18H${x(0)}z`);
  rows.filter((point) => 'low' in point && 'high' in point).append('path').attr('stroke', colours.whisker).attr('d', (point) => `M${x(point.low)},0H${x(point.high)}`);
  rows.filter((point) => 'simulated' in point && 'exact' in point).append('path').attr('fill', colours.exact)
    .attr('d', diamond(60)).attr('transform', (point) => `translate(${x(point.exact)},0)`);
  rows.append('text').attr('y', 4).attr('x', (point) => 9 + x(d3.max([0, point.exact, point.simulated, point.high])))
    .text((point) => (point.simulated > x.domain()[1] ? '▶ ' : '') + point.text);
  return { height: bottom + 18, key: barKey(chart, points, colours, 'M-8,0h16') };
}

function stroke(plot, path, colour, at) {
  plot.append('path').attr('d', path).attr('fill', 'none').attr('stroke', colour).attr('stroke-width', 2).attr('stroke-dasharray', DASHES[at % DASHES.length] || null);
}

function band(plot, points, x, y, colour) {
  plot.append('path').attr('fill', colour).attr('fill-opacity', 0.22)
    .attr('d', d3.area((point) => x(point.x), (point) => y(point.low), (point) => y(point.high))(points.filter(has('low')).filter(has('high'))));
}

/** Lines differ by dashes and markers too, for a page that is printed in grey. */
function lines(plot, chart, width, height, colours) {
  const [first, last] = d3.extent(chart.traces.flatMap(({ points }) => points), (point) => point.x);
  const margin = (last - first) / 40 || 1;
  const [low, high] = [Math.min(0, chart.least), Math.max(0, chart.most)];
  const [x, y] = frame(plot, chart, width, height, colours, d3.scaleLinear([first - margin, last + margin], []), [1.04 * low, high + 0.06 * (high - low)]);
  const key = chart.traces.map(({ name, points }, at) => {
    const colour = colours.traces[at];
    const marker = symbol([d3.symbolCircle, d3.symbolSquare, d3.symbolTriangle, d3.symbolDiamond2, d3.symbolWye][at % 5], 34);
    const known = points.filter((point) => valueOf(point) !== undefined);
    stroke(plot, d3.line((point) => x(point.x), (point) => y(valueOf(point)))(known), colour, at);
    if (chart.roomy) {
      add(plot, 'path', known.filter((point) => point.high > point.low)).attr('stroke', colour).attr('d', (point) => `M${x(point.x)},${y(point.low)}V${y(point.high)}`);
      add(plot, 'path', known).attr('d', marker).attr('fill', colour).attr('transform', (point) => `translate(${x(point.x)},${y(point.simulated ?? point.exact)})`);
    } else {
      band(plot, known, x, y, colour);
    }
    add(plot, 'circle', known.filter(({ peak }) => peak).slice(0, 6)).attr('r', 9).attr('fill', 'none').attr('stroke', colour).attr('stroke-width', 2.5)
      .attr('cx', (point) => x(point.x)).attr('cy', (point) => y(valueOf(point)));
    return [name, (sample) => {
      stroke(sample, 'M-14,0h28', colour, at);
      sample.append('path').attr('d', chart.roomy ? marker : null).attr('fill', colour);
    }];
  });
  return { height, x, key };
}

function convergence(plot, chart, width, height, colours) {
  const { points } = chart.traces[0];
  const margin = (chart.most - chart.least) / 25 || 1;
  const low = chart.chance ? Math.max(0, chart.least - margin) : chart.least - margin;
  const [x, y] = frame(plot, chart, width, height, colours, d3.scaleLog([points[0].x, points.at(-1).x], []), [low, chart.most + margin]);
  const path = (side) => d3.line((point) => x(point.x), (point) => y(point[side]))(points.filter(has(side)));
  band(plot, points, x, y, colours.traces[0]);
  stroke(plot, path('simulated'), colours.traces[0], 0);
  stroke(plot, path('exact'), colours.exact, 1);
  const key = [
    ['estimate so far', (at) => stroke(at, 'M-14,0h28', colours.traces[0], 0)],
    [`its ${chart.key.interval}`, (at) => at.append('path').attr('d', 'M-6,-6h12v12h-12z').attr('fill', colours.traces[0]).attr('fill-opacity', 0.22)],
    'exact' in points[0] && [`exact: ${points[0].text}`, (at) => stroke(at, 'M-14,0h28', colours.exact, 1)],
  ];
  return { height, x, key: key.filter(Boolean) };
}

/** One hue from light to dark, which reads the same in grey. */
function grid(plot, chart, width, _, colours) {
  const cells = chart.traces.flatMap(({ name, points }) => points.map((point) => ({ ...point, row: name })));
  const rows = chart.traces.map(({ name }) => name);
  const columns = [...new Set(d3.sort(cells, (cell) => cell.x).map(({ name }) => name))];
  const left = 28 + Math.min(width / 4, widest(rows));
  const bottom = rows.length * (rows.length > 20 ? 14 : 26);
  const x = d3.scaleBand(columns, [left, width - 8]).padding(0.05);
  const y = d3.scaleBand(rows, [bottom, 0]).padding(0.08);
  const shade = d3.scaleSequential([0, d3.max(cells, valueOf)], (share) => d3.interpolateBlues(0.05 + 0.8 * share));
  const every = Math.ceil((widest(columns) + 6) / x.step());
  axis(plot, d3.axisLeft(y).tickFormat((name) => fitted(name, left - 28)).tickSize(0), left, 0, colours);
  axis(plot, d3.axisBottom(x).tickValues(columns.filter((name, at) => at % every === 0)).tickSize(0), 0, bottom + 2, colours);
  label(plot, fitted(chart.across, width - left), (left + width) / 2, bottom + 35);
  label(plot, fitted(chart.up, bottom + AXIS_ROOM), -bottom / 2, 12).attr('transform', 'rotate(-90)');
  const drawn = add(plot, 'g', cells).attr('transform', (cell) => `translate(${x(cell.name)},${y(cell.row)})`);
  drawn.append('title').text((cell) => `${cell.name}, ${cell.row}: ${cell.detail}`);
  drawn.append('rect').attr('width', x.bandwidth()).attr('height', y.bandwidth()).attr('fill', (cell) => shade(valueOf(cell)));
  label(drawn.filter((cell) => rows.length <= 20 && measure(cell.text) < x.bandwidth()), (cell) => cell.text, x.bandwidth() / 2, 17)
    .attr('fill', (cell) => (valueOf(cell) > 0.65 * shade.domain()[1] ? '#fff' : '#1a1a1a'));
  const swatch = (cell) => [cell.text, (at) => at.append('path').attr('d', 'M-6,-6h12v12h-12z').attr('fill', shade(valueOf(cell)))];
  return { height: bottom + AXIS_ROOM, key: [...new Set([d3.least(cells, valueOf), d3.greatest(cells, valueOf)])].map(swatch) };
}

export const SHAPES = { histogram, bars, lines, convergence, grid };
