package handover

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sluice-run/sluice/engine"
)

// submit has a scheduler process run a workflow, and answers as the engine does.
func (c *Client) submit(ctx context.Context, role Role, workflow *engine.Workflow, options engine.Options) (*engine.Result, error) {
	cmd, err := c.Command(role)
	if err != nil {
		return nil, err
	}
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting %s: %w", program, err)
	}
	s := &submission{workflow: workflow, options: options, tasks: map[string]*engine.Task{}, out: json.NewEncoder(stdin), onNotice: c.OnNotice}
	s.learn(workflow.Tasks)
	deadline, _ := ctx.Deadline()
	err = s.out.Encode(Request{
		Workflow: workflow, Policy: options.Policy, WorkerRights: c.yields(workflow, options),
		Dir: options.Dir, RunID: options.RunID, Parallel: options.Parallel, Pins: options.Pins,
		Record: options.Record, KeepOutputs: options.KeepOutputs, Reuse: options.Reuse != nil, Deadline: deadline,
	})
	defer context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) { // a deadline, it keeps itself
			stdin.Close()
		}
	})()
	var end *End
	if err == nil {
		end, err = s.listen(json.NewDecoder(stdout))
	}
	stdin.Close()
	stdout.Close()
	exit := cmd.Wait()

	switch result := s.result; {
	case result != nil && result.Status == engine.Success:
		return result, nil
	case result != nil && result.Status == engine.Cancelled:
		return result, context.Canceled
	case result != nil:
		return result, result.Error
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case end != nil:
		return nil, end.Err()
	case complaint.Len() > 0:
		return nil, errors.New(strings.TrimPrefix(strings.TrimSpace(complaint.String()), "sluice: "))
	}
	return nil, fmt.Errorf("%s ended before the run did: %w", cmd.Path, cmp.Or(exit, err))
}

// A submission is a run that a scheduler process tells of.
type submission struct {
	workflow *engine.Workflow
	options  engine.Options
	tasks    map[string]*engine.Task
	out      *json.Encoder
	onNotice func(string)
	result   *engine.Result
}

func (s *submission) learn(tasks []engine.Task) {
	for i := range tasks {
		s.tasks[tasks[i].ID] = &tasks[i]
	}
}

func (s *submission) listen(in *json.Decoder) (*End, error) {
	for {
		var message Message
		switch err := in.Decode(&message); {
		case err != nil || message.End != nil:
			return message.End, err
		case message.Event != nil:
			s.pass(s.tasks[message.Task], *message.Event)
		case message.Question != nil:
			// This fails once the run is cancelled, and the process then waits for no answer.
			_ = s.out.Encode(s.answer(s.tasks[message.Task], message.Question))
		default:
			s.onNotice(message.Notice)
		}
	}
}

func (s *submission) pass(task *engine.Task, event engine.Event) {
	event.Task = task
	switch {
	case event.Type == engine.RunStarted:
		event.Workflow, s.options.RunID = s.workflow, event.RunID
	case event.Type == engine.RunFinished:
		s.result = event.Run
	case event.Type == engine.TaskFinished && event.Result.Group != nil:
		s.learn(event.Result.Group.Tasks)
	}
	if s.options.OnEvent != nil {
		s.options.OnEvent(event)
	}
}

func (s *submission) answer(task *engine.Task, question *Question) Answer {
	job := &engine.Job{
		Task: task, RunID: s.options.RunID, Policy: s.options.Policy, Dir: s.options.Dir,
		Inputs: s.inputs(question.Inputs), After: s.inputs(question.After),
	}
	if result, ok := s.options.Reuse(job); ok {
		return Answer{Reused: &result}
	}
	return Answer{}
}

func (s *submission) inputs(results []engine.TaskResult) []engine.Input {
	inputs := make([]engine.Input, len(results))
	for i := range results {
		inputs[i] = engine.Input{Task: s.tasks[results[i].ID], TaskResult: results[i]}
	}
	return inputs
}
