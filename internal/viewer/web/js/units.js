// Writes lengths and counts for people.

/** @import { Box3 } from '../three.js' */

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const thousandths = new Intl.NumberFormat('en', { maximumFractionDigits: 3, signDisplay: 'negative', useGrouping: false });
const whole = new Intl.NumberFormat('en');

/**
 * Writes lengths in the one unit that suits the longest.
 * @param {...number} metres
 */
export function lengths(...metres) {
  const longest = Math.max(...metres);
  const [unit, scale] = longest >= 1000 ? ['km', 1e-3] : longest >= 1 || longest === 0 ? ['m', 1] : longest >= 0.01 ? ['cm', 100] : ['mm', 1000];
  // Less than a hundredth of a millimetre is rounding noise.
  return `${metres.map((length) => threeDigits.format((Math.round(length * 1e5) / 1e5) * scale)).join(' × ')} ${unit}`;
}

/** @param {Box3} box */
export const size = (box) => lengths(...box.max.clone().sub(box.min).toArray());

/** @param {number[]} point */
export const position = (point) => point.map((value) => thousandths.format(value)).join(', ');

/** @param {number} count */
export const number = (count) => whole.format(count);

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
