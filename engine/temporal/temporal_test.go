package temporal

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	"google.golang.org/grpc"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/enginetest"
	"github.com/sluice-run/sluice/engine/steps/lambda"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func TestOnServer(t *testing.T) {
	address := startServer(t)
	for name, test := range map[string]func(*testing.T, Config){
		"the engine suite":                        engineSuite,
		"a killed worker's tasks go to another":   killedWorker,
		"a stopped worker hands its task over":    stoppedWorker,
		"a short outage costs no task":            shortOutage,
		"a 10 MB output":                          largeOutput,
		"a graph of 5000 tasks":                   largeGraph,
		"a run without a worker says so":          noWorker,
		"a worker with other blobs says so":       otherBlobs,
		"a caller's deadline fails the run":       callersDeadline,
		"a run that is terminated outside, fails": terminated,
		"the worker's policy is never widened":    workersPolicy,
		"scripts load only the worker's packages": scriptFolders,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, configFor(t, address))
		})
	}
}

func engineSuite(t *testing.T, config Config) {
	enginetest.Run(t, func(ctx context.Context, steps map[string]engine.Step, workflow *engine.Workflow, options engine.Options) (*engine.Result, error) {
		cluster := connect(t, configFor(t, config.Client.HostPort))
		defer work(t, &Worker{Cluster: cluster, Engine: &engine.Engine{Steps: steps}, Policy: options.Policy})()
		return (&Scheduler{Cluster: cluster}).Run(ctx, workflow, options)
	})
}

// serve returns a scheduler whose one worker runs step.
func serve(t *testing.T, config Config, step engine.StepFunc) *Scheduler {
	cluster := connect(t, config)
	work(t, &Worker{Cluster: cluster, Engine: engineOf(step), Parallel: 64})
	return &Scheduler{Cluster: cluster}
}

func hang(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	job.Stream("hanging")
	<-ctx.Done()
	return engine.Outcome{}, ctx.Err()
}

func on(kind engine.EventType, do func(engine.Event)) engine.Options {
	return engine.Options{OnEvent: func(event engine.Event) {
		if event.Type == kind {
			do(event)
		}
	}}
}

func wantOutput(t *testing.T, want string) func(*engine.Result, error) {
	return func(result *engine.Result, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		if result.Output != want {
			t.Fatalf("the output is %.300q, want %q", result.Output, want)
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func killedWorker(t *testing.T, config Config) {
	workers := map[string]*os.Process{}
	for range 2 {
		worker := exec.CommandContext(t.Context(), os.Args[0], config.Client.HostPort, config.TaskQueue, config.Blobs)
		worker.Env, worker.Stderr = append(os.Environ(), workerVariable+"=1"), os.Stderr
		if err := worker.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = worker.Wait() })
		workers[strconv.Itoa(worker.Process.Pid)] = worker.Process
	}
	var starts []string
	options := on(engine.TaskWrote, func(event engine.Event) {
		if starts = append(starts, event.Task.ID); len(starts) == 1 {
			_ = workers[event.Text].Kill()
		}
	})
	workflow := workflowOf(task("a"), task("b"), task("c"), task("d"), task("join", "a", "b", "c", "d"))
	wantOutput(t, "join a b c d")((&Scheduler{Cluster: connect(t, config)}).Run(t.Context(), workflow, options))
	if !slices.Contains(starts[1:], starts[0]) {
		t.Errorf("the task of the killed worker did not start again: %v", starts)
	}
}

func stoppedWorker(t *testing.T, config Config) {
	cluster := connect(t, config)
	stop := work(t, &Worker{Cluster: cluster, Engine: engineOf(hang)})
	options := on(engine.TaskWrote, func(engine.Event) {
		stop()
		serve(t, config, func(context.Context, *engine.Job) (engine.Outcome, error) {
			return engine.Outcome{Output: "second"}, nil
		})
	})
	wantOutput(t, "second")((&Scheduler{Cluster: cluster}).Run(t.Context(), workflowOf(task("a")), options))
}

// shortOutage has every heartbeat fail for a while, as at a server that is restarting or over its rate limit.
func shortOutage(t *testing.T, config Config) {
	var starts atomic.Int32
	recovered, tell := context.WithCancel(t.Context())
	defer tell()
	until := sync.OnceValue(func() time.Time { return time.Now().Add(3 * heartbeatEvery) }) // longer than the SDK tries one
	config.Client.ConnectionOptions.DialOptions = []grpc.DialOption{grpc.WithChainUnaryInterceptor(
		func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
			if starts.Load() > 0 && strings.HasSuffix(method, "/RecordActivityTaskHeartbeat") {
				if time.Now().Before(until()) {
					return serviceerror.NewResourceExhausted(enums.RESOURCE_EXHAUSTED_CAUSE_RPS_LIMIT, "slow down")
				}
				tell()
			}
			return invoke(ctx, method, request, reply, conn, options...)
		})}
	scheduler := serve(t, config, func(ctx context.Context, _ *engine.Job) (engine.Outcome, error) {
		start := starts.Add(1)
		select {
		case <-recovered.Done():
		case <-ctx.Done():
		}
		return engine.Outcome{Output: fmt.Sprint("start ", start)}, ctx.Err()
	})
	wantOutput(t, "start 1")(scheduler.Run(t.Context(), workflowOf(task("a")), engine.Options{}))
}

