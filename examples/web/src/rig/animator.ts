// Poses a body by lope's outputs. Where a clip is missing, the nearest pose stands in.
import { Mode, raw, type Vec3 } from 'lope';
import { AnimationMixer, MathUtils, Quaternion, Vector3, type AnimationAction, type Object3D } from 'three';
import { space } from '../game/feel.js';
import type { Actor } from '../game/peer.js';
import { Body, jointsOf, placeOf, quaternion, reach, setTurn, shift, turnOf, type Rig } from './body.js';
import type { Motion, Motions } from './cycles.js';
import { Feet } from './feet.js';
import { Gaits, type Layer } from './gaits.js';

const POSTURES = ['stand', 'crouch', 'air', 'swim', 'climb', 'wallRun', 'roll', 'lunge'] as const;
type Posture = typeof POSTURES[number];

const BLEND_SECONDS = 0.14;
/** A crouch without a clip lowers the hips, and bends the back by so many radians for each metre of that. */
const CROUCH_SINK = 0.36;
const STOOP = 2.2;

interface Situation {
  actor: Actor;
  out: raw.Outputs;
  status?: raw.TraversalStatus;
  lungeProgress?: number;
}

function postureIn({ actor, out, status, lungeProgress }: Situation): Posture {
  const mode = raw.characterMode(actor.character);
  if (lungeProgress !== undefined) {
    return 'lunge';
  } else if (out.states.movementAction === raw.MovementAction.Roll) {
    return 'roll';
  } else if (mode === Mode.Walking) {
    return out.states.stance === raw.Stance.Crouching ? 'crouch' : 'stand';
  } else if (mode === Mode.Swimming) {
    return 'swim';
  }
  return status?.move === raw.TraversalMove.WallRun ? 'wallRun' : status?.move === raw.TraversalMove.Ladder ? 'climb' : 'air';
}

function handholdsIn({ out, status }: Situation, turn: Quaternion): Vec3[] | undefined {
  if (out.states.movementState === raw.MovementState.Mantling) {
    return out.actionProgress > 0.7 ? undefined : [0.25, -0.25].map((x) =>
      new Vector3(x, 0.03, -0.05).applyQuaternion(turn).add(out.mantleTarget.position));
  }
  const move = status?.move ?? raw.TraversalMove.None;
  const isPastTheLip = move !== raw.TraversalMove.Ladder && (status?.progress ?? 0) > 0.6;
  return move === raw.TraversalMove.None || move === raw.TraversalMove.WallRun || isPastTheLip ? undefined : status?.hands;
}

export class Animator {
  readonly body: Body;
  private readonly mixer: AnimationMixer;
  private readonly actions = new Map<Motion, AnimationAction>();
  private readonly standing: Gaits;
  private readonly crouching: Gaits;
  private readonly feet: Feet;
  private readonly weights = Object.fromEntries(POSTURES.map((name) => [name, Number(name === 'stand')])) as Record<Posture, number>;
  private readonly frame = raw.frameInit();
  private readonly progress = { roll: 0, lunge: 0 };
  private readonly grip = { weight: 0, holds: [] as Vec3[] };
  private undoCorrections: (() => void)[] = [];
  private blendSpeed = 0;
  private clock = 0;
  private wallSide = 0;

  constructor(readonly rig: Rig, readonly motions: Motions) {
    const { idle, walk, jog, run, crouch, sneak } = motions;
    this.body = new Body(rig);
    this.mixer = new AnimationMixer(this.body.root);
    Object.values(motions).forEach((motion) => this.actions.set(motion, this.mixer.clipAction(motion.clip).play()));
    this.standing = new Gaits(idle, [walk, jog, run]);
    this.crouching = crouch && sneak ? new Gaits(crouch, [sneak]) : new Gaits(idle, [walk]);
    this.feet = new Feet(this.body);
  }

  update(actor: Actor, seconds: number, fraction: number, lungeProgress?: number): void {
    const { root } = this.body;
    const drawn = actor.drawn(fraction);
    root.position.copy(drawn.smoothed);
    root.quaternion.copy(quaternion(raw.spaceRotation(space, drawn.yaw)));
    Object.assign(this.frame, { seconds, fraction, position: drawn.smoothed, yaw: drawn.yaw });
    raw.locomotionUpdate(actor.locomotion, this.frame);
    const situation = { actor, lungeProgress, out: raw.read('Outputs', raw.locomotionOutputs(actor.locomotion)),
      status: actor.traversal && raw.traversalGetStatus(actor.traversal) };

    this.advance(situation, seconds);
    this.play(POSTURES.flatMap((posture) =>
      this.layersOf(posture).map((layer) => ({ ...layer, weight: layer.weight * this.weights[posture] }))));
    const { stand, crouch } = this.weights;
    const sink = this.motions.crouch && this.motions.sneak ? 0 : CROUCH_SINK * crouch;
    const gaits = crouch > stand ? this.crouching : this.standing;
    this.lean(situation.out, sink);
    this.feet.place(actor.locomotion, this.frame, [gaits.footing(0), gaits.footing(1)], Math.min(stand + crouch, 1), sink);
    this.hold(handholdsIn(situation, root.quaternion), seconds);
  }

