package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"

	"github.com/sluice-run/sluice/cmd/internal/handover"
	"github.com/sluice-run/sluice/engine/temporal"
)

func connect(ctx context.Context, s *handover.Settings, logger log.Logger) (*temporal.Cluster, error) {
	options := client.Options{HostPort: s.Address, Namespace: s.Namespace, Logger: logger}
	if s.APIKey != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(s.APIKey)
	}
	if s.TLS || s.APIKey+s.CA+s.Cert+s.ServerName != "" {
		var err error
		if options.ConnectionOptions.TLS, err = tlsConfig(s); err != nil {
			return nil, err
		}
	}
	return temporal.Connect(ctx, temporal.Config{Client: options, TaskQueue: s.TaskQueue, Blobs: s.Blobs})
}

func tlsConfig(s *handover.Settings) (*tls.Config, error) {
	config := &tls.Config{ServerName: s.ServerName, MinVersion: tls.VersionTLS12}
	if s.CA != "" {
		text, err := os.ReadFile(s.CA)
		if err != nil {
			return nil, fmt.Errorf("--temporal-tls-ca: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(text) {
			return nil, fmt.Errorf("--temporal-tls-ca: %s holds no PEM certificate", s.CA)
		}
	}
	if s.Cert != "" {
		pair, err := tls.LoadX509KeyPair(s.Cert, s.Key)
		if err != nil {
			return nil, fmt.Errorf("--temporal-tls-cert and --temporal-tls-key: %w", err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
