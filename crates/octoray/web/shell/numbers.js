// Ways to show results.

import { fill, h } from './dom.js';

/** @typedef {[caption: string, value: string | number]} Figure */

/**
 * Fills a `.figures` list: large numbers side by side, each above its caption.
 * @param {HTMLElement} list
 * @param {Figure[]} entries
 */
export const showFigures = (list, entries) =>
  fill(
    list,
    entries.map(([caption, value]) => h('div', {}, h('dt', {}, caption), h('dd', {}, value))),
  );

/** @param {...Figure} entries */
export const figures = (...entries) => showFigures(h('dl', { class: 'figures' }), entries);

/**
 * @param {string[]} headings
 * @param {(string | number)[][]} rows
 * @param {string} [look] A class.
 */
export function table(headings, rows, look) {
  /** @param {'th' | 'td'} tag @param {(string | number)[]} values */
  const line = (tag, values) =>
    h(
      'tr',
      {},
      values.map((value) => h(tag, {}, value)),
    );
  const body = rows.map((values) => line('td', values));
  return h('table', { class: look }, h('thead', {}, line('th', headings)), h('tbody', {}, body));
}
