// Runs the search for the fewest pieces, and shows its bounds as they close.

import { Task, follow } from '../shell/api.js';
import { button, card, row, select } from '../shell/controls.js';
import { fill, h } from '../shell/dom.js';
import { figures } from '../shell/numbers.js';
import { boundsChart } from './bounds-chart.js';
import { t } from './strings.js';

/**
 * @import { Square } from '../board/square.js'
 * @typedef {import('./bounds-chart.js').Bounds & { optimal: boolean, squares: Square[] | null }} Minimum
 */

/**
 * @param {() => object} question
 * @param {(squares: Square[]) => void} onPlacement
 */
export function createSolver(question, onPlacement) {
  const task = new Task();
  /** @type {Minimum[]} */
  let history = [];
  let failure = '';
  let seconds = 10;
  let frame = 0;
  /** @type {number | null | undefined} */
  let drawn;

  const times = [10, 60, 600, 3600].map(
    (n) =>
      /** @type {[number, string]} */ ([
        n,
        n < 60 ? t('seconds', { n }) : t('minutes', { n: n / 60 }),
      ]),
  );
  const time = select(t('timeLimit'), times, seconds, (n) => (seconds = n));
  const solveButton = button(t('solve'), () => (task.running ? task.cancel() : solve()), {
    kind: 'primary',
  });
  const numbers = h('div', { class: 'bounds-numbers' });
  const verdict = h('p', { role: 'status' });

  function describe() {
    const last = history.at(-1);
    if (failure) return h('span', { class: 'bad' }, failure);
    if (task.running) return t('searching');
    if (!last) return h('span', { class: 'muted' }, t('solveHelp'));
    if (last.pieces === null) return t('noPlacement');
    return last.optimal
      ? h('b', { class: 'good' }, t('optimal', { n: last.pieces }))
      : t('notProved', { n: last.pieces, bound: last.lower_bound });
  }

  function render() {
    const last = history.at(-1);
    cancelAnimationFrame(frame);
    frame = 0;
    if (last?.squares && last.pieces !== drawn) onPlacement(last.squares);
    drawn = last?.pieces;
    solveButton.textContent = t(task.running ? 'stop' : 'solve');
    fill(
      numbers,
      figures([t('bestFound'), last?.pieces ?? '–'], [t('lowerBound'), last?.lower_bound ?? '–']),
      boundsChart(history),
    );
    const description = describe();
    const text = typeof description === 'string' ? description : description.textContent;
    if (verdict.textContent !== text) fill(verdict, description);
  }

  async function solve() {
    reset();
    await task.run(async (signal) => {
      render();
      try {
        for await (const minimum of follow('dominate/min', { ...question(), seconds }, signal)) {
          history.push(minimum);
          // Improvements can come far faster than they can be drawn.
          frame ||= requestAnimationFrame(render);
        }
      } catch (error) {
        if (!signal.aborted) failure = /** @type {Error} */ (error).message;
      }
    });
    render();
  }

  function reset() {
    task.cancel();
    [history, failure] = [[], ''];
    render();
  }

  render();
  return { element: card('', row(solveButton, time), numbers, verdict), reset };
}
