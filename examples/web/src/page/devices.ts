// Hands the browser's keys, mouse, gamepad and touches to lope's input. Touches act as a gamepad and a mouse.
import { raw } from 'lope';
import { keyNamed } from '../game/actions.js';
import { byId } from './dom.js';

/** In the order of the standard gamepad. */
const PAD_BUTTONS = ['south', 'east', 'west', 'north', 'left_shoulder', 'right_shoulder', 'left_trigger', 'right_trigger'];
const TOUCH_LOOK_RATE = 3;

/** "KeyW" is "W", and "ShiftLeft" is "Left_Shift". */
function keyOf(code: string): number {
  return keyNamed(code.replace(/^Key/, '').replace(/^(Shift)(Left|Right)$/, 'Left_$1'));
}

export class Devices {
  private hadPad = false;

  constructor(private readonly input: raw.InputHandle, canvas: HTMLCanvasElement) {
    addEventListener('keydown', (event) => this.onKey(event, 1));
    addEventListener('keyup', (event) => this.onKey(event, 0));
    addEventListener('blur', () => raw.inputLoseFocus(input));
    // A browser may refuse the lock, and dragging still looks around.
    canvas.onclick = (event) => event.pointerType === 'mouse' && canvas.requestPointerLock()?.catch(() => {});
    canvas.onpointermove = ({ movementX, movementY, buttons, pointerType }) => {
      const rate = pointerType === 'touch' ? TOUCH_LOOK_RATE : 1;
      if (buttons !== 0 || document.pointerLockElement) {
        this.axis('mouse_delta', rate * movementX, rate * movementY);
      }
    };
    this.watchStick(byId('stick'));
    for (const button of document.querySelectorAll<HTMLElement>('[data-key]')) {
      const key = keyNamed(button.dataset.key ?? '');
      button.onpointerdown = () => raw.inputKey(input, key, 1);
      button.onpointerup = button.onpointercancel = () => raw.inputKey(input, key, 0);
    }
  }

  /** A gamepad sends no events. One that has gone is let go of once. */
  poll(): void {
    const pad = navigator.getGamepads?.().find((each) => each?.mapping === 'standard');
    if (pad || this.hadPad) {
      const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad?.axes ?? [];
      PAD_BUTTONS.forEach((name, index) => raw.inputKey(this.input, keyNamed(`pad_${name}`), pad?.buttons[index]?.value ?? 0));
      this.axis('pad_left_stick', leftX, leftY);
      this.axis('pad_right_stick', rightX, rightY);
    }
    this.hadPad = Boolean(pad);
  }

  private axis(name: string, right: number, down: number): void {
    raw.inputAxis(this.input, keyNamed(name), { x: right, y: -down, z: 0 });
  }

  private onKey(event: KeyboardEvent, value: number): void {
    const key = keyOf(event.code);
    const isTyped = (event.target as Element).closest('#panel') || event.ctrlKey || event.metaKey;
    if (key !== 0 && (value === 0 || !isTyped)) {
      raw.inputKey(this.input, key, value);
    }
    if (event.code === 'Space' && !isTyped) {
      event.preventDefault();
    }
  }

  private watchStick(stick: HTMLElement): void {
    const push = (x: number, y: number): void => {
      const size = Math.max(Math.hypot(x, y), 1);
      (stick.firstElementChild as HTMLElement).style.translate = `${60 * x / size}% ${60 * y / size}%`;
      this.axis('pad_left_stick', x / size, y / size);
    };
    stick.onpointerdown = stick.onpointermove = ({ clientX, clientY, buttons }) => {
      const { left, top, width } = stick.getBoundingClientRect();
      push(buttons && 2 * (clientX - left) / width - 1, buttons && 2 * (clientY - top) / width - 1);
    };
    stick.onpointerup = stick.onpointercancel = () => push(0, 0);
  }
}
