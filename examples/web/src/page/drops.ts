// Takes dropped files as a level or a character, and lets the user correct what was matched.
import { Group, type Object3D } from 'three';
import { course } from '../game/course.js';
import { settingsOf } from '../game/feel.js';
import type { Game } from '../game/game.js';
import type { Level } from '../game/level.js';
import { Animator } from '../rig/animator.js';
import { jointsOf, type Rig } from '../rig/body.js';
import { gaitsWithoutFootfalls, studyClips } from '../rig/cycles.js';
import { attempt, byId, make, say } from './dom.js';
import { levelOf, readModels, rigOf } from './files.js';
import type { Stage } from './stage.js';

export class Drops {
  constructor(private readonly game: Game, private readonly stage: Stage) {
    const picker = byId<HTMLInputElement>('files');
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      void attempt(() => this.take([...event.dataTransfer?.files ?? []]));
    });
    picker.onchange = () => attempt(() => this.take([...picker.files ?? []])).then(() => picker.value = '');
    byId('course').onclick = () => this.enter(course);
    this.listStations();
    this.listMatches(stage.hero.rig);
  }

  private async take(files: File[]): Promise<void> {
    say('Reading…');
    const models = await readModels(files);
    const rig = rigOf(models);
    if (rig) {
      this.listMatches(rig);
      this.wear(rig);
    } else {
      const scenery = new Group().add(...models.map(({ scene }) => scene ?? new Group()));
      this.enter(levelOf(scenery, settingsOf(this.game.feel)), scenery);
      say(`You are in ${models[0].fileName}.`);
    }
  }

  private enter(level: Level, model?: Object3D): void {
    this.game.load(level);
    this.stage.showLevel(model);
    this.listStations();
  }

  private wear(rig: Rig): void {
    let hero: Animator;
    try {
      hero = new Animator(rig, studyClips(rig));
    } catch (error) {
      byId<HTMLDetailsElement>('panel').open = byId<HTMLDetailsElement>('matches').open = true;
      throw error;
    }
    this.game.wear(hero.body.ankleHeight);
    this.stage.showHero(hero);
    const unused = gaitsWithoutFootfalls(hero.motions);
    say(`You are your character, with ${Object.keys(hero.motions).length} of its ${rig.clips.length} clips.` +
      (unused.length > 0 ? ` No footfalls were found in: ${unused.join(', ')}.` : ''));
  }

  private listStations(): void {
    byId('stations').replaceChildren(...this.game.level.stations.map((station) => make('button', { onclick: () => {
      this.game.visit(station);
      say(station.hint);
    } }, station.name)));
    say(this.game.station.hint);
  }

  private listMatches(rig: Rig): void {
    const rows = (chosen: Record<string, number>, choices: { name: string }[]): Node[] => Object.keys(chosen).map((role) => {
      const select = make('select', { name: role, onchange: () => attempt(() => {
        chosen[role] = select.selectedIndex - 1;
        this.wear(rig);
      }) }, new Option('none'), ...choices.map(({ name }) => new Option(name)));
      select.selectedIndex = chosen[role] + 1;
      return make('label', {}, make('span', {}, role), select);
    });
    byId('joints').replaceChildren(...rows(rig.matching.joints, jointsOf(rig.model)));
    byId('clips').replaceChildren(...rows(rig.matching.clips, rig.clips));
  }
}
