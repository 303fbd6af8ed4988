// A Queue holds a stream's waiting chunks. The engine's Array.prototype.shift
// moves every element, which would make draining a long buffer quadratic.

class Queue {
  constructor() {
    this.items = [];
    this.start = 0;
    this.length = 0;
  }

  first() { return this.items[this.start]; }

  push(item) {
    this.items.push(item);
    this.length++;
  }

  unshift(item) {
    if (this.start > 0) this.items[--this.start] = item;
    else this.items.unshift(item);
    this.length++;
  }

  shift() {
    const item = this.items[this.start];
    this.items[this.start++] = undefined;
    if (--this.length < this.start) {
      this.items = this.items.slice(this.start);
      this.start = 0;
    }
    return item;
  }

  // clear empties the queue, and returns what it held.
  clear() {
    const items = this.items.splice(this.start);
    this.length = 0;
    return items;
  }

  [Symbol.iterator]() { return this.items.slice(this.start).values(); }
}

module.exports = { Queue };
