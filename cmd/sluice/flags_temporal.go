package main

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice-run/sluice/cmd/internal/handover"
	"github.com/sluice-run/sluice/cmd/sluice/internal/home"
	"github.com/sluice-run/sluice/engine"
)

// temporalFlags are the flags that say where Temporal and the blob store are.
type temporalFlags struct {
	client handover.Client
}

func (a *app) addTemporalFlags(cmd *cobra.Command) *temporalFlags {
	f := new(temporalFlags)
	set, s := cmd.Flags(), &f.client.Settings
	addFlag(cmd, &s.Address, "temporal", parseAddress, "run tasks on workers, through the Temporal server at `HOST:PORT`")
	set.StringVar(&s.Namespace, "temporal-namespace", "default", "use the namespace `NAME`")
	set.StringVar(&s.TaskQueue, "temporal-task-queue", "sluice", "use the task queue `NAME`")
	set.BoolVar(&s.TLS, "temporal-tls", false, "connect by TLS, which the next flags and "+handover.KeyVariable+" imply")
	set.StringVar(&s.CA, "temporal-tls-ca", "", "trust the authorities in this PEM `FILE` alone")
	set.StringVar(&s.Cert, "temporal-tls-cert", "", "show the client certificate in this PEM `FILE`")
	set.StringVar(&s.Key, "temporal-tls-key", "", "take that certificate's key from this PEM `FILE`")
	set.StringVar(&s.ServerName, "temporal-tls-server-name", "", "expect `NAME` in the server's certificate")
	set.StringVar(&s.Blobs, "blobs", "", "share data with workers in this folder or s3:// `URL` (default: one on this machine)")
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		if (s.Cert == "") != (s.Key == "") {
			return usageError(cmd, errors.New("give both --temporal-tls-cert and --temporal-tls-key, or neither"))
		}
		if f.given() {
			s.Version, s.Blobs, f.client.OnNotice = version(), cmp.Or(s.Blobs, home.Blobs()), a.printWarning
			return nil
		}
		set.Visit(func(flag *pflag.Flag) {
			if flag.Name == "blobs" || strings.HasPrefix(flag.Name, "temporal-") {
				err = usageError(cmd, fmt.Errorf("--%s needs --temporal HOST:PORT", flag.Name))
			}
		})
		return err
	}
	return f
}

func (f *temporalFlags) given() bool { return f.client.Settings.Address != "" }

// scheduler returns what runs workflows: local.Run, unless --temporal was given.
func (f *temporalFlags) scheduler(local *engine.Engine) engine.Scheduler {
	if f.given() {
		return f.client.Run
	}
	return local.Run
}

func parseAddress(text string) (string, error) {
	if _, port, err := net.SplitHostPort(text); err != nil || port == "" || strings.Contains(text, "/") {
		return "", fmt.Errorf("%q is not of the form HOST:PORT", text)
	}
	return text, nil
}
