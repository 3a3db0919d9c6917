// Describes the pose's feet to lope, and puts the legs where it says.
import { raw } from 'lope';
import { Vector3 } from 'three';
import { placeOf, quaternion, reach, setTurn, shift, turnOf, type Body } from './body.js';
import type { Footing } from './gaits.js';

const UNLOCK_SECONDS = 0.08;
const STEP = { seconds: 0.3, height: 0.06 };

export class Feet {
  private readonly locks = [0, 0];
  /** A corrective step, which no clip has: the lock fades while the foot makes an arc. */
  private step?: { side: number; progress: number };

  constructor(private readonly body: Body) {}

  /** `sink` lowers the hips, for a crouch without a clip. `weight` is that of being on foot. */
  place(locomotion: raw.LocomotionHandle, frame: raw.Frame, footing: Footing[], weight: number, sink: number): void {
    const { root, hips, legs } = this.body;
    if (this.step && (this.step.progress += frame.seconds / STEP.seconds) >= 1) {
      this.step = undefined;
    }
    root.updateMatrixWorld(true);
    const feet = footing.map((curves, side) => this.describe(side, curves, weight, sink, frame.seconds));
    const posed = legs.map(({ joints }) => ({ place: placeOf(joints[2]), turn: turnOf(joints[2]) }));
    raw.locomotionPlaceFeet(locomotion, { ...frame, feet });

    const out = raw.read('Outputs', raw.locomotionOutputs(locomotion));
    shift(hips, new Vector3().copy(out.pelvisOffset).multiplyScalar(out.pelvisAlpha).add({ x: 0, y: -sink, z: 0 }));
    legs.forEach(({ joints, toFlat }, side) => {
      const { position, rotation } = out.feet[side].target;
      reach(joints, posed[side].place.lerp(position, weight), new Vector3(0, 0, 1).applyQuaternion(root.quaternion));
      setTurn(joints[2], posed[side].turn.slerp(quaternion(rotation).multiply(toFlat.clone().invert()), weight));
    });
    const count = [0];
    const cues = raw.locomotionCues(locomotion, count);
    for (let index = 0; index < count[0]; index++) {
      const { type, side } = raw.read('Cue', cues, index);
      this.step ??= type === raw.CueType.CorrectiveStep ? { side, progress: 0 } : undefined;
    }
  }

  private describe(side: number, curves: Footing, weight: number, sink: number, seconds: number): raw.AnimatedFoot {
    const { root, legs } = this.body;
    const { joints, length, sole, toFlat } = legs[side];
    const progress = this.step?.side === side ? this.step.progress : 0;
    const arc = new Vector3(0, STEP.height * Math.sin(Math.PI * progress), 0);
    const wanted = weight > 0.95 ? Math.min(curves.footLock, 1 - progress) : 0;
    this.locks[side] = Math.max(wanted, this.locks[side] - seconds / UNLOCK_SECONDS);
    return { ...curves, footLock: this.locks[side], enableFootIk: weight, legLength: length,
      pose: { position: root.worldToLocal(placeOf(joints[2])).add(arc),
        rotation: turnOf(root).invert().multiply(turnOf(joints[2])).multiply(toFlat) },
      hip: root.worldToLocal(placeOf(joints[0])).add({ x: 0, y: -sink, z: 0 }),
      sole: sole.map((vertex) => root.worldToLocal(vertex()).add(arc)) };
  }
}
