package broker

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"github.com/sluice-run/sluice/policies"
)

const (
	// maxConnections is how many requests of one call are under way at once.
	maxConnections = 64
	// fallbackTimeout is how long one address gets while there is another to try.
	fallbackTimeout = 3 * time.Second
)

// Network is how the broker reaches a host. The zero value is the system's.
type Network struct {
	Lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, network, address string) (net.Conn, error)
	TLS    *tls.Config
}

// A client is one call's connections. They are never shared, since each was
// judged, when it was dialled, by that call's policy.
type client struct {
	transport *http.Transport
	slots     chan struct{}
}

func (b *Broker) httpClient() *client {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.client == nil {
		b.client = &client{
			slots: make(chan struct{}, maxConnections),
			// No proxy: behind one, the address that a name leads to cannot be judged.
			transport: &http.Transport{
				DialContext:            b.dial,
				TLSClientConfig:        b.config.Network.TLS,
				ForceAttemptHTTP2:      true,
				DisableCompression:     true,
				MaxIdleConnsPerHost:    maxConnections,
				IdleConnTimeout:        30 * time.Second,
				TLSHandshakeTimeout:    30 * time.Second,
				MaxResponseHeaderBytes: 1 << 20,
			},
		}
	}
	return b.client
}

// dial returns a connection that lasts no longer than the call. net/http would
// go on dialling for a request that was given up, and keep what is not yet idle.
func (b *Broker) dial(_ context.Context, network, hostPort string) (net.Conn, error) {
	conn, err := guard{b.config.Policy, b.config.Network}.dial(b.open, network, hostPort)
	if _, refused := errors.AsType[*policies.Refusal](err); !refused {
		b.mu.Lock()
		b.hosts = append(b.hosts, hostPort)
		crowded := len(b.hosts)%(2*maxConnections) == 0
		b.mu.Unlock()
		if crowded { // MaxIdleConns would leave those of HTTP/2 open, one for each host
			b.httpClient().transport.CloseIdleConnections()
		}
	}
	if err == nil {
		context.AfterFunc(b.open, func() { _ = conn.Close() })
	}
	return conn, err
}

type guard struct {
	policy  policies.Policy
	network Network
}

// dial looks the host up once and connects to the very address that it judged,
// so that a name cannot change its answer in between.
func (g guard) dial(ctx context.Context, _, hostPort string) (net.Conn, error) {
	host, service, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	port, err := strconv.ParseUint(service, 10, 16)
	if err != nil {
		return nil, err
	}
	if err := g.policy.CheckHost(host, int(port)); err != nil {
		return nil, err
	}
	addresses, err := g.lookup(ctx, host)
	if err != nil {
		return nil, err
	}
	var refusal, failure error
	for i, address := range addresses {
		target := netip.AddrPortFrom(address.Unmap(), uint16(port))
		if err := g.policy.CheckAddress(host, target); err != nil {
			refusal = err
			continue
		}
		conn, err := g.connect(ctx, target, i < len(addresses)-1)
		if err == nil {
			return conn, nil
		}
		failure = err
	}
	return nil, cmp.Or[error](failure, refusal, &net.DNSError{Err: "no address", Name: host})
}

func (g guard) lookup(ctx context.Context, host string) ([]netip.Addr, error) {
	if address, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{address}, nil
	}
	if g.network.Lookup != nil {
		return g.network.Lookup(ctx, "ip", host)
	}
	return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
}

func (g guard) connect(ctx context.Context, target netip.AddrPort, hasFallback bool) (net.Conn, error) {
	if g.network.Dial != nil {
		return g.network.Dial(ctx, "tcp", target.String())
	}
	dialer := net.Dialer{Timeout: 30 * time.Second}
	if hasFallback {
		dialer.Timeout = fallbackTimeout
	}
	return dialer.DialContext(ctx, "tcp", target.String())
}
