# flags: --allow-net @HOST@
# fails: denied --allow-net
return fetch("http://@HOST@/redirect?to=http://@OTHER@/echo").status
