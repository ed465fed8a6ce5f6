import { readFileSync } from 'node:fs';

import { headline, moves, setUp, stones } from './support/gomoku.js';
import {
  clickSquares,
  downloaded,
  expect,
  expectAccessible,
  handOver,
  marks,
  press,
  test,
} from './support/index.js';

/** What version 1 stored and linked to. Every later version must still read it. */
const sample = JSON.parse(readFileSync(new URL('samples/version-1.json', import.meta.url), 'utf8'));

const SGF =
  '(;GM[4]SZ[19]RU[Renju]PB[甲]AB[aa]PL[W];W[jj]C[why?]LB[kk:A]TR[bb](;B[ji];W[])(;B[ki]))';

test('a game outlives the server, even when it returns on another port', async ({
  page,
  server,
}) => {
  await setUp(page);
  await clickSquares(page, 'h8');
  await expect(moves(page)).toHaveCount(1);
  await server.stop();
  await clickSquares(page, 'i9');
  await expect(page.getByRole('alert')).toContainText('Octoray is not running');
  await server.start();
  await clickSquares(page, 'j10');
  await expect(moves(page)).toHaveCount(3);
  await expect(page.getByRole('alert')).toBeEmpty();

  await server.stop();
  await server.start('0');
  await page.goto(server.url);
  await expect(moves(page)).toHaveText(['1 h8', '2 i9', '3 j10']);
});

test('two tabs on one game each keep their own, and a new game loses neither', async ({
  page,
  context,
}) => {
  await setUp(page);
  await clickSquares(page, 'h8');
  await expect(moves(page)).toHaveCount(1);
  const other = await context.newPage();
  await other.goto('/');
  await clickSquares(other, 'a1 a2');
  await expect(moves(other)).toHaveCount(3);
  await clickSquares(page, 'o15');
  await expect(moves(page)).toHaveCount(2);
  await Promise.all([page.reload(), other.reload()]);
  await expect(moves(page)).toHaveText(['1 h8', '2 o15']);
  await expect(moves(other)).toHaveText(['1 h8', '2 a1', '3 a2']);

  await press(page, 'New game');
  await press(page, 'Games');
  await expect(page.locator('.choice')).toHaveText([/2 moves/, /3 moves/]);
  await expectAccessible(page);
  await page.locator('.choice').last().click();
  await expect(moves(page)).toHaveCount(3);
});

test('records are pasted, dropped, picked, saved and linked', async ({ page, context }) => {
  await page.goto('/');
  await expect(headline(page)).toBeVisible();
  await handOver(page, 'paste', '1. H8  2. I9');
  await expect(moves(page)).toHaveText(['1 h8', '2 i9']);
  await page.getByRole('switch', { name: 'Engine' }).click();
  await handOver(page, 'paste', 'not a game');
  await expect(page.locator('.toast.error')).toBeVisible();
  await expect(stones(page)).toHaveCount(2);

  await handOver(page, 'drop', `(;GM[4]PB[乙];B[aa])${SGF}`);
  await page.getByRole('searchbox').fill('甲');
  await page.locator('.choice').click();
  const opened = ['1 j10*', '2 j11', '2 k11', '3 pass'];
  await expect(moves(page)).toHaveText(opened);
  await press(page, 'Save');
  const saved = await downloaded(page, () => page.getByRole('button', { name: /^SGF/ }).click());
  expect(saved.toString()).toContain('LB[kk:A]TR[bb]C[why?]');
  const png = await downloaded(page, () => press(page, 'Picture'));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1400]);

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await press(page, '2 k11');
  await press(page, 'Link');
  await expect(page.getByRole('alert')).toContainText('Copied');
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await handOver(page, 'paste', 'a1');
  await expect(moves(page)).toHaveCount(1);
  const [picker] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open')]);
  await picker.setFiles({ name: 'game.sgf', mimeType: 'text/plain', buffer: saved });
  await expect(moves(page)).toHaveText(opened);
  await press(page, '1 j10 *');
  await expect(marks(page, 'verdict', '.note')).toHaveText('A');

  await page.goto(link);
  await expect(page.locator('.move[aria-current]')).toHaveText('2 k11');
  await expect(page.locator('.state')).toContainText('Renju · 19×19');
  await expect(page.locator('.credits')).toContainText('甲');
});

test('what version 1 stored and linked to still opens', async ({ page, context, server }) => {
  await page.goto('/logo.svg');
  await page.evaluate((stored) => {
    for (const [key, value] of Object.entries(stored))
      localStorage.setItem(key, JSON.stringify(value));
  }, sample.storage);
  await context.addCookies([{ ...sample.cookie, url: server.url }]);
  await page.goto('/');
  await expect(moves(page)).toHaveText(['1 h8', '2 h9', '3 j10*', 'Take Black', '4 i9']);
  await expect(page.getByRole('timer').last()).toHaveText(/^4:\d\d$/);
  await expect(stones(page).first()).toHaveText('1');
  await press(page, 'Games');
  await expect(page.locator('.choice')).toHaveText([/Renju/, /Caro · 1 move/]);
  await page.keyboard.press('Escape');

  await page.goto(sample.links[0]);
  await expect(moves(page)).toHaveText(['1 h8', '2 i9', '3 t20']);
  await expect(stones(page)).toHaveCount(2);
  await page.goto(sample.links[1]);
  await expect(moves(page)).toHaveText(['1 h8', '2 i9*', '2 h9']);
  await page.goto(sample.links[1].slice(0, -9));
  await expect(page.getByRole('alert')).toHaveText('This link is damaged or cut short.');
  await page.goto('/#domination/plan');
  await expect(marks(page, 'pieces', '.rook')).toHaveCount(1);
  await page.goto('/#domination/control');
  await expect(marks(page, 'queens')).toHaveAttribute('data-at', '2,3');
});
