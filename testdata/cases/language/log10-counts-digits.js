return [1e15, 999, 0.1, 1e-4, 1e300, 0, -1].map((x) => String(Math.floor(Math.log10(x)))).concat(Math.log10(0.1));
