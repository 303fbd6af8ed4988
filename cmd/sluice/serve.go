package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/server"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

const tokenVariable = "SLUICE_TOKEN"

type serveFlags struct {
	listen   string
	drain    time.Duration
	options  server.Options
	rights   *rightsFlags
	sandbox  *sandbox.Options
	temporal *temporalFlags
}

func (a *app) serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web page and the HTTP API",
		Long: `Serve the web page and the HTTP API.

Whoever can reach the server can run code with its rights, so any address but a
loopback one needs SLUICE_TOKEN, which clients then send as a bearer token.
Lambdas may read no files unless a flag says so.`,
		Example: `  sluice serve
  sluice serve --allow-read data --allow-origin http://localhost:5173
  SLUICE_TOKEN=$(openssl rand -hex 32) sluice serve --listen :7420 --allow-host sluice.internal`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), &flags) },
	}
	set, options := cmd.Flags(), &flags.options
	flags.listen = "127.0.0.1:7420"
	addFlag(cmd, &flags.listen, "listen", parseAddress, "listen at `HOST:PORT`; port 0 takes a free one")
	set.StringSliceVar(&options.Hosts, "allow-host", nil, "also answer to the host `NAME`")
	set.StringSliceVar(&options.Origins, "allow-origin", nil, "let pages from `ORIGIN` use the API")
	addCount(cmd, &options.MaxRuns, "max-runs", server.DefaultMaxRuns, "run at most `N` workflows at once")
	addCount(cmd, &options.Parallel, "parallel", engine.DefaultParallel, "run at most `N` tasks of each at once")
	addCount(cmd, &options.MaxLambdas, "max-lambdas", server.DefaultMaxLambdas, "run at most `N` single lambdas at once")
	addCount(cmd, &options.MaxQueue, "max-queue", server.DefaultMaxQueue, "let at most `N` workflows, and as many lambdas, wait")
	addCount(cmd, &options.MaxStreams, "max-streams", server.DefaultMaxStreams, "keep at most `N` event streams open")
	options.MaxBody = server.DefaultMaxBody
	addFlag(cmd, &options.MaxBody, "max-body", policies.ParseSize, "limit a request to this `SIZE`")
	addDrainFlag(cmd, &flags.drain)
	set.BoolVar(&options.NoCache, "no-cache", false, "run every lambda, whatever it gave before")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	flags.temporal = a.addTemporalFlags(cmd)
	return cmd
}

// serverOptions checks the flags, and reports every problem with them.
func (f *serveFlags) serverOptions() (server.Options, error) {
	options := f.options
	var problems []error
	for i, origin := range options.Origins {
		options.Origins[i] = strings.TrimSuffix(origin, "/")
		if u, err := url.Parse(origin); err != nil || u.Host == "" || strings.Contains(origin, "*") || !strings.EqualFold(options.Origins[i], u.Scheme+"://"+u.Host) {
			problems = append(problems, fmt.Errorf("--allow-origin: %q is not one site, such as http://localhost:5173", origin))
		}
	}
	for i, host := range options.Hosts {
		if options.Hosts[i] = (&url.URL{Host: host}).Hostname(); options.Hosts[i] == "" || strings.ContainsAny(host, "*/") {
			problems = append(problems, fmt.Errorf("--allow-host: %q is not one name, such as sluice.internal", host))
		}
	}
	if host, _, err := net.SplitHostPort(f.listen); err == nil && host != "" {
		options.Hosts = append(options.Hosts, host)
	}
	options.Token = strings.TrimSpace(os.Getenv(tokenVariable))
	var err error
	options.Policy, err = f.rights.extend(policies.Default())
	return options, errors.Join(append(problems, err)...)
}

// listen judges the address that a name stands for, before anyone can connect to it.
func listen(address string, hasToken bool) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w", err)
	}
	if !resolved.IP.IsLoopback() && !hasToken {
		return nil, fmt.Errorf("--listen %s would let other machines run code here\nset %s to a long secret, or listen on 127.0.0.1", address, tokenVariable)
	}
	listener, err := net.ListenTCP("tcp", resolved)
	if err != nil {
		return nil, fmt.Errorf("%w\nchoose another address with --listen", err)
	}
	return listener, nil
}

func (a *app) serve(ctx context.Context, flags *serveFlags) error {
	options, err := flags.serverOptions()
	if err != nil {
		return err
	}
	if flags.temporal.given() { // a wrong address must not wait for the first run
		if err := flags.temporal.client.Check(ctx); err != nil {
			return err
		}
	}
	listener, err := listen(flags.listen, options.Token != "")
	if err != nil {
		return err
	}
	defer listener.Close()
	if options.Store, err = a.openStore(); err != nil {
		return err
	}
	defer options.Store.Close()
	box := sandbox.New(*flags.sandbox)
	defer box.Close()
	options.Engine = newEngine(box)
	options.Scheduler = flags.temporal.scheduler(options.Engine)
	options.Log = slog.New(slog.NewTextHandler(a.stderr, nil))
	api := server.New(options)
	front := &http.Server{
		Handler: api, ErrorLog: slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	fmt.Fprintf(a.stdout, "listening on http://%s\n", listener.Addr())
	failed := make(chan error, 1)
	go func() { failed <- front.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	// The listener stays open meanwhile, so that clients can see their runs end.
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), flags.drain)
	defer cancel()
	if api.Shutdown(draining) != nil {
		a.printWarning(fmt.Sprintf("work that outlasted --drain %v was cancelled; its runs can be resumed", flags.drain))
	}
	answering, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if front.Shutdown(answering) != nil {
		_ = front.Close() // those who are left have stopped reading
	}
	return a.served(err)
}
