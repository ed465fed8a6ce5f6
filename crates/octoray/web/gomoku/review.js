// Reviews the line on the board, and shows the better move for each fault.

import { squareName } from '../board/square.js';
import { Task, follow } from '../shell/api.js';
import { card, iconButton } from '../shell/controls.js';
import { fill, h } from '../shell/dom.js';
import { announce, toast } from '../shell/messages.js';
import { positionAt } from './game.js';
import { createGraph } from './review-graph.js';
import { faultOf, faults } from './review-store.js';
import { t } from './strings.js';
import { lineEnd, pathTo } from './tree.js';
import { percent, stoneIcon } from './wording.js';

/**
 * @import { Advice } from './advice.js'
 * @import { Finding } from './review-store.js'
 * @import { Session } from './session.js'
 * @import { TreeNode } from './tree.js'
 */

const SECONDS_A_MOVE = 0.3;

/** @param {Session} session @param {Advice} advice */
export function createReview(session, advice) {
  const task = new Task();
  /** @type {{ game?: unknown, nodes: TreeNode[], findings: Finding[] }} */
  let review = { nodes: [], findings: [] };
  let shown = -1;

  const graph = createGraph(show);
  const summary = h('h2');
  const list = h('div', { class: 'faults' });
  const detail = h('p', { class: 'muted', role: 'status' });
  const heading = h(
    'div',
    { class: 'spread' },
    summary,
    iconButton('close', t('closeReview'), close),
  );
  const element = card('', heading, graph.element, list, detail);
  element.classList.add('review');

  /** @param {number} index */
  async function show(index) {
    const [node, { square, better, cost }] = [review.nodes[index], review.findings[index]];
    const fault = faultOf(review.findings[index]);
    if (pathTo(node).some((it) => it.parent && !it.parent.children.includes(it))) return;
    await session.go(() => (fault ? node.parent : node));
    if (!fault) return;
    const onClear = () => ([shown, detail.textContent] = [-1, '']);
    advice.give(
      () => [
        { shape: 'disc', at: square, class: `${fault.tone} played`, text: fault.sign },
        ...(better
          ? [/** @type {const} */ ({ shape: 'disc', at: better, class: 'good better', text: '!' })]
          : []),
      ],
      onClear,
    );
    shown = index;
    const said = t('faultCost', {
      fault: t(fault.name),
      point: squareName(square),
      cost: percent(cost),
    });
    detail.textContent = said + (better ? t('better', { point: squareName(better) }) : '');
    render();
  }

  /** @param {Finding} finding @param {number} index */
  function addFault(finding, index) {
    const [{ color, square }, fault] = [finding, faultOf(finding)];
    if (!fault) return;
    faults.set(review.nodes[index], fault);
    const badge = stoneIcon(color, positionAt(session.game, review.nodes[index]).number);
    const label = h('span', { class: fault.tone }, t(fault.name));
    list.append(
      h(
        'button',
        { type: 'button', onclick: () => show(index) },
        badge,
        ` ${squareName(square)} `,
        label,
      ),
    );
  }

  function close() {
    task.cancel();
    advice.clear();
    review.nodes.forEach((node) => faults.delete(node));
    review = { nodes: [], findings: [] };
    fill(list);
    return session.edit(() => {});
  }

  async function start() {
    await close();
    const end = lineEnd(session.node);
    const { question } = positionAt(session.game, end);
    if (question.moves.length === 0) return toast(t('nothingToReview'));
    const nodes = pathTo(end)
      .filter(({ step }) => step.move)
      .slice(-question.moves.length);
    review = { game: session.game, nodes, findings: [] };
    render();
    await task.run(async (signal) => {
      for await (const finding of follow(
        'gomoku/review',
        { ...question, seconds: SECONDS_A_MOVE },
        signal,
      )) {
        addFault(finding, review.findings.push(finding) - 1);
        render();
      }
      await session.edit(() => {});
      announce(summary.textContent ?? '');
    });
  }

  function render() {
    const { game, nodes, findings } = review;
    element.hidden = game !== session.game;
    if (element.hidden) return;
    const n = list.childElementCount;
    summary.textContent =
      findings.length < nodes.length
        ? t('reviewing', { done: findings.length, n: nodes.length })
        : t(n ? 'faultsFound' : 'noFaults', { n });
    graph.draw(findings, nodes.length, shown >= 0 ? shown : nodes.indexOf(session.node));
  }

  session.on('move', () => review.game !== session.game && task.cancel());
  return { element, render, start };
}
