package document

import (
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A weight is an amount of a workflow: so many values, with so many bytes of text.
type weight struct{ values, bytes int64 }

// A budget bounds what a short file can grow to. Whatever it repeats, through an
// alias or a name, counts as a copy, since readers and the history treat it as one.
type budget struct {
	spent, most weight
	exceeded    bool
}

func newBudget(policy policies.Policy) *budget {
	return &budget{most: weight{policy.Max(policies.LimitValues), policy.Max(policies.LimitWorkflow)}}
}

// Exceeded records that the file goes past a limit of the policy. Readers then
// leave parts of it out, so what they find after that is not recorded.
func (d *Document) Exceeded(at *Node, limit policies.Limit) { d.exceeded(at, limit, "") }

func (d *Document) exceeded(at *Node, limit policies.Limit, counting string) {
	refusal := limit.Exceeded(d.Policy.Max(limit))
	if report := d.Errorf(at, "%s%s", refusal.Reason, counting).Hint("%s", refusal.Fix); report.err != nil {
		report.err.Kind = sandbox.KindLimit
	}
	d.budget.exceeded = true
}

// Spend counts values and bytes that the workflow gains at a place, beyond those
// of its text. Once it is past a limit, it records that and returns false for good.
func (d *Document) Spend(at *Node, values, bytes int) bool {
	return d.spend(at, weight{int64(values), int64(bytes)})
}

func (d *Document) spend(at *Node, more weight) bool {
	b := d.budget
	if b.exceeded {
		return false
	}
	b.spent.values, b.spent.bytes = b.spent.values+more.values, b.spent.bytes+more.bytes
	switch {
	case b.spent.values > b.most.values:
		d.exceeded(at, policies.LimitValues, ", with all that it repeats")
	case b.spent.bytes > b.most.bytes:
		d.exceeded(at, policies.LimitWorkflow, ", with all that it repeats or includes")
	}
	return !b.exceeded
}

// Exhausted reports whether the file has gone past a limit.
func (d *Document) Exhausted() bool { return d.budget.exceeded }

// Repeat is Spend for one more use of a part of the file.
func (d *Document) Repeat(at, part *Node) bool {
	return !d.budget.exceeded && d.spend(at, part.weigh())
}

// AllowsTasks reports whether a run may have so many tasks, and records it if not.
func (d *Document) AllowsTasks(at *Node, count int) bool {
	if int64(count) > d.Policy.Max(policies.LimitTasks) {
		d.Exceeded(at, policies.LimitTasks)
	}
	return !d.budget.exceeded
}

func (n *Node) weigh() (total weight) {
	if n == nil {
		return total
	}
	total = weight{1, int64(len(n.Text))}
	for i := range n.children {
		child := n.children[i].weigh()
		total.values, total.bytes = total.values+child.values, total.bytes+child.bytes
	}
	return total
}
