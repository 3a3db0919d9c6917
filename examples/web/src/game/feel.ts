// A character's settings, and what follows from them.
import { Preset, raw, type Settings } from 'lope';

export const space = raw.spaceGltf();

export interface Feel {
  preset: keyof typeof PRESETS;
  changes: Partial<Settings>;
}

export const PRESETS = { default: Preset.Default, third_person: Preset.ThirdPerson, platformer: Preset.Platformer,
  arena: Preset.Arena };

export const FIRST_FEEL: Feel = { preset: 'default', changes: { radius: 0.3, crouchedHalfHeight: 0.62, maxWalkSpeed: 4.2,
  maxCrouchSpeed: 1.2, maxSwimSpeed: 2.4, maxAcceleration: 14, brakingDecelerationWalking: 8, groundFriction: 4,
  jumpVelocity: 5.2, gravityScale: 1.3, airControl: 0.3, coyoteTime: 0.1, jumpBufferTime: 0.1, followViewPitch: true,
  buoyancy: 1.35 } };

const WALK_SHARE = 0.3;
const SPRINT_SHARE = 1.6;

export function settingsOf(feel: Feel): Settings {
  return { ...raw.settingsInit(space, PRESETS[feel.preset]), ...feel.changes };
}

/** Locomotion's gaits overrule the settings, so they are made of them: a run goes as the bare character does. */
export function locomotionOf(settings: Settings, ankleHeight: number): raw.LocomotionDef {
  const def = raw.locomotionDefInit(space);
  for (const stances of def.gaits) {
    [settings.maxWalkSpeed, settings.maxCrouchSpeed].forEach((asked, stance) => {
      const speed = Math.max(asked, 0.1);
      const gait = stances[stance];
      Object.assign(gait, { walkSpeed: WALK_SHARE * speed, runSpeed: speed, sprintSpeed: SPRINT_SHARE * speed });
      gait.keys.forEach((key) => Object.assign(key, { maxAcceleration: settings.maxAcceleration,
        brakingDeceleration: settings.brakingDecelerationWalking, groundFriction: settings.groundFriction }));
    });
  }
  return { ...def, ankleHeight, ragdollOffLedges: false, highMantleTime: 1.2, lowMantleTime: 0.8 };
}

/** A file for lope-sim, in which the character runs, jumps and stops. */
export function scenarioOf(feel: Feel): string {
  const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const settings = Object.fromEntries(Object.entries(feel.changes).map(([name, value]) => [snakeCase(name), value]));
  const timeline = [{ tick: 0, key: 'w', value: 1 }, { tick: 60, key: 'space', value: 1 },
    { tick: 80, key: 'space', value: 0 }, { tick: 150, key: 'w', value: 0 }];
  return JSON.stringify({ format: 1, space: 'gltf', ticks: 210, bodies: [{ box: { min: [-9, -1, -9], max: [9, 0, 99] } }],
    characters: [{ position: [0, 0, 0], preset: feel.preset, settings, timeline }] }, null, 1);
}
