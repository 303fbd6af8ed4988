package temporal

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"go.temporal.io/sdk/client"

	"github.com/sluice-run/sluice/engine"
)

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// startServer starts a Temporal server for the length of the test, and returns its address.
func startServer(t *testing.T) string {
	if _, err := exec.LookPath("temporal"); err != nil {
		t.Skip("the temporal command is not on PATH")
	}
	port := freePort(t)
	server := exec.CommandContext(t.Context(), "temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	config := configFor(t, "127.0.0.1:"+port)
	for start := time.Now(); ; time.Sleep(100 * time.Millisecond) {
		cluster, err := Connect(t.Context(), config)
		if err == nil {
			cluster.Close()
			return config.Client.HostPort
		} else if time.Since(start) > time.Minute {
			t.Fatal(err)
		}
	}
}

// configFor gives a test a task queue and a blob store of its own.
func configFor(t *testing.T, address string) Config {
	return Config{Client: client.Options{HostPort: address}, TaskQueue: rand.Text(), Blobs: t.TempDir()}
}

func connect(t *testing.T, config Config) *Cluster {
	cluster, err := Connect(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { cluster.Close() })
	return cluster
}

// work runs a worker until stop is called, or the test ends.
func work(t *testing.T, worker *Worker) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := worker.Run(ctx); err != nil {
			t.Error(err)
		}
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return stop
}

func engineOf(step engine.StepFunc) *engine.Engine {
	return &engine.Engine{Steps: map[string]engine.Step{"step": step}}
}

func task(id string, dependsOn ...string) engine.Task {
	return engine.Task{ID: id, Step: "step", DependsOn: dependsOn}
}

func workflowOf(tasks ...engine.Task) *engine.Workflow { return &engine.Workflow{Tasks: tasks} }

// workerVariable makes the test binary a worker process, of the cluster that its arguments name.
const workerVariable = "SLUICE_TEST_WORKER"

func TestMain(m *testing.M) {
	if os.Getenv(workerVariable) == "" {
		os.Exit(m.Run())
	}
	cluster, err := Connect(context.Background(), Config{Client: client.Options{HostPort: os.Args[1]}, TaskQueue: os.Args[2], Blobs: os.Args[3]})
	if err == nil {
		err = (&Worker{Cluster: cluster, Engine: engineOf(slowEcho), Parallel: 2}).Run(context.Background())
	}
	fmt.Fprintln(os.Stderr, err)
	os.Exit(1)
}

// slowEcho tells which process runs it, and after a while gives its id and its inputs.
func slowEcho(_ context.Context, job *engine.Job) (engine.Outcome, error) {
	job.Stream(strconv.Itoa(os.Getpid()))
	if len(job.Inputs) == 0 {
		time.Sleep(3 * time.Second)
	}
	output := job.Task.ID
	for _, input := range job.Inputs {
		output += " " + input.Output
	}
	return engine.Outcome{Output: output}, nil
}
