// Links that hold a whole game. A plain one is readable, `#gomoku?v=1&size=15x15&rule=renju&
// moves=h8i9`; any other is packed SGF. `at` has the moves to the position shown, if not the last.

import { squareName } from '../board/square.js';
import { Refusal } from '../shell/api.js';
import { openDialog } from '../shell/dialog.js';
import { h } from '../shell/dom.js';
import { toast } from '../shell/messages.js';
import { pack, unpack } from './pack.js';
import { readRecord, writeRecord } from './records.js';
import { t } from './strings.js';
import { hasMoreNodesThan, lineEnd, pathTo } from './tree.js';

/**
 * @import { Session } from './session.js'
 * @import { TreeNode } from './tree.js'
 */

const VERSION = '1';
const BEYOND_MOVES = /** @type {const} */ (['setup', 'pass', 'comment', 'labels', 'properties']);

/** @param {TreeNode} node */
const movesTo = (node) =>
  pathTo(node)
    .flatMap(({ step }) => (step.move ? [squareName(step.move)] : []))
    .join('');

/** @param {Session} session */
async function linkTo({ game, node }) {
  const end = lineEnd(game.root);
  const line = pathTo(end);
  const plain =
    !hasMoreNodesThan(game.root, line.length) &&
    !Object.values(game.info).some(Boolean) &&
    line.every(({ step }) => !BEYOND_MOVES.some((key) => step[key]));
  const size = `${game.size.width}x${game.size.height}`;
  const parameters = new URLSearchParams({ v: VERSION, size, rule: game.rule });
  if (plain) parameters.set('moves', movesTo(end));
  else parameters.set('sgf', await pack((await writeRecord(game, 'sgf')).text));
  if (node !== end) parameters.set('at', movesTo(node));
  return `${location.origin}${location.pathname}#gomoku?${parameters}`;
}

/** @param {Session} session */
export async function copyLink(session) {
  const link = await linkTo(session);
  try {
    await navigator.clipboard.writeText(link);
    toast(t('linkCopied'));
  } catch {
    // Browsers withhold the clipboard from a page on another computer without HTTPS.
    const field = h('input', {
      type: 'text',
      readonly: true,
      value: link,
      'aria-label': t('link'),
      autofocus: true,
    });
    openDialog(t('copyThis'), field);
    field.select();
  }
}

/**
 * @param {TreeNode} root
 * @param {string} moves
 */
function follow(root, moves) {
  let node = root;
  for (const name of moves.match(/[a-z]\d+/g) ?? []) {
    while (node.children.length === 1 && !node.children[0].step.move) node = node.children[0];
    const next = node.children.find(({ step }) => step.move && squareName(step.move) === name);
    if (!next) break;
    node = next;
  }
  return node;
}

/**
 * @param {Session} session
 * @param {URLSearchParams} parameters
 */
export async function openLink(session, parameters) {
  const {
    v = VERSION,
    size = '15',
    rule = 'freestyle',
    moves,
    sgf,
    at,
  } = Object.fromEntries(parameters);
  if (v !== VERSION) throw new Refusal(t('newerLink'));
  const damaged = () => Promise.reject(new Refusal(t('damagedLink')));
  const text = sgf ? await unpack(sgf).catch(damaged) : moves || '(;GM[4])';
  const { game } = await readRecord(new Blob([text]), { size, rule });
  await session.open(game, 'analyse', at === undefined ? undefined : follow(game.root, at));
}
