# fails: denied --allow-net
return fetch("http://@OTHER@/echo").status
