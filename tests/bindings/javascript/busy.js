// The scene of busy.c.
import { CommandFlag, Scene, SurfaceFlag, World, raw } from 'lope';

const [COUNT, TICKS] = [1000, 300];
const at = (x, y, z) => ({ x, y, z });
const scene = new Scene(raw.spaceUnreal());
scene.addBox(at(-9000, -9000, -50), at(19000, 19000, 0));
for (let i = 0; i < 8; i++) {
  scene.addBox(at(1000 + 100 * i, 0, 0), at(2000, 9000, 30 + 30 * i));
}
scene.addMesh([3000, 0, 0, 4000, 0, 250, 4000, 9000, 250]);
scene.addWater(at(5000, 0, 0), at(6000, 9000, 200));
scene.addBox(at(7000, 0, 0), at(8000, 4000, 40), { id: 1n, flags: SurfaceFlag.Moving });
const world = new World(scene, { charactersCollide: true });
const moves = { ...raw.traversalDefInit(world.space), hangs: true, wallRuns: true };
for (let i = 0; i < COUNT; i++) {
  const { handle } = world.addCharacter(at(i % 32 * 280, Math.floor(i / 32) * 280, 260));
  if (i % 10 === 0) {
    raw.locomotionCreate(handle, null);
  } else if (i % 10 === 1) {
    raw.traversalCreate(handle, moves);
  }
}

const [inputs, positions, buttons] = [new Float64Array(3 * COUNT), new Float64Array(3 * COUNT), new Uint8Array(COUNT)];
let milliseconds = 0;
for (let tick = 0; tick < TICKS; tick++) {
  for (let i = 0, turn = tick / 30; i < COUNT && tick % 30 === 0; i++) {
    inputs.set([(i * 7 + turn * 3) % 5 - 2, (i * 3 + turn * 5) % 7 - 3, 0], 3 * i);
    buttons[i] = (i + turn) % 4 === 0 ? CommandFlag.JumpHeld : 0;
  }
  const start = performance.now();
  scene.moveBody(1n, world.tickNumber + 1n, 1 / 60, at(0, 3 * tick, 0));
  world.holdInputs(inputs, buttons);
  world.tick(1 / 60);
  world.read({ positions });
  milliseconds += performance.now() - start;
}
console.log(world.stateHash.toString(16).padStart(16, '0'), positions.at(-3).toFixed(0), (milliseconds * 1e6 / COUNT / TICKS).toFixed(0));
