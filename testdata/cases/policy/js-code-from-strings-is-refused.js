// fails: denied is blocked
return new Function("return 1")();
