# flags: --allow-net @HOST@
# oracle: none
return fetch("http://@HOST@/echo").status
