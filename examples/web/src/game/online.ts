// A server in the same page, and the slow, lossy link between it and the player's world.
import { raw } from 'lope';
import { MathUtils } from 'three';
import { space } from './feel.js';
import { TICK_SECONDS } from './level.js';
import type { Peer } from './peer.js';

export interface Link {
  /** One way, in seconds. */
  latency: number;
  loss: number;
}

const buffer = new Uint8Array(6400);

class Wire {
  private packets: { bytes: Uint8Array; wait: number }[] = [];

  constructor(private readonly link: Link) {}

  /** Sends what `write` writes, and says whether that was anything. */
  send(write: (bytes: Uint8Array, capacity: number, size: number[]) => void): boolean {
    const size = [0];
    write(buffer, buffer.length, size);
    if (size[0] > 0 && MathUtils.seededRandom() >= this.link.loss) {
      this.packets.push({ bytes: buffer.slice(0, size[0]), wait: this.link.latency });
    }
    return size[0] > 0;
  }

  /** Lets a tick pass. Packets keep their order. */
  deliver(receive: (bytes: Uint8Array) => void): void {
    this.packets.forEach((packet) => packet.wait -= TICK_SECONDS);
    while (this.packets.length > 0 && this.packets[0].wait <= 0) {
      receive(this.packets.splice(0, 1)[0].bytes);
    }
  }
}

export class Online {
  private readonly up: Wire;
  private readonly down: Wire;
  private readonly clock = raw.clockCreate(raw.clockDefInit());
  private readonly feed: raw.FeedHandle;
  private readonly authorities: raw.AuthorityHandle[];
  private readonly predictor: raw.PredictorHandle;
  private readonly observers: raw.ObserverHandle[];

  constructor(readonly server: Peer, private readonly client: Peer, link: Link) {
    // The player may teleport and tune, which a real server would not trust it with.
    const def = { ...raw.netDefInit(space), trust: raw.Trust.All };
    [this.up, this.down] = [new Wire(link), new Wire(link)];
    this.authorities = [server.hero, ...server.walkers].map((actor) =>
      raw.authorityCreate(actor.character, { ...def, hasOwner: actor === server.hero }));
    this.feed = raw.feedCreate(server.world.handle, def);
    raw.feedAddOwned(this.feed, raw.characterId(server.hero.character));
    server.walkers.forEach(({ character }) => raw.feedSetRelevance(this.feed, raw.characterId(character), 1));

    this.predictor = raw.predictorCreate(client.hero.character, def);
    client.hero.drawn = (fraction) => raw.predictorDrawn(this.predictor, fraction);
    this.observers = client.walkers.map((walker) => {
      const observer = raw.observerCreate(walker.character, def);
      walker.drawn = (fraction) => raw.observerDrawn(observer, fraction);
      return observer;
    });
  }

  get clockScale(): number {
    return raw.predictorClockScale(this.predictor);
  }

  runServer(seconds: number): void {
    const ticks = [0];
    raw.clockAdvance(this.clock, seconds, ticks);
    for (let tick = 0; tick < ticks[0]; tick++) {
      this.up.deliver((bytes) => raw.authorityReceive(this.authorities[0], bytes, bytes.length));
      this.server.sendWalkers();
      this.server.tick();
      this.authorities.forEach((authority) => raw.authorityTick(authority));
      while (this.down.send((...room) => raw.feedWrite(this.feed, ...room)));
    }
  }

  tickClient(): void {
    this.down.deliver((bytes) => raw.feedReceive(this.client.world.handle, bytes, bytes.length));
    this.client.tick();
    this.observers.forEach((observer) => raw.observerTick(observer));
    raw.predictorTick(this.predictor);
    this.up.send((...room) => raw.predictorWrite(this.predictor, ...room));
  }

  /** Before the client's world goes. */
  dispose(): void {
    this.authorities.forEach((authority) => raw.authorityDestroy(authority));
    this.observers.forEach((observer) => raw.observerDestroy(observer));
    raw.predictorDestroy(this.predictor);
    raw.feedDestroy(this.feed);
    raw.clockDestroy(this.clock);
    this.server.world.dispose();
  }
}
