package main

import (
	"context"
	_ "embed"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

//go:embed taps_stopwatch.js
var stopwatch string

// phone is a slowed page in a browser of its own, at the far end of a slow link.
type phone struct {
	ctx   context.Context
	link  *slowLink
	close func()
}

func openPhone(browser context.Context, at place, rate float64) (*phone, error) {
	link, err := newSlowLink(at.seat.Address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	p, site := &phone{ctx, link, func() { cancel(); link.Close() }}, "http://"+link.Addr().String()
	err = chromedp.Do(ctx, chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	if err == nil {
		_, err = chromedp.Call(ctx, network.SetCookie, network.SetCookieParams{Name: "statline", Value: at.seat.Token, URL: site})
	}
	if err == nil {
		err = chromedp.Do(ctx, chromedp.Navigate(site+at.path))
	}
	if err == nil {
		_, err = evaluate[bool](p, stopwatch)
	}
	if err == nil {
		_, err = chromedp.Call(ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: rate})
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func evaluate[T any](p *phone, script string) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, 20*time.Second)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		err = fmt.Errorf("%.80s: %w", script, err)
	}
	return result, err
}

// press says when a control was pressed and its result shown, in milliseconds, and which event the page has come to.
type press struct {
	At, Shown float64
	Seq       int64
	Logged    bool
}

func (p *phone) press(selector string) (press, error) {
	return evaluate[press](p, fmt.Sprintf("stopwatch.press(%q)", selector))
}

// showed returns when the page first showed an event.
func (p *phone) showed(seq int64) (float64, error) {
	return evaluate[float64](p, fmt.Sprintf("stopwatch.showed(%d)", seq))
}
