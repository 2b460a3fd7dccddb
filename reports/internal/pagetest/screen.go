package pagetest

import "github.com/chromedp/chromedp"

// Screen returns what the window shows, as a PNG file.
func (p *Page) Screen() []byte {
	p.t.Helper()
	p.settle()
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.must(err)
	return picture
}
