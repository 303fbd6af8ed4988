# oracle: none
return "a\ud800b"
