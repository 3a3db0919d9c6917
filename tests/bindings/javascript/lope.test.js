import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EventType, LopeError, Scene, World, forgetCallback, raw } from 'lope';

const at = (x, y, z) => ({ x, y, z });

function start() {
  const scene = new Scene();
  scene.addBox(at(-10, -1, -10), at(10, 0, 10));
  const world = new World(scene);
  return [scene, world, world.addCharacter(at(0, 0, 0))];
}

test('a character walks with SIMD, and a save takes it back', () => {
  const [, world, hero] = start();
  hero.move(at(1, 0, 0));
  const saved = world.save();
  for (let tick = 0; tick < 60; tick++) {
    world.tick(1 / 60);
  }
  assert.equal(hero.position.x.toFixed(2), '5.17');
  world.restore(saved);
  assert.equal(hero.position.x, 0);
  hero.jump();
  world.tick(1 / 60);
  assert.equal(hero.events[0].type, EventType.Jumped);
  assert.equal(raw.simdName(raw.Simd.Best), 'simd128');
});

test('a refusal throws with its message', () => {
  const [, world, hero] = start();
  assert.throws(() => hero.tune({ radius: -1 }), (error) => error instanceof LopeError && /radius is -1/.test(error.message));
  assert.throws(() => hero.tune({ radios: 1 }), /radios/);
  assert.throws(() => hero.move({ x: 1, y: 0 }), /needs z/);
  assert.throws(() => world.read({ positions: new Float32Array(3) }), /Float64Array of 3/);
});

test('objects are disposed in any order', () => {
  for (const order of '012 021 102 120 201 210'.split(' ')) {
    const objects = start();
    for (const index of order) {
      objects[index].dispose();
      objects[index].dispose();
      assert.throws(() => objects[index].handle, /disposed/);
      if (!objects[1].isDisposed) {
        objects[1].tick(0.1);
      }
    }
  }
});

test('collision is answered from JavaScript, and what that throws comes out', () => {
  let isBroken = false;
  const gather = (user, query, box, gatherer) => {
    assert.ok(!isBroken && raw.read('Box', box).min.z < 50, 'no level');
    raw.gathererAddBox(gatherer, { body: 7n, material: 0, flags: 0 },
      { position: at(0, 0, -50), rotation: { x: 0, y: 0, z: 0, w: 1 } }, at(500, 500, 50));
  };
  const world = raw.worldCreate({ ...raw.worldDefInit(), collision: { ...raw.collisionInit(), gather } });
  const floor = { normal: at(0, 0, 0), surface: { body: 0n, material: 0, flags: 0 } };
  assert.ok(raw.characterFloor(raw.characterCreate(world, null), floor));
  assert.equal(floor.surface.body, 7n);
  isBroken = true;
  assert.throws(() => raw.worldTick(world, 0.1), /no level/);
  raw.worldDestroy(world);
  forgetCallback(gather);
});