func largeOutput(t *testing.T, config Config) {
	large := strings.Repeat("0123456789", 1<<20)
	scheduler := serve(t, config, func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		if len(job.Inputs) == 0 {
			return engine.Outcome{Output: large}, nil
		}
		return engine.Outcome{Output: fmt.Sprintf("%x", sha256.Sum256([]byte(job.Inputs[0].Output)))}, nil
	})
	result, err := scheduler.Run(t.Context(), workflowOf(task("make"), task("hash", "make")), engine.Options{KeepOutputs: true})
	wantOutput(t, fmt.Sprintf("%x", sha256.Sum256([]byte(large))))(result, err)
	if result.Tasks[0].Output != large {
		t.Errorf("the submitter got other text, of %d bytes", len(result.Tasks[0].Output))
	}
	if left, err := os.ReadDir(config.Blobs); err != nil || len(left) > 0 {
		t.Errorf("the run left %v in the blob store (%v)", left, err)
	}
}

func largeGraph(t *testing.T, config Config) {
	if info, _ := debug.ReadBuildInfo(); testing.Short() || slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("too slow for -short and for the race detector")
	}
	const size, width = 5000, 250
	var mu sync.Mutex
	executions := map[string]bool{}
	// Each task adds one to the sum of its inputs. They form chains, and the last takes all.
	scheduler := serve(t, config, func(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
		mu.Lock()
		executions[activity.GetInfo(ctx).WorkflowExecution.RunID] = true
		mu.Unlock()
		sum := 1
		for _, input := range job.Inputs {
			n, _ := strconv.Atoi(input.Output)
			sum += n
		}
		return engine.Outcome{Output: strconv.Itoa(sum)}, nil
	})
	workflow, last, want := workflowOf(), task("last"), 1
	for i := range size - 1 {
		next := task(strconv.Itoa(i))
		if i >= width {
			next.DependsOn = []string{strconv.Itoa(i - width)}
		}
		workflow.Tasks, last.DependsOn, want = append(workflow.Tasks, next), append(last.DependsOn, next.ID), want+i/width+1
	}
	workflow.Tasks = append(workflow.Tasks, last)
	finished := 0
	options := on(engine.TaskFinished, func(engine.Event) { finished++ })
	options.Parallel = 64
	wantOutput(t, strconv.Itoa(want))(scheduler.Run(t.Context(), workflow, options))
	if finished != size || len(executions) < 2 {
		t.Errorf("%d tasks finished in %d executions, want %d in several", finished, len(executions), size)
	}
}

func noWorker(t *testing.T, config Config) {
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	scheduler := Scheduler{Cluster: connect(t, config), OnNotice: func(text string) { cancel(errors.New(text)) }}
	_, err := scheduler.Run(ctx, workflowOf(task("a")), engine.Options{})
	wantError(t, err, "context canceled")
	wantError(t, context.Cause(ctx), "no worker")
}

func otherBlobs(t *testing.T, config Config) {
	serve(t, config, hang)
	config.Blobs = t.TempDir()
	_, err := (&Scheduler{Cluster: connect(t, config)}).Run(t.Context(), workflowOf(task("a")), engine.Options{})
	wantError(t, err, "every worker the same --blobs")
}

func callersDeadline(t *testing.T, config Config) {
	scheduler := serve(t, config, hang)
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second)
	defer cancel()
	result, err := scheduler.Run(ctx, workflowOf(task("a"), task("b", "a")), engine.Options{})
	wantError(t, err, "at the deadline of its caller")
	if result == nil || result.Tasks[0].Status != engine.Failure || result.Tasks[1].Status != engine.Skipped {
		t.Errorf("got %+v, want a failure and a skipped task", result)
	}
}

