// Guesses from their names which joint and which clip is which.

const LIMB_NAMES = {
  thigh: /thigh|up(per)? ?leg/, shin: /shin|calf|lower ?leg|knee|^(?!.*up(per)? ?leg).*\bleg\b/, foot: /foot|ankle/,
  toe: /toe|ball/, 'upper arm': /upper ?arm|^(?!.*(fore|lower) ?arm).*\barm\b/, forearm: /(fore|lower) ?arm|elbow/,
  hand: /hand|wrist/,
};

const CLIP_NAMES = {
  idle: /idle|stand/, walk: /walk/, jog: /jog/, run: /sprint|run/, crouch: /crouch.*idle|crouch$/,
  sneak: /crouch.*(fwd|forward|walk)|sneak/, fall: /fall|jump.*loop|jump$/, swim: /swim.*(fwd|forward)|swim(ming)?$/,
  tread: /swim.*idle|tread/, roll: /roll/, lunge: /attack.*\brm\b|lunge|attack$|punch$/,
};

export const SIDES = ['left', 'right'] as const;
export type JointRole = 'hips' | `${typeof SIDES[number]} ${keyof typeof LIMB_NAMES}`;
export type ClipRole = keyof typeof CLIP_NAMES;

/** Indexes into a rig's joints and clips, or -1. */
export interface Matching {
  joints: Record<JointRole, number>;
  clips: Record<ClipRole, number>;
}

/** "mixamorigLeftUpLeg", "DEF-thighL" and "thigh_l" all come apart into lower-case words. */
function words(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^a-z0-9]+/gi, ' ').toLowerCase();
}

/** Of the names that fit, the plainest: "Idle_Loop" and not "Idle_Talking_Loop". */
function shortest(names: string[], ...patterns: RegExp[]): number {
  const fitting = names.filter((name) => patterns.every((pattern) => pattern.test(name)));
  return names.indexOf(fitting.sort((a, b) => a.length - b.length)[0]);
}

export function matchByName(jointNames: string[], clipNames: string[]): Matching {
  const [joints, clips] = [jointNames.map(words), clipNames.map(words)];
  const limbs = SIDES.flatMap((side) => Object.entries(LIMB_NAMES).map(([part, pattern]) =>
    [`${side} ${part}`, shortest(joints, pattern, new RegExp(`\\b(${side}|${side[0]})\\b`), /^(?!.*\b(ik|pole|target)\b)/)]));
  const upright = (role: string): RegExp => /^(idle|walk|jog|run)$/.test(role) ? /^(?!.*(crouch|swim|back|left|right))/ : /^/;
  return {
    joints: { hips: shortest(joints, /hips|pelvis/), ...Object.fromEntries(limbs) },
    clips: Object.fromEntries(Object.entries(CLIP_NAMES).map(([role, pattern]) =>
      [role, shortest(clips, pattern, upright(role))])) as Matching['clips'],
  };
}
