package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// Check parses the workflow's lambdas without running them, within the policy's
// limits. Its error joins one for each script that does not parse: a
// *sandbox.Error, wrapped with the task's id.
func (e *Engine) Check(ctx context.Context, workflow *Workflow, policy policies.Policy) error {
	var problems []error
	checked := map[sandbox.Script]error{}
	for i := range workflow.Tasks {
		task := &workflow.Tasks[i]
		lister, ok := e.Steps[task.Step].(ScriptLister)
		if !ok {
			continue
		}
		scripts, err := lister.Scripts(task)
		if err != nil {
			problems = append(problems, task.problem(err))
		}
		for _, script := range scripts {
			err, seen := checked[script]
			if !seen {
				_, err = e.Sandbox.Check(ctx, script, policy)
				checked[script] = err
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				problems = append(problems, fmt.Errorf("task %q: %w", task.ID, err))
			}
		}
	}
	return errors.Join(problems...)
}
