package sandbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/sluice-run/sluice/sandbox/internal/tape"
)

// CacheKey returns a hash of all that decides a call before it starts: the script,
// the input less its durations and execution id, the policy, the folders, the
// time zone, and the version of the runtime.
func (s *Sandbox) CacheKey(call Call) (string, error) {
	call.Input.Meta.ExecutionID = ""
	call.Input.Tasks = slices.Clone(call.Input.Tasks)
	for i := range call.Input.Tasks {
		call.Input.Tasks[i].Duration = 0
	}
	session, err := s.prepare(&call)
	if err != nil {
		return "", err
	}
	defer session.broker.Close()
	runtime, err := s.version(call)
	if err != nil {
		return "", err
	}
	request := session.request.Call
	request.Script.Source = ""
	if request.Zone == "" { // a system zone with no name
		request.Zone = fmt.Sprint(time.Unix(0, 0).Local(), time.Date(2025, 1, 1, 0, 0, 0, 0, time.Local), time.Date(2025, 7, 1, 0, 0, 0, 0, time.Local))
	}
	head, err := json.Marshal([]any{runtime, request, call.Policy})
	if err != nil {
		return "", fmt.Errorf("making the key of a call: %w", err)
	}
	hash := sha256.New()
	for _, part := range append([]string{string(head), call.Script.Source, string(request.Input)}, session.texts...) {
		fmt.Fprintf(hash, "%d:", len(part))
		_, _ = io.WriteString(hash, part) // a hash cannot fail
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Changed asks the world again for each file, variable and module that a
// record's call read, and returns the effects whose answers are no longer the
// same. It repeats no write or fetch. What ctx leaves no time for counts as changed.
func (s *Sandbox) Changed(ctx context.Context, record *Record) []Effect {
	if len(record.tape.Effects) == 0 {
		return nil
	}
	b := s.newBroker(record.call.Policy, record.call.Dir, record.call.Script.Dir)
	defer b.Close()
	var changed []tape.Effect
	if !await(ctx.Done(), func() { changed = record.tape.Changed(ctx, b) }) {
		return record.Effects()
	}
	return summarize(changed)
}

// version names the code that would run a call: the worker's binary, and for Python the interpreter.
func (s *Sandbox) version(call Call) (string, error) {
	version, err := s.binaryVersion()
	if err != nil || call.Script.Language != Python {
		return version, err
	}
	interpreter, err := s.pythonInterpreter(call.Policy)
	if err != nil {
		return "", err
	}
	stamp, err := stampFile(interpreter.Path)
	return fmt.Sprint(version, interpreter.Path, interpreter.Version, stamp), err
}

func (s *Sandbox) stampBinary() (string, error) {
	binary, err := s.binary()
	if err != nil {
		return "", err
	}
	return stampFile(binary)
}

// stampFile tells two builds apart without reading them.
func stampFile(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", fmt.Errorf("finding the runtime's version: %w", err)
	}
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano()), nil
}
