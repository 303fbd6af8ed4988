package sandbox

import (
	"context"
	"errors"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/tape"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// startTape puts a player, a recorder, or both, between the worker and the broker.
func (s *session) startTape(ctx context.Context) {
	if record := s.call.Replay; record != nil {
		script, recorded := s.request.Script, record.call.Script
		s.player = tape.NewPlayer(ctx, &record.tape, tape.Stage{
			Live: s.broker, Dir: record.call.Dir, Zone: record.zone,
			ScriptDir: recorded.Dir, NewScriptDir: script.Dir, Mended: s.call.mended || script.Source != recorded.Source,
		})
		s.world = s.player
		s.request.Zone, s.request.Funcs, s.request.Seed = record.zone, record.funcs, record.tape.Seed
		if s.request.Clock = record.tape.Clock; len(s.request.Clock) == 0 {
			s.request.Clock = []int64{record.tape.Start}
		}
	}
	if s.call.Record {
		// As much as the lambda could have held.
		s.recorder = tape.NewRecorder(s.world, s.request.Seed, min(maxRecord, int64(s.call.Policy.MaxMemory())))
		s.world = s.recorder
	}
}

// maxRecord bounds the bytes of files and replies that one record keeps.
const maxRecord = 128 << 20

// finishTape adds the record and a replay's doubts to the result, and returns how the call ended.
func (s *session) finishTape(err error) error {
	if s.recorder != nil {
		s.result.Record = s.record(s.report)
	}
	if s.player == nil {
		return err
	}
	doubts, lacked := s.player.Finish()
	s.result.Warnings = append(s.result.Warnings, doubts...)
	if lacked == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if err != nil && strings.Contains(err.Error(), lacked.Message) {
		lacked = runtimes.AsError(err) // which has the place as well
	}
	s.result.Output = "" // the lambda may have caught the error, and gone on without its answer
	lacked.Code = CodeUnrecorded
	return lacked
}

func (s *session) record(report *wire.Done) *Record {
	record := &Record{
		call: Call{Script: s.request.Script, Input: s.call.Input, Policy: s.call.Policy, Dir: s.request.Dir},
		zone: s.request.Zone, funcs: s.request.Funcs, hosts: s.broker.Hosts(), tape: s.recorder.Finish(),
	}
	if record.tape.Killed = report == nil; report != nil {
		record.tape.Clock, record.tape.Used = report.Clock[:min(len(report.Clock), wire.MaxReadings)], report.Used
	}
	return record
}
