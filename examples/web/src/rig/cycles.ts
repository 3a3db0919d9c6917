// Samples a clip's joints, and has lope work out its footfalls, speed and curves.
import { LopeError, raw } from 'lope';
import { AnimationMixer, LoopOnce, Vector3, type AnimationClip } from 'three';
import { space } from '../game/feel.js';
import { Body, placeOf, type Rig } from './body.js';
import type { ClipRole } from './matching.js';

const SAMPLE_RATE = 120;
const MOST_SAMPLES = 4000;
const UNTURNED: raw.Quat = { x: 0, y: 0, z: 0, w: 1 };
const GAITS: ClipRole[] = ['walk', 'jog', 'run', 'sneak'];

export interface Cycle {
  curves: raw.CurveSample[];
  speed: number;
  /** The time of the first left footfall, and from one to the next. */
  start: number;
  period: number;
}

export interface Motion {
  clip: AnimationClip;
  /** The root motion of one pass. It is taken out of the pose. */
  travel: Vector3;
  /** For a gait whose footfalls were found. */
  cycle?: Cycle;
}

export type Motions = Partial<Record<ClipRole, Motion>>;

function sampleTracks(body: Body, clip: AnimationClip, count: number): { travel: Vector3; samples: raw.TrackSample[] } {
  const mixer = new AnimationMixer(body.root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.clampWhenFinished = true;
  const poses = Array.from({ length: count + 1 }, (_, index) => {
    action.time = clip.duration * index / count;
    mixer.update(0);
    return { hips: placeOf(body.hips), feet: body.legs.map((leg) => ({ position: placeOf(leg.joints[2]), rotation: UNTURNED })) };
  });
  mixer.stopAllAction();
  const travel = poses[count].hips.clone().sub(poses[0].hips).setY(0);
  return { travel, samples: poses.slice(0, count).map(({ feet }, index) =>
    ({ rootPosition: travel.clone().multiplyScalar(index / count), rootYaw: 0, feet })) };
}

function analyse(samples: raw.TrackSample[], seconds: number): Cycle | undefined {
  const curves = samples.map(() => raw.blank('CurveSample'));
  const markers = samples.map(() => raw.blank('Marker'));
  const def = { ...raw.analysisDefInit(space), sampleRate: samples.length / seconds };
  try {
    raw.clipAnalyse(def, samples, samples.length, curves, markers, markers.length, [0]);
  } catch (error) {
    if (error instanceof LopeError && error.result === raw.Result.ErrorNotFound) {
      return undefined;
    }
    throw error;
  }
  const lefts = markers.filter(({ name }) => name === 'left');
  return lefts.length > 0 && curves[0].groundSpeed > 0
    ? { curves, speed: curves[0].groundSpeed, start: lefts[0].time, period: seconds / lefts.length } : undefined;
}

export function studyClips(rig: Rig): Motions {
  const body = new Body(rig);
  const motions: Motions = {};
  for (const [role, index] of Object.entries(rig.matching.clips) as [ClipRole, number][]) {
    const clip = rig.clips[index];
    if (clip) {
      const count = GAITS.includes(role) ? Math.min(Math.ceil(clip.duration * SAMPLE_RATE), MOST_SAMPLES) : 1;
      const { travel, samples } = sampleTracks(body, clip, Math.max(count, 1));
      motions[role] = { clip: clip.clone(), travel, cycle: count > 1 ? analyse(samples, clip.duration) : undefined };
    }
  }
  return motions;
}

export function gaitsWithoutFootfalls(motions: Motions): ClipRole[] {
  return GAITS.filter((role) => motions[role] && !motions[role].cycle);
}
