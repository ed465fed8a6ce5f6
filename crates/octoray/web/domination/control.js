// The five-queens paper's method, by hand or a step at a time, over a heat map.

import { Board } from '../board/board.js';
import { exportPicture } from '../board/export.js';
import { hasSquare, sameSquare, squareName } from '../board/square.js';
import { Task, ask } from '../shell/api.js';
import { boardLayout, button, card, number, row } from '../shell/controls.js';
import { fill, h } from '../shell/dom.js';
import { announce } from '../shell/messages.js';
import { figures, table } from '../shell/numbers.js';
import { recall, remember } from '../shell/storage.js';
import { heatMarks } from './heat.js';
import { letter, letteredQueens } from './lettered.js';
import { sightOn } from './sight.js';
import { t } from './strings.js';

/**
 * @import { Size, Square } from '../board/square.js'
 * @import { Coverage } from './heat.js'
 * @typedef {{ size: Size, queens: Square[], ahead: Square[] }} State `ahead` is to be placed next.
 */

const KEY = 'domination.control';
const SIDES = { min: 1, max: 24 };
const LISTED_TIES = 8;
/** @type {State} */
const START = { size: { width: 8, height: 8 }, queens: [], ahead: [] };

/** @param {State} state */
const questionOf = ({ size, queens }) => ({
  plan: `${'.'.repeat(size.width)}\n`.repeat(size.height),
  rules: {},
  squares: queens,
});

/** @param {State} state @param {Coverage} coverage */
function narrate({ size, queens, ahead }, { best, control, uncovered }) {
  if (uncovered === 0) return t('allCovered', { n: queens.length });
  const gainAt = (/** @type {Square} */ [x, y]) => control[(y - 1) * size.width + x - 1] ?? 0;
  const squares =
    best.slice(0, LISTED_TIES).map(squareName).join(', ') + (best.length > LISTED_TIES ? '…' : '');
  const choice = t(best.length > 1 ? 'tie' : 'oneBest', {
    n: best.length,
    gain: gainAt(best[0]),
    squares,
  });
  if (ahead.length === 0) return choice;
  return choice + t('nextIs', { square: squareName(ahead[0]), gain: gainAt(ahead[0]) });
}

/** @param {State} state @param {Coverage} coverage */
function stepsTable({ size, queens }, { gains }) {
  let left = size.width * size.height;
  const steps = queens.map((at, i) => [
    letter(i),
    squareName(at),
    `+${gains[i]}`,
    (left -= gains[i]),
  ]);
  return queens.length > 0 && table([t('queen'), t('square'), t('gain'), t('left')], steps);
}

