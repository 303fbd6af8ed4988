package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sluice-run/sluice/engine/server"
	"github.com/sluice-run/sluice/policies"
)

func TestPage(t *testing.T) {
	browser := startChromium(t)
	for name, test := range map[string]func(*page){
		"from the list to an error's line": findsAnError,
		"markup stays text":                keepsMarkupAsText,
		"a huge output comes in parts":     showsHugeOutputs,
		"500 tasks":                        drawsManyTasks,
		"resume from a task":               resumesFromATask,
		"playground":                       runsWhatIsTyped,
		"a link runs nothing":              waitsBeforeLinkedCode,
		"help, theme and errors":           helpsAndExplains,
	} {
		t.Run(name, func(t *testing.T) { test(newPage(browser, t, server.Options{})) })
	}
	t.Run("token, live run, cancel, resume and replay", func(t *testing.T) {
		var fetches atomic.Int32
		release := make(chan struct{})
		supplier := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fetches.Add(1)
			select {
			case <-release:
				fmt.Fprint(w, "12 bolts")
			case <-r.Context().Done():
			}
		}))
		t.Cleanup(supplier.Close)
		p := newPage(browser, t, server.Options{Token: "sesame", Policy: policies.Policy{}.AllowNet(supplier.Listener.Addr().String())})
		p.open(p.submit(false,
			lambda("ask", fmt.Sprintf(`return (await fetch(%q)).text()`, supplier.URL)),
			lambda("hold", `await new Promise((resolve) => setTimeout(resolve, 600_000)); return ''`, "ask")) + "?task=ask")

		p.sees("dialog", "needs a token")
		p.press("wrong" + kb.Enter)
		p.sees("dialog", "refused that token")
		p.press("sesame" + kb.Enter)
		p.sees(".node[data-status=running]", "ask")
		p.sees(".node[data-status=pending]", "hold")
		close(release)
		p.sees(".node[data-status=running]", "hold")
		p.sees(".inspector pre", "12 bolts")

		p.click("#cancel")
		p.sees(".heading .badge", "cancelled")
		p.click("#resume")
		p.sees(".node[data-status=running]", "hold")

		p.click("[data-tab=effects]")
		p.sees(".effects", supplier.URL)
		p.click("#replay")
		p.sees(".result", "same as recorded")
		p.press("e")
		p.retype(fmt.Sprintf(`return (await (await fetch(%q)).text()).toUpperCase()`, supplier.URL))
		p.sees("#result", "12 BOLTS")
		p.sees("#result", "differs from the record")
		if n := fetches.Load(); n != 1 {
			t.Errorf("the supplier was asked %d times, want once", n)
		}
	})
}

func findsAnError(p *page) {
	p.open("")
	p.sees(".empty", "No runs yet")
	p.submit(true,
		lambda("count", `return '12 bolts'`),
		lambda("save/all?", "console.warn('saving');\nrequire('fs').writeFileSync('stock.txt', 'x');\nreturn ''", "count"),
		lambda("tell", `return ''`, "save/all?"))
	p.sees("tbody tr", "failure")
	p.press("j" + kb.Enter)
	p.sees(".node[data-status=skipped]", "tell")
	p.press("x")
	p.sees(".error .wrong[data-number='2']", "writeFileSync")
	p.sees(".error .hint", "--allow-write")
	p.press("2")
	p.sees(".inputs", "12 bolts")
	p.press("3")
	p.sees(".logs [data-level=warn]", "saving")
	p.press("4t")
	p.do(chromedp.Reload())
	p.sees(".effects", "refused")
	p.sees(".row[aria-current]", "save/all?")
}

func resumesFromATask(p *page) {
	p.open(p.submit(true, lambda("draw", `return crypto.randomUUID()`)) + "?task=draw")
	p.until(`window.before = all('.text pre')[0].textContent`)
	p.click("#resume-from")
	p.until(`all('.text pre')[0].textContent !== window.before`)
}

