package program

import "strings"

// roams errs towards true: any bracket but one around a number may hold a computed name.
func roams(code string) bool {
	for rest, found := code, true; found; {
		if _, rest, found = strings.Cut(rest, "["); found && !strings.HasPrefix(strings.TrimLeft(rest, "0123456789"), "]") {
			return true
		}
	}
	return mentions(code, "ocale", `\u`, `\x`, "Reflect", "getOwnProp", "lookup", "freeze", "seal", "preventExt", "defineProp")
}
