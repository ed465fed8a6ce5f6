// The Gomoku view: one board, with a panel to play, analyse or edit.

import { exportPicture } from '../board/export.js';
import { boardLayout, button, segmented, toggle } from '../shell/controls.js';
import { fill, h } from '../shell/dom.js';
import { pickFile } from '../shell/files.js';
import { Advice } from './advice.js';
import { createAnalysisPanel } from './analysis-panel.js';
import { createEditor } from './editor.js';
import { showGames } from './games-dialog.js';
import { restoreSession } from './keeper.js';
import { copyLink, openLink } from './link.js';
import { narrate } from './narrator.js';
import { playComputerMoves } from './opponent.js';
import { createPlayPanel } from './play-panel.js';
import { prefer, preferences } from './preferences.js';
import { fileName, offerToSave, openRecord } from './records.js';
import { createGomokuBoard } from './stones.js';
import { t } from './strings.js';
import { lineEnd } from './tree.js';

/**
 * @import { Board } from '../board/board.js'
 * @import { Mode, Session } from './session.js'
 */

/** A dropped or pasted link opens as a link, and anything else as a record. @param {Session} session @param {Blob} file */
async function openAnything(session, file) {
  const isLink = /^\s*https?:\S*#gomoku\?/.test(await file.slice(0, 200).text());
  if (!isLink) return openRecord(session, file);
  return openLink(session, new URLSearchParams((await file.text()).trim().split('#gomoku?')[1]));
}

/** @param {Session} session @param {Board} board */
function createToolbar(session, board) {
  const numbers = toggle(t('numbers'), preferences.numbers, (on) =>
    session.update(() => prefer({ numbers: on })),
  );
  const tools = [
    button(t('games'), () => showGames(session), { icon: 'history', kind: 'quiet' }),
    button(t('open'), () => pickFile((file) => openAnything(session, file)), {
      icon: 'open',
      kind: 'quiet',
    }),
    button(t('save'), () => offerToSave(session), { icon: 'save', kind: 'quiet' }),
    button(t('picture'), () => exportPicture(board, `${fileName()}.png`), {
      icon: 'picture',
      kind: 'quiet',
    }),
    button(t('link'), () => copyLink(session), { icon: 'link', kind: 'quiet' }),
  ];
  return h('section', { class: 'card toolbar' }, tools, numbers.element);
}

/** @returns {Promise<import('../shell/router.js').View>} */
export async function createView() {
  const session = await restoreSession();
  const edit = createEditor(session, () => board);
  /** @type {Board} */
  const board = createGomokuBoard(session, edit);
  const advice = new Advice(session, board);
  const setMode = (/** @type {Mode} */ mode) => session.update(() => (session.mode = mode));
  const analyse = createAnalysisPanel(session, board, advice);
  const play = createPlayPanel(session, advice, () => setMode('analyse').then(analyse.review));
  const panels = { play, analyse, edit };

  const modes = segmented(
    t('mode'),
    [
      ['play', t('play')],
      ['analyse', t('analyse')],
      ['edit', t('edit')],
    ],
    session.mode,
    setMode,
  );
  const panel = h('div', { class: 'mode-panel' });
  session.on('change', () => {
    const { elements, render } = panels[session.mode];
    modes.set(session.mode);
    if (panel.firstChild !== elements[0]) fill(panel, elements);
    render();
  });
  playComputerMoves(session);
  narrate(session);
  await session.update();

  const element = boardLayout(board.element, modes.element, panel, createToolbar(session, board));
  element.classList.add('gomoku');
  /** @type {Record<string, () => unknown>} */
  const stepping = {
    ArrowLeft: () => session.undo(),
    ArrowRight: () => session.redo(),
    Home: () => session.go(() => session.game.root),
    End: () => session.go(lineEnd),
  };
  return {
    element,
    get keys() {
      return session.mode === 'edit' ? {} : { ...stepping, ...panels[session.mode].keys };
    },
    open: (file) => openAnything(session, file),
    hide: () => session.update(),
    show(parameters) {
      session.update();
      if (parameters.size === 0) return;
      // The game is kept from here on, so a reload must not open the link again.
      history.replaceState(null, '', '#gomoku');
      openLink(session, parameters);
    },
  };
}
