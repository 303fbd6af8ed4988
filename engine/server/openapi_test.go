package server

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestOpenAPIHasExactlyTheRoutes(t *testing.T) {
	s := newSite(t, Options{})
	document := s.ask(200, "GET /openapi.json", nil).body
	var described []string
	for path, operations := range gjson.Get(document, "paths").Map() {
		for method := range operations.Map() {
			described = append(described, strings.ToUpper(method)+" "+path)
		}
	}
	if slices.Sort(described); !slices.Equal(described, slices.Sorted(maps.Keys(s.routes()))) {
		t.Errorf("described: %q\nserved: %q", described, slices.Sorted(maps.Keys(s.routes())))
	}
	for _, ref := range gjson.Get(document, `@dig:$ref`).Array() {
		if !gjson.Get(document, strings.ReplaceAll(ref.String()[2:], "/", ".")).Exists() {
			t.Errorf("%s leads nowhere", ref)
		}
	}
	s.ask(404, "GET /v1/nothing", nil).mentions(`"error"`)
	s.ask(405, "GET /v1/lambda", nil).has("error", "this route takes POST, not GET")
}

func resolved(node gjson.Result) gjson.Result {
	if ref := node.Get("$ref"); ref.Exists() {
		return gjson.Get(openAPI, strings.ReplaceAll(ref.String()[2:], "/", "."))
	}
	return node
}

// conform fails the test if an answer in JSON is not as openapi.json describes it.
// Every answer in these tests goes through it, so that no field can change unnoticed.
func (s *site) conform(response *http.Response, body string) {
	s.Helper()
	_, pattern := s.mux.Handler(response.Request)
	method, path, routed := strings.Cut(pattern, " ")
	if !routed || response.Header.Get("Content-Type") != "application/json" {
		return
	}
	responses := gjson.Get(openAPI, "paths").Map()[path].Get(strings.ToLower(method) + ".responses").Map()
	described, listed := responses[strconv.Itoa(response.StatusCode)]
	if !listed {
		described = responses["default"]
	}
	for _, fault := range faults("answer", gjson.Parse(body), resolved(described).Get("content.application/json.schema")) {
		s.Errorf("%s, status %d: %s", pattern, response.StatusCode, fault)
	}
}

// faults knows as much of JSON Schema as the document uses. Unlike a validator, it takes a list of properties to be whole.
func faults(at string, value, schema gjson.Result) (found []string) {
	schema = resolved(schema)
	properties := map[string]gjson.Result{}
	for _, part := range append(schema.Get("allOf").Array(), schema) {
		part = resolved(part)
		maps.Copy(properties, part.Get("properties").Map())
		for _, name := range part.Get("required").Array() {
			if !value.Get(name.Str).Exists() {
				found = append(found, fmt.Sprintf("%s lacks %s", at, name))
			}
		}
	}
	for key, allowed := range map[string][]string{"enum": {value.Str}, "type": typesOf(value)} {
		if given := schema.Get(key).Array(); len(given) > 0 && !slices.ContainsFunc(given, func(one gjson.Result) bool { return slices.Contains(allowed, one.Str) }) {
			found = append(found, fmt.Sprintf("%s is %.40s, not one of %v", at, value.Raw, given))
		}
	}
	switch {
	case value.IsArray():
		for _, item := range value.Array() {
			found = append(found, faults(at+"[]", item, schema.Get("items"))...)
		}
	case value.IsObject():
		for name, field := range value.Map() {
			if len(properties) == 0 {
				found = append(found, faults(at+"."+name, field, schema.Get("additionalProperties"))...)
			} else if property, known := properties[name]; known {
				found = append(found, faults(at+"."+name, field, property)...)
			} else {
				found = append(found, fmt.Sprintf("%s.%s is not described", at, name))
			}
		}
	}
	return found
}

func typesOf(value gjson.Result) []string {
	switch {
	case value.IsArray():
		return []string{"array"}
	case value.IsObject():
		return []string{"object"}
	case value.IsBool():
		return []string{"boolean"}
	case value.Type == gjson.Number && !strings.Contains(value.Raw, "."):
		return []string{"number", "integer"}
	}
	return []string{strings.ToLower(value.Type.String())}
}
