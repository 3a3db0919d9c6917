// Puts the playground together, and runs its frames.
import { raw } from 'lope';
import { course } from './game/course.js';
import { Game } from './game/game.js';
import { Devices } from './page/devices.js';
import { byId } from './page/dom.js';
import { Drops } from './page/drops.js';
import { loadMannequin } from './page/mannequin.js';
import { Readout } from './page/readout.js';
import { Stage } from './page/stage.js';
import { Tuning } from './page/tuning.js';
import { Animator } from './rig/animator.js';
import { studyClips } from './rig/cycles.js';

const LONGEST_FRAME = 0.1;

const canvas = byId<HTMLCanvasElement>('view');
const rig = await loadMannequin();
const hero = new Animator(rig, studyClips(rig));
const game = new Game(course, hero.body.ankleHeight);
const stage = new Stage(canvas, game, hero);
const devices = new Devices(game.input, canvas);
const readout = new Readout(game);
new Tuning(game);
new Drops(game, stage);
byId<HTMLDetailsElement>('panel').open = innerWidth > 900;

game.onTick = () => {
  stage.lines.isShown = byId<HTMLInputElement>('lines').checked;
  stage.lines.beforeTick();
  readout.beforeTick();
};

function advance(seconds: number): void {
  devices.poll();
  game.moves.lungeTravel = stage.hero.motions.lunge?.travel ?? game.moves.lungeTravel;
  game.advance(seconds);
  stage.update(seconds);
}

function draw(seconds: number): void {
  stage.draw(seconds);
  readout.draw();
}

function runFrom(last: number): void {
  requestAnimationFrame((now) => {
    const seconds = Math.min(Math.max(now - last, 0) / 1000, LONGEST_FRAME);
    runFrom(now);
    advance(seconds);
    draw(seconds);
  });
}

// For the console, and for whoever opens the page with ?paused and steps its clock.
Object.assign(window, { playground: { raw, game, stage, advance, draw } });
if (!new URLSearchParams(location.search).has('paused')) {
  runFrom(performance.now());
}
