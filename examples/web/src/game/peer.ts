// One machine's world: the hero, and the walkers of the crowd.
import { World, raw, type Settings, type Vec3 } from 'lope';
import { FIRST_FEEL, locomotionOf, settingsOf, space } from './feel.js';
import { TICK_SECONDS, type Ground } from './level.js';

export interface Actor {
  character: raw.CharacterHandle;
  locomotion: raw.LocomotionHandle;
  traversal?: raw.TraversalHandle;
  drawn(fraction: number): raw.Drawn;
}

export interface Walker extends Actor {
  steering: raw.SteeringHandle;
  ends: Vec3[];
}

/** Where and how the hero begins. */
export interface Outset {
  tick: bigint;
  position: Vec3;
  velocity: Vec3;
  yaw: number;
  settings: Settings;
  ankleHeight: number;
}

export class Peer {
  readonly world: World;
  readonly hero: Required<Actor>;
  readonly walkers: Walker[];

  constructor(private readonly ground: Ground, outset: Outset) {
    const { ladders, walks } = ground.level;
    this.world = new World(ground.scene, { charactersCollide: true });
    ground.advanceTo(outset.tick);
    raw.worldSetTickNumber(this.world.handle, outset.tick);
    const hero = this.spawn(outset);
    this.hero = { ...hero, traversal: raw.traversalCreate(hero.character, { ...raw.traversalDefInit(space),
      hangs: true, wallRuns: true, wallSlides: true, vaults: true, swings: true, ladders, ladderCount: ladders.length }) };
    this.walkers = walks.map((ends, index) => {
      const walker = this.spawn({ ...outset, position: ends[0], velocity: { x: 0, y: 0, z: 0 },
        settings: { ...settingsOf(FIRST_FEEL), maxWalkSpeed: 1.2 + 0.06 * index } });
      return { ...walker, ends: [...ends], steering: raw.steeringCreate(walker.character, null) };
    });
  }

  /** Only where the walkers' commands are made. */
  sendWalkers(): void {
    for (const { steering, ends } of this.walkers) {
      if (raw.steeringProgress(steering, null) !== raw.Progress.Moving) {
        raw.steeringFollow(steering, ends.reverse(), 1, 0n);
      }
    }
  }

  tick(): void {
    this.ground.advanceTo(this.world.tickNumber + 1n);
    this.world.tick(TICK_SECONDS);
  }

  private spawn({ position, velocity, yaw, settings, ankleHeight }: Outset): Actor {
    const character = raw.characterCreate(this.world.handle, { ...raw.characterDefInit(), position, velocity, yaw, settings });
    const locomotion = raw.locomotionCreate(character, locomotionOf(settings, ankleHeight));
    raw.locomotionSetRotationMode(locomotion, raw.RotationMode.VelocityDirection);
    return { character, locomotion, drawn: (fraction) => raw.characterDrawn(character, fraction) };
  }
}
