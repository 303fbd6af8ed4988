package formats

import (
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// ParsePolicy reads a policy file, in YAML or JSON. Of the options, Name, Dir and
// the limits of Policy count. The error joins a *sandbox.Error for every problem.
func ParsePolicy(data []byte, options Options) (policies.Settings, error) {
	doc, err := read(data, options, false)
	if err != nil {
		return policies.Settings{}, err
	}
	if doc.Root.Is(document.Null) {
		return policies.Settings{}, nil
	}
	settings := doc.Fields(doc.Root, "").Settings()
	return settings, doc.Err()
}

// ParseJSON reads a file that goes with a run, such as its pins or a [sandbox.Input],
// into a value as encoding/json does. Unlike that, it gives every problem its place,
// and warns of keys that would have no effect. Of the options, Name and the limits of Policy count.
func ParseJSON(data []byte, into any, options Options) (warnings []*sandbox.Error, err error) {
	doc := document.Parse(document.Source{Name: options.Name, Text: userfile.Text(data), JSON: true, Policy: options.Policy})
	doc.Decode(into)
	return doc.Warnings(), doc.Err()
}
