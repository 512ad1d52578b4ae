import { readFileSync } from 'node:fs';
import { expect } from './fixtures';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');
const WCAG_22_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** Checks what the page now shows on a phone in dark and at a desk in light: no axe violation, and no sideways scroll. */
export async function audit(page, { scrollsSideways = false } = {}) {
  await expect(page.getByRole('status').filter({ hasText: /^Loading/ })).toHaveCount(0);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  for (const [viewport, colorScheme] of [
    [{ width: 390, height: 844 }, 'dark'],
    [{ width: 1366, height: 768 }, 'light'],
  ]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const where = `${page.url()} at ${viewport.width} px, ${colorScheme}`;
    const { violations } = await page.evaluate(
      (runOnly) => window.axe.run({ runOnly, resultTypes: ['violations'], preload: false }),
      WCAG_22_AA,
    );
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      where,
    ).toEqual([]);
    if (scrollsSideways) continue;
    // A card clips what overflows it, which would hide a fault that a scrollbar would have shown.
    const overflowing = await page.evaluate(() =>
      [...document.querySelectorAll('html, section, dialog')]
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.textContent.slice(0, 60)),
    );
    expect(overflowing, where).toEqual([]);
  }
}
