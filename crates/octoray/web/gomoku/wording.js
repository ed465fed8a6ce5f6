// The state of a game, in words.

import { squareName } from '../board/square.js';
import { h } from '../shell/dom.js';
import { opponentOf } from './game.js';
import { t } from './strings.js';

/**
 * @import { Square } from '../board/square.js'
 * @import { Session, Status } from './session.js'
 * @import { Choice, Color } from './tree.js'
 *
 * @typedef {object} Reason
 * @property {'extends' | 'blocks' | 'beside' | 'centre'} kind
 * @property {Square[]} stones
 * @property {Square[]} open_ends
 * @property {number} [priority]
 */

/** @param {string} player */
export const playerName = (player) =>
  player === 'human' || player === 'line' ? t(player) : t('level', { n: player });

/** @param {number} chance */
export const percent = (chance) => `${Math.round(chance * 100)}%`;

/** A small stone beside text. @param {Color | 'undecided'} color @param {number} [number] */
export const stoneIcon = (color, number) => h('span', { class: `stone-icon ${color}` }, number);

/**
 * The colour that a player has, once Swap2 has settled it.
 * @param {Status} status
 * @param {number} seat
 * @returns {Color | undefined}
 */
export function colorOfSeat({ swap2 }, seat) {
  if (swap2 && swap2.stage !== 'settled') return undefined;
  return (swap2?.black === 'second') === (seat === 1) ? 'black' : 'white';
}

/** @param {Status} status @param {number} seat */
export const seatName = (status, seat) =>
  t(colorOfSeat(status, seat) ?? (seat ? 'second' : 'first'));

/** @param {Choice} choice */
export const choiceName = (choice) =>
  choice === 'place_two' ? t('placeTwo') : t(choice.take === 'black' ? 'takeBlack' : 'takeWhite');

/** @param {Reason} reason */
export function explain({ kind, stones, open_ends, priority = 0 }) {
  const [from, to] = [stones[0], stones.at(-1)].map((at) => (at ? squareName(at) : ''));
  return t(kind, { from, to, n: stones.length, ends: open_ends.length, priority });
}

/**
 * A headline and a smaller line.
 * @param {Session} session
 * @returns {[string, string]}
 */
export function describeState(session) {
  const { status, seat, position, game } = session;
  const { result, foul, swap2 } = status;
  const who = seatName(status, seat);
  const rules = `${t(game.rule)} · ${game.size.width}×${game.size.height}`;
  if (result === 'draw') return [t('draw'), t('boardFull')];
  if (result !== 'ongoing') {
    const how = foul
      ? t('lostByFoul', { kind: t(foul) })
      : t('inARow', { n: status.winning_line.length });
    return [t('wins', { who: t(result) }), how];
  }
  if (session.mode !== 'play') return [t('toMove', { who: t(position.turn) }), rules];
  if (session.outOfTime) {
    const winner = colorOfSeat(status, seat)
      ? t(opponentOf(position.turn))
      : seatName(status, 1 - seat);
    return [t('wins', { who: winner }), t('outOfTime', { who })];
  }
  if (!session.started) return [t('clickToStart'), t(`${game.rule}Wins`)];
  if (session.computersTurn && session.underWay) return [t('thinking', { who }), rules];
  if (swap2?.stage === 'placing')
    return [t('toPlace', { who, n: swap2.left ?? 0 }), t('swap2Placing')];
  if (swap2?.stage === 'choosing') return [t('toChoose', { who }), t('swap2Choosing')];
  return [t('toMove', { who }), rules];
}
