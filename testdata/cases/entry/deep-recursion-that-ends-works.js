const sum = (n) => (n === 0 ? 0 : n + sum(n - 1));
return sum(8000);
