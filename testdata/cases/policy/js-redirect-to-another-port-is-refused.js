// flags: --allow-net @HOST@
// fails: denied --allow-net
return (await fetch("http://@HOST@/redirect?to=http://@OTHER@/echo")).status;
