package policies_test

import (
	"fmt"
	"time"

	"github.com/sluice-run/sluice/policies"
)

func Example() {
	policy := policies.Policy{Timeout: 5 * time.Second}.AllowNet("api.example.com")
	fmt.Println(policy.CheckHost("api.example.com", 443))
	fmt.Println(policy.CheckHost("example.org", 443))
	// Output:
	// <nil>
	// Network access blocked: example.org; allow it with --allow-net example.org
}

func ExamplePolicy_Narrow() {
	server := policies.Policy{Timeout: 5 * time.Second}.AllowEnv("REGION", "STAGE")
	request := policies.Policy{Timeout: time.Hour}.AllowEnv("REGION", "API_KEY")
	both := server.Narrow(request)
	fmt.Println(both.Env, both.Timeout)
	// Output: [REGION] 5s
}
