package menu

import "github.com/castaways/castaways/cmd/internal/tui/screen"

// Controls implements screen.Controlled, for a guest's settings in a web page.
func (s pageScreen) Controls() screen.Controls {
	if asked, isForm := s.page.(nameForm); isForm {
		return asked.form.Controls()
	}
	return screen.ArrowControls()
}
