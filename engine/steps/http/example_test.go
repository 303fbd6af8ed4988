package http_test

import (
	"context"
	"fmt"
	nethttp "net/http"
	"net/http/httptest"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/http"
	"github.com/sluice-run/sluice/policies"
)

func Example() {
	service := httptest.NewServer(nethttp.HandlerFunc(func(w nethttp.ResponseWriter, r *nethttp.Request) { fmt.Fprint(w, "stock of ", r.URL.Path[1:]) }))
	defer service.Close()

	runner := engine.Engine{Steps: map[string]engine.Step{http.Kind: http.Step{}}}
	workflow := &engine.Workflow{Tasks: []engine.Task{{ID: "get", Step: http.Kind, Spec: http.Spec{URL: service.URL + "/figs"}}}}
	result, err := runner.Run(context.Background(), workflow, engine.Options{Policy: policies.Policy{}.AllowNet(service.Listener.Addr().String())})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Output)
	// Output: stock of figs
}
