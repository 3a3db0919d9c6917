// The looks of a level.
import type { Vec3 } from 'lope';
import { BoxGeometry, BufferAttribute, BufferGeometry, CanvasTexture, DoubleSide, Group, Mesh, MeshStandardMaterial,
  RepeatWrapping, SRGBColorSpace, SphereGeometry, Texture, Vector3, type Object3D } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import type { Level, Piece, Shape } from '../game/level.js';

const RUNG_SPACING = 0.3;

function gridTexture(): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.fillStyle = '#dcdcdc';
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = '#ffffff';
  pen.fillRect(1, 1, 126, 126);
  return Object.assign(new CanvasTexture(canvas), { wrapS: RepeatWrapping, wrapT: RepeatWrapping, anisotropy: 8,
    colorSpace: SRGBColorSpace });
}

const grid = gridTexture();

function geometryOf(shape: Shape): BufferGeometry {
  if (shape.kind === 'hull') {
    return new ConvexGeometry(shape.points.map((point) => new Vector3().copy(point)));
  } else if ('vertices' in shape) {
    return new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(shape.vertices), 3));
  }
  const size = new Vector3().copy(shape.max).sub(shape.min);
  return new BoxGeometry(...size).translate(...size.divideScalar(2).add(shape.min).toArray());
}

/** With a line at every metre. */
function meshOf({ shape, colour }: Piece): Mesh {
  const geometry = geometryOf(shape);
  geometry.computeVertexNormals();
  const { position, normal } = geometry.attributes;
  const uv = Array.from({ length: position.count }, (_, i) => Math.abs(normal.getY(i)) > 0.7 ? [position.getX(i), position.getZ(i)]
    : [Math.abs(normal.getX(i)) > 0.7 ? position.getZ(i) : position.getX(i), position.getY(i)]);
  geometry.setAttribute('uv', new BufferAttribute(Float32Array.from(uv.flat()), 2));
  const isClear = shape.kind === 'water' || shape.kind === 'sheet';
  const material = new MeshStandardMaterial({ color: colour,
    ...isClear ? { transparent: true, opacity: 0.6, roughness: 0.2 } : { map: grid, roughness: 0.9 },
    ...shape.kind === 'sheet' && { side: DoubleSide } });
  return Object.assign(new Mesh(geometry, material), { castShadow: !isClear, receiveShadow: true });
}

function ladderPieces({ x, y, z }: Vec3, height: number): Piece[] {
  const bar = (left: number, right: number, low: number, high: number): Piece => ({ colour: 0xee7b5f,
    shape: { kind: 'box', min: { x: x + left, y: y + low, z: z - 0.06 }, max: { x: x + right, y: y + high, z } } });
  return [bar(-0.35, -0.3, 0, height), bar(0.3, 0.35, 0, height), ...Array.from({ length: height / RUNG_SPACING },
    (_, rung) => bar(-0.3, 0.3, RUNG_SPACING * (rung + 1) - 0.04, RUNG_SPACING * (rung + 1)))];
}

/** Frees what the graphics card holds of it. */
export function discard(root: Object3D): void {
  root.removeFromParent();
  for (const { geometry, material } of root.getObjectsByProperty('isMesh', true) as Mesh[]) {
    geometry.dispose();
    for (const each of [material].flat()) {
      [each, ...Object.values(each).filter((value) => value instanceof Texture)].forEach((owned) => owned.dispose());
    }
  }
}

export class Scenery {
  readonly root = new Group();
  private readonly movers: Group[];

  /** `model` is a level's own looks. */
  constructor(private readonly level: Level, model?: Object3D) {
    model?.traverse((node) => Object.assign(node, { castShadow: true, receiveShadow: true }));
    const still = [...level.pieces, ...level.ladders.flatMap(({ foot, height }) => ladderPieces(foot, height))];
    const knobs = level.ropePoints.map(({ x, y, z }) =>
      new Mesh(new SphereGeometry(0.2).translate(x, y, z), new MeshStandardMaterial({ color: 0xf2b544 })));
    this.movers = level.movers.map(({ pieces }) => new Group().add(...pieces.map(meshOf)));
    this.root.add(...model ? [model] : still.map(meshOf), ...knobs, ...this.movers);
  }

  update(seconds: number): void {
    this.movers.forEach((group, index) => group.position.copy(this.level.movers[index].at(seconds)));
  }
}
