// Draws bars, lines, dots and intervals on a plot's canvas.
import { colour } from './theme.js';

/** Draws within the plot's area, in its own units; widths are in CSS pixels. */
function sketch(plot, draw) {
  const { ctx, bbox } = plot;
  const pixel = uPlot.pxRatio;
  const at = (x, y) => [plot.valToPos(x, 'x', true), plot.valToPos(y, 'y', true)];
  const pen = {
    bar(from, to, height, fill) {
      const [left, top] = at(from, height);
      const [right, bottom] = at(to, 0);
      ctx.fillStyle = fill;
      ctx.fillRect(left, top, right - left, bottom - top);
    },
    /** The line breaks where a value is null. */
    line(places, stroke, width) {
      ctx.beginPath();
      places.forEach(([x, y], index) => {
        if (y !== null) {
          ctx[index > 0 && places[index - 1][1] !== null ? 'lineTo' : 'moveTo'](...at(x, y));
        }
      });
      ctx.strokeStyle = stroke;
      ctx.lineWidth = width * pixel;
      ctx.stroke();
    },
    circle(x, y, radius, style, filled) {
      ctx.beginPath();
      ctx.arc(...at(x, y), radius * pixel, 0, 2 * Math.PI);
      ctx.fillStyle = ctx.strokeStyle = style;
      ctx.lineWidth = 2 * pixel;
      ctx[filled ? 'fill' : 'stroke']();
    },
  };
  const spare = 9 * pixel;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left - spare, bbox.top - spare, bbox.width + 2 * spare, bbox.height + 1.5 * spare);
  ctx.clip();
  ctx.lineJoin = 'round';
  draw(pen);
  ctx.restore();
}

export function drawHistogram(plot, [{ points }]) {
  const [fill, whisker, mark] = ['simulated', 'whisker', 'exact'].map(colour);
  sketch(plot, (pen) => {
    for (const { x, exact, simulated, low, high } of points) {
      pen.bar(x - 0.41, x + 0.41, simulated ?? exact ?? 0, fill);
      if (simulated !== null) {
        pen.line([[x, low], [x, high]], whisker, points.length > 40 ? 1 : 1.5);
        pen.line([[x - 0.46, exact], [x + 0.46, exact]], mark, 2.5);
      }
    }
  });
}

export function drawLines(plot, traces) {
  sketch(plot, (pen) => traces.forEach(({ points }, index) => {
    const own = colour(`trace-${index % 8}`);
    const computed = traces.length > 1 ? own : colour('exact');
    const radius = points.length > 60 ? 1.8 : 3;
    if (points.some(({ exact }) => exact === null)) {
      pen.line(points.map(({ x, simulated }) => [x, simulated]), own, 0.7);
    }
    pen.line(points.map(({ x, exact }) => [x, exact]), computed, 2.5);
    points.forEach(({ x, exact, simulated, low, high, peak }, at) => {
      if (exact !== null && [points[at - 1], points[at + 1]].every((next) => (next?.exact ?? null) === null)) {
        pen.circle(x, exact, 2, computed, false);
      }
      if (simulated !== null) {
        pen.line([[x, low], [x, high]], own, 1.2);
        pen.circle(x, simulated, radius, own, true);
      }
      if (peak) {
        pen.circle(x, exact ?? simulated, 7, colour('ink'), false);
      }
    });
  }));
}
