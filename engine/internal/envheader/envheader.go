// Package envheader fills environment variables into the headers of a step's requests.
package envheader

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

var envReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([A-Za-z_]\w*)\}`) })

// Expand replaces each ${NAME} in a header's text with the variable, if the
// job's policy grants it. A secret gives its placeholder, which the broker fills in.
//
// The text around the references goes through rest, unless that is nil. So a
// caller can fill in values of its own, and neither sort is expanded as the other.
func Expand(ctx context.Context, job *engine.Job, text string, rest func(string) (string, error)) (string, error) {
	var expanded strings.Builder
	names := envReference().FindAllStringSubmatch(text, -1)
	for i, piece := range envReference().Split(text, -1) {
		var value string
		var err error
		if rest != nil {
			piece, err = rest(piece)
		}
		if err == nil && i < len(names) {
			value, err = readEnv(ctx, job, names[i][1])
		}
		if err != nil {
			return "", err
		}
		expanded.WriteString(piece + value)
	}
	return expanded.String(), nil
}

func readEnv(ctx context.Context, job *engine.Job, name string) (string, error) {
	if err := job.Policy.CheckEnv(name); err != nil {
		return "", err
	}
	reply, err := job.Do(ctx, job.Policy, job.Dir, runtimes.Request{Op: runtimes.OpEnv, Name: name})
	if err == nil && !reply.Found {
		err = runtimes.Errorf(sandbox.KindException, "The environment variable %s is not set", name)
	}
	return string(reply.Data), err
}
