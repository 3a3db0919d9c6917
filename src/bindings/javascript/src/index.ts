// Character movement. Scene, World and Character cover the usual, and `raw` has the whole C API.
export { Character, Scene, World } from './objects.js';
export * as raw from './raw.js';
export { CommandFlag, EventType, Mode, Preset, SurfaceFlag, type Settings, type Vec3 } from './raw.js';
export { LopeError, bytesAt, forgetCallback, type Pointer } from './runtime.js';
