// fails: denied process.exit is blocked
process.exit(0);
return "went on";
