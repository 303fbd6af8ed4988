package formats_test

import (
	"fmt"

	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/policies"
)

func ExampleParse() {
	_, err := formats.Parse([]byte(`[
  {"id": "draft", "prompt": "Write."},
  {"id": "review", "dependencies": ["darft"]}
]`), formats.Options{Name: "flow.json"})
	fmt.Println(err)
	// Output: flow.json:3:10: task "review": unknown dependency "darft"; did you mean "draft"?
}

func ExampleParsePolicy() {
	settings, err := formats.ParsePolicy([]byte("env: [REGION]\ntimeout: 5s"), formats.Options{})
	if err != nil {
		panic(err)
	}
	policy := settings.Extend(policies.Strict())
	fmt.Println(policy.Env, policy.Timeout)
	// Output: [REGION] 5s
}
