package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
	"github.com/sluice-run/sluice/policies"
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
	r.addGrants(cmd)
	r.addLimits(cmd)
	return r
}

func (r *rightsFlags) addGrants(cmd *cobra.Command) {
	flags := cmd.Flags()
	addFlag(cmd, &r.base, "policy", parseName, "take rights from a YAML `FILE`; \"strict\" grants no files, network or environment")
	flags.StringArrayVar(&r.read, "allow-read", nil, "also let lambdas read `PATH`")
	flags.StringArrayVar(&r.write, "allow-write", nil, "let lambdas read and write `PATH`")
	flags.StringArrayVar(&r.net, "allow-net", nil, "let lambdas fetch from `HOST[:PORT]` alone, even a private one")
	flags.BoolVar(&r.denyNet, "deny-net", false, "let lambdas fetch nothing")
	flags.StringSliceVar(&r.env, "allow-env", nil, "also let lambdas read the variable `NAME`")
	flags.StringArrayVar(&r.secrets, "secret", nil, "let lambdas send a variable to one host and not read it, as `NAME=HOST`")
	flags.StringSliceVar(&r.modules, "allow-module", nil, "let lambdas import the npm or Python package `NAME`")
	flags.BoolVar(&r.shell, "allow-shell", false, "let the workflow run commands, which are not confined")
}

func (r *rightsFlags) addLimits(cmd *cobra.Command) {
	addFlag(cmd, &r.bounds.Timeout, "timeout", policies.ParseTimeout, "give each lambda this `DURATION` (default: 30s)")
	addFlag(cmd, &r.bounds.Memory, "memory", policies.ParseMemory, "let each lambda grow to this `SIZE` (default: 512MiB)")
	for _, limit := range policies.AllLimits() {
		standard, unit := limit.Format(policies.Policy{}.Max(limit)), "`N`"
		if strings.HasSuffix(standard, "B") {
			unit = "`SIZE`"
		}
		cmd.Flags().Func("max-"+string(limit), "limit "+limit.Description()+" to "+unit+" (default: "+standard+")", func(text string) error {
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
		return policies.Settings{Strict: true}.Extend(base), nil
	}
	return input.Policy(r.base, base)
}

// grantedPaths makes paths absolute, so that they mean the same in any step's
// folder. It expands the ~ that a shell leaves alone in --flag=~/path.
func grantedPaths(flag string, paths []string) ([]string, error) {
	resolved := make([]string, len(paths))
	for i, path := range paths {
		if path == "" {
			return nil, fmt.Errorf("%s: %w", flag, errEmpty)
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
