package server

import (
	"archive/zip"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/sluice-run/sluice/engine"
)

// A deliverable is a task's result as a Markdown file.
type deliverable struct {
	Filename    string `json:"filename"`
	Size        int    `json:"size"`
	MimeType    string `json:"mimeType"`
	DownloadURL string `json:"downloadUrl,omitempty"`
	taskID      string
}

// deliverableOf returns the text of a task's file in two parts, which are empty if it has none.
func deliverableOf(task *engine.TaskResult) (head, body string) {
	switch {
	case task.Status == engine.Success && strings.TrimSpace(task.Output) != "":
		return "# Task Output: " + task.ID + "\n\n", task.Output
	case task.Status == engine.Failure:
		head = fmt.Sprintf("# Task Failure Report: %s\n\n%v\n", task.ID, task.Error)
		if task.Output != "" {
			head += "\n## Last output\n\n"
		}
		return head, task.Output
	}
	return "", ""
}

// maxStem leaves room for a suffix within the 255 bytes that file systems allow.
const maxStem = 200

// stemOf makes of a task's id the start of a name that is one plain file on any system.
func stemOf(id string) string {
	stem := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(id[:min(len(id), maxStem)], ""))
	if stem = strings.ReplaceAll(stem, "..", "__"); strings.HasPrefix(stem, ".") {
		return "_" + stem[1:]
	}
	return stem
}

// deliverables needs the board's lock.
func (b *board) deliverables() []deliverable {
	files, taken := []deliverable{}, map[string]bool{}
	for i, c := range b.cards {
		stem := stemOf(c.ID)
		for taken[strings.ToLower(stem)] {
			stem = fmt.Sprint(stem, "-", i+1)
		}
		taken[strings.ToLower(stem)] = true
		suffix := "-output.md"
		if c.Status == engine.Failure {
			suffix = "-FAILURE-REPORT.md"
		}
		if c.size > 0 {
			files = append(files, deliverable{Filename: stem + suffix, Size: c.size, MimeType: "text/markdown", taskID: c.ID})
		}
	}
	return files
}

func (b *board) downloads() []deliverable {
	b.mu.Lock()
	defer b.mu.Unlock()
	files := b.deliverables()
	for i := range files {
		files[i].DownloadURL = "/api/execution-deliverable/" + b.id + "/" + url.PathEscape(files[i].Filename)
	}
	return files
}

func listDeliverables(w http.ResponseWriter, _ *http.Request, b *board) error {
	return reply(w, http.StatusOK, object{"executionId": b.id, "status": b.state().Status, "deliverables": b.downloads()})
}

func attach(w http.ResponseWriter, contentType, filename string) {
	w.Header().Set("Content-Type", contentType)
	disposition := `attachment; filename="` + filename + `"` // stemOf has left no quote
	if strings.ContainsFunc(filename, func(r rune) bool { return r > unicode.MaxASCII }) {
		disposition = mime.FormatMediaType("attachment", map[string]string{"filename": filename})
	}
	w.Header().Set("Content-Disposition", disposition)
}

func writeDeliverable(w io.Writer, task engine.TaskResult) error {
	head, body := deliverableOf(&task)
	_, err := io.WriteString(w, head+body)
	return err
}

func (s *Server) sendDeliverable(w http.ResponseWriter, r *http.Request, b *board) error {
	wanted, available := r.PathValue("filename"), []string{}
	for _, file := range b.downloads() {
		if available = append(available, file.Filename); file.Filename != wanted {
			continue
		}
		tasks, err := s.readTasks(r.Context(), b.id)
		if err != nil {
			return err
		}
		result, err := tasks.load(r.Context(), file.taskID)
		if err == nil {
			attach(w, "text/markdown; charset=utf-8", file.Filename)
			_ = writeDeliverable(w, result) // a client that has left needs no answer
		}
		return err
	}
	return refuse(http.StatusNotFound, "the execution has no such file").with("filename", wanted).with("availableFiles", available)
}

func (s *Server) zipDeliverables(w http.ResponseWriter, r *http.Request, b *board) error {
	files := b.downloads()
	if len(files) == 0 {
		return refuse(http.StatusNotFound, "the execution has no deliverables")
	}
	tasks, err := s.readTasks(r.Context(), b.id)
	if err != nil {
		return err
	}
	attach(w, "application/zip", "execution-"+b.id+"-deliverables.zip")
	archive := zip.NewWriter(w)
	for _, file := range files {
		result, err := tasks.load(r.Context(), file.taskID)
		if err != nil {
			s.log(r, err)
			return nil // without its directory, the archive does not pass for a whole one
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: file.Filename, Method: zip.Deflate, Modified: time.Now()})
		if err != nil || writeDeliverable(entry, result) != nil {
			break // the client has left
		}
	}
	_ = archive.Close() // likewise
	return nil
}
