package web_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/server"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/sandbox"
)

// patience is how long a step may take on a busy machine.
const patience = 30 * time.Second

func startChromium(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root, it starts no other way
	allocator, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	browser, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// A page is a browser tab on a server of its own. It fails the test if the tab
// throws, breaks the content policy, or sends a request anywhere else.
type page struct {
	t       *testing.T
	tab     context.Context
	site    *httptest.Server
	options server.Options
	// posts counts the tab's requests that could run code.
	posts atomic.Int32
}

func newPage(browser context.Context, t *testing.T, options server.Options) *page {
	history, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	box := sandbox.New(sandbox.Options{})
	options.Engine, options.Store = &engine.Engine{Sandbox: box, Steps: steps.Standard()}, history
	api := server.New(options)
	tab, closeTab := chromedp.NewContext(browser)
	p := &page{t: t, tab: tab, site: httptest.NewServer(api), options: options}
	t.Cleanup(func() {
		closeTab()
		_ = api.Shutdown(t.Context()) // which has ended, so runs are cancelled
		p.site.Close()
		box.Close()
		history.Close()
	})
	p.watch()
	p.do(chromedp.EmulateViewport(1360, 820))
	return p
}

func (p *page) watch() {
	err := chromedp.Listen(p.tab, func(event any) {
		sent, ok := event.(*network.EventRequestWillBeSent)
		if !ok {
			return
		}
		if !strings.HasPrefix(sent.Request.URL, p.site.URL+"/") {
			p.t.Errorf("a request left the server: %s", sent.Request.URL)
		}
		if sent.Request.Method == http.MethodPost {
			p.posts.Add(1)
		}
	})
	if err != nil {
		p.t.Fatal(err)
	}
	ctx, stop := context.WithCancel(p.tab)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" {
				p.t.Errorf("the console says: %s", message)
			}
		}
	}()
	p.t.Cleanup(func() { stop(); <-done })
}

type object = map[string]any

func lambda(id, script string, dependencies ...string) object {
	return object{"id": id, "taskType": "transformer", "lambdaScript": script, "dependencies": dependencies}
}

// submit starts a run, and returns the route of its page.
func (p *page) submit(wait bool, tasks ...object) string {
	p.t.Helper()
	body, _ := json.Marshal(object{"wait": wait, "workflow": object{"name": "Stock report", "tasks": tasks}})
	request, _ := http.NewRequestWithContext(p.t.Context(), http.MethodPost, p.site.URL+"/v1/runs", bytes.NewReader(body))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + p.options.Token}}
	reply, err := p.site.Client().Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer reply.Body.Close()
	var run object
	if err := json.NewDecoder(reply.Body).Decode(&run); err != nil || run["runId"] == nil {
		p.t.Fatalf("the run did not start: %v, %v", run, err)
	}
	return fmt.Sprint("runs/", run["runId"])
}

func (p *page) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.tab, patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// open loads the page afresh, as a link from elsewhere would.
func (p *page) open(route string) {
	p.t.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.site.URL+"/#/"+route))
}

func (p *page) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func (p *page) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// retype puts text in the place of the editor's.
func (p *page) retype(text string) {
	p.t.Helper()
	p.click(".editor textarea")
	p.until(`(document.activeElement.select(), true)`)
	p.press(text)
}

// until waits for a JavaScript condition, in which all(selector) lists elements.
func (p *page) until(condition string) {
	p.t.Helper()
	script := `((all) => Boolean(` + condition + `))((selector) => [...document.querySelectorAll(selector)])`
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(p.tab, chromedp.Evaluate[bool](script))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			text, _ := chromedp.Run(p.tab, chromedp.Evaluate[string](`document.body.innerText.slice(0, 1000)`))
			p.t.Fatalf("never true (%v): %s\nThe page says:\n%s", err, condition, text)
		}
	}
}

// sees waits for an element that holds the text.
func (p *page) sees(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`all(%q).some((element) => element.textContent.includes(%q))`, selector, text))
}
