// The panel's settings, presets and link.
import { raw, type Settings } from 'lope';
import { FIRST_FEEL, PRESETS, scenarioOf, settingsOf, type Feel } from '../game/feel.js';
import type { Game } from '../game/game.js';
import { attempt, byId, make, say } from './dom.js';

/** The top of each one's slider. The others are typed. */
const SLIDERS: Record<string, number> = { max_walk_speed: 15, max_acceleration: 80, braking_deceleration_walking: 80,
  ground_friction: 16, jump_velocity: 15, gravity_scale: 5, air_control: 1, max_step_height: 1 };

function everySetting(): raw.Setting[] {
  const settings: raw.Setting[] = [];
  while (raw.settingAt(settings.length)) {
    settings.push(raw.read('Setting', raw.settingAt(settings.length)));
  }
  return settings.filter(({ type }) => type !== raw.SettingType.Vector);
}

export class Tuning {
  private readonly refreshers: ((settings: Settings) => void)[] = [];

  constructor(private readonly game: Game) {
    const presets = byId<HTMLSelectElement>('preset');
    presets.append(...['playground', ...Object.keys(PRESETS)].map((name) => new Option(name)));
    presets.onchange = () => this.apply(presets.selectedIndex === 0 ? FIRST_FEEL : { preset: presets.value as Feel['preset'], changes: {} });
    everySetting().forEach((setting) => this.addRow(setting));
    byId('copy').onclick = () => attempt(async () => {
      await navigator.clipboard.writeText(scenarioOf(game.feel));
      say('Copied. Save it as feel.json, and play it with: examples/run feel.json');
    });
    const [latency, loss] = ['latency', 'loss'].map((id) => byId<HTMLInputElement>(id));
    latency.oninput = loss.oninput = () => {
      [latency, loss].forEach((slider) => (slider.nextElementSibling as HTMLOutputElement).value = slider.value);
      game.connect({ latency: latency.valueAsNumber / 1000, loss: loss.valueAsNumber / 100 });
    };
    this.refresh();
  }

  private apply(feel: Feel): void {
    void attempt(() => this.game.tune(feel));
    this.refresh();
  }

  private refresh(): void {
    const settings = settingsOf(this.game.feel);
    this.refreshers.forEach((refresh) => refresh(settings));
    byId('scenario').textContent = scenarioOf(this.game.feel);
  }

  private addRow({ name: given, type }: raw.Setting): void {
    const name = given ?? '';
    const field = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()) as keyof Settings;
    const isSwitch = type === raw.SettingType.Switch;
    const inputs = [make('input', { type: isSwitch ? 'checkbox' : 'number', step: 'any', name })];
    if (name in SLIDERS) {
      inputs.unshift(make('input', { type: 'range', max: String(SLIDERS[name]), step: '0.01' }));
    }
    for (const input of inputs) {
      input.onchange = () => this.apply({ ...this.game.feel,
        changes: { ...this.game.feel.changes, [field]: isSwitch ? input.checked : input.valueAsNumber } });
      this.refreshers.push((settings) => Object.assign(input, isSwitch ? { checked: settings[field] }
        : { value: Number(Number(settings[field]).toPrecision(10)) }));
    }
    byId(name in SLIDERS ? 'sliders' : 'settings').append(make('label', {}, make('span', {}, name.replaceAll('_', ' ')), ...inputs));
  }
}
