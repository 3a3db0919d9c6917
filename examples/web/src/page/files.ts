// Reads glTF files into a level or a rig. Nothing that a file names is fetched from anywhere.
import { LopeError, World, raw, type Settings } from 'lope';
import { Box3, BufferAttribute, BufferGeometry, InstancedMesh, LoadingManager, Matrix4, Mesh, Raycaster, Vector3,
  type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTF, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { Ground, type Level } from '../game/level.js';
import { jointsOf, type Rig } from '../rig/body.js';
import { matchByName } from '../rig/matching.js';

const MOST_TRIANGLES = 2_000_000;
const UNREADABLE = ['KHR_draco_mesh_compression', 'KHR_texture_basisu'];

export interface Model extends GLTF {
  fileName: string;
}

function checkExtensions(parser: GLTFParser): void {
  const required: string[] = parser.json.extensionsRequired ?? [];
  const lacking = required.find((name) => UNREADABLE.includes(name) || !(name in parser.extensions));
  if (lacking) {
    throw new Error(`it needs the extension ${lacking}; export it without`);
  }
}

async function readModel(file: File, beside: File[]): Promise<Model> {
  const addresses: string[] = [];
  const manager = new LoadingManager().setURLModifier((address) => {
    const name = decodeURIComponent(address.split(/[/\\]/).at(-1) ?? '');
    const found = beside.find((each) => each.name === name);
    if (!found && !/^(data|blob):/.test(address)) {
      throw new Error(`it needs ${name}; drop them together`);
    }
    return found ? addresses[addresses.push(URL.createObjectURL(found)) - 1] : address;
  });
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => ({ name: 'check', beforeRoot: async () => checkExtensions(parser) }));
  try {
    return { ...await loader.parseAsync(await file.arrayBuffer(), ''), fileName: file.name };
  } catch (error) {
    throw new Error(`${file.name}: ${error instanceof SyntaxError ? 'it is not a glTF file' : (error as Error).message}`);
  } finally {
    addresses.forEach((address) => URL.revokeObjectURL(address));
  }
}

export async function readModels(files: File[]): Promise<Model[]> {
  const models = files.filter(({ name }) => /\.(gltf|glb)$/i.test(name));
  if (models.length === 0) {
    throw new Error(`${files[0]?.name ?? 'that'} is not a .gltf or .glb file`);
  }
  return Promise.all(models.map((file) => readModel(file, files)));
}

/** The first skinned model, with the clips of them all. */
export function rigOf(models: Model[]): Rig | undefined {
  const model = models.find(({ scene }) => scene?.getObjectByProperty('isSkinnedMesh', true))?.scene;
  const clips = models.flatMap(({ animations, fileName }) => animations.map((clip) => Object.assign(clip,
    { name: models.length > 1 && animations.length === 1 ? fileName.replace(/\.\w+$/, '') : clip.name })));
  return model && { model, clips, matching: matchByName(jointsOf(model).map(({ name }) => name), clips.map(({ name }) => name)) };
}

function trianglesOf(scenery: Object3D): Float32Array {
  scenery.updateMatrixWorld(true);
  const copies = (scenery.getObjectsByProperty('isMesh', true) as Mesh[]).flatMap((mesh) =>
    Array.from({ length: mesh instanceof InstancedMesh ? mesh.count : 1 }, (_, index) => {
      const matrix = new Matrix4();
      if (mesh instanceof InstancedMesh) {
        mesh.getMatrixAt(index, matrix);
      }
      const corners = mesh.geometry.index?.count ?? mesh.geometry.attributes.position?.count ?? 0;
      return { mesh, matrix: matrix.premultiply(mesh.matrixWorld), corners: corners - corners % 3 };
    }));
  const total = copies.reduce((sum, { corners }) => sum + corners, 0);
  if (total === 0 || total > 3 * MOST_TRIANGLES) {
    throw new Error(`it has ${total / 3} triangles, and a level needs from 1 to ${MOST_TRIANGLES}`);
  }
  const vertices = new Float32Array(3 * total);
  const point = new Vector3();
  let written = 0;
  for (const { mesh, matrix, corners } of copies) {
    const isMirrored = matrix.determinant() < 0;
    for (let corner = 0; corner < corners; corner++) {
      const from = isMirrored ? corners - 1 - corner : corner;
      mesh.getVertexPosition(mesh.geometry.index?.getX(from) ?? from, point).applyMatrix4(matrix).toArray(vertices, 3 * written++);
    }
  }
  return vertices;
}

/** The lowest floor with room to stand, under the origin or else near the middle. */
function findStart(level: Level, mesh: Mesh, bounds: Box3, settings: Settings): Vector3 | undefined {
  const shares = [0.5, 0.35, 0.65, 0.2, 0.8];
  const spots = [new Vector3(), ...shares.flatMap((x) => shares.map((z) =>
    bounds.getSize(new Vector3()).multiply({ x, y: 0, z }).add(bounds.min)))];
  const { scene } = new Ground(level);
  const world = new World(scene);
  const hasRoom = (place: Vector3): boolean => {
    try {
      raw.worldFindFreePlace(world.handle, settings, place, 0.3, place);
      return true;
    } catch (error) {
      if (error instanceof LopeError && error.result === raw.Result.ErrorNotFound) {
        return false;
      }
      throw error;
    }
  };
  try {
    for (const spot of spots) {
      const floors = new Raycaster(spot.setY(bounds.max.y + 1), new Vector3(0, -1, 0)).intersectObject(mesh)
        .filter(({ face }) => face && face.normal.y > 0.72).map(({ point }) => point.setY(point.y + 0.05));
      const start = floors.findLast(hasRoom);
      if (start) {
        return start;
      }
    }
  } finally {
    [world, scene].forEach((owner) => owner.dispose());
  }
}

export function levelOf(scenery: Object3D, settings: Settings): Level {
  const vertices = trianglesOf(scenery);
  const bounds = new Box3().setFromArray(vertices);
  const level: Level = { pieces: [{ shape: { kind: 'mesh', vertices }, colour: 0 }], movers: [], stations: [], ladders: [],
    ropePoints: [], walks: [], bottom: bounds.min.y - 20 };
  const mesh = new Mesh(new BufferGeometry().setAttribute('position', new BufferAttribute(vertices, 3)));
  const start = findStart(level, mesh, bounds, settings);
  if (!start) {
    throw new Error('it has no floor with room to stand on; is it in metres, with +Y up?');
  }
  return { ...level, stations: [{ name: 'Start', hint: 'Your own level.', start }] };
}
