// Prints how well a character's feet are planted. Usage: node measure.js SITE [FILE...]
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { openPlayground } from './browser.js';
import { measureFeet, measureLunge } from './footwork.js';

const [site, ...paths] = process.argv.slice(2);
const playground = await openPlayground(site);
if (paths.length > 0) {
  console.log(await playground.drop(Object.fromEntries(paths.map((path) => [basename(path), readFileSync(path)]))));
}
console.table(await measureFeet(playground.page));
console.log(await measureLunge(playground));
await playground.close();
