// The player: lope's default actions, and the playground's own.
import { raw } from 'lope';

const CONTEXT = 'third_person';

const KEYS = {
  sprint: ['left_shift', 'pad_left_shoulder'],
  walk: ['x', 'pad_left_trigger'],
  use: ['e', 'pad_west'],
  roll: ['q', 'pad_north'],
  lunge: ['f', 'pad_right_shoulder'],
};

export type Action = keyof typeof KEYS | 'crouch';

export function keyNamed(name: string): number {
  return raw.assetsFindKey(null, name);
}

export function createPlayer(): raw.PlayerHandle {
  const assets = raw.assetsCreate(raw.assetsDefInit());
  const map = (key: string, action: string): void =>
    raw.assetsMapKey(assets, CONTEXT, raw.mappingDefInit(keyNamed(key), action));
  raw.assetsAddDefaults(assets);
  // In a browser, control with W closes the tab.
  raw.assetsUnmap(assets, CONTEXT, keyNamed('left_control'), null);
  map('c', 'crouch');
  for (const [action, keys] of Object.entries(KEYS)) {
    raw.assetsAddAction(assets, raw.actionDefInit(action));
    keys.forEach((key) => map(key, action));
  }
  const player = raw.playerCreate(null, assets);
  raw.assetsDestroy(assets);
  raw.inputAddContext(raw.playerInput(player), CONTEXT, 0);
  raw.inputRebuild(raw.playerInput(player), 0);
  return player;
}
