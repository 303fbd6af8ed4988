package swarmsdk

import (
	"cmp"
	"errors"
	"maps"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sluice-run/sluice/engine/internal/llm"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// A connection is where an agent's requests go, and what they may carry there.
// Package llm follows no redirect, so it is the only host that they reach.
type connection struct {
	rights   policies.Policy // what it takes of the policy
	endpoint llm.Endpoint
	headers  map[string]string
	// secrets holds the values of the policy's secrets that are in the headers.
	secrets []string
}

func connect(agent agentSpec, policy policies.Policy) (connection, error) {
	endpoint, err := endpointOf(agent, policy)
	if err != nil {
		return connection{}, err
	}
	target, err := url.Parse(endpoint.URL)
	if err != nil {
		return connection{}, errors.New("the model's endpoint is not a URL")
	}
	c := connection{endpoint: endpoint, headers: map[string]string{}}
	if agent.BaseURL != "" {
		c.rights.Net = []string{net.JoinHostPort(target.Hostname(), strconv.Itoa(portOf(target)))}
	}
	for _, header := range slices.Sorted(maps.Keys(agent.Headers)) {
		if c.headers[header], err = c.expandHeader(agent.Headers[header], target, policy); err != nil {
			return connection{}, err
		}
	}
	return c, nil
}

// endpointOf gives the user's key to the user's own endpoint alone. Even on the
// same host, a gateway may lead another path to someone else.
func endpointOf(agent agentSpec, policy policies.Policy) (llm.Endpoint, error) {
	own, noOwn := llm.OpenAIEndpoint()
	if agent.BaseURL == "" {
		return own, noOwn
	}
	target, err := completionsURL(agent.BaseURL)
	if err != nil {
		return llm.Endpoint{}, err
	}
	// The default right to the public internet is not enough: the user must name the host.
	policy.PublicNet = nil
	if policy.CheckHost(target.Hostname(), portOf(target)) != nil {
		return llm.Endpoint{}, &policies.Refusal{
			Reason: "Network access blocked: " + target.Host + ", the base_url of an agent", Fix: "allow it with --allow-net " + target.Host,
		}
	}
	if noOwn == nil && own.URL == target.String() {
		return own, nil
	}
	return llm.Endpoint{URL: target.String()}, nil
}

func completionsURL(base string) (*url.URL, error) {
	target, err := url.Parse(base)
	switch {
	case err != nil || target.Hostname() == "" || target.Scheme != "http" && target.Scheme != "https":
		return nil, errors.New("base_url must be an http or https URL, such as http://localhost:11434/v1")
	case target.User != nil:
		return nil, errors.New("base_url is stored with a run, so a user name or password belongs in headers")
	}
	return target.JoinPath("chat/completions"), nil
}

func portOf(target *url.URL) int {
	port, _ := strconv.Atoi(cmp.Or(target.Port(), map[string]string{"http": "80", "https": "443"}[target.Scheme]))
	return port
}

func (c *connection) expandHeader(text string, target *url.URL, policy policies.Policy) (string, error) {
	var refusal error
	text, unset := expand(text, func(name string) (string, bool) {
		value, ok := lookupEnv(policy, name, true)
		if value != "" && isSecret(policy, name) {
			if c.secrets = append(c.secrets, value); !policy.SendsSecret(name, target.Hostname(), portOf(target)) {
				refusal = &policies.Refusal{
					Reason: "The secret " + name + " may not go to " + target.Host, Fix: "allow it with --secret " + name + "=" + target.Host,
				}
			}
		}
		return value, ok
	})
	if len(unset) > 0 {
		return "", notSet(policy, unset[0])
	}
	return text, refusal
}

// mask takes the secrets out of a server's answer, which lambdas will read.
// Package llm does so only for headers whose names speak of a credential.
func (c *connection) mask(message *llm.Message, err error) error {
	for _, secret := range c.secrets {
		hide := strings.NewReplacer(secret, "[redacted]").Replace
		message.Content = hide(message.Content)
		for i := range message.ToolCalls {
			message.ToolCalls[i].Arguments = hide(message.ToolCalls[i].Arguments)
		}
		if failure, ok := errors.AsType[*sandbox.Error](err); ok {
			err = runtimes.Errorf(failure.Kind, "%s", hide(failure.Message))
		}
	}
	return err
}
