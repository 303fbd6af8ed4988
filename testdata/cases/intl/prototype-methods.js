const loop = [1000];
loop.push(loop);

module.exports = () => ({
  array: [1234.5, null, new Date(0), 'x', [2000n]].toLocaleString('de'),
  loop: loop.toLocaleString(),
  boxed: [Object(1234.5).toLocaleString(), Object(1234n).toLocaleString()],
  cases: ['Iİ'.toLocaleLowerCase('tr'), 'i'.toLocaleUpperCase('tr'), 'straße'.toLocaleUpperCase(), 'ΟΔΟΣ'.toLocaleLowerCase()],
  withoutNew: Intl.NumberFormat() instanceof Intl.NumberFormat,
  tag: Object.prototype.toString.call(new Intl.Collator()),
});
