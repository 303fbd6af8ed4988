// oracle: none
// fails: exception sluice does not offer os.hostname()
return require('os').hostname();
