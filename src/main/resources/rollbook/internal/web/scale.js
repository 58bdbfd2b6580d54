// The scale of a chart's values.

/** The least and the greatest of some points' figures and intervals. */
export function valueRange(points) {
  const values = points.flatMap(({ exact, simulated, low, high }) => [exact, simulated, low, high])
    .filter((value) => value !== null);
  return values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
}

export function tickText(value, chance) {
  const number = Number((chance ? 100 * value : value).toPrecision(12));
  const plain = number === 0 || (Math.abs(number) >= 1e-4 && Math.abs(number) < 1e15);
  const text = plain ? number.toLocaleString('en', { maximumSignificantDigits: 12 }) : number.toExponential();
  return chance ? `${text}%` : text;
}
