package sandbox

import (
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// log keeps an entry, cutting the one that passes the limit.
func (s *session) log(level runtimes.Level, text string) error {
	most := s.request.MaxLogs
	if s.logSize > most {
		return nil
	}
	room := most - s.logSize
	s.logSize += int64(len(text)) + wire.LogOverhead
	if int64(len(text)) > room {
		text = strings.Clone(text[:room])
	}
	switch level {
	case runtimes.LevelError, runtimes.LevelWarn, runtimes.LevelInfo, runtimes.LevelDebug:
	default:
		level = runtimes.LevelLog
	}
	if err := s.keep(Log{Level: level, Text: validUTF8(text)}); err != nil || s.logSize <= most {
		return err
	}
	return s.keep(Log{Level: runtimes.LevelWarn, Text: "[logs cut] " + policies.LimitLogs.Exceeded(most).Error()})
}

func (s *session) keep(entry Log) (err error) {
	s.result.Logs = append(s.result.Logs, entry)
	if s.call.OnLog == nil {
		return nil
	}
	defer func() { // the caller of Run cannot recover on this goroutine
		if cause := recover(); cause != nil {
			err = runtimes.Errorf(KindInternal, "OnLog panicked: %v", cause)
		}
	}()
	return s.mayStick(func() { s.call.OnLog(entry) })
}
