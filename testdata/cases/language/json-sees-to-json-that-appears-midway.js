// Hidden properties stay hidden, getters run once, and a toJSON counts from the moment that it exists.
const first = Object.defineProperty({ shown: 1 }, 'hidden', { value: 2 });
const trigger = {
  get late() {
    Array.prototype.toJSON = () => 'a list';
    return 'set';
  },
};
const parsed = JSON.parse('{"b":1,"2":2,"a":[3],"b":4,"__proto__":5,"é":6}');
const text = JSON.stringify({ first, before: [[]], parsed, trigger, after: [], own: { toJSON: () => 7 }, bare: Object.create(null) });
delete Array.prototype.toJSON;
return text;
