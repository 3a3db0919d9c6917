// The built-in course: a row of stations, each of which runs forward from its start.
import type { Vec3 } from 'lope';
import type { Level, Mover, Piece } from './level.js';

type Span = [number, number];

const [FLOOR, STONE, CORAL, TEAL, GOLD, PLUM, WATER] =
  [0xaab7c4, 0xe6e1d6, 0xee7b5f, 0x3fa9a0, 0xf2b544, 0x8c7bc4, 0x2d9bd8];

const at = (x: number, y: number, z: number): Vec3 => ({ x, y, z });

function box(x: Span, y: Span, z: Span, colour: number, kind: 'box' | 'water' = 'box'): Piece {
  return { shape: { kind, min: at(x[0], y[0], z[0]), max: at(x[1], y[1], z[1]) }, colour };
}

/** A side view of [z, y] corners, drawn out along x. */
function prism(x: Span, corners: Span[], colour: number): Piece {
  return { shape: { kind: 'hull', points: x.flatMap((side) => corners.map(([z, y]) => at(side, y, z))) }, colour };
}

function sheet([left, right]: Span, y: number, [near, far]: Span): Piece {
  const vertices = [left, y, near, left, y, far, right, y, far, left, y, near, right, y, far, right, y, near];
  return { shape: { kind: 'sheet', vertices }, colour: GOLD };
}

const wave = (seconds: number, period: number): number => Math.sin(2 * Math.PI * seconds / period);

const lift: Mover = { id: 1n, pieces: [box([-1.4, 1.4], [-0.2, 0], [-1.4, 1.4], GOLD)],
  at: (seconds) => at(9.5, 2.1 + Math.max(-1.9, Math.min(1.9, 2.6 * wave(seconds, 10))), 8.5) };

const train: Mover = { id: 2n, at: (seconds) => at(25 * wave(seconds, 24), 0.4, -10),
  pieces: [box([-7, 7], [-0.35, 0], [-1.7, 1.7], CORAL), box([4.5, 7], [0, 2.2], [-1.7, 1.7], STONE),
    box([-7, -6.7], [0, 1.1], [-1.7, 1.7], STONE), box([-4, -2.8], [0, 0.9], [-0.6, 0.6], GOLD),
    box([-6.7, 4.5], [0, 1], [1.5, 1.7], TEAL)] };

const post: Mover = { id: 3n, pieces: [box([-0.2, 0.2], [0, 1.7], [-0.2, 0.2], CORAL)],
  at: (seconds) => at(-14 + 2 * wave(seconds, 9), 0, 28 + 2 * wave(seconds + 2.25, 9)) };

const floor = [box([-28, 45], [-3, 0], [-20, 45], FLOOR), box([-45, -36], [-3, 0], [-20, 45], FLOOR),
  box([-36, -28], [-3, 0], [-20, 5], FLOOR), box([-36, -28], [-3, 0], [19, 45], FLOOR)];

const pool = [box([-36, -28], [-3, -2.4], [5, 19], STONE), prism([-36, -28], [[13, -2.4], [19, 0], [19, -2.4]], STONE),
  box([-36, -28], [-2.4, -0.25], [5, 19], WATER, 'water')];

const stairs = Array.from({ length: 10 }, (_, step) =>
  box([-1.5, 1.5], [0.17 * step, 0.17 * (step + 1)], [6 + 0.3 * step, 17 - 0.3 * step], TEAL));

const walks = Array.from({ length: 8 }, (_, index): [Vec3, Vec3] => {
  const [x, z] = [5 * wave(index, 8), 5 * wave(index + 2, 8)];
  return [at(x, 0, 28 + z), at(-x, 0, 28 - z)];
});

export const course: Level = {
  pieces: [...floor, ...pool, ...stairs,
    prism([-7, -4], [[6, 0], [10, 1.865], [13, 1.865], [17, 0]], CORAL),
    prism([-11, -8], [[8, 0], [10, 2.9], [13, 2.9], [15, 0]], PLUM),
    box([5, 11], [0, 4], [10, 14], STONE),
    box([-18, -14], [0, 1], [6, 6.25], GOLD), box([-18, -14], [0, 1.4], [12, 15], TEAL),
    box([-25, -21], [0, 2.75], [6, 9], PLUM), sheet([-25, -21], 2.75, [9, 13]),
    box([16, 16.6], [0, 5], [5, 21], PLUM), box([12.8, 13.4], [0, 5], [17, 21], PLUM),
    prism([21, 25], [[2, 0], [5, 1.6], [8, 1.6], [8, 0]], TEAL), box([21, 25], [0, 1.2], [15, 19], TEAL),
    box([19.5, 20], [0, 7], [11.25, 11.75], STONE), box([26, 26.5], [0, 7], [11.25, 11.75], STONE),
    box([19.5, 26.5], [7, 7.5], [11.25, 11.75], CORAL)],
  movers: [lift, train, post],
  ladders: [{ foot: at(6.3, 0, 10), height: 4, yaw: 0, body: 0n }],
  ropePoints: [at(23, 7, 11.5)],
  walks,
  lungeTarget: post,
  bottom: -20,
  stations: [
    { name: 'Stairs', start: at(0, 0, 1), hint: 'Walk or run up, and watch the feet.' },
    { name: 'Slopes', start: at(-5.5, 0, 1), hint: 'The red one is 25°. The purple one is too steep.' },
    { name: 'Vault', start: at(-16, 0, 1), hint: 'Use to vault the fence, and to mantle the block.' },
    { name: 'Ledge', start: at(-23, 0, 1), hint: 'Jump at the wall to hang, and again to climb. Use drops through the gold floor.' },
    { name: 'Water', start: at(-32, 0, 1), hint: 'Swim where you look. The far end is shallow.' },
    { name: 'Ladder', start: at(6.3, 0, 5), hint: 'Run at the ladder.' },
    { name: 'Lift', start: at(0, 0, 0), aboard: lift, hint: 'Jump: it feels like still ground.' },
    { name: 'Wall run', start: at(15.6, 0, 1), hint: 'Jump along the wall. Between the two, push into one and jump.' },
    { name: 'Rope', start: at(23, 1.6, 6), hint: 'Use to take the rope and to let go. Sprint reels in, and crouch out.' },
    { name: 'Train', start: at(0, 0, -0.5), aboard: train, hint: 'Run and jump aboard.' },
    { name: 'Crowd', start: at(0, 0, 21), hint: 'They avoid you and each other.' },
    { name: 'Lunge', start: at(-14, 0, 24), hint: 'Lunge: the clip is warped to end at the moving post.' }],
};
