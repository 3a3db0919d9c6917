// What the playground's own actions do to the hero.
import { Mode, SurfaceFlag, raw, type Vec3 } from 'lope';
import { Vector3 } from 'three';
import type { Action } from './actions.js';
import { TICK_SECONDS, type Level } from './level.js';
import type { Actor } from './peer.js';

const ROPE_REACH = 9;
const LUNGE = { reach: 8, ticks: 54, gap: 0.9 };

export interface Offer {
  name: string;
  take(): void;
}

export class Moves {
  /** What the lunge's clip covers by itself. */
  lungeTravel: Vec3 = { x: 0, y: 0, z: 0 };
  private lungeTicksLeft = 0;

  constructor(private readonly hero: Required<Actor>, private readonly level: Level) {}

  /** From 0 to 1, during one. */
  get lungeProgress(): number | undefined {
    return this.lungeTicksLeft > 0 ? 1 - this.lungeTicksLeft / LUNGE.ticks : undefined;
  }

  /** What `use` would do now. */
  offer(): Offer | undefined {
    const { character, locomotion, traversal } = this.hero;
    const feet = new Vector3().copy(raw.characterPosition(character));
    const can = (move: raw.TraversalMove, point: Vec3): boolean => raw.traversalCheck(traversal, move, point) === raw.Denial.None;
    const point = this.level.ropePoints.find((each) => feet.distanceTo(each) < ROPE_REACH && can(raw.TraversalMove.Rope, each));
    const floor = raw.blank('Floor');
    if (raw.traversalGetStatus(traversal).move !== raw.TraversalMove.None) {
      return { name: 'let go', take: () => raw.traversalLetGo(traversal) };
    } else if (can(raw.TraversalMove.Vault, feet)) {
      return { name: 'vault', take: () => raw.traversalVault(traversal) };
    } else if (raw.locomotionCheck(locomotion, raw.Request.Mantle) === raw.Denial.None) {
      return { name: 'mantle', take: () => raw.locomotionRequest(locomotion, raw.Request.Mantle) };
    } else if (raw.characterFloor(character, floor) && floor.surface.flags & SurfaceFlag.OneSided) {
      return { name: 'drop through', take: () => raw.characterDropThrough(character) };
    }
    return point && { name: 'take the rope', take: () => raw.traversalGrapple(traversal, point, 0n) };
  }

  /** Once a frame, after the player's tick. */
  follow(input: raw.InputHandle, seconds: number): void {
    const { locomotion, traversal } = this.hero;
    const isHeld = (action: Action): boolean => raw.inputValue(input, action).x !== 0;
    const isPressed = (action: Action): boolean => (raw.inputEvents(input, action) & raw.ActionEvent.Started) !== 0;
    raw.locomotionSetGait(locomotion, isHeld('sprint') ? raw.Gait.Sprinting : isHeld('walk') ? raw.Gait.Walking : raw.Gait.Running);
    raw.traversalReel(traversal, Number(isHeld('sprint')) - Number(isHeld('crouch')));
    if (isPressed('use')) {
      this.offer()?.take();
    }
    if (isPressed('roll')) {
      raw.locomotionRequest(locomotion, raw.Request.Roll);
    }
    if (isPressed('lunge')) {
      this.lunge(seconds);
    }
  }

  beforeTick(): void {
    if (this.lungeTicksLeft > 0) {
      this.lungeTicksLeft--;
      const step = new Vector3().copy(this.lungeTravel).divideScalar(LUNGE.ticks);
      raw.pawnAddAnimationMotion(raw.characterPawn(this.hero.character), step, 0);
    }
  }

  private lunge(seconds: number): void {
    const { character } = this.hero;
    const target = this.level.lungeTarget;
    if (!target || this.lungeTicksLeft > 0 || raw.characterMode(character) !== Mode.Walking ||
        new Vector3().copy(raw.characterPosition(character)).distanceTo(target.at(seconds)) > LUNGE.reach) {
      return;
    }
    raw.characterAddSource(character, { ...raw.sourceDefInit(), type: raw.SourceType.Warp, target: target.id,
      flags: raw.SourceFlag.OnBody | raw.SourceFlag.Face, distance: LUNGE.gap, vector: this.lungeTravel,
      duration: LUNGE.ticks * TICK_SECONDS, finish: raw.Finish.Set }, null);
    this.lungeTicksLeft = LUNGE.ticks;
  }
}
