// Measures the drawn skin of the hero's feet against the ground, and where a lunge ends. Results are in centimetres.

/** Runs in the page. Goes forward to `stopAt`, and then stands for a while. */
function cross({ station, gaitKey, stopAt, frameRate }) {
  const { raw, game, stage, advance } = window.playground;
  const press = (value) => ['w', gaitKey].forEach((key) => raw.inputKey(game.input, raw.assetsFindKey(null, key), value));
  const heights = new Map();
  /** Along a crossing, the ground changes only with z. */
  const groundAt = (millimetre) => {
    if (!heights.has(millimetre)) {
      const hit = raw.blank('Hit');
      raw.collisionRay(raw.worldCollision(game.peer.world.handle), raw.characterQuery(game.peer.hero.character),
        { x: station.x, y: 3, z: millimetre / 1000 }, { x: 0, y: -4, z: 0 }, hit);
      heights.set(millimetre, hit.point.y);
    }
    return heights.get(millimetre);
  };
  /** Over the ground, or negative by the shortest way out of it, which may be through a riser. */
  const gapOf = ({ y, z }) => {
    const at = Math.round(1000 * z);
    let gap = y - groundAt(at);
    for (let aside = 1; aside < -1000 * gap; aside++) {
      gap = Math.max(gap, -Math.hypot(aside / 1000, Math.max(Math.min(groundAt(at - aside), groundAt(at + aside)) - y, 0)));
    }
    return 100 * gap;
  };
  const worst = { slide: 0, under: 0, above: 0, steps: 0 };
  const planted = [];
  const look = () => {
    advance(1 / frameRate);
    const { body } = stage.hero;
    const { feet } = raw.read('Outputs', raw.locomotionOutputs(game.peer.hero.locomotion));
    body.legs.forEach(({ joints: [, , ankle] }, side) => {
      const skin = body.skinOf(ankle);
      const gaps = skin.map(gapOf);
      const gap = Math.min(...gaps);
      worst.under = Math.max(worst.under, -gap);
      if (feet[side].lockAlpha === 1) {
        // A foot rolls, so what slides is the vertex that is nearest the ground through this frame.
        const sums = gaps.map((now, vertex) => now + (planted[side]?.gaps[vertex] ?? 0));
        const touching = sums.indexOf(Math.min(...sums));
        const slid = planted[side]?.slid.add(skin[touching]).sub(planted[side].skin[touching]).setY(0);
        planted[side] = { skin, gaps, slid: slid ?? skin[0].clone().setScalar(0) };
        worst.steps += slid ? 0 : 1;
        worst.slide = Math.max(worst.slide, 100 * planted[side].slid.length());
        worst.above = Math.max(worst.above, gap);
      } else {
        planted[side] = undefined;
      }
    });
  };
  game.visit({ name: '', hint: '', start: station });
  for (let frame = 0; frame < frameRate; frame++) {
    advance(1 / frameRate);
  }
  press(1);
  while (stage.hero.body.root.position.z < stopAt) {
    look();
  }
  press(0);
  for (let frame = 0; frame < 1.2 * frameRate; frame++) {
    look();
  }
  return worst;
}

const GROUNDS = { flat: 3, slope: -5.5, stairs: 0 };

/** Each ground is crossed, up and down, at a walk and at a run, and stopped on in both directions. */
export async function measureFeet(page, frameRate = 60) {
  const rows = {};
  for (const [ground, x] of Object.entries(GROUNDS)) {
    for (const [gait, gaitKey] of [['walk', 'x'], ['run', 'w']]) {
      const runs = [];
      for (const [z, stopAt] of [[5, 7.3], [4.5, 15.2], [13.4, 17.5]]) {
        const station = { x, y: z > 6 && ground !== 'flat' ? 1.72 : 0, z };
        runs.push(await page.evaluate(cross, { station, gaitKey, stopAt, frameRate }));
      }
      const most = (name) => Number(Math.max(...runs.map((run) => run[name])).toFixed(2));
      rows[`${ground}, ${gait}`] = { slide: most('slide'), under: most('under'), above: most('above'), steps: most('steps') };
    }
  }
  return rows;
}

export async function measureLunge({ page, visit, hold, play }) {
  await visit('Lunge');
  await hold(['f'], 1 / 60);
  await play(53 / 60);
  return page.evaluate(() => {
    const { raw, game } = window.playground;
    const feet = raw.characterPosition(game.peer.hero.character);
    const post = game.level.lungeTarget.at(Number(game.peer.world.tickNumber) / 60);
    const toward = Math.atan2(feet.x - post.x, post.z - feet.z) * 180 / Math.PI;
    return { miss: Math.abs(100 * Math.hypot(post.x - feet.x, post.z - feet.z) - 90),
      degrees: Math.abs(toward - raw.characterYaw(game.peer.hero.character)) };
  });
}
