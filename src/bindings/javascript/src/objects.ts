// Scenes, worlds and characters that free themselves, in any order. Any { x, y, z } is a vector, such as three.js's.
import * as raw from './raw.js';

type Body = Partial<raw.BodyDef>;

/** Destroyed when the last who needs it lets go. */
class Shared<Handle> {
  private users = 1;

  constructor(readonly handle: Handle, private readonly destroy: (handle: Handle) => void) {}

  hold(): this {
    this.users++;
    return this;
  }

  release(): void {
    if (--this.users === 0) {
      this.destroy(this.handle);
    }
  }
}

const collected = new FinalizationRegistry<{ release(): void }>((shared) => shared.release());

function changed<T extends object>(defaults: T, changes: Partial<T>): T {
  const unknown = Object.keys(changes).find((name) => !(name in defaults));
  if (unknown) {
    throw new TypeError(`there is no field ${unknown}`);
  }
  return { ...defaults, ...changes };
}

abstract class Owner<Handle> {
  #shared: Shared<Handle> | undefined;

  constructor(handle: Handle, destroy: (handle: Handle) => void) {
    this.#shared = new Shared(handle, destroy);
    collected.register(this, this.#shared, this);
  }

  get isDisposed(): boolean {
    return !this.#shared;
  }

  /** For `raw`. */
  get handle(): Handle {
    if (!this.#shared) {
      throw new TypeError(`the ${this.constructor.name} is disposed`);
    }
    return this.#shared.handle;
  }

  /** Frees it now, or as soon as nothing else needs it. Otherwise the garbage collector does. */
  dispose(): void {
    collected.unregister(this);
    this.#shared?.release();
    this.#shared = undefined;
  }

  /** Gives a `destroy` that also lets go of another, which lasts until then. */
  protected static restingOn<Own, Other>(other: Owner<Other>, destroy: (handle: Own) => void): (handle: Own) => void {
    const held = other.#shared?.hold();
    return (handle) => {
      destroy(handle);
      held?.release();
    };
  }
}

export class Scene extends Owner<raw.SceneHandle> {
  /** By default in metres with +Y up, as three.js and glTF are. */
  constructor(readonly space: raw.Space = raw.spaceGltf()) {
    super(raw.sceneCreate({ ...raw.sceneDefInit(), space }), raw.sceneDestroy);
  }

  addBox(min: raw.Vec3, max: raw.Vec3, body: Body = {}): void {
    raw.sceneAddBox(this.handle, changed(raw.bodyDefInit(), body), { min, max });
  }

  addWater(min: raw.Vec3, max: raw.Vec3, body: Body = {}): void {
    raw.sceneAddWater(this.handle, changed(raw.bodyDefInit(), body), { ...raw.waterDefInit(), box: { min, max } });
  }

  /** Three numbers make a vertex, and three indices a triangle. Without indices, three vertices do. */
  addMesh(vertices: ArrayLike<number>, indices?: ArrayLike<number>, body: Body = {}): void {
    const corners = indices?.length ?? vertices.length / 3;
    if (vertices.length % 3 !== 0 || corners % 3 !== 0) {
      throw new RangeError('vertices and indices must come in threes');
    }
    raw.sceneAddMesh(this.handle, changed(raw.bodyDefInit(), body), { ...raw.meshDefInit(),
      vertexCount: vertices.length / 3, doubleVertices: Float64Array.from(vertices),
      triangleCount: corners / 3, indices: indices ? Uint32Array.from(indices) : null });
  }

  /** `tick` is usually the world's `tickNumber` plus 1. */
  moveBody(id: bigint, tick: bigint, seconds: number, position: raw.Vec3, rotation = { x: 0, y: 0, z: 0, w: 1 }): void {
    raw.sceneMoveBody(this.handle, id, tick, seconds, { position, rotation });
  }
}

export class World extends Owner<raw.WorldHandle> {
  readonly space: raw.Space;

  constructor(scene: Scene, options: Partial<raw.WorldDef> = {}) {
    const def = { ...changed(raw.worldDefInit(), options), space: scene.space, collision: raw.sceneCollision(scene.handle) };
    super(raw.worldCreate(def), Owner.restingOn(scene, raw.worldDestroy));
    this.space = scene.space;
  }

  get count(): number {
    return raw.worldCharacterCount(this.handle);
  }

