package server

import (
	"net"
	"net/http"
	"strconv"

	"github.com/sluice-run/sluice/sandbox"
)

func (s *Server) replayTask(w http.ResponseWriter, r *http.Request) error {
	var request struct {
		Script  *string `json:"script"`
		Call    *int    `json:"call"`
		Effects bool    `json:"effects"`
	}
	if err := s.readJSON(w, r, &request); err != nil {
		return err
	}
	task, err := s.findTask(r)
	if err != nil {
		return err
	}
	calls := task.calls
	if len(calls) == 0 {
		return refuse(http.StatusConflict, "task %q has called no lambda, so there is nothing to replay", task.ID)
	}
	index := len(calls) - 1
	if request.Call != nil {
		if index = *request.Call; index < 0 || index >= len(calls) {
			return refuse(http.StatusBadRequest, `"call" must be from 0 to %d, not %d`, len(calls)-1, index)
		}
	}
	call := calls[index].Record.Call()
	call.Policy, call.Record = s.options.Policy.Narrow(call.Policy), request.Effects
	if request.Script != nil && *request.Script != encodeSource(call.Script) {
		if err := s.checkRecord(call.Replay); err != nil {
			return refuse(http.StatusForbidden, "another script may not see what this call read, which is beyond the server's policy: %v", err)
		}
		if call.Script.Source, err = decodeSource(call.Script.Language, *request.Script); err != nil {
			return err
		}
	}
	return reply(w, http.StatusOK, s.call(r.Context(), call))
}

// checkRecord says whether the server's policy grants all the files and hosts
// whose contents a record holds. A replay hands them over without asking.
func (s *Server) checkRecord(record *sandbox.Record) error {
	used, paths := record.Rights(), s.options.Policy.Paths(s.options.Dir)
	for _, path := range used.Read {
		if err := paths.CheckRead(path); err != nil {
			return err
		}
	}
	for _, address := range used.Net {
		host, portText, _ := net.SplitHostPort(address) // if it is malformed, no policy grants it
		port, _ := strconv.Atoi(portText)
		if err := s.options.Policy.CheckHost(host, port); err != nil {
			return err
		}
	}
	return nil
}
