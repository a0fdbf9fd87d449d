// Package browser tests the pages in real browsers, against a real server on loopback.
package browser

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"sync"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Names under .test lead to loopback, and no other name leads anywhere.
const resolverRules = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

// Most of these start a process for each window, to draw parts of the browser that nobody sees.
const unusedFeatures = "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI," +
	"SpareRendererForSitePerProcess,AutofillServerCommunication,OptimizationHints,MediaRouter"

var chromium = engine{"Chromium", []string{"chromium"}, openChromium}

// startChromium returns the one browser that all the tests share.
var startChromium = sync.OnceValues(func() (context.Context, error) {
	path, _ := exec.LookPath("chromium") // require has found it
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-features", unusedFeatures),
		chromedp.Flag("force-prefers-reduced-motion", true), // drawing animations in software is most of the work
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", resolverRules),
	)...)
	ctx, cancel := chromedp.NewContext(allocator)
	atExit(func() { cancel(); stop() })
	return ctx, chromedp.Do(ctx)
})

func openChromium(s *site, d device) *tab {
	s.t.Helper()
	ctx, err := startChromium()
	s.check(err)
	return s.newTab(ctx, d, chromedp.WithNewBrowserContext())
}

type chromiumWindow struct{ *tab }

func (w chromiumWindow) perform(action chromedp.Action[chromedp.Void]) error {
	_, err := run(w.tab, action)
	return err
}

func (w chromiumWindow) navigate(address string) error { return w.perform(chromedp.Navigate(address)) }

func (w chromiumWindow) evaluate(expression string) (json.RawMessage, error) {
	return run(w.tab, chromedp.Evaluate[json.RawMessage](expression))
}

func (w chromiumWindow) click(at point) error {
	if w.touch {
		return w.perform(chromedp.TapXY(at.X, at.Y))
	}
	return w.perform(chromedp.MouseClickXY(at.X, at.Y))
}

func (w chromiumWindow) write(text string) error {
	call(w.tab, input.InsertText, input.InsertTextParams{Text: text})
	return nil
}

// strike sends each key's text with its going down, as a keyboard does. Sent later, Enter's could press what the key has opened.
func (w chromiumWindow) strike(keys string) error {
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		call(w.tab, input.DispatchKeyEvent, *down)
		call(w.tab, input.DispatchKeyEvent, *up)
	}
	return nil
}

func (w chromiumWindow) screenshot() ([]byte, error) { return run(w.tab, chromedp.CaptureScreenshot()) }
