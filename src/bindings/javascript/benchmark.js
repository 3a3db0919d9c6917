// @ts-check
// 100 characters wander over hills, under lope, Jolt's CharacterVirtual and Rapier's character controller.
// Run it where `npm install jolt-physics @dimforge/rapier3d-compat` has been run too.
import RAPIER from '@dimforge/rapier3d-compat';
import startJolt from 'jolt-physics';
import { Scene, World } from 'lope';

const [COUNT, TICKS, SIDE, TICK] = [100, 600, 160, 1 / 60];
const [RADIUS, HALF_HEIGHT, SPEED, ACCELERATION, GRAVITY] = [0.34, 0.88, 6, 20.48, 9.8];

/** @typedef {(inputs: Float64Array, positions: Float64Array) => void} Step */

/** @param {number} x @param {number} z @returns {number} */
const height = (x, z) => 1.5 * Math.sin(x / 7) * Math.cos(z / 9) + 0.1 * Math.sin(x) * Math.sin(z);
const grid = Array.from({ length: SIDE * SIDE }, (_, i) => ({ i, x: i % SIDE, z: Math.floor(i / SIDE) }));
const vertices = Float32Array.from(grid.flatMap(({ x, z }) => [x, height(x, z), z]));
const indices = Uint32Array.from(grid.flatMap(({ i, x, z }) =>
  Math.max(x, z) < SIDE - 1 ? [i, i + SIDE, i + SIDE + 1, i, i + SIDE + 1, i + 1] : []));
const starts = Array.from({ length: COUNT }, (_, i) => {
  const [x, z] = [62 + 4 * (i % 10), 62 + 4 * Math.floor(i / 10)];
  return { x, y: height(x, z) + 0.2, z };
});

/** The peers have no rule for velocity, so they get a plain one.
 * @param {{ x: number, y: number, z: number }} v @param {Float64Array} inputs @param {number} i
 * @param {boolean} isGrounded @returns {void} */
function steer(v, inputs, i, isGrounded) {
  const [x, z] = [inputs[3 * i] * SPEED - v.x, inputs[3 * i + 2] * SPEED - v.z];
  const share = Math.min(2 * ACCELERATION * TICK / Math.hypot(x, z), 1);
  v.x += x * share;
  v.z += z * share;
  v.y = (isGrounded ? 0 : v.y) - GRAVITY * TICK;
}

/** @returns {Promise<Step>} */
async function lope() {
  const scene = new Scene();
  scene.addMesh(vertices, indices);
  const world = new World(scene);
  starts.forEach((start) => world.addCharacter(start));
  return (inputs, positions) => {
    world.holdInputs(inputs);
    world.tick(TICK);
    world.read({ positions });
  };
}