func terminated(t *testing.T, config Config) {
	var scheduler *Scheduler
	scheduler = serve(t, config, func(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
		if err := scheduler.Cluster.client.TerminateWorkflow(ctx, activity.GetInfo(ctx).WorkflowExecution.ID, "", "enough"); err != nil {
			t.Error(err)
		}
		return hang(ctx, job)
	})
	_, err := scheduler.Run(t.Context(), workflowOf(task("a"), task("b", "a")), engine.Options{})
	wantError(t, err, `task "a" failed: Temporal ended the run early`)
}

func workersPolicy(t *testing.T, config Config) {
	cluster := connect(t, config)
	work(t, &Worker{
		Cluster: cluster, Policy: policies.Policy{Env: []string{"A", "B"}, Timeout: time.Hour, Memory: policies.MiB},
		Engine: engineOf(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
			p := job.Policy
			return engine.Outcome{Output: fmt.Sprint(p.Env, p.Shell, p.Timeout, p.Memory == policies.MiB, job.RunStartedAt.IsZero())}, nil
		}),
	})
	options := engine.Options{Policy: policies.Policy{Env: []string{"B", "C"}, Shell: true, Memory: 2 * policies.MiB}}
	wantOutput(t, "[B] false 30s true false")((&Scheduler{Cluster: cluster}).Run(t.Context(), workflowOf(task("a")), options))
	wantOutput(t, "[A B] false 1h0m0s true false")((&Scheduler{Cluster: cluster, WorkerRights: true}).Run(t.Context(), workflowOf(task("a")), options))
}

func scriptFolders(t *testing.T, config Config) {
	project := func() string {
		dir := t.TempDir()
		err := os.CopyFS(dir, fstest.MapFS{
			"package.json":               {Data: []byte(`{"dependencies": {"name": "1"}}`)},
			"node_modules/name/index.js": {Data: []byte("module.exports = 'loaded'")},
		})
		if err != nil {
			t.Fatal(err)
		}
		return dir
	}
	granted, other, absent := project(), project(), filepath.Join(t.TempDir(), "absent")
	cluster, box := connect(t, config), sandbox.New(sandbox.Options{})
	t.Cleanup(func() { box.Close() })
	work(t, &Worker{Cluster: cluster, Engine: &engine.Engine{Sandbox: box, Steps: map[string]engine.Step{"step": lambda.Step{}}}, Policy: policies.Default(granted)})
	run := func(dir, scriptDir, source string) (*engine.Result, error) {
		only := task("a")
		only.Spec = lambda.Spec{Script: &sandbox.Script{Language: sandbox.JavaScript, Source: source, Dir: scriptDir}}
		return (&Scheduler{Cluster: cluster, WorkerRights: true}).Run(t.Context(), workflowOf(only), engine.Options{Dir: dir})
	}
	const load = "return require('name')"
	wantOutput(t, "loaded")(run(other, granted, load))
	_, err := run(granted, other, load)
	wantError(t, err, `Module "name" is blocked`)
	_, err = run(other, "", load)
	wantError(t, err, `Module "name" is blocked`)
	here, _ := policies.ResolvePath("", ".")
	wantOutput(t, filepath.Join(here, "flows"))(run(absent, filepath.Join(absent, "flows"), "return __dirname"))
}

func TestPathsMoveToTheWorkersFolder(t *testing.T) {
	here, _ := policies.ResolvePath("", ".")
	absent, outside := filepath.Join(t.TempDir(), "absent"), t.TempDir()
	p := plan{Dir: absent, Workflow: &engine.Workflow{Dir: filepath.Join(absent, "flows")}, Policy: policies.Policy{Read: []string{absent, outside}}}
	if _, err := p.relocate(); err != nil {
		t.Fatal(err)
	}
	got, want := slices.Concat(p.Policy.Read, []string{p.Dir, p.Workflow.Dir}), []string{here, outside, here, filepath.Join(here, "flows")}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLocalTasksAreRefused(t *testing.T) {
	local := task("map")
	local.Local = "git worktrees"
	_, err := new(Scheduler).Run(t.Context(), workflowOf(local), engine.Options{})
	wantError(t, err, `task "map" needs git worktrees`)
	if _, ok := errors.AsType[*sandbox.Error](err); !ok {
		t.Errorf("the error is a %T", err)
	}
}

func TestAdjustingCallsIsRefusedAndNotDropped(t *testing.T) {
	_, err := new(Scheduler).Run(t.Context(), workflowOf(task("a")), engine.Options{AdjustCall: func(call sandbox.Call) sandbox.Call { return call }})
	wantError(t, err, "AdjustCall")
}

func TestUnreachableServer(t *testing.T) {
	address := "127.0.0.1:" + freePort(t)
	_, err := Connect(t.Context(), configFor(t, address))
	wantError(t, err, "cannot reach Temporal at "+address)
}
