package temporal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	commonpb "go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	historypb "go.temporal.io/api/history/v1"
	"go.temporal.io/api/serviceerror"
	taskqueuepb "go.temporal.io/api/taskqueue/v1"
	"go.temporal.io/api/workflowservice/v1"
	sdk "go.temporal.io/sdk/temporal"
	"google.golang.org/grpc/codes"
)

// longPoll is a little more than the minute for which a server holds a request open.
const longPoll = 70 * time.Second

// news is one thing that the reader of a history has to tell.
type news struct {
	note   *note
	notice string
	// end says why no more notes will come.
	end error
}

// watch sends the notes of a workflow, through all its executions, until it or ctx ends.
func (c *Cluster) watch(ctx context.Context, id, execution string, out chan<- news) {
	send := func(n news) {
		select {
		case out <- n:
		case <-ctx.Done():
		}
	}
	request := &workflowservice.GetWorkflowExecutionHistoryRequest{
		Namespace: c.namespace, Execution: &commonpb.WorkflowExecution{WorkflowId: id, RunId: execution}, WaitNewEvent: true,
	}
	var seen int64 // the id of the last event of this execution
	for ctx.Err() == nil {
		polling, cancel := context.WithTimeout(ctx, longPoll)
		page, err := c.client.WorkflowService().GetWorkflowExecutionHistory(polling, request)
		cancel()
		switch {
		case passing(err):
			send(news{notice: fmt.Sprintf("waiting for Temporal at %s, which does not answer", c.address)})
			time.Sleep(time.Second)
			continue
		case err != nil && request.NextPageToken != nil:
			// The server can refuse its own token, as it does while a workflow continues as new.
			request.NextPageToken = nil
			continue
		case err != nil:
			send(news{end: fmt.Errorf("following the run on Temporal at %s: %w", c.address, err)})
			return
		}
		request.NextPageToken = page.GetNextPageToken()
		for _, event := range page.GetHistory().GetEvents() {
			if event.GetEventId() <= seen {
				continue
			}
			seen = event.GetEventId()
			if next := event.GetWorkflowExecutionContinuedAsNewEventAttributes(); next != nil {
				request.Execution.RunId, request.NextPageToken, seen = next.GetNewExecutionRunId(), nil, 0
			} else if n := c.read(event); n.note != nil {
				send(n)
			} else if n.end != nil {
				send(n)
				return
			}
		}
	}
}

// passing reports whether a request that failed may succeed later.
func passing(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) ||
		slices.Contains([]codes.Code{codes.Unavailable, codes.DeadlineExceeded, codes.ResourceExhausted}, serviceerror.ToStatus(err).Code())
}

func (c *Cluster) read(event *historypb.HistoryEvent) news {
	switch event.GetEventType() {
	case enums.EVENT_TYPE_MARKER_RECORDED:
		// The SDK replays old histories by these two names, so it cannot change them.
		if marker := event.GetMarkerRecordedEventAttributes(); marker.GetMarkerName() == "SideEffect" {
			n := new(note)
			if err := c.converter.FromPayloads(marker.GetDetails()["data"], n); err != nil {
				return news{end: err}
			}
			return news{note: n}
		}
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_FAILED:
		failure := event.GetWorkflowExecutionFailedEventAttributes().GetFailure()
		return news{end: explain(sdk.GetDefaultFailureConverter().FailureToError(failure))}
	case enums.EVENT_TYPE_WORKFLOW_EXECUTION_TERMINATED, enums.EVENT_TYPE_WORKFLOW_EXECUTION_TIMED_OUT,
		enums.EVENT_TYPE_WORKFLOW_EXECUTION_CANCELED, enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED:
		return news{end: fmt.Errorf("Temporal ended the run early, with the event %v", event.GetEventType())}
	default:
	}
	return news{}
}

// unattended reports whether the server knows that no worker has asked for work lately.
func (c *Cluster) unattended(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	queue, err := c.client.DescribeTaskQueue(ctx, c.queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	return err == nil && !slices.ContainsFunc(queue.GetPollers(), func(poller *taskqueuepb.PollerInfo) bool {
		return time.Since(poller.GetLastAccessTime().AsTime()) < longPoll
	})
}

// request bounds a call that a user is waiting for, and that must be made even if ctx has ended.
func request(ctx context.Context, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), dialTimeout)
	defer cancel()
	return unlessOver(call(ctx))
}

// unlessOver drops the error of a request that came after the workflow's end, which its history tells of.
func unlessOver(err error) error {
	if _, over := errors.AsType[*serviceerror.NotFound](err); over {
		return nil
	}
	return err
}