  private advance(situation: Situation, seconds: number): void {
    const { actor, out, status, lungeProgress } = situation;
    const posture = postureIn(situation);
    const share = Math.min(seconds / BLEND_SECONDS / Math.max(1 - this.weights[posture], 1e-9), 1);
    POSTURES.forEach((name) => this.weights[name] += share * (Number(name === posture) - this.weights[name]));
    const { x, y, z } = raw.characterOwnVelocity(actor.character);
    const speed = posture === 'climb' ? Math.abs(y) / 2 : Math.hypot(x, z);
    this.clock += seconds;
    this.blendSpeed = Math.max(speed, MathUtils.damp(this.blendSpeed, speed, 12, seconds));
    [this.standing, this.crouching].forEach((gaits) => gaits.advance(speed, this.blendSpeed, seconds));
    this.progress.roll = posture === 'roll' ? out.actionProgress : this.progress.roll;
    this.progress.lunge = lungeProgress ?? this.progress.lunge;
    if (status && posture === 'wallRun') {
      this.wallSide = new Vector3(1, 0, 0).applyQuaternion(this.body.root.quaternion).dot(status.normal);
    }
  }

  private layersOf(posture: Posture): Layer[] {
    const { idle, fall = idle, swim, tread = swim ?? fall, roll = fall, lunge = roll } = this.motions;
    const stroke = Math.min(this.blendSpeed, 1);
    switch (posture) {
      case 'crouch':
        return this.crouching.layers(this.clock);
      case 'air':
        return [{ motion: fall, weight: 1, time: this.clock }];
      case 'swim':
        return [{ motion: tread, weight: 1 - stroke, time: this.clock }, { motion: swim ?? fall, weight: stroke, time: this.clock }];
      case 'roll':
      case 'lunge': {
        const motion = posture === 'roll' ? roll : lunge;
        return [{ motion, weight: 1, time: 0.999 * this.progress[posture] * (motion?.clip.duration ?? 0) }];
      }
      default:
        return this.standing.layers(this.clock);
    }
  }

  private play(layers: Layer[]): void {
    const { root, hips } = this.body;
    const travelled = new Vector3();
    this.actions.forEach((action) => action.weight = 0);
    for (const { motion, weight, time } of layers) {
      const action = motion && this.actions.get(motion);
      if (action && weight > 0) {
        const duration = motion.clip.duration || 1;
        action.time = weight > action.weight ? time % duration : action.time;
        action.weight += weight;
        travelled.addScaledVector(motion.travel, weight * action.time / duration);
      }
    }
    // The mixer writes only what has changed since it last wrote.
    this.undoCorrections.forEach((undo) => undo());
    this.mixer.update(0);
    this.undoCorrections = jointsOf(hips).map((joint) => {
      const [position, turn] = [joint.position.clone(), joint.quaternion.clone()];
      return () => [joint.position.copy(position), joint.quaternion.copy(turn)];
    });
    shift(hips, travelled.applyQuaternion(root.quaternion).negate());
  }

  /** The whole body tilts about the hips. */
  private lean(out: raw.Outputs, sink: number): void {
    const { root, hips, legs } = this.body;
    const { air, swim, wallRun } = this.weights;
    const forward = 0.25 * air * out.leanFb + (this.motions.swim ? 0 : 1.1 * swim * Math.min(this.blendSpeed / 2, 1));
    const axis = new Vector3(forward, 0, -0.4 * wallRun * this.wallSide).applyQuaternion(root.quaternion);
    const tilt = (joint: Object3D, about: Vector3): void =>
      setTurn(joint, new Quaternion().setFromAxisAngle(about.clone().normalize(), about.length()).multiply(turnOf(joint)));
    const stoop = new Vector3(STOOP * sink, 0, 0).applyQuaternion(root.quaternion);
    tilt(hips, axis);
    hips.children.filter((child) => !legs.some(({ joints }) => child.getObjectById(joints[0].id))).forEach((spine) => tilt(spine, stoop));
    // A swimming clip has its origin at the surface, and a capsule its feet well below.
    shift(hips, { x: 0, y: swim * (1.15 - root.worldToLocal(placeOf(hips)).y), z: 0 });
  }

  private hold(holds: Vec3[] | undefined, seconds: number): void {
    const { grip } = this;
    grip.holds = holds ?? grip.holds;
    grip.weight = MathUtils.clamp(grip.weight + (holds ? 1 : -1) * seconds / BLEND_SECONDS, 0, 1);
    this.body.arms.forEach((arm, side) => {
      if (arm && grip.weight > 0) {
        reach(arm, placeOf(arm[2]).lerp(grip.holds[side], grip.weight), { x: 0, y: -1, z: 0 });
      }
    });
  }
}
