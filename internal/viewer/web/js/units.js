// Writes lengths and counts for people.

/** @import { Box3 } from '../three.js' */

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const thousandths = new Intl.NumberFormat('en', { maximumFractionDigits: 3, signDisplay: 'negative', useGrouping: false });
const whole = new Intl.NumberFormat('en');

const metre = { name: 'm', metres: 1 };
const millimetre = { name: 'mm', metres: 0.001 };
const units = [{ name: 'km', metres: 1000 }, metre, { name: 'cm', metres: 0.01 }];

/**
 * Writes lengths in the one unit that suits the longest.
 * @param {...number} metres
 */
export function lengths(...metres) {
  // Less than a hundredth of a millimetre is rounding noise.
  const rounded = metres.map((length) => Math.round(length * 1e5) / 1e5);
  const longest = Math.max(...rounded);
  const unit = units.find((each) => longest >= each.metres) ?? (longest > 0 ? millimetre : metre);
  return `${rounded.map((length) => threeDigits.format(length / unit.metres)).join(' × ')} ${unit.name}`;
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

/** @param {number} radians */
export const degrees = (radians) => `${threeDigits.format(Math.round((radians * 1800) / Math.PI) / 10 || 0)}°`;
