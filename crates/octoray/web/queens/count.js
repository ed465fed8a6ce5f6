// Counts the solutions of a board, with progress.

import { Board } from '../board/board.js';
import { hasSquare } from '../board/square.js';
import { Task, ask, follow } from '../shell/api.js';
import { boardLayout, button, card, row } from '../shell/controls.js';
import { fill, h } from '../shell/dom.js';
import { formatDuration, formatNumber } from '../shell/language.js';
import { announce } from '../shell/messages.js';
import { showFigures, table } from '../shell/numbers.js';
import { queenMarks, sizeField, squareSize, squaresOf } from './square-board.js';
import { t } from './strings.js';

/**
 * @typedef {{ done: number, total: number, found: number | string, seconds: number }} Progress
 * @typedef {{ n: number, solutions: number | string, classes: number | string, seconds: number }} Total
 */

const LARGEST_SIDE = 32;

/** A board that shows a random solution: one of those being counted. */
function sampleBoard() {
  /** @type {import('../board/square.js').Square[]} */
  let queens = [];
  const task = new Task();
  const board = new Board({
    surface: 'chequered',
    label: t('board'),
    layers: ['pieces'],
    describe: (square) => (hasSquare(queens, square) ? t('queen') : ''),
  });
  /** @param {number} n */
  const sample = (n) =>
    task.run(async (signal) => {
      const seed = Math.floor(Math.random() * 2 ** 32);
      queens = squaresOf((await ask('queens/find', { n, seed }, signal)).rows);
      board.resize(squareSize(n));
      board.draw('pieces', queenMarks(queens));
    });
  return { element: board.element, sample };
}

/** @param {Total[]} totals */
function totalsTable(totals) {
  const rows = totals
    .toSorted((a, b) => a.n - b.n)
    .map(({ n, solutions, seconds }) => [
      `${n} × ${n}`,
      formatNumber(solutions),
      formatDuration(seconds),
    ]);
  return table([t('size'), t('solutions'), t('time')], rows, 'counts');
}

/** @returns {import('../shell/router.js').View} */
export function createView() {
  let n = 16;
  /** @type {Map<number, Total>} */
  const totals = new Map();
  const [task, board] = [new Task(), sampleBoard()];
  const [question, state] = [
    h('p', { class: 'queens-sentence' }),
    h('p', { class: 'muted count-state' }),
  ];
  const figures = h('dl', { class: 'figures count-figures' });
  const bar = h('progress', { max: 1, value: 0, 'aria-label': t('progress') });
  const results = h('section', { class: 'card', hidden: true });
  const main = button(t('count'), () => (task.running ? cancel() : count()), { kind: 'primary' });

  /** @param {string} text */
  function showIdle(text) {
    const total = totals.get(n);
    main.textContent = t('count');
    state.textContent =
      total && !text ? t('counted', { time: formatDuration(total.seconds) }) : text;
    bar.value = total ? 1 : 0;
    showFigures(figures, [
      [t('solutions'), total ? formatNumber(total.solutions) : '?'],
      [t('classes'), total ? formatNumber(total.classes) : '?'],
    ]);
  }

  /** @param {Progress} progress */
  function showProgress({ done, total, found, seconds }) {
    bar.value = done / total;
    const time = formatDuration(Math.max(1, (seconds * (total - done)) / done));
    state.textContent = done
      ? t('timeLeft', { percent: Math.floor(bar.value * 100), time })
      : t('starting');
    showFigures(figures, [
      [t('foundSoFar'), formatNumber(found)],
      [t('classes'), '?'],
    ]);
  }

  /** @param {Total} total */
  function record(total) {
    totals.set(total.n, total);
    fill(results, h('h2', {}, t('results')), totalsTable([...totals.values()])).hidden = false;
    announce(
      t('total', {
        solutions: formatNumber(total.solutions),
        classes: formatNumber(total.classes),
      }),
    );
  }

  function count() {
    main.textContent = t('cancel');
    showProgress({ done: 0, total: 1, found: 0, seconds: 0 });
    return task.run(async (signal) => {
      try {
        for await (const line of follow('queens/count', { n }, signal)) {
          if ('solutions' in line) record(line);
          else showProgress(line);
        }
      } finally {
        if (!signal.aborted) showIdle('');
      }
    });
  }

  function cancel() {
    task.cancel();
    showIdle(t('cancelled'));
    announce(t('cancelled'));
  }

  /** @param {number} side */
  function resize(side) {
    task.cancel();
    n = side;
    question.textContent = t('question', { n });
    showIdle('');
    return board.sample(n);
  }

  resize(n);
  const another = button(t('another'), () => board.sample(n), { icon: 'shuffle' });
  const controls = row(sizeField(LARGEST_SIDE, n, resize), another);
  return {
    element: boardLayout(
      board.element,
      card('', controls, question, main, bar, state, figures),
      results,
    ),
  };
}
