// flags: --allow-net @HOST@
// oracle: none
return (await fetch("http://@HOST@/echo")).status;
