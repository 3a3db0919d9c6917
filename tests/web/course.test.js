// Plays each station, with each kind of device.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { openPlayground } from './browser.js';
import { measureFeet, measureLunge } from './footwork.js';

const playground = await openPlayground(process.env.LOPE_SITE, { viewport: { width: 1000, height: 600 }, hasTouch: true });
const { page, visit, hold, play, troubles } = playground;
after(playground.close);

const near = (value, wanted, tolerance = 0.05) => assert.ok(Math.abs(value - wanted) <= tolerance, `${value} is not ${wanted}`);

test('stairs and the gentle slope are crossed', async () => {
  for (const [station, top] of [['Stairs', 1.7], ['Slopes', 1.87]]) {
    await visit(station);
    const state = await hold(['w'], 5);
    near(state.top, top, 0.08);
    assert.ok(state.z > 19);
  }
});

test('the fence is vaulted, and the block mantled', async () => {
  await visit('Vault');
  await hold(['w'], 1.1);
  assert.ok((await hold(['w', 'e'], 2.5)).did.includes('vault'));
  near((await hold(['w', 'e'], 1)).y, 1.42);
});

test('a ledge is caught and climbed, and the sheet dropped through', async () => {
  await visit('Ledge');
  await hold(['w'], 1.2);
  assert.ok((await hold(['w', 'Space'], 1.2)).did.includes('hang'));
  await play(0.1);
  near((await hold(['w', 'Space'], 1.8)).y, 2.77);
  await play(0.6);
  near((await hold(['e'], 1.5)).y, 0);
});

test('the ladder, the wall, the rope and the pool', async () => {
  await visit('Ladder');
  near((await hold(['w'], 3.6)).y, 4.02);
  await visit('Wall run');
  await hold(['w'], 1.3);
  assert.ok((await hold(['w', 'Space'], 1)).did.includes('wall_run'));
  await visit('Rope');
  await hold(['w'], 0.5);
  await hold(['w', 'Space'], 0.3);
  assert.ok((await hold(['w', 'e'], 1.2)).z > 14);
  await visit('Water');
  const swum = await hold(['w'], 9);
  assert.ok(swum.did.includes('swimming') && swum.z > 20);
});

test('the lift and the train carry a jumper', async () => {
  for (const station of ['Lift', 'Train']) {
    await visit(station);
    await hold(['Space'], 3);
    assert.notEqual(await page.evaluate(() => {
      const { raw, game } = window.playground;
      const floor = raw.blank('Floor');
      raw.characterFloor(game.peer.hero.character, floor);
      return floor.surface.body;
    }), 0n);
  }
});

test('feet are planted, and a lunge ends at its post', async () => {
  for (const [name, row] of Object.entries(await measureFeet(page))) {
    assert.ok(row.steps > 5 && Math.max(row.slide, row.under, row.above) <= 2, `${name}: ${JSON.stringify(row)}`);
  }
  const { miss, degrees } = await measureLunge(playground);
  assert.ok(miss <= 1 && degrees <= 1);
});

test('the mouse turns the view, and a gamepad and a finger steer', async () => {
  await visit('Crowd');
  await page.mouse.move(100, 300);
  await page.mouse.down();
  await page.mouse.move(550, 300);
  near((await hold(['w'], 1.2)).yaw, 45, 3);
  await page.mouse.move(550, 20);
  await page.mouse.up();

  await visit('Stairs');
  await page.evaluate(() => navigator.getGamepads = () => [{ mapping: 'standard', axes: [1, 0, 0, 0], buttons: [{ value: 1 }] }]);
  const pushed = await play(1);
  await page.evaluate(() => navigator.getGamepads = () => []);
  assert.ok(pushed.x < -1 && pushed.top > 1);
  const stopped = await play(1);
  near((await play(1)).x, stopped.x, 0.001);

  await visit('Stairs');
  const { x, y, width } = await page.locator('#stick').boundingBox();
  const screen = await page.context().newCDPSession(page);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: x + width / 2, y: y + 4 }] });
  assert.ok((await play(1)).z > 4);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
});

test('under latency and loss the player moves at once, and the server follows', async () => {
  await visit('Stairs');
  await page.locator('#latency').fill('150');
  await page.locator('#loss').fill('10');
  await page.locator('#loss').blur();
  await play(2);
  const onServer = () => page.evaluate(() => {
    const { raw, game } = window.playground;
    return raw.characterPosition(game.online.server.hero.character).z;
  });
  assert.ok((await hold(['w'], 0.13)).z > 1.1);
  near(await onServer(), 1, 0.001);
  await hold(['w'], 2);
  near((await play(3)).z, await onServer(), 0.001);
  await page.locator('#latency').fill('0');
  await page.locator('#loss').fill('0');
});

test('a setting acts at once, a bad one is refused, and lope-sim jumps as high', async () => {
  await visit('Stairs');
  await page.selectOption('#preset', 'third_person');
  for (const value of ['9', '-1']) {
    await page.locator('[name=jump_velocity]').fill(value);
    await page.locator('[name=jump_velocity]').blur();
  }
  assert.match(await playground.message(), /jump_velocity/);
  const { top } = await hold(['Space'], 1.5);
  writeFileSync('feel.json', await page.textContent('#scenario'));
  const trace = execFileSync(process.env.LOPE_SIM, ['feel.json']).toString().trim().split('\n').map((line) => JSON.parse(line));
  near(Math.max(...trace.map(({ position }) => position[1])), top, 0.001);
  assert.ok(top > 2);
});

test('it draws, without an error or a request to another origin', async () => {
  await page.check('#lines');
  await play(0.1);
  await playground.photograph('course.png');
  assert.deepEqual(troubles, []);
});
