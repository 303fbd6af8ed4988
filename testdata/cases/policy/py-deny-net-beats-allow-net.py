# flags: --deny-net --allow-net @OTHER@
# fails: denied
return fetch("http://@OTHER@/echo").status
