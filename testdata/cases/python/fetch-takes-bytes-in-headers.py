# flags: --allow-net @HOST@
import base64

reply = fetch("http://@HOST@/echo", headers={"Authorization": b"Basic " + base64.b64encode(b"a:b")})
return reply.json()["headers"]["authorization"]