  get tickNumber(): bigint {
    return raw.worldTickNumber(this.handle);
  }

  get stateHash(): bigint {
    return raw.worldHash(this.handle);
  }

  /** It stays until it is disposed, or the world is. */
  addCharacter(position: raw.Vec3, settings: Partial<raw.Settings> = {}, preset = raw.Preset.Default): Character {
    const def = { ...raw.characterDefInit(), position, settings: changed(raw.settingsInit(this.space, preset), settings) };
    return new Character(this, raw.characterId(raw.characterCreate(this.handle, def)));
  }

  tick(seconds: number): void {
    raw.worldTick(this.handle, seconds);
  }

  /** For every character in order of id: three numbers of input, and a byte of CommandFlag. */
  holdInputs(inputs?: Float64Array, buttons?: Uint8Array): void {
    raw.worldHoldInputs(this.handle, this.#vectors(inputs), this.#checked(buttons, Uint8Array, 1), this.count);
  }

  read(into: { positions?: Float64Array; velocities?: Float64Array; yaws?: Float64Array; modes?: Uint8Array }): void {
    raw.worldReadCharacters(this.handle, this.#vectors(into.positions), this.#vectors(into.velocities),
      this.#checked(into.yaws, Float64Array, 1), this.#checked(into.modes, Uint8Array, 1), this.count);
  }

  save(): Uint8Array {
    const size = [0];
    raw.worldSave(this.handle, null, 0, size);
    const saved = new Uint8Array(size[0]);
    raw.worldSave(this.handle, saved, saved.length, size);
    return saved;
  }

  restore(saved: Uint8Array): void {
    raw.worldRestore(this.handle, saved, saved.length, null);
  }

  #checked<T extends Float64Array | Uint8Array>(values: T | undefined, kind: new () => T, each: number): T | null {
    if (values && (!(values instanceof kind) || values.length !== each * this.count)) {
      throw new RangeError(`the array must be a ${kind.name} of ${each * this.count}`);
    }
    return values ?? null;
  }

  /** A typed array crosses as its bytes, whatever the pointer is to. */
  #vectors(values: Float64Array | undefined): raw.Vec3[] | null {
    return this.#checked(values, Float64Array, 3) as raw.Vec3[] | null;
  }
}

/** One of a world's, by its id, so that one which has gone throws. */
export class Character {
  constructor(readonly world: World, readonly id: bigint) {}

  /** For `raw`. */
  get handle(): raw.CharacterHandle {
    const handle = raw.worldFindCharacter(this.world.handle, this.id);
    if (!handle) {
      throw new TypeError('the Character is disposed');
    }
    return handle;
  }

  get position(): raw.Vec3 {
    return raw.characterPosition(this.handle);
  }

  get velocity(): raw.Vec3 {
    return raw.characterVelocity(this.handle);
  }

  get yaw(): number {
    return raw.characterYaw(this.handle);
  }

  get mode(): raw.Mode {
    return raw.characterMode(this.handle);
  }

  /** The last tick's. */
  get events(): raw.Event[] {
    const count = [0];
    const first = raw.characterEvents(this.handle, count);
    return Array.from({ length: count[0] }, (_, index) => raw.read('Event', first, index));
  }

  /** A copy. Change them with `tune`. */
  get settings(): raw.Settings {
    return raw.read('Settings', raw.characterSettings(this.handle));
  }

  tune(settings: Partial<raw.Settings>): void {
    raw.characterSetSettings(this.handle, changed(this.settings, settings));
  }

  /** Holds this input until the next call. */
  move(direction: raw.Vec3): void {
    raw.pawnHoldInput(raw.characterPawn(this.handle), direction);
  }

  jump(isHeld = true): void {
    raw.pawnSetJump(raw.characterPawn(this.handle), isHeld);
  }

  crouch(isHeld = true): void {
    raw.pawnSetCrouch(raw.characterPawn(this.handle), isHeld);
  }

  teleport(position: raw.Vec3): void {
    raw.characterTeleport(this.handle, position);
  }

  launch(velocity: raw.Vec3): void {
    raw.characterLaunch(this.handle, velocity, 0);
  }

  dispose(): void {
    if (!this.world.isDisposed) {
      raw.characterDestroy(raw.worldFindCharacter(this.world.handle, this.id));
    }
  }
}
