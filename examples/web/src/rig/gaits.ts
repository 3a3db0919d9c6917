// Blends the gaits by speed, in step with each other, and gives the curves of the blend.
import type { raw } from 'lope';
import { Vector3 } from 'three';
import type { Cycle, Motion } from './cycles.js';

/** A clip with less weight than this has no say in whether a foot is planted. */
const LEAST_SAY = 0.1;
/** In strides after the left footfall: the right foot is about to swing. */
const PHASE_AT_REST = 0.1;

export interface Layer {
  motion: Motion | undefined;
  weight: number;
  time: number;
}

type Gait = Motion & { cycle: Cycle };
export type Footing = Pick<raw.AnimatedFoot, 'footLock' | 'descentTime' | 'timeToContact' | 'contactOffset'>;

export class Gaits {
  private readonly gaits: Gait[];
  private weights: number[] = [];
  private phase = PHASE_AT_REST;
  private stridesPerSecond = 0;

  constructor(private readonly idle: Motion | undefined, motions: (Motion | undefined)[]) {
    this.gaits = motions.filter((motion): motion is Gait => motion?.cycle !== undefined)
      .sort((a, b) => a.cycle.speed - b.cycle.speed);
  }

  /** `speed` sets the pace, so that the feet keep up with the ground. `blendSpeed` follows it smoothly. */
  advance(speed: number, blendSpeed: number, seconds: number): void {
    const speeds = [0, ...this.gaits.map(({ cycle }) => cycle.speed)];
    this.weights = this.gaits.map((_, index) => {
      const [slower, own, faster = Infinity] = speeds.slice(index);
      return Math.max(0, blendSpeed < own ? (blendSpeed - slower) / (own - slower) : 1 - (blendSpeed - own) / (faster - own));
    });
    const stride = this.sum(({ cycle }) => cycle.speed * cycle.period);
    this.stridesPerSecond = stride > 0.01 ? Math.min(speed / stride, 3) : 0;
    this.phase = stride > 0.01 ? this.phase + this.stridesPerSecond * seconds : PHASE_AT_REST;
  }

  layers(clock: number): Layer[] {
    return [{ motion: this.idle, weight: 1 - this.sum(() => 1), time: clock },
      ...this.gaits.map((motion, index) => ({ motion, weight: this.weights[index], time: this.timeIn(motion) }))];
  }

  footing(side: number): Footing {
    const share = this.sum(() => 1);
    const saying = this.gaits.filter((_, index) => this.weights[index] > LEAST_SAY).map((gait) => this.curvesOf(gait));
    const inSeconds = (curve: 'descentTime' | 'timeToContact'): number => saying.length === 0 ? 0 : Math.min(10,
      this.sum((gait) => this.curvesOf(gait)[curve][side] / gait.cycle.period) / share / Math.max(this.stridesPerSecond, 0.5));
    const footLock = Math.min(1, ...saying.map((curves) => curves.footLock[side]));
    const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => this.sum((gait) => this.curvesOf(gait).contactOffset[side][axis]));
    return { footLock, descentTime: inSeconds('descentTime') || 0.2, contactOffset: new Vector3(x, y, z),
      timeToContact: footLock === 1 ? 0 : inSeconds('timeToContact') };
  }

  private sum(valueOf: (gait: Gait) => number): number {
    return this.gaits.reduce((total, gait, index) => total + this.weights[index] * valueOf(gait), 0);
  }

  private timeIn({ clip, cycle }: Gait): number {
    return (cycle.start + this.phase * cycle.period) % clip.duration;
  }

  private curvesOf(gait: Gait): raw.CurveSample {
    const { curves } = gait.cycle;
    return curves[Math.floor(this.timeIn(gait) / gait.clip.duration * curves.length) % curves.length];
  }
}
