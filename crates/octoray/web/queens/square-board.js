// The square board of the N-Queens views: its size, and marks on it.

import { select } from '../shell/controls.js';
import { t } from './strings.js';

/** @import { Mark } from '../board/shapes.js' */
/** @import { Square } from '../board/square.js' */

/** @param {number} n */
export const squareSize = (n) => ({ width: n, height: n });

/**
 * @param {number[]} rows The row of each column's queen.
 * @returns {Square[]}
 */
export const squaresOf = (rows) => rows.map((row, i) => [i + 1, row]);

/**
 * @param {Square[]} squares
 * @param {Partial<Mark>} [look]
 * @returns {Mark[]}
 */
export const queenMarks = (squares, look) => squares.map((at) => ({ shape: 'queen', at, ...look }));

/**
 * @param {Square[]} squares
 * @param {Mark['shape']} shape
 * @param {string} [look]
 * @returns {Mark[]}
 */
export const marksOn = (squares, shape, look) => squares.map((at) => ({ shape, at, class: look }));

/**
 * A list of the board sizes from 4 to `largest`.
 * @param {number} largest
 * @param {number} value
 * @param {(n: number) => unknown} onChange
 */
export function sizeField(largest, value, onChange) {
  const sides = Array.from({ length: largest - 3 }, (_, i) => i + 4);
  /** @type {[number, string][]} */
  const options = sides.map((n) => [n, `${n} × ${n}`]);
  const field = select(t('size'), options, value, onChange);
  field.element.classList.add('narrow');
  return field;
}
