class Tree {
  constructor(readonly name: string, readonly children: Tree[] = []) {}

  *[Symbol.iterator](): Generator<string> {
    yield this.name;
    for (const child of this.children) yield* child;
  }

  async *later(): AsyncGenerator<string> {
    function* twice(text: string) { yield* [text, text]; }
    yield [...twice(this.name)].join('');
    for (const child of this.children) yield* child.later();
    yield* this;
  }
}

export default async function () {
  const tree = new Tree('a', [new Tree('b', [new Tree('c')]), new Tree('d')]);
  const seen = [...tree];
  for await (const name of tree.later()) seen.push(name);
  return seen.join(' ');
}
