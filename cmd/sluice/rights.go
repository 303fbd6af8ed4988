package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// rightsFlags are the flags that say what lambdas may do.
type rightsFlags struct {
	base                                    string
	read, write, net, env, secrets, modules []string
	denyNet, shell                          bool
	// bounds holds the time, the memory and the limits that were given.
	bounds policies.Policy
}

func addRightsFlags(cmd *cobra.Command) *rightsFlags {
	r := new(rightsFlags)
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var((*policyName)(&r.base), "policy", "take rights from a YAML `FILE`; \"strict\" grants no files, network or environment")
	flags.StringArrayVar(&r.read, "allow-read", nil, "also let lambdas read `PATH`")
	flags.StringArrayVar(&r.write, "allow-write", nil, "let lambdas read and write `PATH`")
	flags.StringArrayVar(&r.net, "allow-net", nil, "let lambdas fetch from `HOST[:PORT]` alone, even a private one")
	flags.BoolVar(&r.denyNet, "deny-net", false, "let lambdas fetch nothing")
	flags.StringSliceVar(&r.env, "allow-env", nil, "also let lambdas read the variable `NAME`")
	flags.StringArrayVar(&r.secrets, "secret", nil, "let lambdas send a variable to one host and not read it, as `NAME=HOST`")
	flags.StringSliceVar(&r.modules, "allow-module", nil, "let lambdas import the npm or Python package `NAME`")
	flags.BoolVar(&r.shell, "allow-shell", false, "let the workflow run commands, which are not confined")
	flags.Func("timeout", "the `DURATION` that a lambda may take (default 30s)", func(text string) (err error) {
		r.bounds.Timeout, err = policies.ParseTimeout(text)
		return err
	})
	flags.Func("memory", "the `SIZE` that a lambda may grow to (default 512MiB)", func(text string) (err error) {
		r.bounds.Memory, err = policies.ParseMemory(text)
		return err
	})
	r.addLimitFlags(flags)
	return r
}

// A policyName is the value of --policy.
type policyName string

func (n *policyName) String() string { return string(*n) }
func (n *policyName) Type() string   { return "string" }

// Set refuses an empty name, as from an unset variable, which would leave the wider default in force.
func (n *policyName) Set(text string) error {
	if *n = policyName(text); text == "" {
		return errors.New("name a file, or strict")
	}
	return nil
}

func (r *rightsFlags) addLimitFlags(flags *pflag.FlagSet) {
	for _, limit := range policies.AllLimits() {
		usage := fmt.Sprintf("at most `N` for %s (default %s)", limit.Description(), limit.Format(policies.Policy{}.Max(limit)))
		flags.Func("max-"+string(limit), usage, func(text string) error {
			value, err := limit.Parse(text)
			r.bounds = r.bounds.WithLimit(limit, value)
			return err
		})
	}
}

// policy returns the rights for a script or a workflow in dir.
func (r *rightsFlags) policy(dir string) (policies.Policy, error) {
	return r.extend(policies.Default(".", dir))
}

// extend returns base as the flags change it.
func (r *rightsFlags) extend(base policies.Policy) (policies.Policy, error) {
	p, err := r.fromFile(base)
	if err != nil {
		return p, err
	}
	var hosts []string
	for _, list := range r.net {
		hosts = append(hosts, strings.Split(list, ",")...)
	}
	for _, host := range hosts {
		if _, err := policies.ParseHost(host); err != nil {
			return p, fmt.Errorf("--allow-net: %w", err)
		}
	}
	for _, secret := range r.secrets {
		name, host, err := policies.ParseSecret(secret)
		if err != nil {
			return p, fmt.Errorf("--secret: %w", err)
		}
		if os.Getenv(name) == "" {
			return p, fmt.Errorf("--secret: the variable %s is not set", name)
		}
		p = p.AllowSecret(name, host)
	}
	read, readErr := grantedPaths("--allow-read", r.read)
	write, writeErr := grantedPaths("--allow-write", r.write)
	p = p.AllowRead(read...).AllowWrite(write...).AllowNet(hosts...).AllowEnv(r.env...).AllowModule(r.modules...)
	if r.denyNet {
		p = p.DenyNet()
	}
	p.Shell = p.Shell || r.shell
	if r.bounds.Timeout > 0 {
		p.Timeout = r.bounds.Timeout
	}
	if r.bounds.Memory > 0 {
		p.Memory = r.bounds.Memory
	}
	for limit, value := range r.bounds.Limits {
		p = p.WithLimit(limit, value)
	}
	return p, errors.Join(readErr, writeErr)
}

func (r *rightsFlags) fromFile(base policies.Policy) (policies.Policy, error) {
	switch r.base {
	case "":
		return base, nil
	case "strict":
		strict := policies.Strict()
		strict.Timeout, strict.Memory, strict.Limits = base.Timeout, base.Memory, base.Limits
		return strict, nil
	}
	data, err := sandbox.ReadFile(r.base, base, policies.LimitWorkflow)
	if err != nil {
		return base, err
	}
	text := sandbox.DecodeText(data)
	file, err := policies.ParseFile([]byte(text), filepath.Dir(r.base))
	if err != nil {
		return base, placeProblems(r.base, text, err)
	}
	return file.Extend(base), nil
}

// placeProblems gives each problem of a policy file its file name and source line.
func placeProblems(path, text string, err error) error {
	problems := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		problems = joined.Unwrap()
	}
	lines := strings.Split(text, "\n")
	placed := make([]error, len(problems))
	for i, problem := range problems {
		failure := &sandbox.Error{Kind: sandbox.KindSyntax, Message: problem.Error(), File: path}
		if at, ok := errors.AsType[*policies.ParseError](problem); ok && at.Line >= 1 && at.Line <= len(lines) {
			failure.Message, failure.Line, failure.Column, failure.Excerpt = at.Message, at.Line, at.Column, lines[at.Line-1]
		}
		placed[i] = failure
	}
	return errors.Join(placed...)
}

// grantedPaths makes paths absolute, so that they mean the same in any step's
// folder. It expands the ~ that a shell leaves alone in --flag=~/path.
func grantedPaths(flag string, paths []string) ([]string, error) {
	resolved := make([]string, len(paths))
	for i, path := range paths {
		if path == "" {
			return nil, fmt.Errorf("%s needs a path", flag)
		}
		if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
			path = home + path[1:]
		}
		var err error
		if resolved[i], err = policies.ResolvePath("", path); err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
	}
	return resolved, nil
}
