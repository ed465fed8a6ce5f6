// The list of the games that this browser keeps.

import { iconButton } from '../shell/controls.js';
import { listChoice, openDialog } from '../shell/dialog.js';
import { h } from '../shell/dom.js';
import { language } from '../shell/language.js';
import { dropCarried } from './carry.js';
import { newGame, unflattenGame } from './game.js';
import { idOf, revive } from './keeper.js';
import { allEntries, deleteEntry } from './library.js';
import { preferences } from './preferences.js';
import { t } from './strings.js';
import { lineEnd, pathTo } from './tree.js';
import { playerName } from './wording.js';

const dates = new Intl.DateTimeFormat(language === 'en' ? undefined : language, {
  dateStyle: 'medium',
  timeStyle: 'short',
});

/** @param {import('./session.js').Session} session */
export function showGames(session) {
  /** @param {import('./library.js').Entry} entry */
  function line(entry) {
    const { info, players, rule } = entry.game;
    const title = `${info.black || playerName(players[0])} – ${info.white || playerName(players[1])}`;
    const { root } = unflattenGame(entry.game);
    const { length } = pathTo(lineEnd(root)).filter(({ step }) => step.move);
    const detail = [t(rule), t('moveCount', { n: length }), dates.format(entry.saved)];
    const open = () => {
      const { game, mode, node } = revive(entry);
      close();
      session.open(game, mode, node);
    };
    const remove = () => {
      deleteEntry(entry.id);
      dropCarried();
      element.remove();
      if (entry.id === idOf(session)) session.open(newGame(preferences.settings), 'play');
    };
    const element = h(
      'div',
      { class: 'spread' },
      listChoice(title, detail.join(' · '), open),
      iconButton('trash', t('deleteGame'), remove),
    );
    return element;
  }

  const lines = allEntries().map(line);
  /** @type {() => void} */
  const close = openDialog(
    t('yourGames'),
    h('div', { class: 'choices' }, lines),
    h('p', { class: 'muted' }, t('gamesKept')),
  );
}
