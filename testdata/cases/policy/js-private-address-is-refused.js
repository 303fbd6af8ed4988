// fails: denied --allow-net
return (await fetch("http://@OTHER@/echo")).status;
