// Opens the built playground in headless Chromium, with its clock in the test's hands.
import { execFileSync } from 'node:child_process';
import { context } from 'esbuild';
import { chromium } from 'playwright-core';

export async function openPlayground(site, options = {}) {
  const server = await context({});
  const { port } = await server.serve({ servedir: site, host: '127.0.0.1', port: 0 });
  const origin = `http://127.0.0.1:${port}`;
  const browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium']).toString().trim(),
    args: ['--enable-unsafe-swiftshader', '--disable-quic'] });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  const troubles = [];
  page.setDefaultTimeout(120000);
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('request', (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(origin) || troubles.push(request.url()));
  await page.goto(`${origin}/?paused`);
  await page.waitForFunction(() => window.playground !== undefined);

  const message = () => page.textContent('#message');
  /** Plays on, and gives the hero's state with all that it did meanwhile. */
  const play = (seconds) => page.evaluate((frames) => {
    const { raw, game, advance } = window.playground;
    const did = new Set();
    let top = -Infinity;
    for (let frame = 0; frame < frames; frame++) {
      advance(1 / 60);
      const { character, traversal } = game.peer.hero;
      did.add(raw.modeName(raw.characterMode(character))).add(raw.traversalMoveName(raw.traversalGetStatus(traversal).move));
      top = Math.max(top, raw.characterPosition(character).y);
    }
    const { character } = game.peer.hero;
    return { ...raw.characterPosition(character), yaw: raw.characterYaw(character), top, did: [...did] };
  }, Math.round(60 * seconds));

  return { page, troubles, play, message,
    async visit(name) {
      await page.locator('nav').getByText(name).dispatchEvent('click');
      return play(0.3);
    },
    async hold(keys, seconds) {
      await Promise.all(keys.map((key) => page.keyboard.down(key)));
      const state = await play(seconds);
      await Promise.all(keys.map((key) => page.keyboard.up(key)));
      return state;
    },
    /** Takes { name: Buffer }, and gives the page's message. */
    async drop(files) {
      await page.evaluate(async (entries) => {
        const dataTransfer = new DataTransfer();
        entries.forEach(([name, text]) => dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name)));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      }, Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]));
      await page.locator('#message').filter({ hasNotText: 'Reading…' }).waitFor();
      return message();
    },
    async photograph(path) {
      await page.evaluate(() => window.playground.draw(0.1));
      await page.screenshot({ path });
    },
    close: () => Promise.all([browser.close(), server.dispose()]) };
}
