package main

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"time"
)

// newLoopback starts the server that tests fetch from.
func newLoopback() *httptest.Server {
	mux := http.NewServeMux()
	route := func(path string, serve func(w http.ResponseWriter, r *http.Request, number func(string) int)) {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			serve(w, r, func(name string) int {
				n, _ := strconv.Atoi(r.URL.Query().Get(name))
				return n
			})
		})
	}
	route("/echo", func(w http.ResponseWriter, r *http.Request, _ func(string) int) {
		headers, query := map[string]string{"host": r.Host}, map[string]string{}
		for name, values := range r.Header {
			headers[strings.ToLower(name)] = strings.Join(values, ", ")
		}
		for name, values := range r.URL.Query() {
			query[name] = values[len(values)-1]
		}
		body, _ := io.ReadAll(r.Body)
		_ = json.NewEncoder(w).Encode(map[string]any{"method": r.Method, "query": query, "headers": headers, "body": string(body)})
	})
	route("/status", func(w http.ResponseWriter, _ *http.Request, number func(string) int) {
		w.WriteHeader(number("code"))
		_, _ = io.WriteString(w, `{"error":"asked for"}`)
	})
	route("/redirect", func(w http.ResponseWriter, r *http.Request, number func(string) int) {
		w.Header().Set("Location", r.URL.Query().Get("to"))
		w.WriteHeader(cmp.Or(number("code"), http.StatusFound))
	})
	route("/slow", func(w http.ResponseWriter, r *http.Request, number func(string) int) {
		select {
		case <-time.After(time.Duration(number("ms")) * time.Millisecond):
			_, _ = io.WriteString(w, `"slow"`)
		case <-r.Context().Done():
		}
	})
	route("/gzip", func(w http.ResponseWriter, _ *http.Request, _ func(string) int) {
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		_, _ = io.WriteString(packed, `{"packed":"é"}`)
		_ = packed.Close()
	})
	route("/endless", func(w http.ResponseWriter, _ *http.Request, number func(string) int) {
		var out io.Writer = w
		if number("gzip") == 1 {
			w.Header().Set("Content-Encoding", "gzip")
			out, _ = gzip.NewWriterLevel(w, gzip.BestSpeed)
		}
		for zeros := make([]byte, 1<<20); ; {
			if _, err := out.Write(zeros); err != nil {
				return
			}
		}
	})
	route("/bytes", func(w http.ResponseWriter, _ *http.Request, number func(string) int) {
		data := make([]byte, number("n"))
		for i := range data {
			data[i] = byte(i)
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Content-Length", strconv.Itoa(len(data)))
		_, _ = w.Write(data)
	})
	route("/cookies", func(w http.ResponseWriter, _ *http.Request, _ func(string) int) {
		w.Header()["Set-Cookie"], w.Header()["X-Twice"] = []string{"a=1", "b=2"}, []string{"x", "y"}
		_, _ = io.WriteString(w, "{}")
	})
	route("/v1/chat/completions", func(w http.ResponseWriter, _ *http.Request, _ func(string) int) {
		_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"- low: Nothing much"}}],"usage":{"prompt_tokens":7,"completion_tokens":3}}`)
	})
	route("/", func(w http.ResponseWriter, _ *http.Request, _ func(string) int) {
		w.WriteHeader(http.StatusNotFound)
		_, _ = io.WriteString(w, `{"error":"not found"}`)
	})
	return httptest.NewServer(mux)
}
