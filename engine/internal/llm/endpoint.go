package llm

import (
	"cmp"
	"net/url"
	"os"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
)

const (
	openAIBase      = "https://api.openai.com/v1"
	completionsPath = "/chat/completions"
	pinHint         = "or give the task's output with --pin ID=FILE"
)

// An Endpoint is where requests go.
type Endpoint struct {
	// URL is the whole URL of chat completions.
	URL string
	// Key is the bearer token, if the server needs one.
	Key string
}

// String returns the URL without the parts that may hold a credential.
func (e Endpoint) String() string {
	u, err := url.Parse(e.URL)
	if err != nil {
		return "an invalid URL"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// MimirEndpoint reads MIMIR_LLM_API with its path and key, or else
// OPENAI_BASE_URL with its key. Neither server gets the key of the other.
func MimirEndpoint() (Endpoint, error) {
	base := variable("MIMIR_LLM_API")
	if base == "" {
		if variable("OPENAI_BASE_URL") != "" {
			return OpenAIEndpoint()
		}
		return Endpoint{}, unset("MIMIR_LLM_API or OPENAI_BASE_URL")
	}
	path := "/v1" + completionsPath
	if strings.HasSuffix(strings.TrimRight(base, "/"), "/v1") {
		path = completionsPath
	}
	return join("MIMIR_LLM_API", base, cmp.Or(variable("MIMIR_LLM_API_PATH"), path), variable("MIMIR_LLM_API_KEY"))
}

// OpenAIEndpoint reads OPENAI_BASE_URL and OPENAI_API_KEY. A key alone stands
// for OpenAI's own server.
func OpenAIEndpoint() (Endpoint, error) {
	base, key := variable("OPENAI_BASE_URL"), variable("OPENAI_API_KEY")
	if base == "" && key == "" {
		return Endpoint{}, unset("OPENAI_BASE_URL or OPENAI_API_KEY")
	}
	return join("OPENAI_BASE_URL", cmp.Or(base, openAIBase), completionsPath, key)
}

func variable(name string) string { return strings.TrimSpace(os.Getenv(name)) }

func unset(names string) error {
	return runtimes.Errorf(runtimes.KindAgent, "no model endpoint is set").WithHint("set %s, %s", names, pinHint)
}

// join keeps a query, such as Azure's api-version, from either part.
func join(name, base, path, key string) (Endpoint, error) {
	u, err := url.Parse(base)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		// The value is not shown: it may be a key in the wrong variable.
		return Endpoint{}, runtimes.Errorf(runtimes.KindAgent, "%s is not an http or https URL", name).
			WithHint("set it to one such as http://localhost:11434/v1, %s", pinHint)
	}
	path, query, _ := strings.Cut(path, "?")
	u = u.JoinPath(path)
	u.RawQuery = strings.Trim(u.RawQuery+"&"+query, "&")
	return Endpoint{URL: u.String(), Key: key}, nil
}
