// The light, the camera and the cast.
import { raw } from 'lope';
import { Box3, Color, DirectionalLight, Fog, HemisphereLight, MeshStandardMaterial, NeutralToneMapping, PerspectiveCamera, Scene,
  Vector3, WebGLRenderer, type Object3D } from 'three';
import { space } from '../game/feel.js';
import type { Game } from '../game/game.js';
import { Animator } from '../rig/animator.js';
import { Lines } from './lines.js';
import { Scenery, discard } from './scenery.js';

const AIR = new Fog(0xcfe4f5, 25, 90);
const WATER = new Fog(0x2d8bc8, -4, 12);
const TOWARD_SUN = new Vector3(-14, 24, -12);

export class Stage {
  readonly camera = new PerspectiveCamera(55, 1, 0.08, 400);
  readonly lines: Lines;
  private readonly scene = new Scene();
  private readonly renderer: WebGLRenderer;
  private readonly sun = new DirectionalLight(0xfff3e0, 2.1);
  private readonly arm = { ...raw.springArmInit(space), maxLength: 4.6, length: 4.6, offset: { x: 0, y: 0, z: -0.1 } };
  private readonly crowd: Animator[];
  private scenery: Scenery;

  constructor(canvas: HTMLCanvasElement, private readonly game: Game, public hero: Animator) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = NeutralToneMapping;
    this.sun.castShadow = true;
    Object.assign(this.sun.shadow.camera, { left: -20, right: 20, top: 20, bottom: -20, far: 70 });
    Object.assign(this.sun.shadow, { normalBias: 0.04, radius: 2 }).mapSize.setScalar(2048);
    this.lines = new Lines(game);
    this.scenery = new Scenery(game.level);
    this.crowd = game.peer.walkers.map((_, index) => {
      const walker = new Animator(hero.rig, hero.motions);
      const material = new MeshStandardMaterial({ color: new Color().setHSL(index / 8, 0.5, 0.45) });
      walker.body.skins.forEach((skin) => skin.material = material);
      return walker;
    });
    this.scene.add(new HemisphereLight(0xe8f1ff, 0x8f8778, 1.7), this.sun, this.sun.target, this.lines.root,
      this.scenery.root, ...[hero, ...this.crowd].map(({ body }) => body.root));
  }

  showLevel(model?: Object3D): void {
    discard(this.scenery.root);
    this.scenery = new Scenery(this.game.level, model);
    this.scene.add(this.scenery.root);
  }

  showHero(hero: Animator): void {
    discard(this.hero.body.root);
    this.hero = hero;
    this.scene.add(hero.body.root);
  }

  update(seconds: number): void {
    const { peer, fraction, moves, pawn } = this.game;
    this.hero.update(peer.hero, seconds, fraction, moves.lungeProgress);
    const place = new Vector3();
    raw.springArmUpdate(this.arm, peer.hero.character, peer.hero.drawn(fraction).eye, seconds, place);
    this.camera.position.copy(place);
    this.camera.lookAt(place.add(raw.spaceDirection(space, raw.pawnViewYaw(pawn), raw.pawnViewPitch(pawn))));
  }

  /** The crowd is posed here, since it only matters to the picture. */
  draw(seconds: number): void {
    const { peer, fraction, drawnSeconds } = this.game;
    this.crowd.forEach((walker, index) => {
      walker.body.root.visible = index < peer.walkers.length;
      if (walker.body.root.visible) {
        walker.update(peer.walkers[index], seconds, fraction);
      }
    });
    this.scenery.update(drawnSeconds);
    this.lines.update();
    this.sun.target.position.copy(this.hero.body.root.position).round();
    this.sun.position.copy(this.sun.target.position).add(TOWARD_SUN);
    this.tintWater();
    this.fitCanvas();
    this.renderer.render(this.scene, this.camera);
  }

  private tintWater(): void {
    const isUnder = this.game.level.pieces.some(({ shape }) =>
      shape.kind === 'water' && new Box3().set(shape.min as Vector3, shape.max as Vector3).containsPoint(this.camera.position));
    this.scene.fog = isUnder ? WATER : AIR;
    this.scene.background = this.scene.fog.color;
  }

  private fitCanvas(): void {
    const canvas = this.renderer.domElement;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * Math.min(devicePixelRatio, 2)));
    if (canvas.width !== width || canvas.height !== height) {
      this.renderer.setSize(width, height, false);
    }
    Object.assign(this.camera, { aspect: width / height, fov: width > height ? 55 : 75 }).updateProjectionMatrix();
  }
}
