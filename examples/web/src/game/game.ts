// The game without its looks: a level, a player, and the ticks of a frame.
import { EventType, raw } from 'lope';
import { Vector3 } from 'three';
import { createPlayer } from './actions.js';
import { FIRST_FEEL, settingsOf, type Feel } from './feel.js';
import { Ground, TICK_SECONDS, type Level, type Station } from './level.js';
import { Moves } from './moves.js';
import { Online, type Link } from './online.js';
import { Peer, type Outset } from './peer.js';

const FIRST_PITCH = -12;

export class Game {
  readonly player = createPlayer();
  readonly input = raw.playerInput(this.player);
  readonly link: Link = { latency: 0, loss: 0 };
  feel: Feel = FIRST_FEEL;
  station: Station;
  peer: Peer;
  moves: Moves;
  online?: Online;
  corrections = 0;
  /** Called before each of the player's ticks. */
  onTick = (): void => {};

  private readonly clock = raw.clockCreate(raw.clockDefInit());
  private ground: Ground;
  private serverGround?: Ground;

  constructor(level: Level, private ankleHeight: number) {
    this.ground = new Ground(level);
    this.station = level.stations[0];
    this.peer = new Peer(this.ground, this.outsetAtStation(0n));
    this.moves = new Moves(this.peer.hero, level);
    raw.playerPossess(this.player, this.pawn);
    raw.pawnSetView(this.pawn, 0, FIRST_PITCH);
  }

  get level(): Level {
    return this.ground.level;
  }

  get pawn(): raw.PawnHandle {
    return raw.characterPawn(this.peer.hero.character);
  }

  get fraction(): number {
    return raw.clockFraction(this.clock);
  }

  /** The moment that is drawn, between the last two ticks. */
  get drawnSeconds(): number {
    return (Number(this.peer.world.tickNumber) - 1 + this.fraction) * TICK_SECONDS;
  }

  load(level: Level): void {
    const ground = new Ground(level);
    [this.ground, this.serverGround].forEach((old) => old?.scene.dispose());
    [this.ground, this.serverGround] = [ground, undefined];
    this.visit(level.stations[0]);
  }

  visit(station: Station): void {
    this.station = station;
    this.restart(this.outsetAtStation(this.peer.world.tickNumber));
    raw.pawnSetView(this.pawn, 0, FIRST_PITCH);
  }

  /** Throws, and changes nothing, if lope refuses the settings. */
  tune(feel: Feel): void {
    this.restart({ ...this.presentOutset(), settings: settingsOf(feel) });
    this.feel = feel;
  }

  wear(ankleHeight: number): void {
    this.ankleHeight = ankleHeight;
    this.restart(this.presentOutset());
  }

  connect(link: Link): void {
    Object.assign(this.link, link);
    if (this.wantsServer !== (this.online !== undefined)) {
      this.restart(this.presentOutset());
    }
  }

  advance(seconds: number): void {
    const ticks = [0];
    raw.playerTick(this.player, seconds);
    this.moves.follow(this.input, this.drawnSeconds);
    this.online?.runServer(seconds);
    raw.clockAdvance(this.clock, seconds * (this.online?.clockScale ?? 1), ticks);
    for (let tick = 0; tick < ticks[0]; tick++) {
      this.tick();
    }
    if (raw.characterPosition(this.peer.hero.character).y < this.level.bottom) {
      this.visit(this.station);
    }
  }

  private get wantsServer(): boolean {
    return this.link.latency > 0 || this.link.loss > 0;
  }

  private tick(): void {
    this.onTick();
    this.moves.beforeTick();
    if (this.online) {
      this.online.tickClient();
    } else {
      this.peer.sendWalkers();
      this.peer.tick();
    }
    const count = [0];
    const events = raw.characterEvents(this.peer.hero.character, count);
    for (let index = 0; index < count[0]; index++) {
      this.corrections += Number(raw.read('Event', events, index).type === EventType.Corrected);
    }
  }

  private outsetAtStation(tick: bigint): Outset {
    const { start, aboard } = this.station;
    const position = new Vector3().copy(start).add(aboard?.at(Number(tick) * TICK_SECONDS) ?? new Vector3());
    return { tick, position, velocity: new Vector3(), yaw: 0, settings: settingsOf(this.feel), ankleHeight: this.ankleHeight };
  }

  private presentOutset(): Outset {
    const { character } = this.peer.hero;
    return { ...this.outsetAtStation(this.peer.world.tickNumber), position: raw.characterPosition(character),
      velocity: raw.characterVelocity(character), yaw: raw.characterYaw(character) };
  }

  /** Peers must agree on locomotion's definition, so a change of it makes the worlds anew. That is quick. */
  private restart(outset: Outset): void {
    const peer = new Peer(this.ground, outset);
    const pawn = raw.characterPawn(peer.hero.character);
    raw.pawnSetView(pawn, raw.pawnViewYaw(this.pawn), raw.pawnViewPitch(this.pawn));
    raw.playerPossess(this.player, pawn);
    this.online?.dispose();
    this.peer.world.dispose();
    this.peer = peer;
    this.moves = new Moves(peer.hero, this.level);
    this.corrections = 0;
    this.online = this.wantsServer
      ? new Online(new Peer(this.serverGround ??= new Ground(this.level), outset), peer, this.link) : undefined;
  }
}
