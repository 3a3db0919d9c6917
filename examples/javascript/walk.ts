// A character walks over a three.js geometry.
import { Mode, Scene, World } from 'lope';
import { Object3D, SphereGeometry, Vector3 } from 'three';

const hill = new SphereGeometry(30, 96, 96).translate(0, -30, 0);
const scene = new Scene(); // Metres, with +Y up.
scene.addMesh(hill.getAttribute('position').array, hill.getIndex()?.array);
const world = new World(scene);
const hero = world.addCharacter(new Vector3(0, 0, 0), { maxWalkSpeed: 4 });

const model = new Object3D();
hero.move(new Vector3(0, 0, 1));
for (let tick = 0; tick < 120; tick++) {
  world.tick(1 / 60);
  model.position.copy(hero.position);
}
console.log(`${Mode[hero.mode]} at ${model.position.toArray().map((part) => part.toFixed(1)).join(', ')}`);
