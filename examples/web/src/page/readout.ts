// The graph of speed, the line of state, and the prompt.
import { raw } from 'lope';
import type { Game } from '../game/game.js';
import { byId } from './dom.js';

const TICKS_SHOWN = 240;

export class Readout {
  private readonly speeds = new Array<number>(TICKS_SHOWN).fill(0);

  constructor(private readonly game: Game) {}

  beforeTick(): void {
    const { x, z } = raw.characterOwnVelocity(this.game.peer.hero.character);
    this.speeds.shift();
    this.speeds.push(Math.hypot(x, z));
  }

  draw(): void {
    const { peer: { hero }, online, corrections, moves } = this.game;
    const top = Math.max(8, ...this.speeds);
    byId('graph').setAttribute('points', `0,60 ${this.speeds.map((speed, tick) => `${tick},${60 - 58 * speed / top}`).join(' ')} 239,60`);
    const { move } = raw.traversalGetStatus(hero.traversal);
    const doing = move === raw.TraversalMove.None ? raw.modeName(raw.characterMode(hero.character)) : raw.traversalMoveName(move);
    byId('state').textContent = `${this.speeds[TICKS_SHOWN - 1].toFixed(1)} m/s · ${doing?.replace('_', ' ').replace('custom', 'mantle')}` +
      (online ? ` · ${corrections} corrected` : '');
    const offer = moves.offer();
    byId('prompt').textContent = offer ? `Use: ${offer.name}` : '';
  }
}
