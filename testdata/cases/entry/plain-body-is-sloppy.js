undeclared = 010;
with (Math) return max(undeclared, 2);