/** @returns {Promise<import('../shell/router.js').View>} */
export async function createView() {
  const task = new Task();
  let state = recall(KEY, START);
  /** @type {Coverage} */
  let coverage;
  /** Steps follow each other, since each needs the numbers of the one before. */
  let settled = Promise.resolve();

  /** @type {Board} */
  const board = new Board({
    surface: 'chequered',
    label: t('heatMap'),
    layers: ['heat', 'hover', 'best', 'clash', 'queens'],
    describe(square) {
      const i = (square[1] - 1) * state.size.width + square[0] - 1;
      if (hasSquare(state.queens, square)) return t('queen');
      const kind = hasSquare(coverage.best, square)
        ? 'sayBest'
        : coverage.covered[i]
          ? 'sayCovered'
          : 'sayOpen';
      return t(kind, { n: coverage.control[i] ?? 0 });
    },
    onChoose: (square) => change(() => toggled(square)),
    onHover: sightOn(
      () => board,
      () => questionOf(state),
    ),
  });

  /** @param {Square} square @returns {Partial<State>} */
  function toggled(square) {
    const { queens, ahead } = state;
    if (hasSquare(queens, square))
      return { queens: queens.filter((it) => !sameSquare(it, square)), ahead: [] };
    return {
      queens: [...queens, square],
      ahead: sameSquare(ahead[0], square) ? ahead.slice(1) : [],
    };
  }

  function stepForward() {
    const square = state.ahead[0] ?? coverage.best[0];
    return square ? toggled(square) : {};
  }

  const stepBack = () => ({
    queens: state.queens.slice(0, -1),
    ahead: [...state.queens.slice(-1), ...state.ahead],
  });

  /** @param {() => Partial<State>} changes */
  function change(changes) {
    const done = settled.then(async () => {
      const next = { ...state, ...changes() };
      coverage = await ask('dominate/coverage', questionOf(next));
      if (next.queens.length > state.queens.length) {
        announce(
          t('placed', {
            square: squareName(next.queens[next.queens.length - 1]),
            gain: coverage.gains.at(-1) ?? 0,
          }),
        );
      }
      remember(KEY, (state = next));
      render();
    });
    settled = done.catch(() => {});
    return done;
  }

  const finish = () =>
    task.run(async (signal) => {
      while (coverage.uncovered > 0 && !signal.aborted) await change(stepForward);
    });

  const restart = (/** @type {Partial<Size>} */ sides) => {
    task.cancel();
    return change(() => ({ ...START, size: { ...state.size, ...sides } }));
  };
  const width = number(t('width'), SIDES, state.size.width, (n) => restart({ width: n }));
  const height = number(t('height'), SIDES, state.size.height, (n) => restart({ height: n }));
  const back = button(t('back'), () => change(stepBack), { icon: 'back' });
  const step = button(t('step'), () => change(stepForward), { icon: 'forward', kind: 'primary' });
  const toEnd = button(t('finish'), finish, { icon: 'last' });
  const [totals, steps] = [h('div'), h('div')];
  const story = h('p', { class: 'story', role: 'status' });

  function render() {
    const { size, queens } = state;
    const { best, clash, uncovered } = coverage;
    board.resize(size);
    board.draw('heat', heatMarks(size, coverage));
    board.draw(
      'best',
      best.map((at) => ({ shape: 'outline', at, class: 'top' })),
    );
    board.draw('clash', [clash && { shape: 'line', at: clash[0], to: clash[1], class: 'bad' }]);
    board.draw('queens', letteredQueens(queens));
    fill(
      totals,
      figures(
        [t('queens'), queens.length],
        [t('covered'), size.width * size.height - uncovered],
        [t('left'), uncovered],
      ),
    );
    const warning =
      clash &&
      h('span', { class: 'bad' }, t('clash', { a: squareName(clash[0]), b: squareName(clash[1]) }));
    fill(story, narrate(state, coverage), warning);
    steps.hidden = !fill(steps, stepsTable(state, coverage)).hasChildNodes();
    width.set(size.width);
    height.set(size.height);
    back.disabled = queens.length === 0;
    step.disabled = toEnd.disabled = uncovered === 0;
  }

  await change(() => ({})).catch(() => change(() => START));
  const picture = button(t('picture'), () => exportPicture(board, 'control-numbers.png'), {
    icon: 'picture',
  });
  return {
    element: boardLayout(
      board.element,
      card(
        t('controlTitle'),
        h('p', { class: 'muted' }, t('controlHelp')),
        row(back, step, toEnd),
        totals,
        story,
        steps,
      ),
      card(
        '',
        row(width, height),
        row(
          button(t('clear'), () => restart({}), { icon: 'trash' }),
          picture,
        ),
      ),
    ),
    keys: { ArrowLeft: () => back.click(), ArrowRight: () => step.click() },
    show(parameters) {
      const names = parameters.get('queens')?.match(/[a-h][1-8]/g);
      if (!names) return;
      history.replaceState(null, '', '#domination/control');
      const ahead = [...new Set(names)].map(
        (name) => /** @type {Square} */ ([name.charCodeAt(0) - 96, Number(name[1])]),
      );
      change(() => ({ ...START, ahead }));
    },
  };
}
