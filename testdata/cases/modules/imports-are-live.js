// oracle: none
import name, { count, increment, url } from './lib/counter.mjs';
import a from './lib/a.js';
increment();
const { twice } = await import('./lib/twice.ts');
return [name, twice(count), a.name, url === `file://${__dirname}/lib/counter.mjs`].join();
