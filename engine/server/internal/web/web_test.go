package web_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine/server/internal/web"
)

func get(t *testing.T, path, etag string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	request.Header.Set("If-None-Match", etag)
	reply := httptest.NewRecorder()
	web.Handler().ServeHTTP(reply, request)
	return reply
}

func TestFilesHaveTheirTypeAndThePolicy(t *testing.T) {
	for path, kind := range map[string]string{
		"/": "text/html", "/assets/main.js": "text/javascript", "/assets/theme.css": "text/css", "/assets/icon.svg": "image/svg+xml",
	} {
		header := get(t, path, "").Header()
		if !strings.HasPrefix(header.Get("Content-Type"), kind) || !strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: headers %v", path, header)
		}
		if code := get(t, path, header.Get("ETag")).Code; code != http.StatusNotModified {
			t.Errorf("%s: status %d for a file that the browser has", path, code)
		}
	}
}

func TestOtherPathsAreNotFound(t *testing.T) {
	for _, path := range []string{"/runs", "/assets/", "/assets/missing.js"} {
		if code := get(t, path, "").Code; code != http.StatusNotFound {
			t.Errorf("%s: status %d", path, code)
		}
	}
}
