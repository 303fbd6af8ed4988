// Package problems takes apart the error with which a workflow or a run is refused.
package problems

import (
	"errors"

	"github.com/sluice-run/sluice/sandbox"
)

// In lists all that err joins. A plain error among them counts as one of syntax.
func In(err error) (found []*sandbox.Error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			found = append(found, In(part)...)
		}
	} else if problem, ok := errors.AsType[*sandbox.Error](err); ok {
		found = append(found, problem)
	} else if err != nil {
		found = append(found, &sandbox.Error{Kind: sandbox.KindSyntax, Message: err.Error()})
	}
	return found
}
