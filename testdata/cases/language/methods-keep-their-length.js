// Libraries curry a function by its length.
return [Math.pow, Math.log2, Math.log10, Date.parse, [].join, [].shift, [].unshift, [].splice, [].sort, [].toSorted]
  .map(({ name, length }) => `${name} ${length}`);