/** @returns {Promise<Step>} */
async function jolt() {
  const J = await startJolt();
  const settings = new J.JoltSettings();
  const pairs = new J.ObjectLayerPairFilterTable(1);
  const layers = new J.BroadPhaseLayerInterfaceTable(1, 1);
  pairs.EnableCollision(0, 0);
  layers.MapObjectToBroadPhaseLayer(0, new J.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const engine = new J.JoltInterface(settings);
  const [corners, faces] = [new J.VertexList(), new J.IndexedTriangleList()];
  grid.forEach(({ x, z }) => corners.push_back(new J.Float3(x, height(x, z), z)));
  for (let i = 0; i < indices.length; i += 3) {
    faces.push_back(new J.IndexedTriangle(indices[i], indices[i + 1], indices[i + 2], 0));
  }
  const shape = new J.MeshShapeSettings(corners, faces, new J.PhysicsMaterialList()).Create().Get();
  const [system, upright] = [engine.GetPhysicsSystem(), new J.Quat(0, 0, 0, 1)];
  system.GetBodyInterface().CreateAndAddBody(
    new J.BodyCreationSettings(shape, new J.RVec3(0, 0, 0), upright, J.EMotionType_Static, 0), J.EActivation_DontActivate);
  const def = new J.CharacterVirtualSettings();
  def.mShape = new J.CapsuleShape(HALF_HEIGHT - RADIUS, RADIUS);
  const characters = starts.map(({ x, y, z }) => ({ v: { x: 0, y: 0, z: 0 },
    body: new J.CharacterVirtual(def, new J.RVec3(x, y + HALF_HEIGHT, z), upright, system) }));
  const [velocity, gravity, update] = [new J.Vec3(), new J.Vec3(0, -GRAVITY, 0), new J.ExtendedUpdateSettings()];
  const broad = new J.DefaultBroadPhaseLayerFilter(engine.GetObjectVsBroadPhaseLayerFilter(), 0);
  const objects = new J.DefaultObjectLayerFilter(engine.GetObjectLayerPairFilter(), 0);
  const [bodies, shapes, allocator] = [new J.BodyFilter(), new J.ShapeFilter(), engine.GetTempAllocator()];
  return (inputs, positions) => characters.forEach(({ v, body }, i) => {
    steer(v, inputs, i, body.IsSupported());
    velocity.Set(v.x, v.y, v.z);
    body.SetLinearVelocity(velocity);
    body.ExtendedUpdate(TICK, gravity, update, broad, objects, bodies, shapes, allocator);
    const at = body.GetPosition();
    positions.set([at.GetX(), at.GetY(), at.GetZ()], 3 * i);
  });
}

/** @returns {Promise<Step>} */
async function rapier() {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(vertices, indices));
  const characters = starts.map(({ x, y, z }) => ({ v: { x: 0, y: 0, z: 0 }, isGrounded: false,
    body: world.createCollider(RAPIER.ColliderDesc.capsule(HALF_HEIGHT - RADIUS, RADIUS).setSensor(true).setTranslation(x, y + HALF_HEIGHT, z)) }));
  const controller = world.createCharacterController(0.02);
  controller.enableAutostep(0.45, 0.1, false);
  controller.enableSnapToGround(0.45);
  world.step();
  return (inputs, positions) => characters.forEach((character, i) => {
    const { v, body } = character;
    steer(v, inputs, i, character.isGrounded);
    controller.computeColliderMovement(body, { x: v.x * TICK, y: v.y * TICK, z: v.z * TICK }, RAPIER.QueryFilterFlags.EXCLUDE_SENSORS);
    character.isGrounded = controller.computedGrounded();
    const [from, move] = [body.translation(), controller.computedMovement()];
    const to = { x: from.x + move.x, y: from.y + move.y, z: from.z + move.z };
    body.setTranslation(to);
    positions.set([to.x, to.y, to.z], 3 * i);
  });
}

/** @param {Step} step @returns {{ microseconds: number, metres: number }} */
function time(step) {
  const [inputs, positions, before] = [0, 1, 2].map(() => new Float64Array(3 * COUNT));
  let [milliseconds, metres] = [0, 0];
  for (let tick = 0; tick < TICKS; tick++) {
    for (let i = 0; i < COUNT; i++) {
      const angle = (i + 1) * (Math.floor((tick + i) / 75) + 1) * 2.4;
      inputs.set([Math.cos(angle), 0, Math.sin(angle)], 3 * i);
    }
    before.set(positions);
    const start = performance.now();
    step(inputs, positions);
    milliseconds += performance.now() - start;
    for (let i = 0; tick > 0 && i < 3 * COUNT; i += 3) {
      metres += Math.hypot(positions[i] - before[i], positions[i + 2] - before[i + 2]) / COUNT;
    }
  }
  return { microseconds: milliseconds * 1000 / COUNT / TICKS, metres };
}

let own = 0;
for (const engine of [lope, jolt, rapier]) {
  const { microseconds, metres } = time(await engine());
  own ||= microseconds;
  console.log(`${engine.name}: ${microseconds.toFixed(2)} µs a tick, ${(microseconds / own).toFixed(1)} times lope's, and ${metres.toFixed(1)} m`);
}
