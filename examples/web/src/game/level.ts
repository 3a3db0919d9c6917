// What a level is, and its copy in a lope scene. Metres, with +Y up, +Z forward and +X to the left.
import { Scene, SurfaceFlag, raw, type Vec3 } from 'lope';

export const TICK_SECONDS = 1 / 60;

export type Shape =
  | { kind: 'box' | 'water'; min: Vec3; max: Vec3 }
  | { kind: 'hull'; points: Vec3[] }
  | { kind: 'sheet' | 'mesh'; vertices: ArrayLike<number> };

export interface Piece {
  shape: Shape;
  colour: number;
}

/** Its place is a function of time, so every peer knows it without a packet. */
export interface Mover {
  id: bigint;
  pieces: Piece[];
  at(seconds: number): Vec3;
}

export interface Station {
  name: string;
  hint: string;
  start: Vec3;
  /** `start` is then in this one's coordinates. */
  aboard?: Mover;
}

export interface Level {
  pieces: Piece[];
  movers: Mover[];
  stations: Station[];
  ladders: raw.Ladder[];
  ropePoints: Vec3[];
  /** Each walker goes back and forth between two points. */
  walks: [Vec3, Vec3][];
  lungeTarget?: Mover;
  /** Whoever falls below this starts again. */
  bottom: number;
}

const UNTURNED: raw.Quat = { x: 0, y: 0, z: 0, w: 1 };
const LONGEST_CATCH_UP = 64n;

function addShape(scene: Scene, shape: Shape): void {
  if (shape.kind === 'hull') {
    raw.sceneAddHull(scene.handle, null, shape.points, shape.points.length);
  } else if ('vertices' in shape) {
    scene.addMesh(shape.vertices, undefined, { flags: shape.kind === 'sheet' ? SurfaceFlag.OneSided : 0 });
  } else if (shape.kind === 'water') {
    scene.addWater(shape.min, shape.max);
  } else {
    scene.addBox(shape.min, shape.max);
  }
}

function addMover(scene: Scene, mover: Mover): void {
  const shapes = mover.pieces.map(({ shape }) =>
    raw.sceneCreateShape(scene.handle, { ...raw.shapeDefInit(), box: shape as raw.Box }));
  const body = { ...raw.bodyDefInit(), id: mover.id, flags: SurfaceFlag.Moving,
    pose: { position: mover.at(0), rotation: UNTURNED } };
  raw.sceneAddParts(scene.handle, body, shapes.map((shape) => raw.partDefInit(shape)), shapes.length);
  shapes.forEach((shape) => raw.sceneReleaseShape(scene.handle, shape));
}

export class Ground {
  readonly scene = new Scene();
  private movedTo = 0n;

  constructor(readonly level: Level) {
    level.pieces.forEach(({ shape }) => addShape(this.scene, shape));
    level.movers.forEach((mover) => addMover(this.scene, mover));
  }

  /** Moves the bodies through every tick up to this one, since a client's tick number may jump. */
  advanceTo(tick: bigint): void {
    for (const { id, at } of this.level.movers) {
      let next = this.movedTo + 1n;
      if (tick - next > LONGEST_CATCH_UP) {
        next = tick;
        raw.sceneTeleportBody(this.scene.handle, id, tick - 1n,
          { position: at(Number(tick - 1n) * TICK_SECONDS), rotation: UNTURNED });
      }
      for (; next <= tick; next++) {
        this.scene.moveBody(id, next, TICK_SECONDS, at(Number(next) * TICK_SECONDS));
      }
    }
    this.movedTo = tick > this.movedTo ? tick : this.movedTo;
  }
}
