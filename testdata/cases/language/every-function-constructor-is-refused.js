// oracle: none
const kinds = [function () {}, async function () {}, function* () {}];
const ways = [...kinds.map((f) => () => f.constructor('return 1')), () => Reflect.construct(Function, ['']), () => ['1'].map(eval)];
return ways.map((way) => { try { return way(); } catch (error) { return error.message.includes('is blocked'); } }).join();
