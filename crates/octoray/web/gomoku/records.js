// Games to and from record files, which the server reads and writes.

import { ask } from '../shell/api.js';
import { listChoice, openDialog } from '../shell/dialog.js';
import { h } from '../shell/dom.js';
import { download } from '../shell/files.js';
import { announce, toast } from '../shell/messages.js';
import { clocksAt } from './clock.js';
import { flattenGame, opponentOf, unflattenGame } from './game.js';
import { pickGame } from './game-picker.js';
import { judge } from './session.js';
import { t } from './strings.js';
import { lineEnd } from './tree.js';
import { colorOfSeat, playerName } from './wording.js';

/**
 * @import { Summary } from './game-picker.js'
 * @import { Game } from './game.js'
 * @import { Session } from './session.js'
 */

const SHOWN_WARNINGS = 3;

/** @param {string[]} warnings */
function warn(warnings) {
  if (warnings.length > 0) toast(warnings.slice(0, SHOWN_WARNINGS).join('\n'));
}

/**
 * @param {Blob} file
 * @param {Record<string, string>} options As the route takes them.
 * @returns {Promise<{ game: Game, games: Summary[] }>}
 */
export async function readRecord(file, options = {}) {
  const { record, games, warnings } = await ask(
    `gomoku/open?${new URLSearchParams(options)}`,
    file,
  );
  if (games.length <= 1) warn(warnings);
  const game = unflattenGame({ ...record, players: ['human', 'human'], swap2: false, clock: '' });
  return { game, games };
}

/**
 * @param {Session} session
 * @param {Blob} file
 * @param {Record<string, string>} [options]
 * @returns {Promise<void>}
 */
export async function openRecord(session, file, options) {
  const { game, games } = await readRecord(file, options);
  if (games.length > 1)
    return pickGame(games, (number) => openRecord(session, file, { game: `${number}` }));
  await session.open(game, 'analyse');
  announce(t('opened', { n: session.position.number }));
}

/**
 * The players' names, and a loss on time, which the moves do not show.
 * @param {Game} game
 */
async function infoOf(game) {
  const end = lineEnd(game.root);
  const status = await judge(game, end);
  const info = { ...game.info };
  for (const [seat, player] of game.players.entries()) {
    const color = colorOfSeat(status, seat);
    if (color && player !== 'human') info[color] ||= `Octoray ${playerName(player)}`;
    if (color && clocksAt(game, end)?.[seat] === 0) info.result = opponentOf(color);
  }
  return info;
}

/**
 * @param {Game} game
 * @param {'sgf' | 'psq' | 'txt'} format
 * @returns {Promise<{ text: string, warnings: string[] }>}
 */
export async function writeRecord(game, format) {
  return ask('gomoku/save', { format, record: { ...flattenGame(game), info: await infoOf(game) } });
}

/** A name without extension, such as `gomoku-2026-03-14-0926`. */
export function fileName() {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  return `gomoku-${local.slice(0, 16).replace('T', '-').replace(':', '')}`;
}

/** @param {Session} session */
export function offerToSave(session) {
  const choices = /** @type {const} */ (['sgf', 'psq', 'txt']).map((format) =>
    listChoice(t(format), t(`${format}Holds`), async () => {
      close();
      const { text, warnings } = await writeRecord(session.game, format);
      download(`${fileName()}.${format}`, text);
      warn(warnings);
    }),
  );
  const close = openDialog(t('saveAs'), h('div', { class: 'choices' }, choices));
}