func keepsMarkupAsText(p *page) {
	markup := `<img class=made src=/picture><h1 class=made>x</h1>`
	p.open(p.submit(true,
		lambda(markup, fmt.Sprintf(`console.log(%q); return %[1]q`, markup)),
		lambda("throws", `throw new Error(tasks[0].transformerOutput)`, markup)))
	for _, step := range []struct{ keys, selector string }{
		{"", ".node"}, {"j", ".text pre"}, {"3", ".logs"}, {"5", ".source"}, {"1t", ".row"}, {"j", ".message"}, {"2", ".inputs pre"},
	} {
		p.press(step.keys)
		p.sees(step.selector, markup)
		p.until(`all('.made').length === 0`)
	}
}

func showsHugeOutputs(p *page) {
	p.open(p.submit(true, lambda("big", `return '0123456789'.repeat(500_000)`)) + "?task=big")
	p.sees("figcaption", "4.8 MiB")
	p.until(`all('.text pre')[0].textContent.length === 50_000`)
	p.click(".text .more")
	p.until(`all('.text pre')[0].textContent.length === 100_000`)
}

func drawsManyTasks(p *page) {
	tasks := []object{lambda("link-0", "")}
	for i := 1; i < 200; i++ {
		tasks = append(tasks, lambda(fmt.Sprint("link-", i), "", fmt.Sprint("link-", i-1)))
	}
	for i := range 300 {
		tasks = append(tasks, lambda(fmt.Sprint("leaf-", i), "", "link-199"))
	}
	p.open(p.submit(true, tasks...))
	const boxes = `all('.node').map((node) => node.getBoundingClientRect())`
	const inView = `((box, view = all('.graph')[0].getBoundingClientRect()) =>
		box.left >= view.left && box.right <= view.right && box.top >= view.top && box.bottom <= view.bottom)`
	p.until(boxes + `.filter((box) => box.width > 20 && ` + inView + `(box)).length === 500`)
	p.until(boxes + `.every((a, i, list) => list.slice(0, i).every((b) => a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom))`)

	// chromedp types a key's character even when the page has taken the key as a shortcut.
	p.press("/" + kb.Backspace + "leaf-277" + kb.Enter + kb.Escape)
	p.sees(".inspector h2", "leaf-277")
	const found = `all('.node:not(.faded)').map((node) => node.getBoundingClientRect())`
	p.until(found + `.filter((box) => box.width > 150 && ` + inView + `(box)).length === 1`)
	p.do(chromedp.DragAndDropXY(800, 700, 60, 200, 3))
	p.until(`!` + found + `.some((box) => ` + inView + `(box))`)
	p.press("0")
	p.until(boxes + `.every((box) => ` + inView + `(box))`)
	p.press("t")
	p.until(`all('.row:not([hidden])').length === 1`)
}

func runsWhatIsTyped(p *page) {
	p.open("playground")
	p.click("#run")
	p.sees("#result pre", `"bolts"`)
	p.retype("return 6 * missing")
	p.sees("#result .message", "missing is not defined")
	p.sees(".editor .wrong", "missing")
	p.retype("return 6 * 7")
	p.sees("#result pre", "42")
	p.do(chromedp.Reload())
	p.sees(".editor .line", "return 6 * 7")
}

func waitsBeforeLinkedCode(p *page) {
	p.open("playground?" + url.Values{"script": {"return tasks[0].workerOutput + 1"}, "inputs": {`["no. "]`}}.Encode())
	p.sees("#result", "came with the link")
	p.click(".editor textarea")
	p.press("2")
	p.until(`history.state?.params.script.endsWith('12')`) // saved at the moment when it would run
	if n := p.posts.Load(); n != 0 {
		p.t.Errorf("%d requests before the user asked for one", n)
	}
	p.do(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl)))
	p.sees("#result pre", "no. 12")
	if n := p.posts.Load(); n != 1 {
		p.t.Errorf("%d requests, want one", n)
	}
}

func helpsAndExplains(p *page) {
	p.open("runs/missing")
	p.sees("[role=alert]", `there is no run "missing"`)
	p.press("?")
	p.sees("dialog", "Next failed task")
	p.press(kb.Escape)
	p.until(`!all('dialog').length && (window.before = getComputedStyle(document.body).backgroundColor)`)
	p.press("d")
	p.until(`getComputedStyle(document.body).backgroundColor !== window.before`)
	p.site.Close()
	p.press("r")
	p.sees("[role=alert]", "does not answer")
}
