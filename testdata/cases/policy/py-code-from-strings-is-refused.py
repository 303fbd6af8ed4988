# fails: denied is blocked
return eval("1")
