# fails: denied is blocked
import signal

return signal.SIGTERM
