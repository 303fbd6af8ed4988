# flags: --allow-shell --allow-module socket
# fails: denied Module "socket" is blocked
import socket

return socket.AF_INET
