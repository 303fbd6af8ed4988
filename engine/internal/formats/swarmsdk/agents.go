package swarmsdk

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

const defaultModel = "gpt-5"

// A definition is an agent as the file describes it, before a node gives it a part.
type definition struct {
	agentSpec
	// delegates count in a swarm alone.
	delegates []*document.Node
	at        *document.Node
}

func (r *reader) defineAgents(section document.Fields) {
	defaults := definition{agentSpec: agentSpec{
		Model: defaultModel, Parameters: map[string]json.RawMessage{}, Headers: map[string]string{},
	}}
	r.settings(r.doc, r.doc.Fields(section.Value("all_agents"), "all_agents"), &defaults)
	for name, value := range r.doc.Fields(section.Value("agents"), "agents").Pairs() {
		if values, bytes := defaults.weight(); !r.doc.Spend(name, values+len(defaults.delegates), bytes) {
			return
		}
		agent := defaults
		agent.at, agent.Parameters, agent.Headers = name, maps.Clone(agent.Parameters), maps.Clone(agent.Headers)
		agent.delegates = slices.DeleteFunc(slices.Clone(agent.delegates), func(to *document.Node) bool { return to.Text == name.Text })
		r.define(&agent, value)
		r.agents[name.Text], r.agentNames = &agent, append(r.agentNames, name.Text)
	}
}

// define lays an agent's file over the defaults, and its own keys over both.
func (r *reader) define(agent *definition, value *document.Node) {
	if value.Is(document.String) {
		r.agentFile(agent, value)
		return
	}
	if value.Is(document.Null) {
		value = nil
	}
	f := r.doc.Fields(value, "agent")
	f.Name = agent.at.Text
	if path := r.name(f, "agent_file"); path != nil {
		r.agentFile(agent, path)
	}
	r.settings(r.doc, f, agent, "agent_file")
	if agent.Description == "" && f.Value("agent_file") == nil {
		f.Errorf(agent.at, "description is required")
	}
}

// settings changes an agent by the keys of a mapping, which doc holds.
func (r *reader) settings(doc *document.Document, f document.Fields, agent *definition, alsoKnown ...string) {
	f.WarnUnknown(append(alsoKnown, "description", "system_prompt", "model", "provider", "parameters", "headers",
		"base_url", "request_timeout", "turn_timeout", "streaming", "delegates_to")...)
	agent.Description = cmp.Or(f.Text("description"), agent.Description)
	agent.SystemPrompt = cmp.Or(f.Text("system_prompt"), agent.SystemPrompt)
	agent.Model = cmp.Or(f.Text("model"), agent.Model)
	agent.RequestTimeout = cmp.Or(r.duration(f, "request_timeout"), agent.RequestTimeout)
	agent.TurnTimeout = cmp.Or(r.duration(f, "turn_timeout"), agent.TurnTimeout)
	agent.NoStream = !r.flag(f, "streaming", !agent.NoStream)
	if provider := r.name(f, "provider"); provider != nil && provider.Text != "openai" {
		doc.Warnf(provider, "provider %q has no effect: the model is sent to the same OpenAI-compatible endpoint", provider.Text)
	}
	if base := r.name(f, "base_url"); base != nil {
		agent.BaseURL = base.Text
		if _, err := completionsURL(base.Text); err != nil {
			f.Errorf(base, "%v", err)
		}
	}
	for key, value := range doc.Fields(f.Value("parameters"), "parameters").Pairs() {
		switch key.Text {
		case "model", "messages", "tools", "stream":
			doc.Warnf(key, "the parameter %q has no effect: it follows from the agent's own keys", key.Text)
		default:
			agent.Parameters[key.Text] = value.JSON()
		}
	}
	for key, header := range doc.Fields(f.Value("headers"), "headers").Entries() {
		r.variables.valuesFor(doc, header.Get(key.Text), true) // only to learn what is unset
		agent.Headers[http.CanonicalHeaderKey(key.Text)] = header.Text(key.Text)
	}
	if delegates := r.names(f, "delegates_to"); r.isSwarm {
		agent.delegates = append(agent.delegates, delegates...)
	} else if len(delegates) > 0 {
		doc.Warnf(f.Get("delegates_to"), "an agent's own delegates_to has no effect in a workflow").Hint("give it in the node's list of agents")
	}
}

// agentFile reads an agent from Markdown: settings as front matter, then the system prompt.
func (r *reader) agentFile(agent *definition, path *document.Node) {
	if r.variables.open[path] {
		return
	}
	f := r.doc.Fields(nil, "agent")
	f.Name = agent.at.Text
	data, _, ok := f.ReadFile("agent_file", path)
	if !ok {
		return
	}
	text := strings.ReplaceAll(userfile.Text(data), "\r\n", "\n")
	if err := userfile.CheckText(path.Text, text); err != nil {
		r.doc.Add(err)
		return
	}
	front, body, ok := splitFrontMatter(text)
	if !ok {
		f.Errorf(path, "the front matter of %q has no end", path.Text).Hint("close it with a line of ---")
		return
	}
	r.frontMatter(agent, path, front)
	agent.SystemPrompt = cmp.Or(strings.TrimSpace(body), agent.SystemPrompt)
}

func (r *reader) frontMatter(agent *definition, path *document.Node, text string) {
	file := r.doc.ParseIncluded(path.Text, text)
	if file.Root.Is(document.Null) {
		return
	}
	r.variables.setAside(file.Root)
	r.variables.walk(file, file.Root)
	inherited := len(agent.delegates)
	r.settings(file, file.Fields(file.Root, ""), agent)
	for _, to := range agent.delegates[inherited:] {
		to.Line, to.Column = path.Line, path.Column // they are judged later, as a part of the workflow's file
	}
	r.doc.Add(file.Err())
	for _, warning := range file.Warnings() {
		r.doc.Warnf(path, "%v", warning)
	}
}

// splitFrontMatter leaves a blank line for the first "---", so that lines keep their numbers.
func splitFrontMatter(text string) (front, body string, ok bool) {
	start, offset := 0, 0
	for line := range strings.Lines(text) {
		switch isRule := strings.TrimRight(line, " \t\r\n") == "---"; {
		case offset == 0 && !isRule:
			return "", text, true
		case offset == 0:
			start = len(line)
		case isRule:
			return "\n" + text[start:offset], text[offset+len(line):], true
		}
		offset += len(line)
	}
	return "", "", text == ""
}
