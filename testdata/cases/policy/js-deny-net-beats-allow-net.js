// flags: --deny-net --allow-net @OTHER@
// fails: denied
return (await fetch("http://@OTHER@/echo")).status;
