package tape

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
)

// findVariables gives a value to each variable that the call read. The tape has
// only a digest, so it is the value of now or, failing that, a stand-in.
func (p *Player) findVariables(ctx context.Context) *redactor {
	p.variables = map[string]string{}
	values := p.tape.newRedactor()
	for _, effect := range p.tape.Effects {
		name := effect.Request.Name
		if _, seen := p.variables[name]; seen || effect.Request.Op != runtimes.OpEnv || !effect.Reply.Found {
			continue
		}
		now, _ := p.stage.Live.Do(ctx, effect.Request)
		guesses := append([]string{string(now.Data)}, p.guesses(name)...)
		right := slices.IndexFunc(guesses, func(value string) bool {
			return p.tape.digestAnswer(runtimes.Reply{Found: true, Data: []byte(value)}, nil) == effect.Got
		})
		switch {
		case right >= 0:
			p.variables[name] = guesses[right]
		case now.Found:
			p.variables[name], p.inexact = guesses[0], true
			p.doubt("the variable " + name + " has changed, and its value is not recorded")
		default:
			p.variables[name], p.inexact = p.standIn(name), true
			p.doubt("the variable " + name + " is not set or not granted now, and its value is not recorded")
		}
		values.addVariable(name, p.variables[name])
	}
	return values
}

// standIn returns a value for a variable that has none now. URLs that were made
// from it must still parse and be found on the tape, where hosts are in lower case.
func (p *Player) standIn(name string) string {
	value, probe := "unrecorded-"+strings.ToLower(name), p.tape.newRedactor()
	probe.addVariable(name, value)
	for _, effect := range p.tape.Effects {
		if effect.Request.Op == runtimes.OpFetch && strings.HasPrefix(probe.restore(effect).Request.Name, value) {
			return "https://unrecorded.invalid/" + value
		}
	}
	return value
}

// guesses lists what the rest of the record suggests for a variable, so that a
// replay works under another user or zone.
func (p *Player) guesses(name string) (values []string) {
	switch name {
	case "TZ":
		return []string{p.stage.Zone}
	case "HOME":
		paths := []string{p.stage.Dir}
		for _, effect := range p.tape.Effects {
			paths = append(paths, effect.Request.Name)
		}
		for _, path := range paths {
			for ; filepath.IsAbs(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
				values = append(values, path)
			}
		}
	}
	return values
}
