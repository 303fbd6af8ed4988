const args = [1, 2];
const none = undefined;
const hooks = { base: 10, add(a, b) { return this.base + a + b; } };
return [none?.(...args), hooks.missing?.(...args), none?.add(...args).toFixed(), none?.make()(), none?.make()?.(), hooks.add?.(...args)];
