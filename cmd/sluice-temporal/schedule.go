package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/sluice-run/sluice/cmd/internal/handover"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/temporal"
)

// schedule submits the run that sluice asks for, and tells it all that happens.
func schedule(settings *handover.Settings, stdin io.Reader, stdout io.Writer) error {
	// These reach the whole process group. It is for sluice to say what they mean,
	// and if it has gone, there is still a run to cancel.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	in := json.NewDecoder(stdin)
	var request handover.Request
	if err := in.Decode(&request); err != nil {
		return fmt.Errorf("reading the run to submit: %w", err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	p := &parent{out: json.NewEncoder(stdout), answers: make(chan handover.Answer), cancel: cancel}
	p.out.SetEscapeHTML(false)
	go p.listen(in)

	end := new(handover.End)
	if result, err := p.submit(ctx, settings, &request); result == nil && err != nil {
		end = handover.Refusal(err)
	}
	p.send(handover.Message{End: end})
	return nil
}

// A parent is the sluice process at the other end of the pipes.
type parent struct {
	out     *json.Encoder
	answers chan handover.Answer
	cancel  context.CancelFunc
}

func (p *parent) submit(ctx context.Context, settings *handover.Settings, request *handover.Request) (*engine.Result, error) {
	if !request.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, request.Deadline)
		defer cancel()
	}
	cluster, err := connect(ctx, settings, nil)
	if err != nil {
		return nil, err
	}
	defer cluster.Close()
	if settings.Role == handover.Check {
		return nil, nil
	}
	options := engine.Options{
		Policy: request.Policy, Dir: request.Dir, RunID: request.RunID, Parallel: request.Parallel,
		Pins: request.Pins, Record: request.Record, KeepOutputs: request.KeepOutputs, OnEvent: p.tell,
	}
	if request.Reuse {
		options.Reuse = p.ask
	}
	scheduler := temporal.Scheduler{
		Cluster: cluster, WorkerRights: request.WorkerRights,
		OnNotice: func(text string) { p.send(handover.Message{Notice: text}) },
	}
	return scheduler.Run(ctx, request.Workflow, options)
}

func (p *parent) listen(in *json.Decoder) {
	defer close(p.answers)
	defer p.cancel()
	for {
		var answer handover.Answer
		if in.Decode(&answer) != nil {
			return
		}
		p.answers <- answer
	}
}

func (p *parent) send(message handover.Message) {
	if p.out.Encode(message) != nil {
		p.cancel()
	}
}

func (p *parent) tell(event engine.Event) {
	message := handover.Message{Event: &event}
	if event.Task != nil {
		message.Task = event.Task.ID
	}
	event.Task, event.Workflow = nil, nil
	p.send(message)
}

func (p *parent) ask(job *engine.Job) (engine.TaskResult, bool) {
	p.send(handover.Message{Task: job.Task.ID, Question: &handover.Question{Inputs: resultsOf(job.Inputs), After: resultsOf(job.After)}})
	if answer := <-p.answers; answer.Reused != nil {
		return *answer.Reused, true
	}
	return engine.TaskResult{}, false
}

func resultsOf(inputs []engine.Input) []engine.TaskResult {
	results := make([]engine.TaskResult, len(inputs))
	for i := range inputs {
		results[i] = inputs[i].TaskResult
		results[i].Logs, results[i].Group = nil, nil // or a group would travel once for each of its tasks
	}
	return results
}
