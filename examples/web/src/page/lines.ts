// What lope draws of a tick, the rope, and the capsule as the server has it.
import { raw, type Vec3 } from 'lope';
import { BufferGeometry, CapsuleGeometry, Color, CylinderGeometry, Float32BufferAttribute, Group, LineBasicMaterial,
  LineSegments, Mesh, MeshBasicMaterial, Vector3 } from 'three';
import type { Game } from '../game/game.js';

/** By raw.LineKind: the capsule, sweeps, contacts and the floor. */
const COLOURS = [0x14213d, 0x8d99ae, 0xe5202e, 0x0a9b3c].map((colour) => new Color(colour));
const UP = new Vector3(0, 1, 0);

function stretch(mesh: Mesh, from: Vec3, to: Vec3): void {
  const way = new Vector3().copy(to).sub(from);
  mesh.position.copy(from).addScaledVector(way, 0.5);
  mesh.scale.y = way.length();
  mesh.quaternion.setFromUnitVectors(UP, way.normalize());
}

export class Lines {
  isShown = false;
  private points: number[] = [];
  private colours: number[] = [];
  private readonly segments = new LineSegments(new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }));
  private readonly rope = new Mesh(new CylinderGeometry(0.015, 0.015), new MeshBasicMaterial({ color: 0x5b4636 }));
  private readonly ghost = new Mesh(new CapsuleGeometry(0.3, 1.16).translate(0, 0.88, 0),
    new MeshBasicMaterial({ color: 0x2d6bd8, transparent: true, opacity: 0.3, depthWrite: false }));
  readonly root = new Group().add(this.segments, this.rope, this.ghost);

  constructor(private readonly game: Game) {}

  beforeTick(): void {
    [this.points, this.colours] = [[], []];
    raw.characterSetDebugDraw(this.game.peer.hero.character, this.isShown ? this.collect : null, 0);
  }

  update(): void {
    const { peer, online } = this.game;
    this.segments.geometry.dispose();
    this.segments.geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(this.points, 3))
      .setAttribute('color', new Float32BufferAttribute(this.colours, 3));
    const { move, hands, point } = raw.traversalGetStatus(peer.hero.traversal);
    this.rope.visible = move === raw.TraversalMove.Rope;
    stretch(this.rope, hands[0], point);
    this.ghost.visible = online !== undefined;
    this.ghost.position.copy(raw.characterPosition((online?.server ?? peer).hero.character));
  }

  private readonly collect: raw.LineFunction = (_user, kind, from, to) => {
    this.points.push(from.x, from.y, from.z, to.x, to.y, to.z);
    this.colours.push(...COLOURS[kind], ...COLOURS[kind]);
  };
}
