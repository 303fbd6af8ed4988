package walls

import "golang.org/x/sys/unix"

// The x32 calls share this architecture, but their numbers have a high bit set
// and so match no rule.
const auditArch = unix.AUDIT_ARCH_X86_64
