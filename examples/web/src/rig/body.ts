// A copy of a rigged model, made the capsule's size, facing +Z, with its limbs measured.
import { raw, type Vec3 } from 'lope';
import { Bone, Box3, Group, Quaternion, SkinnedMesh, Vector3, type AnimationClip, type Object3D } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { SIDES, type JointRole, type Matching } from './matching.js';

const HEIGHT = 1.78;

export interface Rig {
  model: Object3D;
  clips: AnimationClip[];
  matching: Matching;
}

export type Limb = [Object3D, Object3D, Object3D];

/** Gives where it is in the world, as of the last update of the matrices. */
type Vertex = () => Vector3;

export interface Leg {
  joints: Limb;
  length: number;
  /** From behind the heel to the tip. */
  sole: Vertex[];
  /** Turns the foot's own axes into those of a flat foot that points forward. */
  toFlat: Quaternion;
}

export function jointsOf(model: Object3D): Object3D[] {
  const joints: Object3D[] = [];
  model.traverse((node) => node instanceof Bone && joints.push(node));
  return joints;
}

export const placeOf = (node: Object3D): Vector3 => node.getWorldPosition(new Vector3());
export const turnOf = (node: Object3D): Quaternion => node.getWorldQuaternion(new Quaternion()).normalize();
export const quaternion = ({ x, y, z, w }: raw.Quat): Quaternion => new Quaternion(x, y, z, w);

export function setTurn(node: Object3D, inWorld: Quaternion): void {
  node.quaternion.copy(turnOf(node.parent as Object3D).invert().multiply(inWorld));
}

export function shift(node: Object3D, inWorld: Vec3): void {
  node.position.copy((node.parent as Object3D).worldToLocal(placeOf(node).add(inWorld)));
}

export function reach(joints: Limb, target: Vec3, bend: Vec3): void {
  const [root, middle, end] = joints.map(placeOf);
  const turns = [raw.blank('Quat'), raw.blank('Quat')];
  raw.limbReach(null, { root, middle, end }, target, bend, turns);
  turns.forEach((turn, index) => setTurn(joints[index], quaternion(turn).multiply(turnOf(joints[index]))));
}

function isChain(joints: (Object3D | undefined)[]): joints is Limb {
  return joints.every((joint, index) => joint && (index === 0 ||
    (joints[index - 1]?.getObjectById(joint.id) && placeOf(joint).distanceTo(placeOf(joints[index - 1] as Object3D)) > 0)));
}

export class Body {
  /** At the feet. Its own coordinates are lope's body space. */
  readonly root = new Group();
  readonly hips: Object3D;
  readonly legs: Leg[];
  readonly arms: (Limb | undefined)[];
  readonly ankleHeight: number;

  /** Throws if the matching gives it no legs. */
  constructor(rig: Rig) {
    const model = clone(rig.model);
    const all = jointsOf(model);
    const joint = (role: JointRole): Object3D | undefined => all[rig.matching.joints[role]];
    const hips = joint('hips');
    if (!hips) {
      throw new Error('no joint is matched to the hips');
    }
    this.hips = hips;
    const legs = SIDES.map((side) => {
      const joints = [joint(`${side} thigh`), joint(`${side} shin`), joint(`${side} foot`)];
      if (!isChain(joints) || !hips.getObjectById(joints[0].id)) {
        throw new Error(`the ${side} thigh, shin and foot must be matched to joints that hang from the hips, in that order`);
      }
      return joints;
    });
    this.arms = SIDES.map((side) => {
      const joints = [joint(`${side} upper arm`), joint(`${side} forearm`), joint(`${side} hand`)];
      return isChain(joints) ? joints : undefined;
    });
    this.fit(model, placeOf(legs[0][0]).sub(placeOf(legs[1][0])));
    this.legs = legs.map((joints, side) => this.measure(joints, joint(`${SIDES[side]} toe`) ?? joints[2]));
    this.ankleHeight = Math.max(placeOf(legs[0][2]).y, 0);
  }

  get skins(): SkinnedMesh[] {
    return this.root.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[];
  }

  /** Where the skin is now, around a joint and those that hang from it. */
  skinOf(joint: Object3D): Vector3[] {
    return this.verticesOf(joint).map((vertex) => vertex());
  }

  private verticesOf(joint: Object3D): Vertex[] {
    this.root.updateMatrixWorld(true);
    return this.skins.flatMap((mesh) => {
      const { skinIndex, skinWeight } = mesh.geometry.attributes;
      const isOwn = mesh.skeleton.bones.map((bone) => joint.getObjectById(bone.id) !== undefined);
      const vertices: Vertex[] = [];
      for (let vertex = 0; vertex < skinIndex.count; vertex++) {
        let share = 0;
        for (let slot = 0; slot < 4; slot++) {
          share += isOwn[skinIndex.getComponent(vertex, slot)] ? skinWeight.getComponent(vertex, slot) : 0;
        }
        if (share > 0.5) {
          vertices.push(() => mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld));
        }
      }
      return vertices;
    });
  }

  private fit(model: Object3D, leftward: Vector3): void {
    const holder = new Group().add(model);
    this.root.add(holder);
    holder.rotation.y = Math.atan2(leftward.z, leftward.x);
    const bounds = new Box3().setFromPoints(this.skinOf(this.hips));
    if (!(bounds.max.y > bounds.min.y)) {
      throw new Error('no skin hangs from the hips');
    }
    const scale = HEIGHT / (bounds.max.y - bounds.min.y);
    const middle = placeOf(this.hips);
    holder.scale.setScalar(scale);
    holder.position.set(-middle.x, -bounds.min.y, -middle.z).multiplyScalar(scale);
    for (const mesh of this.skins) {
      Object.assign(mesh, { castShadow: true, frustumCulled: false });
    }
  }

  private measure(joints: Limb, toe: Object3D): Leg {
    const shoe = [(): Vector3 => placeOf(joints[2]), ...this.verticesOf(joints[2])];
    const best = (score: (point: Vector3) => number): Vertex => shoe.reduce((a, b) => score(b()) > score(a()) ? b : a);
    const [hip, knee, ankle] = joints.map(placeOf);
    const ball = placeOf(toe).setY(0);
    return { joints, length: hip.distanceTo(knee) + knee.distanceTo(ankle), toFlat: turnOf(joints[2]).invert(),
      sole: [best(({ y, z }) => -2 * z - y), best(({ y, z }) => -z - 3 * y), best((point) => -point.distanceTo(ball)),
        best(({ y, z }) => 2 * z - y)] };
  }
}
