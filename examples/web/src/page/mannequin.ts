// The default character, from the package @pmndrs/viverse.
import { url as idle } from '@pmndrs/viverse/dist/assets/idle.js';
import { url as roll } from '@pmndrs/viverse/dist/assets/jump-forward.js';
import { url as fall } from '@pmndrs/viverse/dist/assets/jump-loop.js';
import { url as mannequin } from '@pmndrs/viverse/dist/assets/mannequin.js';
import { url as run } from '@pmndrs/viverse/dist/assets/run.js';
import { url as walk } from '@pmndrs/viverse/dist/assets/walk.js';
import type { Rig } from '../rig/body.js';
import { readModels, rigOf } from './files.js';

export async function loadMannequin(): Promise<Rig> {
  const files = await Promise.all(Object.entries({ mannequin, idle, walk, run, fall, roll }).map(async ([name, address]) =>
    new File([await (await fetch(address)).blob()], `${name}.glb`)));
  return rigOf(await readModels(files)) as Rig;
}
