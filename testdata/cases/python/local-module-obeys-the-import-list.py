# fails: denied Module "subprocess" is blocked
# line: 3
import shell

return shell.run(["true"])
