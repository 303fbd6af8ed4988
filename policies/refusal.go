package policies

import "strings"

// A Refusal is a policy's no.
type Refusal struct {
	// Reason says what was refused.
	Reason string
	// Fix names the flag that would allow it, if one would.
	Fix string
	// Limit is set when a limit was passed, and empty when a right is missing.
	Limit Limit
}

func (r *Refusal) Error() string {
	if r.Fix == "" {
		return r.Reason
	}
	return r.Reason + "; " + r.Fix
}

// refuse returns a refusal whose fix can be pasted into a shell.
func refuse(reason, flag, value string) *Refusal {
	if strings.ContainsAny(value, " \t\n'\"$`&|;<>()[]*?!#") {
		value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
	}
	return &Refusal{Reason: reason, Fix: "allow it with " + flag + " " + value}
}
