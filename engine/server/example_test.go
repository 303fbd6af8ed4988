package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/server"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/sandbox"
)

func Example() {
	dir, err := os.MkdirTemp("", "history")
	check(err)
	defer os.RemoveAll(dir)
	history, err := store.Open(dir)
	check(err)
	defer history.Close()
	box := sandbox.New(sandbox.Options{PrivateDir: dir})
	defer box.Close()

	api := server.New(server.Options{Engine: &engine.Engine{Sandbox: box, Steps: steps.Standard()}, Store: history})
	front := httptest.NewServer(api)
	defer front.Close()

	response, err := http.Post(front.URL+"/v1/lambda", "application/json", strings.NewReader(`{"language": "javascript", "script": "return 6 * 7"}`))
	check(err)
	defer response.Body.Close()
	var call struct{ Status, Output string }
	check(json.NewDecoder(response.Body).Decode(&call))
	fmt.Println(call.Status, call.Output)
	check(api.Shutdown(context.Background()))
	// Output: success 42
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
