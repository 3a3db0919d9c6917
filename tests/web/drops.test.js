// Drops levels, characters and files that cannot be used.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { openPlayground } from './browser.js';

const { page, drop, hold, play, message, troubles, close } = await openPlayground(process.env.LOPE_SITE);
after(close);

const corners = new Float32Array([-5, 0, -5, -5, 0, 50, 5, 0, 50, -5, 0, -5, 5, 0, 50, 5, 0, -5]);
const floor = Buffer.from(corners.buffer);

/** A floor at a height of 7, and a mirrored one 1 m under it, which leaves no room. */
const level = (changes = {}) => JSON.stringify({ asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: [0, 1] }],
  nodes: [{ mesh: 0, translation: [0, 7, 0], scale: [-1, 1, 1] }, { mesh: 0, translation: [0, 6, 0] }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }], buffers: [{ uri: 'my%20floor.bin', byteLength: floor.length }],
  bufferViews: [{ buffer: 0, byteLength: floor.length }], ...changes,
  accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: 'VEC3', min: [-5, 0, -5], max: [5, 0, 50] }] });

/** One of the default character's files, with names changed for others of the same length. */
async function asset(name, renamed = {}) {
  const { url } = await import(`@pmndrs/viverse/dist/assets/${name}.js`);
  const text = Buffer.from(await (await fetch(url)).arrayBuffer()).toString('latin1');
  return Buffer.from(Object.entries(renamed).reduce((all, [from, to]) => all.replaceAll(`"${from}"`, `"${to}"`), text), 'latin1');
}

test('a file that cannot be used says why, and the game goes on', async () => {
  for (const [files, cause] of [
    [{ 'notes.txt': 'hello' }, /notes.txt is not a .gltf/],
    [{ 'broken.glb': 'hello' }, /broken.glb: it is not a glTF/],
    [{ 'a.gltf': level() }, /needs my floor.bin/],
    [{ 'a.gltf': level({ buffers: [{ uri: 'http://127.0.0.1:9/far.bin', byteLength: 72 }] }) }, /needs far.bin/],
    [{ 'a.gltf': level({ extensionsRequired: ['X_new'] }), 'my floor.bin': floor }, /X_new/],
    [{ 'a.gltf': level({ scenes: [{ nodes: [] }] }), 'my floor.bin': floor }, /0 triangles/]]) {
    assert.match(await drop(files), cause);
  }
  assert.ok((await hold(['w'], 1)).z > 4);
});

test('a level is walked in, and its name stays text', async () => {
  const name = '<img src=x onerror=alert(1)>.gltf';
  assert.equal(await drop({ [name]: `\ufeff${level()}`, 'my floor.bin': floor }), `You are in ${name}.`);
  const { y, z } = await hold(['w'], 3);
  assert.ok(Math.abs(y - 7.02) < 0.01 && z > 10);
  assert.equal(await page.locator('img').count(), 0);
});

test('a character whose joint is not matched can be corrected, and then walks on its own clip', async () => {
  const renamed = { leftLowerLeg: '<b>bone7</b>' };
  assert.match(await drop({ 'me.glb': await asset('mannequin', renamed), 'Walking.glb': await asset('walk', renamed) }), /left thigh, shin/);
  await page.selectOption('[name="left shin"]', { label: '<b>bone7<b>' }); // three.js drops the slash.
  assert.match(await message(), /1 of its 1 clips\.$/);
  await page.locator('[name="left shin"]').blur();
  await page.keyboard.down('x');
  await page.keyboard.down('w');
  const locks = new Set();
  for (let frame = 0; frame < 20; frame++) {
    await play(0.1);
    locks.add(await page.evaluate(() => {
      const { raw, game } = window.playground;
      return raw.read('Outputs', raw.locomotionOutputs(game.peer.hero.locomotion)).feet[0].lockAlpha;
    }));
  }
  assert.ok(locks.has(0) && locks.has(1));
  assert.equal(await page.locator('b').count(), 0);
  assert.deepEqual(troubles, []);
});
