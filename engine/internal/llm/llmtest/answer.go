package llmtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
)

// pieceLength is the characters in a chunk: few, so that words and keys get split.
const pieceLength = 5

type object map[string]any

func (o object) String() string {
	data, _ := json.Marshal(o) // it holds only strings, numbers and their lists
	return string(data)
}

func (r Rule) finish() string {
	if len(r.ToolCalls) > 0 {
		return cmp.Or(r.Finish, "tool_calls")
	}
	return cmp.Or(r.Finish, "stop")
}

func (r Rule) usage() object {
	if r.NoUsage {
		return nil
	}
	return object{"prompt_tokens": InputTokens, "completion_tokens": OutputTokens}
}

func (r Rule) whole(w http.ResponseWriter) {
	var calls []object
	for i, call := range r.ToolCalls {
		calls = append(calls, r.call(i, call.Arguments))
	}
	message := object{"role": "assistant", "content": r.Reply, "tool_calls": calls}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, object{"choices": []object{{"message": message, "finish_reason": r.finish()}}, "usage": r.usage()})
}

func (r Rule) call(i int, arguments string) object {
	call := r.ToolCalls[i]
	return object{"index": i, "id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": arguments}}
}

func (r Rule) stream(w http.ResponseWriter, withUsage bool) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(data any) {
		fmt.Fprintf(w, "data: %v\n\n", data)
		w.(http.Flusher).Flush()
	}
	delta := func(delta object) { send(object{"choices": []object{{"delta": delta}}}) }
	delta(object{"role": "assistant", "content": nil})
	for piece := range slices.Chunk([]rune(r.Reply), pieceLength) {
		delta(object{"content": string(piece)})
	}
	for i, call := range r.ToolCalls {
		delta(object{"tool_calls": []object{r.call(i, "")}})
		for piece := range slices.Chunk([]rune(call.Arguments), pieceLength) {
			delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": string(piece)}}}})
		}
	}
	if r.CutOff {
		return
	}
	send(object{"choices": []object{{"delta": object{}, "finish_reason": r.finish()}}})
	if withUsage && !r.NoUsage {
		send(object{"choices": []object{}, "usage": r.usage()})
	}
	send("[DONE]")
}
