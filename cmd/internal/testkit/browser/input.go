package browser

import (
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Spot is a place on the page, in CSS pixels.
type Spot struct{ X, Y float64 }

// Find returns the middle of the element that an XPath finds. It asks the page where that
// is, since chromedp's own copy of the document can be stale just after a page has changed.
func (b Tab) Find(path string) (middle Spot) {
	b.Helper()
	_, err := fmt.Sscan(b.Value(fmt.Sprintf(`((element) => {
		element.scrollIntoView({block: "center", behavior: "instant"});
		const box = element.getClientRects()[0];
		return (box.x + box.width / 2) + " " + (box.y + box.height / 2);
	})(document.evaluate(%q, document).iterateNext())`, path)), &middle.X, &middle.Y)
	require.NoError(b, err)
	return middle
}

// Click presses the mouse on the element that an XPath finds.
func (b Tab) Click(path string) {
	b.Helper()
	middle := b.Find(path)
	b.Do(chromedp.MouseClickXY(middle.X, middle.Y))
}

// Press clicks on buttons, by their IDs.
func (b Tab) Press(buttons ...string) {
	b.Helper()
	for _, id := range buttons {
		b.Click(`//button[@id="` + id + `"]`)
	}
}

// BecomePhone gives the tab a touch screen of a size, with two pixels to a CSS pixel, and no mouse.
func (b Tab) BecomePhone(width, height int64) {
	b.Helper()
	b.Do(chromedp.EmulateViewport(width, height,
		chromedp.EmulateScale(2), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Touch puts fingers on the screen, or moves those that are there. With none, it lifts them all.
func (b Tab) Touch(fingers ...Spot) {
	b.Helper()
	event := input.DispatchTouchEventParams{
		Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{},
	}
	for i, finger := range fingers {
		event.Type = input.DispatchTouchEventTypeTouchStart
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: finger.X, Y: finger.Y, ID: new(float64(i))})
	}
	_, err := chromedp.Call(b.Ctx, input.DispatchTouchEvent, event)
	require.NoError(b, err)
}

// Insert types as a phone's keyboard does, with no keys.
func (b Tab) Insert(text string) {
	b.Helper()
	_, err := chromedp.Call(b.Ctx, input.InsertText, input.InsertTextParams{Text: text})
	require.NoError(b, err)
}

// Type presses a key for each letter. As on a keyboard, the press brings its letter along, so a page
// that takes the press is not given the letter too. chromedp.KeyEvent sends the two apart.
func (b Tab) Type(text string) {
	b.Helper()
	for letter := range strings.SplitSeq(text, "") {
		b.sendKey(input.DispatchKeyEventTypeKeyDown, letter, letter)
		b.sendKey(input.DispatchKeyEventTypeKeyUp, letter, "")
	}
}

// Hold presses a key, by the name that a browser has for it, until release is called.
func (b Tab) Hold(key string) (release func()) {
	b.Helper()
	b.sendKey(input.DispatchKeyEventTypeKeyDown, key, "")
	return func() { b.sendKey(input.DispatchKeyEventTypeKeyUp, key, "") }
}

func (b Tab) sendKey(kind input.DispatchKeyEventType, key, text string) {
	b.Helper()
	event := input.DispatchKeyEventParams{Type: kind, Key: key, Code: key, Text: text}
	_, err := chromedp.Call(b.Ctx, input.DispatchKeyEvent, event)
	require.NoError(b, err)
}
